import { type FigureActor, findActor, nameFor, owns, viewedSceneId } from "../../queries/actors.ts";
import { type CombatantTurn, turnOf } from "../../queries/combat/turn.ts";
import { type Seen, WRITTEN } from "../../queries/seen.ts";
import { type Outcome, refuse } from "../../rules/refusal.ts";
import type { Planned } from "../../writer/carry-out.ts";
import { defineRequest } from "../../writer/requests.ts";

/** A figure that a user may act for. */
export interface Acting {
  actor: FigureActor;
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

/** Changes with the turn, and with everything that is spent in it. */
function stampOf({ turn }: Acting): string {
  return turn ? [turn.combatant.id, turn.round, turn.spends.at(-1)?.id].join() : "";
}

interface TurnRequest<Payload> {
  uuid: string;
  sceneId: string | null;
  stamp: string;
  payload: Payload;
}

/**
 * Defines something that a figure's owner does through the writer's queue. It is refused if the turn is no longer as
 * the sender saw it, so that two clicks, or two users, acting on one state act once. `others` are the actors that it writes to
 * besides the figure.
 */
export function defineTurnRequest<Payload, Result extends object = object>(
  name: string,
  plan: (acting: Acting, payload: Payload) => Planned<Result> | Promise<Planned<Result>>,
  others: (payload: Payload) => readonly string[] = () => [],
): (acting: Acting, payload: Payload, id?: string) => Promise<Outcome<Result>> {
  const request = defineRequest<TurnRequest<Payload>, Result>(name, {
    actors: ({ uuid, payload }) => [uuid, ...others(payload)],
    plan({ uuid, sceneId, stamp, payload }, user) {
      const acting = actingFor(findActor(uuid), user, sceneId);
      if (!acting.ok) return acting;
      return stampOf(acting) === stamp ? plan(acting, payload) : refuse("turnOver");
    },
  });
  return (acting, payload, id) =>
    request({ uuid: acting.actor.uuid, sceneId: acting.sceneId, stamp: stampOf(acting), payload }, id);
}
