import { cardMessage, cardOf, flagsOf } from "../../chat/card.ts";
import type { Message } from "../../chat/post.ts";
import { WeaponData } from "../../data/item/weapon.ts";
import { t } from "../../i18n.ts";
import { report } from "../../notify.ts";
import { type Acting, payerOf } from "../../queries/acting.ts";
import { findToken } from "../../queries/actors.ts";
import { markedTarget } from "../../queries/combat/aim.ts";
import { type AttackChoice, workOutAttack } from "../../queries/combat/attack.ts";
import { formulasFor } from "../../queries/combat/formulas.ts";
import { spotOf } from "../../queries/space/spots.ts";
import type { Spot } from "../../rules/figure/item.ts";
import type { Plan } from "../../rules/inventory/operations.ts";
import { type Refusal, refuse } from "../../rules/refusal.ts";
import { alsoWriting, type Planned } from "../../writer/carry-out.ts";
import { posting } from "../../writer/write.ts";
import { actFor } from "../costs/act.ts";
import { charging } from "../costs/spend.ts";
import { defineTurnRequest } from "../costs/turn-request.ts";
import { planAct } from "../inventory/change.ts";
import { withHooks } from "../with-hooks.ts";
import { asRolled, type Rolled, type RollOptions } from "./checks.ts";
import { isOpenHit, planWound } from "./damage-card.ts";
import { evaluateDamage, strikesOthers } from "./damage.ts";
import { rollAttack } from "./dice.ts";
import { interrupting } from "./interruptions.ts";

export interface AttackOptions extends RollOptions {
  /** Throws the weapon, which then lies on the ground where its target stands. */
  thrown?: boolean;
  waive?: boolean;
  /** Null for none. Left out, it is the token that the user has targeted. */
  target?: TokenDocument.Implementation | null;
  /**
   * A hit rolls its damage on the same card, and a figure of the GM's takes it at once. It is off unless asked for,
   * because a macro may go on to roll and apply the damage itself.
   */
  damage?: boolean;
}

interface Strike extends Omit<AttackChoice, "target"> {
  /** That of the target's token. */
  targetUuid: string | undefined;
  /** The dice said that the weapon is dropped. */
  drops: boolean;
  card: Message;
}

/** Moves a thrown weapon to where it lands, since the planner drops it at its owner's feet. */
function landAt({ moves, drafts }: Plan, landing: Spot): void {
  for (const { to, landedId } of moves) {
    const [draft, entry] = [drafts.get(to), drafts.get(to)?.entries.get(landedId)];
    const ground = entry?.item.system?.ground;
    if (entry && ground) draft?.patch(entry, { ground: { ...landing, tokenId: ground.tokenId } });
  }
}

/**
 * What an attack does to its target, and its card. A figure of the GM's takes a hit's damage at once. If that cannot be
 * worked out, or no GM is connected, the card keeps its button.
 */
async function planBlow(
  target: Actor.Implementation | null | undefined,
  message: Message,
  user: User.Implementation,
): Promise<Planned<{ fault?: Refusal }> & { ok: true }> {
  const card = cardOf(message);
  if (!target?.isFigure() || card?.kind !== "attack") return { ok: true, act: [posting(message, user)] };
  const isTaken = game.user.isGM && !target.hasPlayerOwner && isOpenHit({ ...message, author: user }, user);
  const wound = isTaken && card.dealt !== undefined ? await planWound(card, target, card.dealt) : null;
  const told = wound?.ok ? { ...message, flags: flagsOf({ ...card, wounds: wound.wounds }) } : message;
  const act = [...interrupting(target), ...(wound?.ok ? wound.act : []), posting(told, user)];
  return { ok: true, act, ...(wound?.ok === false && { fault: wound }) };
}

const requestAttack = defineTurnRequest<Strike, { fault?: Refusal }>("attack", async (acting, strike) => {
  const target = findToken(strike.targetUuid);
  const planned = workOutAttack(acting, { ...strike, target });
  if (!planned.ok) return planned;
  const operations = strike.drops ? planned.fumbleOperations : planned.operations;
  const amend = (plan: Plan): void => (strike.thrown && target ? landAt(plan, spotOf(target)) : undefined);
  const used: Planned =
    operations.length > 0
      ? await planAct({ operations, sceneId: acting.sceneId }, acting.user, { free: true, amend })
      : { ok: true };
  if (!used.ok) return used;
  const payer = payerOf(acting, strike.waive);
  const blow = await planBlow(target?.actor, strike.card, acting.user);
  return alsoWriting({ ...blow, act: payer ? charging(payer, [planned.charge]) : [] }, used.act, blow.act);
});

async function makeAttack(
  acting: Acting,
  item: Item.Implementation | null,
  options: AttackOptions,
): Promise<Rolled> {
  const { actor } = acting;
  const { thrown, waive, modifier = 0 } = options;
  if (options.target && !findToken(options.target.uuid)) return refuse("notAToken");
  const choice = { itemId: item && (item.id ?? ""), thrown, waive, modifier };
  const aimedAt = options.target === undefined ? markedTarget(acting, choice) : options.target;
  const planned = workOutAttack(acting, { ...choice, target: aimedAt });
  if (!planned.ok) return planned;
  const { targetName, isTargetHidden, shot } = planned;
  const target = targetName !== null || isTargetHidden ? aimedAt : null;
  const weapon = item?.system instanceof WeaponData ? item.system : null;
  const test = await rollAttack(planned);
  if (!test.ok) return test;
  const name = item?.name ?? t("Combat.unarmed");
  const damage = test.success === false ? "" : (weapon?.damage ?? formulasFor(actor).unarmed);
  const blow = {
    name,
    damage,
    weaponUuid: item?.uuid,
    multiplier: test.multiplier,
    ...(planned.passesShield && { passesShield: true }),
    ...(shot?.bonus && { bonus: shot.bonus }),
    ...((weapon?.unidentified || shot?.isUnidentified) && { isUnidentified: true }),
  };
  const targets = target?.actor ? [target.actor.uuid] : [];
  // If the formula is at fault, the card keeps its button for when that is mended.
  const dealt = options.damage && test.success && damage ? report(await evaluateDamage(actor, blow)) : null;
  const verb = thrown ? "throw" : "attack";
  const card = await cardMessage(actor, {
    ...test,
    title: targetName ? t(`Card.${verb}At`, { name, target: targetName }) : t(`Card.${verb}`, { name }),
    note: [test.note, shot && t("Card.shot", { name: shot.name })].filter(Boolean).join(" "),
    needsGm: strikesOthers(targets),
    after: dealt?.ok ? [{ title: t("Card.dealt"), roll: dealt.roll }] : [],
    data: {
      kind: "attack",
      uuid: actor.uuid,
      ...blow,
      targets,
      ...(target && { targetName }),
      ...(dealt?.ok && { dealt: dealt.total }),
    },
  });
  const made = await requestAttack(acting, { ...choice, targetUuid: target?.uuid, drops: test.drops, card });
  if (made.ok && made.fault) report(made.fault);
  return made.ok ? asRolled(test) : made;
}

function strikeWith(
  actor: Actor.Implementation | null,
  item: Item.Implementation | null,
  options: AttackOptions,
): Promise<Rolled> {
  return actFor(actor, `attack ${item?.id}`, (acting) =>
    withHooks("Attack", { actor: acting.actor, item, thrown: !!options.thrown }, () =>
      makeAttack(acting, item, options),
    ),
  );
}

/** Attacks with a weapon in hand, and uses up its ammunition. */
export function attack(item: Item.Implementation, options: AttackOptions = {}): Promise<Rolled> {
  return strikeWith(item.actor, item, options);
}

export function attackUnarmed(actor: Actor.Implementation, options: AttackOptions = {}): Promise<Rolled> {
  return strikeWith(actor, null, { ...options, thrown: false });
}
