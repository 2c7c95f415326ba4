import { DialogV2 } from "../apps/dialog.ts";
import { selectOptions } from "../apps/inputs.ts";
import { game } from "../core/globals.ts";
import { escapeHTML } from "../core/utils.ts";
import type { Document } from "../documents/document.ts";

const LEVELS = { 0: "None", 1: "Limited", 2: "Observer", 3: "Owner" };

/** Core's Configure Ownership. A player with no level of their own has that of all players. */
export async function configureOwnership(entry: Document): Promise<void> {
  const present = entry.ownership ?? {};
  const row = (id: string, label: string): string => {
    const options = selectOptions(LEVELS, { selected: present[id] });
    const inherit = id === "default" ? "" : '<option value="">Default</option>';
    return `<div class="form-group"><label for="ownership-${id}">${escapeHTML(label)}</label>
      <div class="form-fields"><select id="ownership-${id}" name="${id}">${inherit}${options}</select></div></div>`;
  };
  const rows = [row("default", "All players"), ...game.users.players.map(({ id, name }) => row(id, name))];
  const chosen = await DialogV2.input({
    window: { title: `Ownership: ${entry.name}` },
    content: rows.join(""),
    ok: { label: "Save" },
  });
  if (!chosen) return;
  const levels = Object.entries({ ...present, ...chosen }).filter(([, level]) => level !== "");
  const ownership = Object.fromEntries(levels.map(([id, level]) => [id, Number(level)]));
  await entry.update({ ownership }, { diff: false, recursive: false });
}
