import { returnToOwners } from "../../commands/party/reclaim.ts";
import { asFigureItem } from "../../data/adapter.ts";
import { t } from "../../i18n.ts";
import { viewedSceneId } from "../../queries/actors.ts";
import { fallenBeside } from "../../queries/inventory/fallen.ts";
import { loansOf } from "../../queries/inventory/loans.ts";
import { isUnidentified } from "../../rules/figure/item.ts";
import type { Keys } from "../dom.ts";
import { editorView } from "../editor.ts";
import { fieldView } from "../fields.ts";
import { type MenuEntry, menuEntry } from "../menu.ts";
import type { ItemPartState, SheetFeature } from "../sheet-feature.ts";
import { openSearch, SEARCH_ICON } from "./search-window.ts";

function inventoryMenu(actor: Actor.Implementation): MenuEntry[] {
  const entries: MenuEntry[] = [];
  if (fallenBeside(actor, viewedSceneId()).length > 0)
    entries.push({ icon: SEARCH_ICON, label: t("Loot.search"), group: "loot", run: () => openSearch(actor) });
  const giveBack = ({ altKey }: Keys): unknown => returnToOwners([actor], { waive: altKey });
  if (loansOf([actor]).length > 0)
    entries.push(menuEntry("loot", "people-arrows", t("Loot.giveBack"), giveBack));
  return entries;
}

/** The owner may have given it away for good, which only the players know. */
function itemMenu(item: Item.Implementation): MenuEntry[] {
  if (!("ownerUuid" in item.system) || !item.system.ownerUuid) return [];
  const run = (): unknown => item.update({ system: { ownerUuid: null } });
  return [menuEntry("loot", "user-xmark", t("Loot.forgetOwner"), run)];
}

/** The part of an item's sheet that only the GM gets. */
async function secretsView({ item, rootId }: ItemPartState): Promise<object | null> {
  if (!game.user.isGM || item.type === "skill") return null;
  const unidentified = isUnidentified(asFigureItem(item));
  const paths = unidentified ? ["unidentified", "trueName", "trueValue"] : ["unidentified"];
  return {
    fields: paths.map((path) => fieldView(item, path, rootId)),
    trueDescription: unidentified && (await editorView(item, "system.trueDescription")),
    notes: await editorView(item, "system.gmNotes"),
  };
}

export const lootFeature: SheetFeature = {
  inventoryMenu,
  itemMenu,
  itemParts: {
    secrets: { template: "loot/secrets", partials: ["sheet/field", "sheet/editor"], view: secretsView },
  },
};
