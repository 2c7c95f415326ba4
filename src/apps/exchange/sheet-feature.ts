import { t } from "../../i18n.ts";
import { type MenuEntry, menuEntry } from "../menu.ts";
import { openGearImport } from "../on-demand.ts";
import type { SheetFeature } from "../sheet-feature.ts";
import { downloadGear } from "./files.ts";

function inventoryMenu(actor: Actor.Implementation): MenuEntry[] {
  const importing = menuEntry("exchange", "file-import", t("Exchange.menuImport"), () =>
    openGearImport(actor),
  );
  const exporting = menuEntry("exchange", "file-export", t("Exchange.menuExport"), () => downloadGear(actor));
  return actor.isOwner ? [importing, exporting] : [exporting];
}

export const exchangeFeature: SheetFeature = { inventoryMenu };
