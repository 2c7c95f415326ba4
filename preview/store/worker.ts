import type { WorldData, Write } from "./protocol.ts";
import { emptyWorld, type Fault, Store } from "./store.ts";

/** What a page says to the worker besides the store's own messages, which are strings. */
export type Control =
  | { join: string; lock: string }
  | { fault: Fault | null }
  | { latency: number }
  | { allowWrites: number }
  | { reset: true };

const settled = <T>(request: IDBRequest<T>): Promise<T> =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** The journal is one whole world, then each write since. So keeping a write costs the same in a world of any size. */
async function open(): Promise<{ store: Store; forget(): Promise<unknown> }> {
  const opening = indexedDB.open(self.name);
  opening.onupgradeneeded = () => opening.result.createObjectStore("journal", { autoIncrement: true });
  const database = await settled(opening);
  const journal = (): IDBObjectStore => database.transaction("journal", "readwrite").objectStore("journal");
  const [world = emptyWorld(2), ...writes] = (await settled(journal().getAll())) as [WorldData?, ...Write[]];
  const store = new Store(world);
  for (const write of writes) store.apply(write as Write);
  const fresh = journal();
  fresh.clear();
  fresh.add(world);
  store.onWrite = (write) => {
    const entries = journal();
    entries.add(write);
    entries.transaction.commit();
  };
  return { store, forget: () => settled(journal().clear()) };
}

let opened = open();
const ports = new Set<MessagePort>();

function serve(port: MessagePort): void {
  let send: (message: string) => void;
  ports.add(port);
  port.onmessage = async ({ data }: MessageEvent<string | Control>) => {
    const world = await opened;
    if (typeof data === "string") send(data);
    else if ("fault" in data) world.store.fault = () => data.fault ?? undefined;
    else if ("latency" in data) world.store.latency = data.latency;
    else if ("allowWrites" in data) world.store.allowWrites(data.allowWrites);
    else if ("join" in data) {
      const line = world.store.connect(data.join, (message) => port.postMessage(message));
      send = (message) => line.send(message);
      // The page holds this lock for as long as it lives.
      await navigator.locks.request(data.lock, () => line.close());
      ports.delete(port);
    } else {
      world.store.onWrite = () => undefined;
      opened = world.forget().then(open);
      for (const each of ports) each.postMessage(data);
    }
  };
}

// Where a browser has no shared workers, each tab runs a worker of its own.
if ("onconnect" in self) addEventListener("connect", (event) => (event as MessageEvent).ports.forEach(serve));
else serve(self as unknown as MessagePort);
