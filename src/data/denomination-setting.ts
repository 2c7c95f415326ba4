import { parseDenominations } from "../exchange/denominations.ts";
import { SYSTEM_ID, textKey } from "../id.ts";
import type { Denomination } from "../rules/money.ts";
import { setting } from "./settings.ts";

/** These match the compendium's coins in every field, so that change joins the stacks which came from there. */
export function shippedDenominations(): Denomination[] {
  const coins = [
    { key: "copper", value: 0.1, icon: "items/copper" },
    { key: "silver", value: 1, icon: "default/coin" },
    { key: "gold", value: 10, icon: "items/gold" },
  ] as const;
  return coins.map(({ key, value, icon }) => ({
    name: game.i18n.localize(textKey(`Coin.${key}.name`)),
    abbreviation: game.i18n.localize(textKey(`Coin.${key}.abbreviation`)),
    value,
    mass: 0.01,
    img: `systems/${SYSTEM_ID}/icons/${icon}.svg`,
    description: `<p>${game.i18n.localize(textKey(`Coin.${key}.description`))}</p>`,
  }));
}

/** The world's own list, if it has one. A macro can store anything in a setting, so what is read is checked. */
export function storedDenominations(): Denomination[] | null {
  const parsed = parseDenominations(setting("denominations")?.list);
  return parsed.ok ? parsed.denominations : null;
}

/** The world's denominations, from small to large. */
export function activeDenominations(): Denomination[] {
  return storedDenominations() ?? shippedDenominations();
}
