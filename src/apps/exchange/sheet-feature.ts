import { t } from "../../i18n.ts";
import type { MenuEntry } from "../menu.ts";
import type { SheetFeature } from "../sheet-feature.ts";
import { downloadGear } from "./files.ts";
import { openGearImport } from "../on-demand.ts";

function inventoryMenu(actor: Actor.Implementation): MenuEntry[] {
  const group = "exchange";
  const importing = {
    group,
    icon: "fa-solid fa-file-import",
    label: t("Exchange.menuImport"),
    run: () => openGearImport(actor),
  };
  const exporting = {
    group,
    icon: "fa-solid fa-file-export",
    label: t("Exchange.menuExport"),
    run: () => downloadGear(actor),
  };
  return actor.isOwner ? [importing, exporting] : [exporting];
}

export const exchangeFeature: SheetFeature = { inventoryMenu };
