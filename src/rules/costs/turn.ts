import type { ConditionChanges } from "../figure/conditions.ts";
import type { CodeIn } from "../refusal.ts";
import type { Cost, LoadState, TurnRules } from "../ruleset/types.ts";

/** An activity that a ruleset ships, or one of the system's own such as `stow`. The language file names each, but a task has its own name. */
export type KnownActivity = CodeIn<"Activity"> | CodeIn<"Charge"> | "task";

declare const OF_HOUSE_RULES: unique symbol;

/** House rules add activities at run time. Only `chargeFor` gives their ids this type, so a misspelled id is not one. */
export type ActivityId = KnownActivity | (string & { [OF_HOUSE_RULES]: true });

/** Something that a figure means to do, and what it costs. */
export interface Charge {
  activity: ActivityId;
  cost: Cost;
  /** The item or task that it is about, or the name of a table's own activity. */
  name?: string;
  /** Dice were rolled for it or it ended a task, so its owner cannot take it back. */
  final?: boolean;
  /** Gear changed with it, so taking it back undoes that change. */
  gear?: boolean;
  /** Of a Sprint: the total of its dice, if it was rolled. */
  rolled?: number | null;
  /** Of a Sprint that was not rolled in public: the users, besides the GM, who may know its total. */
  seenBy?: string[];
  /** Of a Sprint: it takes the place of the turn's first move. */
  replacesMove?: boolean;
  /** The long task that it advances. */
  taskId?: string;
  /** Of an attack: the kind of thing shot or thrown, of which a replacement can then be drawn for nothing. */
  missile?: string;
  /** Of the GM's adjustment, and of an attack that is paid for already: what it takes from the turn, or below 0 what it adds. */
  amount?: number;
}

/** A charge that was paid. Those paid together share an id, and are taken back together. */
export interface Spend extends Charge {
  id: string;
  /** The round in which the turn that paid for it began. */
  round: number;
  /** The distance that the turn had covered by then. */
  cells?: number;
}

/** The two parts of a round in which all figures move, and then all act. */
export type Phase = "movement" | "action";

/** One figure's turn: from when it starts until the figure's next one does. */
export interface Turn {
  rules: TurnRules;
  spends: readonly Spend[];
  state: LoadState;
  ma: number;
  /** Whether it has taken a step. The first move is never stored, so that undoing the step refunds it. */
  moved: boolean;
  /** The distance covered. */
  cells: number;
  /** False while others have their turns. */
  active: boolean;
  /** Absent in a round without phases. With them, a figure is active once in each. */
  phase?: Phase;
  conscious: boolean;
  /** What the conditions of its figure do. */
  conditions?: readonly ConditionChanges[];
  /** The name of the item that it has half drawn. */
  halfDrawn: string | null;
  /** The name of the item whose blind retrieval roll waits for the GM. */
  awaited?: string;
}

const THIRDS: Readonly<Record<Cost, number>> = { free: 0, partial: 1, action: 3 };

/** The round in which a figure's present turn began. It is 0 until its first, so everyone starts a combat full. */
export function roundOfTurn(round: number, turn: number | null, placeInOrder: number): number {
  return turn !== null && placeInOrder <= turn ? round : round - 1;
}

/** In thirds, or under move and act in actions. */
export function amountFor(cost: Cost, rules: TurnRules): number {
  return rules.kind === "thirds" ? THIRDS[cost] : Math.min(1, THIRDS[cost]);
}

export function totalCost(charges: readonly Charge[], rules: TurnRules): number {
  return charges.reduce((sum, { cost, amount = 0 }) => sum + amountFor(cost, rules) + amount, 0);
}

/**
 * The charge for one of the ruleset's activities. `fallback` is its cost where a table has struck it from the list.
 * An id that is written out in the source must be a known one.
 */
export function chargeFor<Id extends string>(
  given: Id & (string extends Id ? unknown : ActivityId),
  rules: TurnRules,
  fallback: Cost = "partial",
): Charge {
  const activity = given as ActivityId;
  const { cost = fallback, name } = rules.activities.find(({ id }) => id === activity) ?? {};
  return name ? { activity, cost, name } : { activity, cost };
}

export function isMovement(activity: string): boolean {
  return activity === "move" || activity === "sprint";
}

export function firstMoveCost(rules: TurnRules): number {
  return rules.kind === "thirds" ? amountFor(chargeFor("move", rules).cost, rules) : 0;
}

/** What a whole turn is worth in the figure's present load state and conditions. */
export function budgetOf({ rules, state, conditions = [] }: Turn): number {
  if (rules.kind === "moveAndAct") return 1;
  const thirds = state === "unencumbered" ? rules.thirds.unencumbered : rules.thirds.other;
  return Math.min(thirds, ...conditions.map(({ mostThirds = thirds }) => mostThirds));
}

/** What the turn has cost, or would have with some more charges. */
export function spentOf({ rules, spends, moved }: Turn, more: readonly Charge[] = []): number {
  const charges = [...spends, ...more];
  const paysForMove = moved && !charges.some(({ replacesMove }) => replacesMove);
  return totalCost(charges, rules) + (paysForMove ? firstMoveCost(rules) : 0);
}

export function leftOf(turn: Turn): number {
  return Math.max(0, budgetOf(turn) - spentOf(turn));
}

export function countOf(turn: Turn, activity: ActivityId): number {
  return turn.spends.filter((spend) => spend.activity === activity).length;
}

/** The charge by which the GM sets what a turn has left. */
export function adjustmentTo(turn: Turn, left: number): Charge {
  return { activity: "adjustment", cost: "free", final: true, amount: budgetOf(turn) - spentOf(turn) - left };
}
