import { t } from "../../i18n.ts";
import { askCoins } from "../inventory/money-dialogs.ts";
import { type MenuEntry, menuEntry } from "../menu.ts";
import type { SheetFeature } from "../sheet-feature.ts";
import { openCounter } from "./counter-window.ts";
import { askCompendium } from "./stock.ts";

function inventoryMenu(actor: Actor.Implementation): MenuEntry[] {
  if (!game.user.isGM) return [];
  const coins = menuEntry("trade", "coins", t("Money.open"), () => askCoins([actor]));
  const stock = menuEntry("trade", "book-atlas", t("Trade.stockFrom"), () => askCompendium(actor));
  return actor.type === "stash" ? [coins, stock] : [coins];
}

export const tradeFeature: SheetFeature = {
  viewActions: { openCounter: ({ actor }) => openCounter(actor) },
  inventoryMenu,
};
