import { checkCharges } from "../costs/afford.ts";
import { countOf, type Turn } from "../costs/turn.ts";
import { scoreOf } from "../figure/figure.ts";
import { anyField, isGear } from "../figure/item.ts";
import type { Holder } from "../inventory/draft.ts";
import { type CodeIn, type Outcome, type Refusal, refuse } from "../refusal.ts";
import type { CombatRules, TurnRules } from "../ruleset/types.ts";
import { type AttackDice, chanceToHit, withDie, withExtraDice } from "./attack-dice.ts";
import { checkModifier, type Direction, withModifier } from "./checks.ts";
import type { Arc } from "./facing.ts";
import { attackCharge } from "./several-attacks.ts";
import { type Means, planWeaponUse, type WeaponUse } from "./weapons.ts";

const DEFENSES = ["dodge", "parry"] as const;
export type Defense = (typeof DEFENSES)[number];

export function isDefense(id: string): id is Defense {
  return DEFENSES.some((defense) => defense === id);
}

/** Where a target stands, as seen from the attacker's token. */
export interface Bearing {
  /** 1 for a neighbor. */
  cells: number;
  /** `same`: in one drawn Zone, and at one height. `other`: a Zone's border or a floor lies between. */
  zone: "same" | "other" | null;
  /** Whether any of it is in the attacker's front. */
  isInFront: boolean;
  /** The target's arc in which the attacker stands. */
  arc: Arc;
}

export interface AttackTarget {
  name: string;
  /** Null if the attacker has no token on its scene. */
  bearing: Bearing | null;
  defenses: readonly Defense[];
}

/** All that decides an attack, as plain data. */
export interface AttackSituation {
  rules: CombatRules;
  turnRules: TurnRules;
  holder: Holder;
  /** Null outside combat. */
  turn: Turn | null;
  isProne: boolean;
  /** Null unless a foe engages the attacker. `isNew` if none did when the round began. */
  engagement: { isNew: boolean } | null;
  /** Null for fists. */
  itemId: string | null;
  means: Means;
  target: AttackTarget | null;
  /** The world's formulas, with numbers in place of their names. */
  roll: string;
  goal: number | null;
  direction: Direction;
  /** The named figures that those formulas have counted already. */
  counted: readonly Modifier[];
  /** The attacker's. */
  level?: number;
  /** The user's own. */
  modifier: number;
  /** Nothing bars it, and it costs nothing. */
  isWaived: boolean;
  /** The odds are for a player to read beforehand, so they leave out the bonus of unidentified ammunition. */
  keepsSecrets?: boolean;
}

export interface Modifier {
  id: CodeIn<"Attack.modifier"> | "strength" | "dexterity";
  /** Above 0 it helps the attacker. */
  value: number;
}

export type AttackPlan = WeaponUse &
  AttackDice & {
    modifiers: Modifier[];
    /** What changed the dice: the target's defense adds some, and the attacker's own parry makes them smaller. */
    diceChanges: (Defense | "parrying")[];
    passesShield: boolean;
    /** From 0 to 1. Null if the GM judges the roll, or if the formula's odds cannot be worked out. */
    chance: number | null;
  };

/** Why a target cannot be struck from where the attacker stands. */
export function checkPosition({
  rules,
  means,
  target,
  isProne,
}: Pick<AttackSituation, "rules" | "means" | "target" | "isProne">): Refusal | null {
  if (!target?.bearing) return null;
  const { cells, zone, isInFront } = target.bearing;
  const details = { target: target.name, cells, count: means.limit };
  if (rules.reach && zone !== "same") {
    if (means.kind === "melee" && zone === "other") return refuse("otherZone", details);
    if (cells > means.limit) return refuse(means.kind === "melee" ? "beyondReach" : "beyondRange", details);
  }
  if (!rules.facing) return null;
  if (isProne) return refuse("attacksProne");
  return isInFront ? null : refuse("notInFront", details);
}

/** Whether an attack comes from where its target's shield does not count. */
export function passesShield({ rules, target }: Pick<AttackSituation, "rules" | "target">): boolean {
  return rules.frontalShields && !!rules.facing && (target?.bearing?.arc ?? "front") !== "front";
}

function checkEngaged({ rules, means, engagement, turn }: AttackSituation): Refusal | null {
  if (!rules.engagement || !engagement || means.kind !== "missile") return null;
  return engagement.isNew && !(turn && countOf(turn, "shoot")) ? null : refuse("shootsEngaged");
}

function rangePenalty(
  { rules: { rangePenalties }, means: { kind } }: AttackSituation,
  cells: number,
): number {
  if (!rangePenalties || kind === "melee") return 0;
  return kind === "thrown"
    ? Math.floor(cells / rangePenalties.thrownCells)
    : Math.floor(Math.max(0, cells - 1) / rangePenalties.missileCells);
}

function positionModifiers(situation: AttackSituation): Modifier[] {
  const { facing } = situation.rules;
  const bearing = situation.target?.bearing;
  if (!bearing) return [];
  const range: Modifier = { id: "range", value: -rangePenalty(situation, bearing.cells) };
  if (!facing || bearing.arc === "front") return [range];
  return [{ id: bearing.arc, value: facing[`${bearing.arc}Bonus`] }, range];
}

function wielderModifiers({ rules, holder: { figure }, itemId, level = 1 }: AttackSituation): Modifier[] {
  const weapon = figure.items?.find(({ _id }) => _id === itemId);
  const lacking =
    weapon && isGear(weapon) ? anyField(weapon, "minStrength") - scoreOf(figure, "strength") : 0;
  return [
    { id: "minStrength", value: -rules.strengthPenalty * Math.max(0, lacking) },
    { id: "level", value: rules.levelBonus * Math.max(0, level - 1) },
  ];
}

/** The dodge and the parry that a turn has paid for. They last as long as its spends do: until the next turn. */
export function defensesIn(turn: Turn): Defense[] {
  return turn.conscious ? DEFENSES.filter((defense) => countOf(turn, defense) > 0) : [];
}

/** The roll and its goal after the target's dodge or parry, and the attacker's own parry. */
function oppose({
  rules,
  means,
  target,
  turn,
  roll,
  direction,
}: AttackSituation): Pick<AttackPlan, "formula" | "modifiers" | "diceChanges"> {
  const { dodgeAndParry } = rules;
  if (!dodgeAndParry) return { formula: roll, modifiers: [], diceChanges: [] };
  const { extraDice, parryingDie } = dodgeAndParry;
  const isParrying = means.kind === "melee" && !!turn && defensesIn(turn).includes("parry");
  // Where a low roll is wanted, a smaller die would help.
  const own = isParrying && parryingDie && direction === "over" ? withDie(roll, parryingDie) : roll;
  const diceChanges: AttackPlan["diceChanges"] = own === roll ? [] : ["parrying"];
  const defense = means.kind === "melee" ? "parry" : "dodge";
  if (!target?.defenses.includes(defense)) return { formula: own, modifiers: [], diceChanges };
  return {
    formula: withExtraDice(own, extraDice, direction),
    modifiers: [{ id: defense, value: -dodgeAndParry[`${defense}Penalty`] }],
    diceChanges: extraDice > 0 ? [...diceChanges, defense] : diceChanges,
  };
}

function sumOf(modifiers: readonly Modifier[]): number {
  return modifiers.reduce((sum, { value }) => sum + value, 0);
}

/** Works out an attack, up to the throw of the dice. The button, the roll and the writer's check all go by it. */
export function planAttack(situation: AttackSituation): Outcome<AttackPlan> {
  const { rules, holder, itemId, means, turn, direction, modifier } = situation;
  // Rules without reach know a shot only by its ammunition, and charge for anything else as for a blow.
  const kind = means.kind === "missile" && !rules.reach ? "melee" : means.kind;
  const use = checkModifier(modifier) ?? planWeaponUse(holder, itemId, kind, situation.turnRules);
  if (!use.ok) return use;
  const charge = attackCharge(use.charge, turn, holder.figure);
  const refusal =
    !situation.isWaived &&
    ((turn && checkCharges(turn, [charge])) ?? checkEngaged(situation) ?? checkPosition(situation));
  if (refusal) return refusal;

  const opposed = oppose(situation);
  const ofAttacker: Modifier[] = [
    {
      id: "ammunition",
      value: !use.shot || (use.shot.isUnidentified && situation.keepsSecrets) ? 0 : use.shot.bonus,
    },
    ...wielderModifiers(situation),
    ...positionModifiers(situation),
    { id: "own", value: modifier },
  ];
  const test = { formula: opposed.formula, goal: situation.goal, direction };
  const dice: AttackDice = {
    ...withModifier(test, sumOf(ofAttacker), sumOf(opposed.modifiers)),
    automatic: rules.automaticHits,
  };
  return {
    ...use,
    charge,
    ...dice,
    modifiers: [...situation.counted, ...ofAttacker, ...opposed.modifiers].filter(({ value }) => value !== 0),
    diceChanges: opposed.diceChanges,
    passesShield: passesShield(situation),
    chance: chanceToHit(dice),
  };
}
