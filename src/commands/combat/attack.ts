import { cardOf } from "../../chat/card.ts";
import { activeFormulas } from "../../data/formulas.ts";
import { WEAPON_FORMULAS, WeaponData } from "../../data/item/weapon.ts";
import { activeRuleset } from "../../data/ruleset-setting.ts";
import { t } from "../../i18n.ts";
import { findActor } from "../../queries/actors.ts";
import { spotOf } from "../../queries/inventory/reach.ts";
import { checkCharges } from "../../rules/costs/afford.ts";
import { type Charge, chargeFor } from "../../rules/costs/turn.ts";
import { field, type FigureItem, quantityOf, type Spot } from "../../rules/figure/item.ts";
import { Inventory, locationOf, named } from "../../rules/inventory/inventory.ts";
import type { Operation } from "../../rules/inventory/operations.ts";
import { type Outcome, refuse } from "../../rules/refusal.ts";
import { ammunitionKind, findShot, THROWN } from "../../rules/retrieval/missiles.ts";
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

/** What an attack costs, and what it uses up. */
type Planned = Outcome<{ charge: Charge; operations: Operation[]; note?: string }>;

function planWeapon({ actor }: Acting, { itemId, thrown }: Strike): Planned {
  const charge = { ...chargeFor("attack", activeRuleset().turn, "action"), final: true };
  if (itemId === null) return { ok: true, charge, operations: [] };
  const [holder, inventory] = [actor.uuid, new Inventory(actor.figure)];
  const weapon = inventory.entries.get(itemId);
  if (weapon?.item.type !== "weapon") return refuse("notAWeapon");
  if (locationOf(weapon).place !== "hand" || quantityOf(weapon.item) === 0)
    return refuse("notInHand", named(weapon));
  if (thrown) {
    if (!field(weapon.item, "thrown")) return refuse("notThrown", named(weapon));
    const drop: Operation = {
      kind: "move",
      holder,
      itemIds: [itemId],
      destination: { place: "ground" },
      quantity: 1,
      merge: false,
    };
    return { ok: true, charge: { ...charge, missile: THROWN }, operations: [drop] };
  }
  const missile = ammunitionKind(weapon.item);
  if (!missile) return { ok: true, charge, operations: [] };
  const shot = findShot(inventory, missile);
  if (!shot) return refuse("noAmmunition", { ...named(weapon), kind: missile });
  return {
    ok: true,
    charge: { ...charge, activity: "shoot", missile, ...named(weapon) },
    operations: [{ kind: "use", holder, itemId: shot.id }],
    note: t("Card.shot", named(shot)),
  };
}

function planAttack(acting: Acting, strike: Strike): Planned {
  const planned = planWeapon(acting, strike);
  const payer = payerOf(acting, strike.waive);

  return (planned.ok && payer && checkCharges(payer, [planned.charge])) || planned;
}

/** The planner lays a weapon at its owner's feet. */
async function landAt(weapon: Item.Implementation | undefined, landing: Spot | null): Promise<void> {
  const ground = (weapon as FigureItem | undefined)?.system?.ground;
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
  return actFor(actor, `attack ${item?.id}`, async (acting) => {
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
      note: planned.note,
      data: { kind: "attack", uuid: acting.actor.uuid, name, damage, targets: targetedActors() },
    });
  });
}

/** Attacks with a weapon in hand, and uses up its ammunition. */
export function attack(item: Item.Implementation, options: AttackOptions = {}): Promise<Rolled> {
  return strikeWith(item.actor, item, options);
}

export function attackUnarmed(actor: Actor.Implementation, options: AttackOptions = {}): Promise<Rolled> {
  return strikeWith(actor, null, { ...options, thrown: false });
}

/** An attack suspends its targets' long tasks, hit or miss. The attacker may not own them, so their writer sees to it. */
export function interruptTargets(message: ChatMessage.Implementation): void {
  const card = cardOf(message);
  if (card?.kind !== "attack") return;
  for (const actor of card.targets.flatMap((uuid) => findActor(uuid) ?? []))
    if (actor.isFigure()) void isWriter([actor]).then(async (writes) => writes && suspendTasks(actor));
}
