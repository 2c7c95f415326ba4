import { setting } from "../../data/settings.ts";
import { t } from "../../i18n.ts";
import { notify } from "../../notify.ts";
import { foesBeside } from "../../queries/combat/aim.ts";
import { facingOf, hasFacing } from "../../queries/combat/facing.ts";
import { turnOfCombatant } from "../../queries/combat/turn.ts";
import { combatantOf } from "../../queries/movement/budget.ts";
import type { Position } from "../../queries/space/bodies.ts";
import { snapAngle, turnedBy } from "../../rules/combat/facing.ts";
import { checkTurning } from "../../rules/costs/afford.ts";
import { countOf } from "../../rules/costs/turn.ts";
import { DISENGAGE } from "../../rules/movement/figures.ts";

type Token = TokenDocument.Implementation;

/** Why this user may not now turn a token where it stands. The GM always may. */
export function whyNoTurning(token: Token): "unconscious" | "ended" | "notNow" | null {
  const turn =
    game.user.isGM || setting("movementLimit") === "off" ? null : turnOfCombatant(combatantOf(token));
  if (!turn || !checkTurning(turn)) return null;
  // Disengaging is a move, and Foundry turns a token the way that it steps: with its back to the foe.
  if (turn.active && turn.conscious && countOf(turn, DISENGAGE) > 0) return null;
  return !turn.conscious ? "unconscious" : turn.active || turn.phase === "action" ? "ended" : "notNow";
}

function allowsTurning(token: Token): boolean {
  const [why, limit] = [whyNoTurning(token), setting("movementLimit")];
  if (!why) return true;
  notify("warn", t(`Facing.${limit === "enforce" ? why : "passed"}`, { name: token.name }));
  return limit !== "enforce";
}

/**
 * Turns a combatant that a user has moved by hand to the only foe beside it, in the move's own update. Foundry would
 * leave it looking the way that it walked. A rider and its mount lie one way, and so count as one foe.
 */
export function faceOnlyFoe(token: Token, changes: TokenDocument.UpdateData): void {
  if (!hasFacing(token) || !combatantOf(token)) return;
  const [first, ...others] = foesBeside(token, changes as Partial<Position>);
  if (first && others.every(({ angle }) => angle === first.angle)) changes.rotation = first.angle;
}

/**
 * Holds an update's rotation to the rules of facing. Call it once Foundry has worked out the update's movement.
 * A turn that comes with a move is part of that move, and ends on a cell's side, where Foundry follows the drag's angle.
 * Any other is stored as given, since Foundry's wheel turns by less than a side and would never get past a snap.
 */
export function limitRotation(token: Token, changes: { x?: unknown; y?: unknown; rotation?: unknown }): void {
  if (typeof changes.rotation !== "number" || !hasFacing(token)) return;
  const { angle, layout } = facingOf(token);
  const snapped = snapAngle(changes.rotation, layout);
  const { x, y } = token._source;
  if ((changes.x ?? x) !== x || (changes.y ?? y) !== y) changes.rotation = snapped;
  else if (snapped !== angle && !allowsTurning(token)) delete changes.rotation;
}

/** The two ways to turn, each with its key. */
export const TURNS = [
  { action: "turnLeft", key: "Comma", icon: "fa-solid fa-rotate-left", steps: -1 },
  { action: "turnRight", key: "Period", icon: "fa-solid fa-rotate-right", steps: 1 },
] as const;

let lastTurn: Promise<unknown> = Promise.resolve();

/** Turns tokens by some cell sides, clockwise if above 0. A quick second key press waits for the first to be stored. */
export function turnTokens(tokens: readonly Token[], steps: number): Promise<unknown> {
  const turn = (): Promise<unknown> | undefined =>
    tokens[0]?.parent?.updateEmbeddedDocuments(
      "Token",
      tokens.map((token) => ({ _id: token.id, rotation: turnedBy(facingOf(token), steps) })),
    );
  return (lastTurn = lastTurn.then(turn, turn));
}
