import { buyCarrier, carriersForSale, priceOfCarrier } from "../../commands/trade/carriers.ts";
import { activeRuleset } from "../../data/ruleset-setting.ts";
import { massUnit } from "../../data/settings.ts";
import { t } from "../../i18n.ts";
import { carryLimit } from "../../rules/figure/load.ts";
import { fromPounds } from "../../rules/measure/mass.ts";
import { ask } from "../dialogs.ts";

/** The most that it can carry, in whole units. */
function describeCapacity(actor: Actor.Implementation): string {
  const pounds = actor.isFigure()
    ? carryLimit(actor.system.derived.load.allowance, activeRuleset().load)
    : (actor.figure.system?.capacity ?? 0);
  return t(`Unit.${massUnit()}`, { value: Math.floor(fromPounds(pounds, massUnit())) });
}

/** Asks the GM which beast or cart the party buys. */
export async function askCarrier(): Promise<void> {
  const options = (await carriersForSale()).map((actor) => ({
    value: actor.name,
    label: t("Carrier.option", {
      name: actor.name,
      money: priceOfCarrier(actor),
      load: describeCapacity(actor),
    }),
  }));
  const answer = await ask({
    title: t("Carrier.open"),
    text: t("Carrier.hint"),
    choice: { label: t("Carrier.which"), options },
    buttons: { ok: t("Carrier.buy") },
  });
  if (answer) await buyCarrier(answer.chosen[0] ?? "");
}
