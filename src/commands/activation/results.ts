import { activeRuleset } from "../../data/ruleset-setting.ts";
import { t } from "../../i18n.ts";
import { type AnyActivation, givenEffects } from "../../queries/activation.ts";
import { publicName } from "../../queries/actors.ts";
import type { Struck } from "../../queries/area.ts";
import { saveOf } from "../../queries/combat/check.ts";
import { damageAfterSave } from "../../rules/combat/check-dice.ts";
import { type Outcome, refuse } from "../../rules/refusal.ts";
import type { Act } from "../../writer/write.ts";
import { planDamage, planHealing } from "../combat/damage.ts";
import { throwCheck } from "../combat/dice.ts";
import { givingEffects } from "../combat/timed-effects.ts";

/** What a use does to one figure. `amount` is the hit points that it gains or loses. */
export interface UseResult extends Struck {
  amount: number;
  act: Act;
  text: string;
}

function describe(
  item: Item.Implementation,
  { result }: AnyActivation,
  { actor, token }: Struck,
  amount: number,
  save: { success: boolean | null; total: number } | null,
): string {
  const name = token?.name ?? publicName(actor);
  const effects = save?.success ? [] : givenEffects(item).map((effect) => effect.name);
  const sentences = [
    result !== "none" && t(`Activation.card.${result}`, { name, count: amount }),
    effects.length > 0 && t("Activation.card.effects", { name, effects: effects.join(", ") }),
  ].filter(Boolean);
  const verdict = save?.success ? "saved" : "notSaved";
  const ofSave =
    save && t(`Spell.${sentences.length > 0 ? "" : "only."}${verdict}`, { name, total: save.total });
  return [...sentences, ofSave].filter(Boolean).join(" ");
}

/** Rolls a figure's save, and plans what the use does to it. The writer rolls, since the user may not know of that figure. */
export async function planResult(
  item: Item.Implementation,
  activation: AnyActivation,
  struck: Struck,
  total: number,
): Promise<Outcome<UseResult>> {
  const [{ actor }, { result }] = [struck, activation];
  if (!actor.isOwner) return refuse("noGm");
  const save = activation.save ? await throwCheck(actor, saveOf(activation.save)) : null;
  if (save && !save.ok) return save;
  const planned =
    result === "damage"
      ? await planDamage(actor, save?.success ? damageAfterSave(total, activeRuleset().checks) : total, false)
      : planHealing(actor, result === "heal" ? total : 0);
  if (!planned.ok) return planned;
  const amount = "healed" in planned ? planned.healed : planned.taken;
  const act = [...(save?.success ? [] : givingEffects(item, actor)), ...planned.act];
  return { ok: true, ...struck, amount, act, text: describe(item, activation, struck, amount, save) };
}
