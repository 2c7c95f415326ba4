import { type Acting, actingFor } from "../../queries/acting.ts";
import { findActor, viewedSceneId } from "../../queries/actors.ts";
import { type Outcome, refuse } from "../../rules/refusal.ts";
import type { Planned } from "../../writer/carry-out.ts";
import { defineRequest } from "../../writer/requests.ts";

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
