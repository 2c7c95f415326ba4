import { type Outcome, refuse } from "../../rules/refusal.ts";
import { findActor, owns } from "../find.ts";
import { checkFormat } from "../format/format.ts";
import { type Call, listen, send } from "./channel.ts";
import { enqueue } from "./queue.ts";

export interface RequestDefinition<Payload, Result extends object> {
  /** The UUIDs of the actors that it writes to. */
  actors: (payload: Payload) => readonly string[];
  /** Runs on the writer's client, alone. It must check what `user` may do, and plan from current data. */
  handle: (payload: Payload, user: User.Implementation) => Promise<Outcome<Result>>;
}

const handlers = new Map<string, (payload: never, user: User.Implementation) => Promise<Outcome>>();

/** The one user whose client changes these actors: the active GM, else their connected owner with the lowest id. */
export function writerFor(actors: readonly Actor.Implementation[]): User.Implementation | undefined {
  if (game.users.activeGM) return game.users.activeGM;
  const owners = game.users.filter((user) => user.active && actors.every((actor) => owns(user, actor)));
  return owners.sort((a, b) => (a.id < b.id ? -1 : 1))[0];
}

function serve({ name, payload }: Call, user: User.Implementation): Promise<Outcome> {
  return enqueue(async () => handlers.get(name)?.(payload as never, user) ?? refuse("unknownRequest"));
}

/** Defines a kind of change that goes through the writer's queue, and returns the function that asks for it. */
export function defineRequest<Payload, Result extends object = object>(
  name: string,
  { actors, handle }: RequestDefinition<Payload, Result>,
): (payload: Payload) => Promise<Outcome<Result>> {
  handlers.set(name, handle);
  return async (payload) => {
    const writable = checkFormat();
    if (!writable.ok) return writable;
    const involved = actors(payload).map(findActor);
    if (!involved.every((actor) => actor !== null)) return refuse("actorMissing");
    const needsGm = involved.some((actor) => !owns(game.user, actor));
    const writer = needsGm ? game.users.activeGM : writerFor(involved);
    if (!writer) return refuse("noGm");
    const outcome = await (writer.isSelf
      ? serve({ name, payload }, writer)
      : send(writer.id ?? "", { name, payload }));
    return outcome as Outcome<Result>;
  };
}

export function listenForRequests(): void {
  listen(serve);
}
