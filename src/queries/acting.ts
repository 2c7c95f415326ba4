import { type Outcome, refuse } from "../rules/refusal.ts";
import { type FigureActor, nameFor, owns, viewedSceneId } from "./actors.ts";
import { type CombatantTurn, turnOf } from "./combat/turn.ts";
import { type Seen, WRITTEN } from "./seen.ts";

/** A figure that a user may act for. */
export interface Acting {
  actor: FigureActor;
  /** Who asks. A request's handler must pass the sender. */
  user: User.Implementation;
  /** The scene that the user is viewing, which picks among the figure's combats. */
  sceneId: string | null;
  /** Null outside combat. */
  turn: CombatantTurn | null;
  seen: Seen;
}

export function actingFor(
  actor: Actor.Implementation | null,
  user: User.Implementation = game.user,
  sceneId: string | null = viewedSceneId(),
  seen: Seen = WRITTEN,
): Outcome<Acting> {
  if (!actor) return refuse("notOnActor");
  if (!owns(user, actor)) return refuse("notYours", { name: nameFor(user, actor) });
  return actor.isFigure()
    ? { ok: true, actor, user, sceneId, turn: turnOf(actor, sceneId, seen), seen }
    : refuse("notAFigure", { name: nameFor(user, actor) });
}

/** The turn that pays. The GM can waive any cost. */
export function payerOf({ turn, user }: Acting, waive: boolean | undefined): CombatantTurn | null {
  return waive && user.isGM ? null : turn;
}
