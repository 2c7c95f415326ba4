import { isRollingBlind } from "../../chat/audience.ts";
import { type Card, cardMessage, postCard } from "../../chat/card.ts";
import { SkillData } from "../../data/item/skill.ts";
import { activeRuleset } from "../../data/ruleset-setting.ts";
import { t } from "../../i18n.ts";
import type { Acting } from "../../queries/acting.ts";
import type { FigureActor } from "../../queries/actors.ts";
import { type Check, checkAbility, checkOfSkill } from "../../queries/combat/check.ts";
import { type Charge, chargeFor } from "../../rules/costs/turn.ts";
import type { Ability } from "../../rules/figure/figure.ts";
import { type Outcome, refuse } from "../../rules/refusal.ts";
import { actFor } from "../costs/act.ts";
import { pay } from "../costs/spend.ts";
import { throwCheck } from "./dice.ts";

export interface RollOptions {
  /** Above 0 it helps. */
  modifier?: number;
}

export interface CheckOptions extends RollOptions {
  /** Three unless given. More are harder. */
  dice?: number;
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

/** @param charge what it costs in combat */
async function rollCheck(
  { actor, turn, user }: Acting,
  check: Check,
  title: string,
  charge?: Charge,
): Promise<Rolled> {
  // The GM may still roll for an unconscious figure.
  if (turn && !turn.conscious && !user.isGM) return refuse("unconscious");
  const test = await throwCheck(actor, check);
  if (!test.ok) return test;
  const card = { ...test, title };
  if (!turn || !charge || charge.cost === "free") return showRoll(actor, card);
  const paid = await pay(turn, charge, await cardMessage(actor, card));
  return paid.ok ? asRolled(card) : paid;
}

export function rollAbility(
  actor: Actor.Implementation,
  ability: Ability,
  { modifier, dice }: CheckOptions = {},
): Promise<Rolled> {
  return actFor(actor, `check ${ability}`, async (acting) => {
    const refusal = checkAbility(ability);
    if (refusal) return refusal;
    return rollCheck(acting, { ability, modifier, dice }, t("Card.check", { name: t(`Ability.${ability}`) }));
  });
}

/** A check that costs what the rules ask for a saving throw, which is usually nothing. */
export function rollSave(
  actor: Actor.Implementation,
  ability: Ability,
  { modifier }: RollOptions = {},
): Promise<Rolled> {
  return actFor(actor, `check ${ability}`, (acting) => {
    const charge = { ...chargeFor("savingThrow", activeRuleset().turn, "free"), final: true };
    const title = t("Card.save", { name: t(`Ability.${ability}`) });
    return rollCheck(acting, { ability, modifier }, title, charge);
  });
}

export function rollSkill(item: Item.Implementation, { modifier, dice }: CheckOptions = {}): Promise<Rolled> {
  return actFor(item.actor, `check ${item.id}`, async (acting) => {
    const { name, system } = item;
    if (!(system instanceof SkillData)) return refuse("notASkill", { name });
    const check = { ...checkOfSkill(acting.actor, system), modifier, dice };
    return rollCheck(acting, check, t("Card.check", { name }));
  });
}
