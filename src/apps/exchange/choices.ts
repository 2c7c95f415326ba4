import type { Key } from "../../exchange/columns.ts";
import type { ListedRow, RowChoice, Share } from "../../exchange/list.ts";
import type { GearType } from "../../rules/figure/item.ts";

/** What the user has decided in the preview. */
export interface Choices {
  columns: Record<string, Key | null>;
  rows: Record<string, RowChoice>;
  matchesNames: boolean;
}

/** Takes in a control of the preview, which says in `data-choice` what it decides. */
export function takeChoice(choices: Choices, { dataset, value, checked }: HTMLInputElement): void {
  const { choice, id = "" } = dataset;
  const decide = (decision: RowChoice): void =>
    void (choices.rows[id] = { ...choices.rows[id], ...decision });
  if (choice === "match") choices.matchesNames = checked;
  else if (choice === "column") choices.columns = { ...choices.columns, [id]: (value as Key | "") || null };
  else if (choice === "include") decide({ isLeftOut: !checked });
  else if (choice === "type") decide({ type: value as GearType });
  else if (choice === "share") decide({ share: value as Share });
}

/** Each row's id by its name and by how many of that name stand above it. */
function idsByName(rows: readonly ListedRow[]): Map<string, string> {
  const counts = new Map<string, number>();
  return new Map(
    rows.map(({ item: { _id, name } }) => {
      counts.set(name, (counts.get(name) ?? 0) + 1);
      return [`${counts.get(name)} ${name}`, _id];
    }),
  );
}

/** An edit moves rows to other lines, so their choices follow their names. */
export function followRows(
  choices: Choices["rows"],
  before: readonly ListedRow[],
  after: readonly ListedRow[],
): Choices["rows"] {
  const ids = idsByName(after);
  return Object.fromEntries(
    [...idsByName(before)].flatMap(([name, id]) => {
      const [newId, choice] = [ids.get(name), choices[id]];
      return newId && choice ? [[newId, choice]] : [];
    }),
  );
}
