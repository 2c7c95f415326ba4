import { checkFormat } from "../migrations/format.ts";
import { findActor, owns } from "../queries/actors.ts";
import { type Outcome, refuse } from "../rules/refusal.ts";
import { type Call, send, serveCalls } from "./calls.ts";
import { enqueue } from "./queue.ts";
import { thisTab } from "./socket.ts";
import { joinTabs } from "./tabs.ts";
import { findWriter } from "./writer.ts";

export interface RequestDefinition<Payload, Result extends object> {
  /** The UUIDs of the actors that it writes to. */
  actors: (payload: Payload) => readonly string[];
  /** Runs in the writer's tab, one request at a time. It must check what `user` may do, and plan from current data. */
  handle: (payload: Payload, user: User.Implementation) => Promise<Outcome<Result>>;
}

const handlers = new Map<string, (payload: never, user: User.Implementation) => Promise<Outcome>>();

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
    if (!game.users.activeGM && involved.some((actor) => !owns(game.user, actor))) return refuse("noGm");
    const writer = await findWriter(involved);
    if (!writer) return refuse("notReached");
    const call = { name, payload };
    const outcome = await (writer === thisTab() ? serve(call, game.user) : send(writer, call));
    return outcome as Outcome<Result>;
  };
}

export function listenForRequests(): void {
  serveCalls(serve);
  joinTabs();
}
