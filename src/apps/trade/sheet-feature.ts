import { t } from "../../i18n.ts";
import type { MenuEntry } from "../menu.ts";
import type { SheetFeature } from "../sheet-feature.ts";
import { openCounter } from "./counter-window.ts";
import { askCoins } from "../inventory/money-dialogs.ts";
import { askCompendium } from "./stock.ts";

function inventoryMenu(actor: Actor.Implementation): MenuEntry[] {
  const coins = { icon: "fa-solid fa-coins", label: t("Money.open"), run: () => askCoins([actor]) };
  const stock = {
    icon: "fa-solid fa-book-atlas",
    label: t("Trade.stockFrom"),
    run: () => askCompendium(actor),
  };
  const entries = game.user.isGM ? [coins, ...(actor.type === "stash" ? [stock] : [])] : [];
  return entries.map((entry) => ({ ...entry, group: "trade" }));
}

export const tradeFeature: SheetFeature = {
  viewActions: { openCounter: ({ actor }) => openCounter(actor) },
  inventoryMenu,
};
