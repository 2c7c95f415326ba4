import { massUnit } from "../../data/unit-setting.ts";
import { formatGear } from "../../exchange/format-gear.ts";
import type { GearItem, Problem } from "../../exchange/list.ts";
import { parseGear } from "../../exchange/parse-gear.ts";
import { describeRefusal, t } from "../../i18n.ts";
import { report } from "../../notify.ts";
import { settledItems } from "../../queries/inventory/pending-changes.ts";
import { readableData, visibleDocuments } from "../../queries/inventory/secrets.ts";
import { type Outcome, refuse } from "../../rules/refusal.ts";

export type Imported = Outcome<{ count: number }>;

export function describeProblem(problem: Problem): string {
  const text = describeRefusal({ ok: false, ...problem });
  if (problem.row === null) return text;
  return t(problem.column ? "Exchange.inCell" : "Exchange.inRow", {
    row: problem.row,
    column: problem.column ?? "",
    text,
  });
}

async function addToWorld(items: readonly GearItem[]): Promise<Outcome> {
  if (!game.user.can("ITEM_CREATE")) return refuse("mayNotCreate");
  const ids = new Map<string | null | undefined, string>(
    items.map(({ _id }) => [_id, foundry.utils.randomID()]),
  );
  const data = items.map(({ _id, system, ...item }) => ({
    ...item,
    _id: ids.get(_id),
    system: { ...system, containerId: ids.get(system.containerId) ?? null },
  }));
  // Foundry drops what is invalid or vetoed and creates the rest. With the count, it is all or nothing.
  const options = { keepId: true, packAndPaceCount: data.length };
  const created = await Item.implementation
    .createDocuments(data as Item.CreateData[], options)
    .catch((error: unknown) => console.warn(error));
  return created?.length === data.length ? { ok: true } : refuse("listNotSaved");
}

/** Makes the items of a list in one write: on an actor, or with none in the world's Items. */
export async function addGear(items: readonly GearItem[], actor?: Actor.Implementation): Promise<Imported> {
  if (items.length === 0) return refuse("emptyList");
  const outcome = await (actor ? actor.addItems(items, { merge: false, quiet: true }) : addToWorld(items));
  return outcome.ok ? { ok: true, count: items.length } : outcome;
}

/** Imports a gear list whole, or not at all if a row has an error. */
export async function importGear(text: string, actor?: Actor.Implementation): Promise<Imported> {
  const { items, problems } = parseGear(text, { unit: massUnit() });
  const fault = problems.find(({ severity }) => severity === "error");
  return report(fault ? refuse("badList", { cause: describeProblem(fault) }) : await addGear(items, actor));
}

/** What the user may see of an actor's gear, or with no actor of the world's Items, as CSV. Effects on it are not applied. */
export function exportGear(actor?: Actor.Implementation): string {
  const items = actor ? settledItems(actor) : game.items.contents;
  return formatGear(visibleDocuments(items).map(readableData));
}
