import { changesTo, onEach } from "../hooks.ts";
import { checkFormat } from "../migrations/format.ts";
import { findActor, owns } from "../queries/actors.ts";
import { type Outcome, refuse } from "../rules/refusal.ts";
import { batonNow, watchBaton } from "./baton.ts";
import { type Call, DEADLINE_MS, send, serveCalls } from "./calls.ts";
import { callOff, carryOut, type Planned, type Planner } from "./carry-out.ts";
import { stopWaiting } from "./patience.ts";
import { doubt, doubtAll, readBack } from "./read-back.ts";
import { dueSequel, hasSpentSequel, storingSequel } from "./sequel.ts";
import { thisTab } from "./socket.ts";
import { joinTabs } from "./tabs.ts";
import { findWriter, GM_PATIENCE_MS, isWriter, SILENCE_MS } from "./writer.ts";

export interface RequestDefinition<Payload, Result extends object> {
  /** The UUIDs of the actors that it writes to. */
  actors: (payload: Payload) => readonly string[];
  /** Runs in the writer's tab, and again if the world changes meanwhile. It must check what `user` may do. */
  plan: (payload: Payload, user: User.Implementation) => Planned<Result> | Promise<Planned<Result>>;
}

const definitions = new Map<string, RequestDefinition<never, object>>();
/** By the actor of an unlinked token that is about to be deleted or linked: resolves once it has been. */
const ending = new Map<string, Promise<void>>();
/** When this tab's connection last came back. Whoever asked before that has given up on it. */
let reconnectedAt = -Infinity;

/** Holds back the requests for an actor until Foundry's own write, which ends that actor, has landed. */
export function holdRequests(uuid: string, until: Promise<void>): void {
  ending.set(
    uuid,
    until.then(() => void ending.delete(uuid)),
  );
}

function serve({ id, name, payload, madeAt }: Call, user: User.Implementation): Promise<Outcome> {
  // A tab that was frozen gets its messages in order, so the news that overtook this one is yet to come.
  if (game.time.serverTime - madeAt > SILENCE_MS / 2) doubt();
  return carryOut(id, async () => {
    const definition = definitions.get(name);
    if (!definition) return refuse("unknownRequest");
    for (const uuid of ending.size > 0 ? definition.actors(payload as never) : []) await ending.get(uuid);
    const isLate = madeAt < reconnectedAt || game.time.serverTime > madeAt + DEADLINE_MS;
    return isLate ? refuse("noAnswer") : definition.plan(payload as never, user);
  });
}

/** A request whose writer falls silent is called off before it goes to the next, so that only one of them can write it. */
async function ask(
  id: string,
  name: string,
  payload: unknown,
  actors: readonly Actor.Implementation[],
): Promise<Outcome> {
  const deadline = game.time.serverTime + DEADLINE_MS;
  let writer = await findWriter(actors);
  if (!writer) return refuse("notReached");
  for (let tried = 0; ; tried++) {
    const call = { id: `${id}.${tried}`, name, payload, madeAt: game.time.serverTime };
    if (writer === thisTab()) return serve(call, game.user);
    const answer = await send(writer, call, actors);
    if (answer) return answer;
    const ended = await callOff(call.id, refuse("noAnswer"));
    const isOpen = !ended.ok && ended.reason === "noAnswer" && game.time.serverTime < deadline;
    writer = isOpen ? await findWriter(actors, GM_PATIENCE_MS.short) : undefined;
    if (!writer) return ended;
  }
}

/**
 * Defines a kind of act that the writer plans and writes, and returns the function that asks for it.
 * The `id` given to that comes back among the options of the act's writes.
 */
export function defineRequest<Payload, Result extends object = object>(
  name: string,
  definition: RequestDefinition<Payload, Result>,
): (payload: Payload, id?: string) => Promise<Outcome<Result>> {
  if (definitions.has(name)) throw new Error(`Two requests are named ${name}.`);
  definitions.set(name, definition);
  return async (payload, id = foundry.utils.randomID()) => {
    const writable = checkFormat();
    if (!writable.ok) return writable;
    const involved = definition.actors(payload).map(findActor);
    if (!involved.every((actor) => actor !== null)) return refuse("actorMissing");
    if (!game.users.activeGM && involved.some((actor) => !owns(game.user, actor))) return refuse("noGm");
    return (await ask(id, name, payload, involved)) as Outcome<Result>;
  };
}

/** For an act that answers a hook which every tab gets: only the writer of these actors carries it out. */
export async function asWriter(
  actors: readonly Actor.Implementation[],
  plan: Planner,
): Promise<Outcome | null> {
  return checkFormat().ok && (await isWriter(actors)) ? carryOut(foundry.utils.randomID(), plan) : null;
}

/** Every request begins by making the baton and finishing the sequel, so an empty one sees to both. */
function keepHouse(): void {
  if (!game.user.isGM || (batonNow() && !dueSequel() && !hasSpentSequel())) return;
  void asWriter([], () => ({ ok: true, act: hasSpentSequel() ? [storingSequel()] : [] }));
}

export function listenForRequests(): void {
  watchBaton();
  serveCalls(serve);
  joinTabs();
  game.socket.on("connect", () => {
    reconnectedAt = game.time.serverTime;
    doubtAll();
    stopWaiting();
    readBack().then(keepHouse, console.warn);
  });
  keepHouse();
  onEach(
    ["packAndPace.tabsChanged", "updateWorldTime", "deleteJournalEntry", ...changesTo("Setting")],
    keepHouse,
  );
}
