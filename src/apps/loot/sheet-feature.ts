import { returnToOwners } from "../../commands/party/reclaim.ts";
import { t } from "../../i18n.ts";
import { viewedSceneId } from "../../queries/actors.ts";
import { fallenBeside } from "../../queries/inventory/fallen.ts";
import { loansOf } from "../../queries/inventory/loans.ts";
import type { MenuEntry } from "../menu.ts";
import type { SheetFeature } from "../sheet-feature.ts";
import { openSearch, SEARCH_ICON } from "./search-window.ts";
import { secretsView } from "./secrets-part.ts";

function inventoryMenu(actor: Actor.Implementation): MenuEntry[] {
  const entries: MenuEntry[] = [];
  if (fallenBeside(actor, viewedSceneId()).length > 0)
    entries.push({ icon: SEARCH_ICON, label: t("Loot.search"), group: "loot", run: () => openSearch(actor) });
  if (loansOf([actor]).length > 0)
    entries.push({
      icon: "fa-solid fa-people-arrows",
      label: t("Loot.giveBack"),
      group: "loot",
      run: ({ altKey }) => returnToOwners([actor], { waive: altKey }),
    });
  return entries;
}

/** The owner may have given it away for good, which only the players know. */
function itemMenu(item: Item.Implementation): MenuEntry[] {
  if (!("ownerUuid" in item.system) || !item.system.ownerUuid) return [];
  const run = (): unknown => item.update({ system: { ownerUuid: null } });
  return [{ icon: "fa-solid fa-user-xmark", label: t("Loot.forgetOwner"), group: "loot", run }];
}

export const lootFeature: SheetFeature = {
  inventoryMenu,
  itemMenu,
  itemParts: {
    secrets: { template: "loot/secrets", partials: ["sheet/field", "sheet/editor"], view: secretsView },
  },
};
