import { type Card, cardOf } from "../../chat/card.ts";
import { asFigureItem } from "../../data/adapter.ts";
import { WeaponData } from "../../data/item/weapon.ts";
import { t } from "../../i18n.ts";
import { report } from "../../notify.ts";
import { type FigureActor, findActor, findToken } from "../../queries/actors.ts";
import { markedTarget } from "../../queries/combat/aim.ts";
import { type AttackChoice, workOutAttack } from "../../queries/combat/attack.ts";
import { formulasFor } from "../../queries/combat/formulas.ts";
import { spotOf } from "../../queries/inventory/reach.ts";
import type { Spot } from "../../rules/figure/item.ts";
import { refuse } from "../../rules/refusal.ts";
import { withHooks } from "../../writer/with-hooks.ts";
import { isWriter } from "../../writer/writer.ts";
import { actFor } from "../costs/act.ts";
import { recordCharges, strikeSpend } from "../costs/spend.ts";
import { type Acting, defineTurnRequest, payerOf } from "../costs/turn-request.ts";
import { applyChange } from "../inventory/change.ts";
import { type Rolled, type RollOptions, showRoll } from "./checks.ts";
import { applyHitToFoes } from "./damage-card.ts";
import { type Blow, evaluateDamage } from "./damage.ts";
import { keepDefenses } from "./defenses.ts";
import { rollAttack } from "./dice.ts";
import { suspendTasks } from "./tasks.ts";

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
}

/** Moves a thrown weapon to where it lands, since the planner drops it at its owner's feet. */
async function landAt(weapon: Item.Implementation | undefined, landing: Spot | null): Promise<void> {
  const ground = weapon && asFigureItem(weapon).system?.ground;
  if (ground && landing)
    await weapon?.update({ system: { ground: { ...landing, tokenId: ground.tokenId } } });
}

const requestAttack = defineTurnRequest("attack", async (acting, strike: Strike) => {
  const target = findToken(strike.targetUuid);
  const planned = workOutAttack(acting, { ...strike, target });
  if (!planned.ok) return planned;
  const { charge } = planned;
  const operations = strike.drops ? planned.fumbleOperations : planned.operations;
  const payer = payerOf(acting, strike.waive);
  const spent = payer && (await recordCharges(payer, [charge]));
  if ((spent && !spent.ok) || operations.length === 0) return spent ?? { ok: true };
  const used = await applyChange({ operations, sceneId: acting.sceneId }, acting.user, { free: true });
  if (spent && !used.ok) await strikeSpend(payer.combatant, spent.spendId);
  if (used.ok && strike.thrown)
    await landAt(acting.actor.items.get(used.itemIds[0] ?? ""), target ? spotOf(target) : null);
  return used;
});

/** The lower part of a hit's card. If the formula is at fault, the card keeps its button for when that is mended. */
async function damageSection(actor: FigureActor, blow: Omit<Blow, "targets">): Promise<Card | null> {
  const rolled = report(await evaluateDamage(actor, blow));
  return rolled.ok ? { title: t("Card.dealt"), roll: rolled.roll } : null;
}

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
  const { targetName, isTargetHidden, shotName } = planned;
  const target = targetName !== null || isTargetHidden ? aimedAt : null;
  const weapon = item?.system instanceof WeaponData ? item.system : null;
  const test = await rollAttack(planned);
  if (!test.ok) return test;
  const name = item?.name ?? t("Combat.unarmed");
  const damage = test.success === false ? "" : (weapon?.damage ?? formulasFor(actor).unarmed);
  const paid = await requestAttack(acting, { ...choice, targetUuid: target?.uuid, drops: test.drops });
  if (!paid.ok) return paid;

  const blow = { name, damage, multiplier: test.multiplier };
  const hit = options.damage && test.success && damage ? await damageSection(actor, blow) : null;
  const [id, verb] = [foundry.utils.randomID(), thrown ? "throw" : "attack"] as const;
  const shot = shotName !== undefined && t("Card.shot", { name: shotName });
  const rolled = await showRoll(actor, {
    ...test,
    id,
    title: targetName ? t(`Card.${verb}At`, { name, target: targetName }) : t(`Card.${verb}`, { name }),
    note: [test.note, shot].filter(Boolean).join(" "),
    after: hit ? [hit] : [],
    data: {
      kind: "attack",
      uuid: actor.uuid,
      ...blow,
      targets: target?.actor ? [target.actor.uuid] : [],
      ...(target && { targetName }),
      ...(hit && { dealt: hit.roll?.total }),
    },
  });
  const message = game.messages.get(id);
  if (message) await applyHitToFoes(message);
  return rolled;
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

async function interrupt(actor: FigureActor, isAttack: boolean): Promise<void> {
  if (await isWriter([actor])) await Promise.all([suspendTasks(actor), isAttack && keepDefenses(actor)]);
}

/**
 * An attack suspends its targets' long tasks, hit or miss, and so does a harmful use.
 * The attacker may not own them, so their writer sees to it.
 */
export function interruptTargets(message: ChatMessage.Implementation): void {
  const card = cardOf(message);
  if (card?.kind !== "attack" && card?.kind !== "activation") return;
  for (const actor of card.targets.flatMap((uuid) => findActor(uuid) ?? []))
    if (actor.isFigure()) void interrupt(actor, card.kind === "attack");
}
