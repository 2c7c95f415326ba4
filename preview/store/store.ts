import { applyDelta, indexById, listIn, patchDocument, recordInDelta } from "./changes.ts";
import { clockWriteAfter } from "./clock.ts";
import { embeddedKey, userIdOf } from "./protocol.ts";
import type { Data, Source, ToClient, ToStore, WorldData, Write } from "./protocol.ts";

/** What befalls a write on its way, and with it all its batch. */
export interface Fault {
  /** In milliseconds. */
  delay?: number;
  /**
   * `before`: it is rejected. `after`: it is made, but its call fails. `midway`: only the operations before it are made.
   * `unanswered`: it is made, and its sender never hears of that. `lost`: it never arrives.
   */
  fail?: "before" | "after" | "midway" | "unanswered" | "lost";
}

export interface Line {
  send(message: string): void;
  close(): void;
}

interface Client {
  userId: string;
  receive(message: string): void;
}

export function emptyWorld(players: number, gms: number = 1): WorldData {
  const gamemasters = Array.from({ length: gms }, (_, index) => ({
    _id: userIdOf(index === 0 ? "gm" : `gm${index + 1}`),
    name: index === 0 ? "Gamemaster" : `Gamemaster ${index + 1}`,
    role: 4,
  }));
  const others = Array.from({ length: players }, (_, index) => ({
    _id: userIdOf(`player${index + 1}`),
    name: `Player ${index + 1}`,
    role: 1,
  }));
  return { User: [...gamemasters, ...others] };
}

const wait = (milliseconds: number): Promise<void> =>
  new Promise((resolve) => setTimeout(resolve, milliseconds));

function find(list: Source[], documentName: string, id: unknown): Source {
  const found = list.find((entry) => entry._id === id);
  if (!found) throw new Error(`${documentName} "${String(id)}" does not exist!`);
  return found;
}

/** Stands in for Foundry's server: it keeps the world, puts writes in order and passes messages on. */
export class Store {
  /** Asked about each write as it arrives. */
  fault: (write: Write) => Fault | undefined = () => undefined;
  /** While set, no socket message is passed on, as if each were held up for long. */
  dropsMessages = false;
  /** How many milliseconds each write and socket message takes to arrive. Unlike a fault's delay, these overlap. */
  latency = 0;
  onWrite: (write: Write) => void = () => undefined;
  /** How many writes have arrived. A batch counts once. */
  requests = 0;
  /** How many messages are on their way. */
  pending = 0;
  readonly #clients = new Set<Client>();
  #writesAllowed = Infinity;
  readonly #held: (() => void)[] = [];

  constructor(readonly world: WorldData) {}

  connect(userId: string, receive: (message: string) => void): Line {
    const client = { userId, receive };
    this.#broadcast({ type: "presence", userId, active: true });
    this.#clients.add(client);
    const activeUserIds = [...this.#clients].map((each) => each.userId);
    this.#deliver(client, { type: "welcome", world: this.world, activeUserIds });
    // A client's messages arrive in the order sent, however long any of them is delayed.
    let queue = Promise.resolve();
    return {
      send: (text) => {
        if (!this.#clients.has(client)) return;
        this.pending++;
        const arrival = this.latency > 0 ? wait(this.latency) : null;
        queue = (arrival ? queue.then(() => arrival) : queue)
          .then(() => this.#take(client, JSON.parse(text) as ToStore))
          .finally(() => this.pending--);
      },
      close: () => {
        if (!this.#clients.delete(client) || [...this.#clients].some((each) => each.userId === userId))
          return;
        this.#broadcast({ type: "presence", userId, active: false });
      },
    };
  }

  /** Lets so many more writes through, and holds the rest back until the next call. */
  allowWrites(count: number): void {
    this.#writesAllowed = count;
    for (const release of this.#held.splice(0)) release();
  }

  async #take(sender: Client, message: ToStore): Promise<void> {
    if (message.type === "socket") {
      if (this.dropsMessages) return;
      const { channel, data, recipients } = message;
      const reaches = (client: Client): boolean => recipients?.includes(client.userId) ?? client !== sender;
      return this.#broadcast({ type: "socket", channel, data, senderId: sender.userId }, reaches);
    }
    const { requestId } = message;
    if (message.type === "get") {
      const sources = listIn(this.world, message.documentName).filter(
        ({ _id }) => _id === (message.id ?? _id),
      );
      return this.#deliver(sender, { type: "found", sources, requestId });
    }
    this.requests++;
    while (this.#writesAllowed < 1) await new Promise<void>((resolve) => this.#held.push(resolve));
    this.#writesAllowed--;
    const faults = message.writes.map((write) => this.fault(write) ?? {});
    const delay = Math.max(...faults.map((fault) => fault.delay ?? 0));
    if (delay) await wait(delay);
    this.#write(sender, message, faults);
  }

  #write(
    sender: Client,
    { type, writes, requestId }: Extract<ToStore, { writes: Write[] }>,
    faults: Fault[],
  ): void {
    const fails = (how: Fault["fail"]): boolean => faults.some(({ fail }) => fail === how);
    const refuse = (reason: string): void => this.#deliver(sender, { type: "refused", requestId, reason });
    if (fails("lost")) return;
    // Each operation is first tried alone. If one is rejected, the sender is answered as if the others had been made.
    const errors = writes.map((write, index) =>
      faults[index]?.fail === "before" ? "The write failed." : this.#tryOut(write),
    );
    const error = errors.find(Boolean);
    if (error && type === "write") return refuse(error);
    if (error)
      return this.#deliver(sender, {
        type: "written",
        writes: writes.filter((_, index) => !errors[index]),
        requestId,
      });

    // After those dry runs there is no way back, and a document that is named twice fails.
    const names = writes.map(({ path, documentName, entries }) =>
      entries.map(({ _id }) => [path, documentName, _id].join()),
    );
    const named = new Set<string>();
    const breaksAt = names.findIndex((own, index) => {
      const isRepeated = own.some((name) => named.has(name));
      for (const name of own) named.add(name);
      return isRepeated || faults[index]?.fail === "midway";
    });
    const made = breaksAt < 0 ? writes : writes.slice(0, breaksAt);
    for (const write of made) {
      this.apply(write);
      this.onWrite(write);
    }
    this.#broadcast({ type: "written", writes: made }, (client) => client !== sender || fails("after"));
    for (const write of made) this.#moveClock(write);
    if (fails("after")) refuse("The answer to the write was lost.");
    else if (!fails("unanswered")) this.#deliver(sender, { type: "written", writes: made, requestId });
  }

  /** Why a write cannot be made, if it cannot. */
  #tryOut(write: Write): string | undefined {
    try {
      checkIds(this.#locate(write).list, write);
      return undefined;
    } catch (error) {
      return (error as Error).message;
    }
  }

  #moveClock(cause: Write): void {
    const write = clockWriteAfter(cause, this.world);
    if (!write) return;
    this.apply(write);
    this.onWrite(write);
    this.#broadcast({ type: "written", writes: [write] });
  }

  apply(write: Write): void {
    const { list, unlinked } = this.#locate(write);
    applyToList(list, write);
    if (unlinked) recordInDelta(unlinked.token, unlinked.actor, write);
  }

  /** The list of documents that a write changes. For an unlinked token's actor, that is in a copy. */
  #locate(write: Write): { list: Source[]; unlinked?: { token: Data; actor: Source } } {
    let holder: Data = this.world;
    let holderName = "";
    let unlinked: { token: Data; actor: Source } | undefined;
    const listOf = (name: string): Source[] => {
      if (holderName !== "Token") return listIn(holder, holderName ? embeddedKey(holderName, name) : name);
      const base = find(listIn(this.world, "Actor"), "Actor", holder.actorId);
      unlinked = { token: holder, actor: applyDelta(base, (holder.delta ?? {}) as Data) };
      return [unlinked.actor];
    };
    for (const [name, id] of write.path) [holder, holderName] = [find(listOf(name), name, id), name];
    return { list: listOf(write.documentName), unlinked };
  }

  #broadcast(message: ToClient, reaches: (client: Client) => boolean = () => true): void {
    for (const client of this.#clients) if (reaches(client)) this.#deliver(client, message);
  }

  #deliver(client: Client, message: ToClient): void {
    if (this.#clients.has(client)) client.receive(JSON.stringify(message));
  }
}

function checkIds(list: Source[], { action, documentName, entries, path }: Write): void {
  const present = indexById(list);
  for (const { _id } of entries) {
    if (action !== "create" && !present.has(_id)) throw new Error(`${documentName} "${_id}" does not exist!`);
    // Only a document at the top level may be created over one with the same id.
    if (action === "create" && path.some(([name]) => name !== "Compendium") && present.has(_id)) {
      throw new Error(`The _id [${_id}] already exists within the parent collection.`);
    }
  }
}

function applyToList(list: Source[], { action, documentName, entries }: Write): void {
  const present = indexById(list);
  for (const entry of entries) {
    if (action === "create") present.set(entry._id, entry);
    else if (action === "delete") present.delete(entry._id);
    else patchDocument(documentName, present.get(entry._id) ?? {}, entry);
  }
  list.length = 0;
  for (const source of present.values()) list.push(source);
}
