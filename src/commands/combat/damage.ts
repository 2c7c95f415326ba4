import { type Blow, type CardOf, cardOf } from "../../chat/card.ts";
import { activeFormulas, checkFormula, FORMULA_KINDS } from "../../data/formulas.ts";
import { WEAPON_FORMULAS, WeaponData } from "../../data/item/weapon.ts";
import { t } from "../../i18n.ts";
import { notify, report } from "../../notify.ts";
import { type FigureActor, findActor, nameFor } from "../../queries/actors.ts";
import { figureValues, formulasFor } from "../../queries/combat/formulas.ts";
import { combatantsOf } from "../../queries/combat/turn.ts";
import { isDown } from "../../queries/defeat.ts";
import { protectionOf } from "../../rules/combat/checks.ts";
import { type Outcome, type Refusal, refuse } from "../../rules/refusal.ts";
import { type Act, deleting, updating, type Write } from "../../writer/write.ts";
import { actFor } from "../costs/act.ts";
import { defineFigureRequest } from "../costs/turn-request.ts";
import { adjusting } from "./adjust.ts";
import { type Rolled, showRoll } from "./checks.ts";
import { evaluate, evaluateSetting, withoutDice } from "./dice.ts";
import { withFalls } from "./falling.ts";
import { suspending } from "./interruptions.ts";
import { effectsOfStatus } from "./statuses.ts";
import { losing } from "./wounds.ts";

function targetedActors(): string[] {
  return [...new Set([...game.user.targets].flatMap((token) => token.actor?.uuid ?? []))];
}

export async function evaluateDamage(
  actor: FigureActor,
  { damage, multiplier = 1, bonus, isUnidentified }: Omit<Blow, "targets">,
): ReturnType<typeof evaluateSetting> {
  const refusal = checkFormula(damage, { names: WEAPON_FORMULAS.damage.names });
  if (refusal) return refusal;
  const added = bonus ? ` ${bonus < 0 ? "-" : "+"} ${Math.abs(bonus)}` : "";
  const dice = Roll.replaceFormulaData(damage, figureValues(actor)) + added;
  const weapon = /^\w+$/.test(dice) ? dice : `(${dice})`;
  const formula = formulasFor(actor).damage;
  const multiplied = multiplier === 1 ? formula : `(${formula}) * ${multiplier}`;
  const rolled = await evaluate(actor, multiplied, FORMULA_KINDS.damage, { weapon });
  return isUnidentified ? withoutDice(rolled) : rolled;
}

/** Whether a blow is aimed at a figure that this user cannot apply it to. */
export function strikesOthers(targets: readonly string[]): boolean {
  return targets.some((uuid) => !findActor(uuid)?.isOwner);
}

export function rollBlow(actor: Actor.Implementation | null, blow: Blow): Promise<Rolled> {
  const { name, targets, weaponUuid, attackId, passesShield } = blow;
  return actFor(actor, `damage ${name}`, async (acting) => {
    const rolled = await evaluateDamage(acting.actor, blow);
    if (!rolled.ok) return rolled;
    const title = t("Card.damage", { name });
    const data = { kind: "damage" as const, targets, weaponUuid, attackId, passesShield };
    return showRoll(acting.actor, { title, roll: rolled.roll, needsGm: strikesOthers(targets), data });
  });
}

/** The round is gone by the time that its damage is rolled, so its bonus is read from the weapon's last card. */
function lastAttackWith(weaponUuid: string): CardOf<"attack"> | undefined {
  return game.messages.contents
    .map(cardOf)
    .findLast((card): card is CardOf<"attack"> => card?.kind === "attack" && card.weaponUuid === weaponUuid);
}

export async function rollDamage({ actor, name, system, uuid }: Item.Implementation): Promise<Rolled> {
  if (!(system instanceof WeaponData)) return report(refuse("notAWeapon"));
  const { bonus, isUnidentified } = lastAttackWith(uuid) ?? {};
  return rollBlow(actor, {
    name,
    damage: system.damage,
    bonus,
    isUnidentified: system.unidentified || (!!bonus && isUnidentified),
    weaponUuid: uuid,
    targets: targetedActors(),
  });
}

export interface Damaged {
  taken: number;
  protection: number;
}

/** The GM may have marked a fallen figure by hand as well. Healing that brings it above 0 lifts those marks. */
export function liftingMarks(actor: FigureActor): Write[] {
  const marked = actor.statuses.has("dead")
    ? []
    : combatantsOf(actor).filter(({ defeated, isOwner }) => defeated && isOwner);
  return [
    ...effectsOfStatus(actor, "unconscious").map(deleting),
    ...marked.map((each) => updating(each, { defeated: false })),
  ];
}

/** Adds hit points, up to the maximum. */
export function planHealing(actor: FigureActor, amount: number): { ok: true; healed: number; act: Act } {
  const { value, max } = actor.system.hp;
  const healed = Math.max(0, Math.floor(Math.min(amount, max - value)));
  const marks = isDown(actor) && value + healed > 0 ? liftingMarks(actor) : [];
  return { ok: true, healed, act: healed > 0 ? [adjusting(actor, "hp.value", healed), ...marks] : [] };
}

/** False where the formulas count armor in the defense instead, so that there is none to ignore. */
export function armorStopsDamage(actor?: Actor.Implementation): boolean {
  return (actor?.isFigure() ? formulasFor(actor) : activeFormulas()).damageTaken.includes("@protection");
}

/**
 * Takes damage off hit points, less what armor stops. Being hurt suspends long tasks.
 * @param lossId names the loss in the combat's record, for whoever may have to take it back
 */
export async function planDamage(
  actor: FigureActor,
  damage: number,
  ignoreArmor: boolean,
  { passesShield = false, lossId = foundry.utils.randomID() } = {},
): Promise<Outcome<Damaged & { act: Act }>> {
  const protection = ignoreArmor || !armorStopsDamage(actor) ? 0 : protectionOf(actor.figure, passesShield);
  const worked = await evaluateSetting(actor, "damageTaken", { damage, protection });
  if (!worked.ok) return worked;
  const taken = Math.max(0, Math.floor(worked.total));
  const act = [
    adjusting(actor, "hp.value", -taken),
    ...suspending(actor),
    ...(await losing(actor, taken, lossId)),
  ];
  return { ok: true, taken, protection, act };
}

const requestWound = defineFigureRequest<[damage: number, ignoreArmor: boolean], Damaged>(
  "applyDamage",
  async ({ actor }, wound) => {
    const planned = await planDamage(actor, ...wound);
    return planned.ok ? { ...planned, act: await withFalls(planned.act) } : planned;
  },
);

const MOST_DAMAGE = 1_000_000;

export function checkAmount(amount: number, reason: "badDamage" | "badHealing"): Refusal | null {
  const isFit = Number.isFinite(amount) && amount >= 0 && amount <= MOST_DAMAGE;
  return isFit ? null : refuse(reason, { value: String(amount), most: MOST_DAMAGE });
}

export function applyDamage(
  actor: Actor.Implementation,
  damage: number,
  { ignoreArmor = false } = {},
): Promise<Outcome<Damaged>> {
  return actFor(actor, "wound", async () => {
    const outcome = checkAmount(damage, "badDamage") ?? (await requestWound(actor, [damage, ignoreArmor]));
    if (!outcome.ok) return outcome;
    const { taken, protection } = outcome;
    const details = { name: nameFor(game.user, actor), taken, damage, protection };
    notify("info", t(protection ? "Combat.woundedThrough" : "Combat.wounded", details));
    return outcome;
  });
}

const requestHealing = defineFigureRequest("heal", ({ actor }, amount: number) => planHealing(actor, amount));

export function heal(actor: Actor.Implementation, amount: number): Promise<Outcome<{ healed: number }>> {
  return actFor(actor, "heal", () => checkAmount(amount, "badHealing") ?? requestHealing(actor, amount));
}
