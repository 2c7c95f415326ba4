import { isRollingBlind } from "../../chat/audience.ts";
import { type Card, cardMessage, postCard } from "../../chat/card.ts";
import { SkillData } from "../../data/item/skill.ts";
import { activeRuleset } from "../../data/ruleset-setting.ts";
import { t } from "../../i18n.ts";
import type { FigureActor } from "../../queries/actors.ts";
import { combatRules } from "../../queries/combat/rules.ts";
import { penaltyOn } from "../../rules/combat/checks.ts";
import { scoreModifier } from "../../rules/combat/formulas.ts";
import { type Charge, chargeFor } from "../../rules/costs/turn.ts";
import { ABILITIES, type Ability } from "../../rules/figure/figure.ts";
import { type Outcome, refuse } from "../../rules/refusal.ts";
import { actFor } from "../costs/act.ts";
import { pay } from "../costs/spend.ts";
import type { Acting } from "../costs/turn-request.ts";
import { rollTest } from "./dice.ts";

export interface RollOptions {
  /** Above 0 it helps. */
  modifier?: number;
}

/** Both are null for a blind roll, and `success` is for one without a target. */
export type Rolled = Outcome<{ total: number | null; success: boolean | null }>;

/** What the roller may know of a roll. */
export function asRolled(card: Pick<Card, "roll" | "success">): Rolled {
  const known = isRollingBlind() ? undefined : card;
  return { ok: true, total: known?.roll?.total ?? null, success: known?.success ?? null };
}

export async function showRoll(actor: FigureActor, card: Card): Promise<Rolled> {
  await postCard(actor, card);
  return asRolled(card);
}

interface Check {
  title: string;
  ability: Ability;
  skill: number;
  hampered: boolean;
  /** What it costs in combat. */
  charge?: Charge;
}

async function rollCheck(
  { actor, turn, user }: Acting,
  { title, ability, skill, hampered, charge }: Check,
  modifier: number,
): Promise<Rolled> {
  // The GM may still roll for an unconscious figure.
  if (turn && !turn.conscious && !user.isGM) return refuse("unconscious");
  const penalty = penaltyOn(actor.figure, actor.system.derived, ability, hampered);
  const score = actor.system.abilities[ability];
  const test = await rollTest(actor, { score, scoreMod: scoreModifier(score), skill, penalty }, modifier);
  if (!test.ok) return test;
  const note = [test.note, penalty && t("Card.penalty", { penalty })].filter(Boolean).join(" ");
  const card = { ...test, title, note };
  if (!turn || !charge || charge.cost === "free") return showRoll(actor, card);
  const paid = await pay(turn, charge, await cardMessage(actor, card));
  return paid.ok ? asRolled(card) : paid;
}

export function rollAbility(
  actor: Actor.Implementation,
  ability: Ability,
  { modifier = 0 }: RollOptions = {},
): Promise<Rolled> {
  return actFor(actor, `check ${ability}`, async (acting) => {
    if (!ABILITIES.includes(ability))
      return refuse("unknownAbility", { ability: String(ability), abilities: ABILITIES.join(", ") });
    const title = t("Card.check", { name: t(`Ability.${ability}`) });
    return rollCheck(acting, { title, ability, skill: 0, hampered: false }, modifier);
  });
}

/** A check that costs what the rules ask for a saving throw, which is usually nothing. */
export function rollSave(
  actor: Actor.Implementation,
  ability: Ability,
  { modifier = 0 }: RollOptions = {},
): Promise<Rolled> {
  return actFor(actor, `check ${ability}`, async (acting) => {
    const charge = { ...chargeFor("savingThrow", activeRuleset().turn, "free"), final: true };
    const title = t("Card.save", { name: t(`Ability.${ability}`) });
    return rollCheck(acting, { title, ability, skill: 0, hampered: false, charge }, modifier);
  });
}

export function rollSkill(item: Item.Implementation, { modifier = 0 }: RollOptions = {}): Promise<Rolled> {
  return actFor(item.actor, `check ${item.id}`, async (acting) => {
    const { name, system } = item;
    if (!(system instanceof SkillData)) return refuse("notASkill", { name });
    const { ability, level } = system;
    const hampered = system.hampered || combatRules(acting.turn?.combatant.parent).apOnSkills;
    return rollCheck(acting, { title: t("Card.check", { name }), ability, skill: level, hampered }, modifier);
  });
}
