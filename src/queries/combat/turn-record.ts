import { SYSTEM_ID } from "../../id.ts";
import type { Loss } from "../../rules/combat/wounds.ts";
import type { Task } from "../../rules/costs/tasks.ts";
import { roundOfTurn, type Spend } from "../../rules/costs/turn.ts";
import { sumOf } from "../../rules/party/sums.ts";
import type { NextStep } from "../../rules/retrieval/step.ts";
import { phasedRoundOf } from "./phases.ts";

/** How one turn's movement is read from the token's history. */
export interface TurnMovement {
  round: number;
  /** The moves in the history that the turn does not pay for. Null before its first step, when none of them count. */
  uncharged: string[] | null;
  /** What it had covered when Foundry cleared the history, or null if it had not moved. It counts after a rewind. */
  banked: number | null;
}

/**
 * What a combatant has spent, never what it has left. Each entry names its round, so nothing has to be reset when a
 * turn starts, and going back to an earlier turn finds it as it was left.
 */
export interface TurnRecord {
  spends: Spend[];
  /** How each turn's movement is read. Format 1 stored it under this name. */
  trails: TurnMovement[];
  tasks: Task[];
  /** The last failed retrieval roll. Whether its item is still half drawn is stored on the item. */
  draws: { id: string; step: NextStep }[];
  /** The moves that the figure had made when it last rolled, acted or put something down. Only the GM can undo them. */
  keptMoves: string[];
  /** The moves made by a user who was not viewing the scene. Foundry records no terrain for them. */
  unviewedMoves: string[];
  /** The hit points lost in the last few rounds, where the ruleset counts them. */
  losses: Loss[];
  /** How far it went in a round on the turn of another bearer of its burden, whose combatant is `by`. */
  hauls: { round: number; by: string; cells: number }[];
}

declare module "fvtt-types/configuration" {
  interface FlagConfig {
    Combatant: { "pack-and-pace": Partial<TurnRecord> };
  }
}

export const BLANK_RECORD: Readonly<TurnRecord> = {
  spends: [],
  trails: [],
  tasks: [],
  draws: [],
  keptMoves: [],
  unviewedMoves: [],
  losses: [],
  hauls: [],
};

export function recordOf(combatant: Combatant.Implementation): TurnRecord {
  return { ...BLANK_RECORD, ...combatant.flags[SYSTEM_ID] };
}

/** How far a combatant went in a round with one other bearer, or with all. */
export function hauledIn(combatant: Combatant.Implementation, round: number, by?: string | null): number {
  const hauls = combatant.flags[SYSTEM_ID]?.hauls ?? [];
  return sumOf(hauls, (haul) => (haul.round === round && haul.by === (by ?? haul.by) ? haul.cells : 0));
}

/** A turn's movement, counting what it covered with other bearers as covered before its first step. */
export function withHauls(combatant: Combatant.Implementation, movement: TurnMovement): TurnMovement {
  const hauled = hauledIn(combatant, movement.round);
  return hauled > 0 ? { ...movement, banked: (movement.banked ?? 0) + hauled } : movement;
}

/** The round in which the combatant's present turn began. In phases a turn is the whole round. */
function roundOf(combatant: Combatant.Implementation): number {
  const combat = combatant.parent;
  if (!combat) return 0;
  if (combat.combatant === combatant || phasedRoundOf(combat)) return combat.round;
  return roundOfTurn(combat.round, combat.turn, combat.turns.indexOf(combatant));
}

export function movementRecordOf(
  combatant: Combatant.Implementation,
  round: number = roundOf(combatant),
): TurnMovement {
  const movement = recordOf(combatant).trails.find((each) => each.round === round);
  return movement ?? { round, uncharged: null, banked: null };
}
