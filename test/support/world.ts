/**
 * Runs the BUILT system on the stand-in in Node, with no DOM. Run `npm run build` first.
 *
 *   const world = await openWorld({ players: 2 });   // default: no players
 *   const { game, Actor, Hooks } = world.gm;                         // a client is its Foundry globals
 *   const [player] = world.players;
 *   const actor = await Actor.create({ name: "Vala", type: "character", ownership: { [player.game.user.id]: 3 } });
 *   await world.settled();                                           // every client has seen every write
 *   player.game.actors.get(actor.id);                                // each client has its own documents
 *
 * A client also has:
 *   notifications            [{ type: "info" | "warning" | "error", message }], the message as HTML
 *   queueDice([1, 2], 6)     the next faces that its dice show, and how many sides those dice have
 *   disconnect()             what it has already sent still arrives; what it sends later is lost, and never settles
 *   freeze(), thaw()         a frozen tab stays connected, but runs no message or timer until it thaws
 *   interrupt(), resume()    the connection breaks and comes back; the tab misses what is written meanwhile
 *   await reload()           disconnects, connects again and returns the new client
 *
 * The world also has:
 *   writes                   every write applied, in order; `world.writes.length = 0` starts a count
 *   requests                 how many trips to the server those took, a batch being one; it can be set to 0 too
 *   setFault(write => ...)   returns a `Fault` of preview/store/store.ts or nothing; it befalls the write's whole batch
 *   save()                   the whole world as JSON, which `openWorld({ saved })` opens
 *   join("player1")          connects one more client, for a second tab or after `openWorld({ gm: false })`
 *   expectViolation(/re/)    claims violations; one that is left unclaimed fails the test
 *
 * `switches` sets the unverified facts (see `Switches` in preview/store/protocol.ts), and `beforeInit(globals)`
 * runs on each client ahead of the system, as a module would.
 */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { format } from "node:util";
import { type Switches, userIdOf, type Write } from "../../preview/store/protocol.ts";
import { emptyWorld, type Line, Store } from "../../preview/store/store.ts";
import { PREVIEW_DIR, SYSTEM_DIR } from "../../tools/paths.ts";
import { moduleLoader } from "./modules.ts";
import { expectViolation, files, violations } from "./violations.ts";

interface WorldOptions {
  players?: number;
  /** How many GM users there are. Only the first is connected; the second joins as "gm2". */
  gms?: number;
  gm?: boolean;
  switches?: Switches;
  saved?: string;
  beforeInit?: (globals) => void;
}

const SYSTEM_ROOT = "systems/pack-and-pace/";
/** `SWITCHES=socketEchoes,invalidWriteThrows npm test` runs the suite with those on. */
const DEFAULT_SWITCHES = Object.fromEntries(
  process.env.SWITCHES?.split(",").map((name) => [name, true]) ?? [],
);

function read(path: string) {
  if (path.startsWith(SYSTEM_ROOT))
    return readFileSync(join(SYSTEM_DIR, path.slice(SYSTEM_ROOT.length)), "utf8");
  return readFileSync(join(PREVIEW_DIR, path), "utf8");
}

const parsed = new Map();
const readJson = async (path: string) =>
  parsed.get(path) ?? parsed.set(path, frozen(JSON.parse(read(path)))).get(path);

/** All clients share what is parsed, so one that changed it would throw. */
function frozen(data) {
  if (data && typeof data === "object") Object.values(Object.freeze(data)).forEach(frozen);
  return data;
}

const nextTick = () => new Promise((resolve) => setImmediate(resolve));

export async function openWorld(options: WorldOptions = {}) {
  const { players = 0, gm = true, saved, beforeInit } = options;
  const switches = options.switches ?? DEFAULT_SWITCHES;
  const store = new Store({ ...emptyWorld(players, options.gms), ...JSON.parse(saved ?? "{}") });
  const writes: Write[] = [];
  let undelivered = 0;
  store.onWrite = (write) => writes.push(write);

  async function connect(name: string, kept = new Map<string, string>()) {
    let line: Line;
    let openIn: number | null = files.finished;
    const isOpen = () => openIn === files.finished;
    let openLine: () => void;
    /** What a frozen tab has yet to run, and what an interrupted one has yet to send. */
    let [asleep, unsent]: [(() => void)[] | null, string[] | null] = [null, null];
    const whenAwake = (run: () => void) => (asleep ? asleep.push(run) : run());
    const report = (violation: string) => isOpen() && violations.push(`[${name}] ${violation}`);
    const console = { ...globalThis.console, error: (...args) => report(`error: ${format(...args)}`) };
    const storage = {
      getItem: (key) => kept.get(key) ?? null,
      setItem: (key, value) => kept.set(key, value),
    };
    const globals = await moduleLoader(
      read,
      { console },
      "return standIn;",
    )("client.js").launch({
      systemId: "pack-and-pace",
      host: {
        switches,
        hasDom: false,
        userId: userIdOf(name),
        storage,
        report,
        read: async (path) => read(path),
        readJson,
      },
      connect(receive) {
        const deliver = (message) => {
          undelivered++;
          setImmediate(() => {
            undelivered--;
            whenAwake(() => isOpen() && receive(message));
          });
        };
        openLine = () => void (line = store.connect(userIdOf(name), deliver));
        openLine();
        return (message) => (unsent ? unsent.push(message) : line.send(message));
      },
      runSystem(manifest, visible) {
        beforeInit?.(visible);
        const wait = (run, milliseconds) =>
          setTimeout(() => whenAwake(() => isOpen() && run()), milliseconds);
        const scope = {
          ...visible,
          console,
          setTimeout: wait,
          globalThis: Object.assign(Object.create(globalThis), visible),
        };
        const load = moduleLoader(read, scope);
        for (const script of manifest.esmodules) load(SYSTEM_ROOT + script);
      },
    });

    const uniforms: number[] = [];
    globals.CONFIG.Dice.randomUniform = () => uniforms.shift() ?? Math.random();
    const client = {
      ...globals,
      notifications: globals.ui.notifications.log,
      queueDice: (faces: number[], sides = 6) =>
        uniforms.push(...faces.map((face) => 1 - (face - 0.5) / sides)),
      disconnect() {
        openIn = null;
        line.close();
      },
      freeze: () => void (asleep ??= []),
      async thaw() {
        while (asleep?.length) {
          asleep.shift()!();
          await nextTick();
        }
        asleep = null;
      },
      interrupt() {
        unsent = [];
        line.close();
      },
      resume() {
        openLine();
        for (const message of unsent!) line.send(message);
        unsent = null;
      },
      async reload() {
        client.disconnect();
        const fresh = await connect(name, kept);
        if (world.gm === client) world.gm = fresh;
        world.players = world.players.map((each) => (each === client ? fresh : each));
        await world.settled();
        return fresh;
      },
    };
    return client;
  }

  const world = {
    store,
    writes,
    get requests() {
      return store.requests;
    },
    set requests(count) {
      store.requests = count;
    },
    violations,
    expectViolation,
    gm: gm ? await connect("gm") : undefined,
    players: [],
    setFault: (fault: Store["fault"] = () => undefined) => void (store.fault = fault),
    save: () => JSON.stringify(store.world),
    async join(name: string) {
      const client = await connect(name);
      await world.delivered();
      return client;
    },
    /** Like `settled`, but does not wait for writes that a fault delays. */
    async delivered() {
      for (let quiet = 0; quiet < 2; quiet = undelivered > 0 ? 0 : quiet + 1) await nextTick();
    },
    async settled() {
      for (let quiet = 0; quiet < 2; quiet = store.pending + undelivered > 0 ? 0 : quiet + 1)
        await nextTick();
    },
  };
  for (let number = 1; number <= players; number++) world.players.push(await connect(`player${number}`));
  await world.settled();
  return world;
}
