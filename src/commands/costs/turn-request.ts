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

type FigurePlanner<Payload, Result extends object> = (
  acting: Acting,
  payload: Payload,
) => Planned<Result> | Promise<Planned<Result>>;

/** Defines an act of a figure's owner. `others` are the actors that it writes to besides the figure. */
export function defineFigureRequest<Payload, Result extends object = object>(
  name: string,
  plan: FigurePlanner<Payload, Result>,
  others: (payload: Payload) => readonly string[] = () => [],
): (
  actor: Actor.Implementation,
  payload: Payload,
  id?: string,
  sceneId?: string | null,
) => Promise<Outcome<Result>> {
  const request = defineRequest<{ uuid: string; sceneId: string | null; payload: Payload }, Result>(name, {
    actors: ({ uuid, payload }) => [uuid, ...others(payload)],
    plan({ uuid, sceneId, payload }, user) {
      const acting = actingFor(findActor(uuid), user, sceneId);
      return acting.ok ? plan(acting, payload) : acting;
    },
  });
  return ({ uuid }, payload, id, sceneId = viewedSceneId()) => request({ uuid, sceneId, payload }, id);
}

/** The same, but refused if the turn is no longer as the sender saw it. So two clicks, or two users, on one state act once. */
export function defineTurnRequest<Payload, Result extends object = object>(
  name: string,
  plan: FigurePlanner<Payload, Result>,
  others: (payload: Payload) => readonly string[] = () => [],
): (acting: Acting, payload: Payload, id?: string) => Promise<Outcome<Result>> {
  const request = defineFigureRequest<[stamp: string, payload: Payload], Result>(
    name,
    (acting, [stamp, payload]) => (stampOf(acting) === stamp ? plan(acting, payload) : refuse("turnOver")),
    ([, payload]) => others(payload),
  );
  return (acting, payload, id) => request(acting.actor, [stampOf(acting), payload], id, acting.sceneId);
}
