import { activeFormulas, checkFormula, FORMULA_KINDS } from "../../data/formulas.ts";
import { WEAPON_FORMULAS, WeaponData } from "../../data/item/weapon.ts";
import { t } from "../../i18n.ts";
import { notify, report } from "../../notify.ts";
import { type FigureActor, findActor, nameFor } from "../../queries/actors.ts";
import { figureValues, formulasFor } from "../../queries/combat/formulas.ts";
import { combatantsOf, isDown } from "../../queries/combat/turn.ts";
import { protectionOf } from "../../rules/combat/checks.ts";
import { type Outcome, refuse } from "../../rules/refusal.ts";
import { defineRequest } from "../../writer/requests.ts";
import { actFor } from "../costs/act.ts";
import { actingFor } from "../costs/turn-request.ts";
import { type Rolled, showRoll } from "./checks.ts";
import { evaluate, evaluateSetting } from "./dice.ts";
import { suspendTasks } from "./tasks.ts";

function targetedActors(): string[] {
  return [...new Set([...game.user.targets].flatMap((token) => token.actor?.uuid ?? []))];
}

/** A weapon that has been thrown may be gone by the time its damage is rolled, so this takes only its name and formula. */
export interface Blow {
  name: string;
  damage: string;
  multiplier?: number;
  targets: string[];
  /** The message of the attack that hit. */
  attackId?: string;
}

export async function evaluateDamage(
  actor: FigureActor,
  { damage, multiplier = 1 }: Pick<Blow, "damage" | "multiplier">,
): ReturnType<typeof evaluateSetting> {
  const refusal = checkFormula(damage, { names: WEAPON_FORMULAS.damage.names });
  if (refusal) return refusal;
  const dice = Roll.replaceFormulaData(damage, figureValues(actor));
  const weapon = /^\w+$/.test(dice) ? dice : `(${dice})`;
  const formula = formulasFor(actor).damage;
  const multiplied = multiplier === 1 ? formula : `(${formula}) * ${multiplier}`;
  return evaluate(actor, multiplied, FORMULA_KINDS.damage, { weapon });
}

export function rollBlow(actor: Actor.Implementation | null, blow: Blow): Promise<Rolled> {
  const { name, targets, attackId } = blow;
  return actFor(actor, `damage ${name}`, async (acting) => {
    const rolled = await evaluateDamage(acting.actor, blow);
    if (!rolled.ok) return rolled;
    const title = t("Card.damage", { name });
    return showRoll(acting.actor, { title, roll: rolled.roll, data: { kind: "damage", targets, attackId } });
  });
}

export async function rollDamage({ actor, name, system }: Item.Implementation): Promise<Rolled> {
  if (!(system instanceof WeaponData)) return report(refuse("notAWeapon"));
  return rollBlow(actor, { name, damage: system.damage, targets: targetedActors() });
}

export interface Damaged {
  taken: number;
  protection: number;
}

/** Hit points before Active Effects. Writing back the prepared value would store the effects' result. */
export function storedHitPoints(actor: FigureActor): number {
  return (actor._source.system as { hp: { value: number } }).hp.value;
}

/** False if Foundry did not make the write. Call it, and `hurt`, only from a request handler. */
export async function setHitPoints(actor: FigureActor, value: number): Promise<boolean> {
  await actor.update({ system: { hp: { value } } }).catch((error: unknown) => console.warn(error));
  return storedHitPoints(actor) === value;
}

/** The GM may have marked a fallen figure by hand as well. Call this once healing has brought it above 0. */
export async function liftMarks(actor: FigureActor): Promise<void> {
  const lifted = [
    actor.toggleStatusEffect("unconscious", { active: false }),
    ...combatantsOf(actor).flatMap((each) =>
      each.defeated && !actor.statuses.has("dead") ? each.update({ defeated: false }) : [],
    ),
  ];
  await Promise.all(lifted).catch((error: unknown) => console.warn(error));
}

export interface Healed {
  healed: number;
}

/** How much of some healing a figure has room for. */
export function healingFor({ system: { hp } }: FigureActor, amount: number): number {
  return Math.max(0, Math.floor(Math.min(amount, hp.max - hp.value)));
}

/** Adds hit points, up to the maximum. */
export async function restore(actor: FigureActor, amount: number): Promise<Outcome<Healed>> {
  const healed = healingFor(actor, amount);
  const isWritten = healed === 0 || (await setHitPoints(actor, storedHitPoints(actor) + healed));
  return isWritten ? { ok: true, healed } : refuse("writeFailed");
}

/** False where the formulas count armor in the defense instead, so that there is none to ignore. */
export function armorStopsDamage(actor?: Actor.Implementation): boolean {
  return (actor?.isFigure() ? formulasFor(actor) : activeFormulas()).damageTaken.includes("@protection");
}

export async function hurt(
  actor: FigureActor,
  damage: number,
  ignoreArmor: boolean,
): Promise<Outcome<Damaged>> {
  const protection = ignoreArmor || !armorStopsDamage(actor) ? 0 : protectionOf(actor.figure);
  const worked = await evaluateSetting(actor, "damageTaken", { damage, protection });
  if (!worked.ok) return worked;
  const taken = Math.max(0, Math.floor(worked.total));
  const isWritten = await setHitPoints(actor, storedHitPoints(actor) - taken);
  return isWritten ? { ok: true, taken, protection } : refuse("writeFailed");
}

const requestWound = defineRequest<{ uuid: string; damage: number; ignoreArmor: boolean }, Damaged>(
  "applyDamage",
  {
    actors: ({ uuid }) => [uuid],
    async handle({ uuid, damage, ignoreArmor }, user) {
      const acting = actingFor(findActor(uuid), user);
      return acting.ok ? hurt(acting.actor, damage, ignoreArmor) : acting;
    },
  },
);

const MOST_DAMAGE = 1_000_000;

/** Takes damage off hit points, less what armor stops. Being hurt suspends long tasks. */
export function applyDamage(
  actor: Actor.Implementation,
  damage: number,
  { ignoreArmor = false } = {},
): Promise<Outcome<Damaged>> {
  return actFor(actor, "wound", async () => {
    if (!Number.isFinite(damage) || damage < 0 || damage > MOST_DAMAGE)
      return refuse("badDamage", { value: String(damage), most: MOST_DAMAGE });
    const outcome = await requestWound({ uuid: actor.uuid, damage, ignoreArmor });
    if (!outcome.ok) return outcome;
    const { taken, protection } = outcome;
    notify(
      "info",
      t(protection ? "Combat.woundedThrough" : "Combat.wounded", {
        name: nameFor(game.user, actor),
        taken,
        damage,
        protection,
      }),
    );
    await suspendTasks(actor);
    return outcome;
  });
}

const requestHealing = defineRequest<{ uuid: string; amount: number }, Healed>("heal", {
  actors: ({ uuid }) => [uuid],
  async handle({ uuid, amount }, user) {
    const acting = actingFor(findActor(uuid), user);
    if (!acting.ok) return acting;
    const wasDown = isDown(acting.actor);
    const outcome = await restore(acting.actor, amount);
    if (wasDown && !isDown(acting.actor)) await liftMarks(acting.actor);
    return outcome;
  },
});

export function heal(actor: Actor.Implementation, amount: number): Promise<Outcome<Healed>> {
  return actFor(actor, "heal", async () =>
    Number.isFinite(amount) && amount >= 0 && amount <= MOST_DAMAGE
      ? requestHealing({ uuid: actor.uuid, amount })
      : refuse("badHealing", { value: String(amount), most: MOST_DAMAGE }),
  );
}
