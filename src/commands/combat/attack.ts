import { cardOf } from "../../chat/card.ts";
import { asFigureItem } from "../../data/adapter.ts";
import { activeFormulas } from "../../data/formulas.ts";
import { WEAPON_FORMULAS, WeaponData } from "../../data/item/weapon.ts";
import { activeRuleset } from "../../data/ruleset-setting.ts";
import { t } from "../../i18n.ts";
import { findActor } from "../../queries/actors.ts";
import { spotOf } from "../../queries/inventory/reach.ts";
import { planWeaponUse, type WeaponUse } from "../../rules/combat/weapons.ts";
import { checkCharges } from "../../rules/costs/afford.ts";
import type { Spot } from "../../rules/figure/item.ts";
import { withHooks } from "../../writer/with-hooks.ts";
import { isWriter } from "../../writer/writer.ts";
import { actFor } from "../costs/act.ts";
import { recordCharges, strikeSpend } from "../costs/spend.ts";
import { type Acting, defineTurnRequest, payerOf } from "../costs/turn-request.ts";
import { applyChange } from "../inventory/change.ts";
import { type Rolled, type RollOptions, showRoll } from "./checks.ts";
import { targetedActors } from "./damage.ts";
import { evaluate, rollTest } from "./dice.ts";
import { suspendTasks } from "./tasks.ts";

export interface AttackOptions extends RollOptions {
  /** Throws the weapon, which then lies on the ground where its target stands. */
  thrown?: boolean;
  waive?: boolean;
}

interface Strike extends Omit<AttackOptions, "modifier"> {
  /** Null for fists. */
  itemId: string | null;
  /** Where the target stands, which is where a thrown weapon comes down. */
  landing: Spot | null;
}

function planAttack(acting: Acting, strike: Strike): WeaponUse {
  const { uuid: key, figure } = acting.actor;
  const planned = planWeaponUse({ key, figure }, strike.itemId, !!strike.thrown, activeRuleset().turn);
  const payer = payerOf(acting, strike.waive);

  return (planned.ok && payer && checkCharges(payer, [planned.charge])) || planned;
}

/** Moves a thrown weapon to where it lands, since the planner drops it at its owner's feet. */
async function landAt(weapon: Item.Implementation | undefined, landing: Spot | null): Promise<void> {
  const ground = weapon && asFigureItem(weapon).system?.ground;
  if (ground && landing)
    await weapon?.update({ system: { ground: { ...landing, tokenId: ground.tokenId } } });
}

const requestAttack = defineTurnRequest("attack", async (acting, strike: Strike) => {
  const planned = planAttack(acting, strike);
  if (!planned.ok) return planned;
  const { charge, operations } = planned;
  const payer = payerOf(acting, strike.waive);
  const spent = payer && (await recordCharges(payer, [charge]));
  if ((spent && !spent.ok) || operations.length === 0) return spent ?? { ok: true };
  const used = await applyChange({ operations, sceneId: acting.sceneId }, acting.user, { free: true });
  if (spent && !used.ok) await strikeSpend(payer.combatant, spent.spendId);
  if (used.ok && strike.thrown) await landAt(acting.actor.items.get(used.itemIds[0] ?? ""), strike.landing);
  return used;
});

function strikeWith(
  actor: Actor.Implementation | null,
  item: Item.Implementation | null,
  options: AttackOptions,
): Promise<Rolled> {
  const { thrown, waive, modifier = 0 } = options;
  const [target] = game.user.targets;
  const landing = target ? spotOf(target.document) : null;
  const strike = { landing, itemId: item && (item.id ?? ""), thrown, waive };
  const job = async (acting: Acting): Promise<Rolled> => {
    const planned = planAttack(acting, strike);
    if (!planned.ok) return planned;
    const weapon = item?.system instanceof WeaponData ? item.system : null;
    const bonus = await evaluate(acting.actor, weapon?.attack || "0", WEAPON_FORMULAS.attack);
    const test = bonus.ok ? await rollTest(acting.actor, "attack", { bonus: bonus.total }, modifier) : bonus;
    if (!test.ok) return test;
    const name = item?.name ?? t("Combat.unarmed");
    const damage = test.success === false ? "" : (weapon?.damage ?? activeFormulas().unarmed);
    const paid = await requestAttack(acting, strike);
    if (!paid.ok) return paid;
    return showRoll(acting.actor, {
      ...test,
      title: t(thrown ? "Card.throw" : "Card.attack", { name }),
      note: planned.shotName === undefined ? undefined : t("Card.shot", { name: planned.shotName }),
      data: { kind: "attack", uuid: acting.actor.uuid, name, damage, targets: targetedActors() },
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
