import { cardOf } from "../../chat/card.ts";
import { asFigureItem } from "../../data/adapter.ts";
import { WeaponData } from "../../data/item/weapon.ts";
import { t } from "../../i18n.ts";
import { findActor, findToken } from "../../queries/actors.ts";
import { type AttackChoice, workOutAttack } from "../../queries/combat/attack.ts";
import { formulasFor } from "../../queries/combat/formulas.ts";
import { spotOf } from "../../queries/inventory/reach.ts";
import type { Spot } from "../../rules/figure/item.ts";
import { withHooks } from "../../writer/with-hooks.ts";
import { isWriter } from "../../writer/writer.ts";
import { actFor } from "../costs/act.ts";
import { recordCharges, strikeSpend } from "../costs/spend.ts";
import { type Acting, defineTurnRequest, payerOf } from "../costs/turn-request.ts";
import { applyChange } from "../inventory/change.ts";
import { type Rolled, type RollOptions, showRoll } from "./checks.ts";
import { targetedActors } from "./damage.ts";
import { rollAttack } from "./dice.ts";
import { suspendTasks } from "./tasks.ts";

export interface AttackOptions extends RollOptions {
  /** Throws the weapon, which then lies on the ground where its target stands. */
  thrown?: boolean;
  waive?: boolean;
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

function strikeWith(
  actor: Actor.Implementation | null,
  item: Item.Implementation | null,
  options: AttackOptions,
): Promise<Rolled> {
  const { thrown, waive, modifier = 0 } = options;
  const target = [...game.user.targets]
    .map(({ document }) => document)
    .find(({ hidden }) => !hidden || game.user.isGM);
  const choice = { itemId: item && (item.id ?? ""), thrown, waive, modifier };
  const job = async (acting: Acting): Promise<Rolled> => {
    const planned = workOutAttack(acting, { ...choice, target });
    if (!planned.ok) return planned;
    const weapon = item?.system instanceof WeaponData ? item.system : null;
    const test = await rollAttack(planned);
    if (!test.ok) return test;
    const name = item?.name ?? t("Combat.unarmed");
    const damage = test.success === false ? "" : (weapon?.damage ?? formulasFor(acting.actor).unarmed);
    const paid = await requestAttack(acting, { ...choice, targetUuid: target?.uuid, drops: test.drops });
    if (!paid.ok) return paid;
    const shot = planned.shotName !== undefined && t("Card.shot", { name: planned.shotName });
    return showRoll(acting.actor, {
      ...test,
      title: t(thrown ? "Card.throw" : "Card.attack", { name }),
      note: [test.note, shot].filter(Boolean).join(" "),
      data: {
        kind: "attack",
        uuid: acting.actor.uuid,
        name,
        damage,
        multiplier: test.multiplier,
        targets: targetedActors(),
      },
    });
  };
  return actFor(actor, `attack ${item?.id}`, (acting) =>
    withHooks("Attack", { actor: acting.actor, item, thrown: !!thrown }, () => job(acting)),
  );
}

/** Attacks with a weapon in hand, and uses up its ammunition. */
export function attack(item: Item.Implementation, options: AttackOptions = {}): Promise<Rolled> {
  return strikeWith(item.actor, item, options);
}

export function attackUnarmed(actor: Actor.Implementation, options: AttackOptions = {}): Promise<Rolled> {
  return strikeWith(actor, null, { ...options, thrown: false });
}

/**
 * An attack suspends its targets' long tasks, hit or miss, and so does a harmful use.
 * The attacker may not own them, so their writer sees to it.
 */
export function interruptTargets(message: ChatMessage.Implementation): void {
  const card = cardOf(message);
  if (card?.kind !== "attack" && card?.kind !== "activation") return;
  for (const actor of card.targets.flatMap((uuid) => findActor(uuid) ?? []))
    if (actor.isFigure()) void isWriter([actor]).then(async (writes) => writes && suspendTasks(actor));
}
