// Cut at any write. Each act of acts.ts is failed in every way at each of its writes, and run under modules that meddle.
// The world must then be as before or as after, on the server and in every tab, and the asker must be told which.
import { readdirSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import fc from "fast-check";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { hear } from "../support/calls.ts";
import { runs } from "../support/seed.ts";
import { fakeTime, pass } from "../support/time.ts";
import { openWorld } from "../support/world.ts";
import { ACTS, tableOf } from "./acts.ts";
import { buildWorld } from "./worlds.ts";

const FEATURES = { unlinked: "Orc", lock: { name: "Orc", withKey: true }, unidentified: "Orc" };
const KINDS = ["Actor", "Scene", "Combat", "ChatMessage"];
const ID = /(?<![A-Za-z0-9])[A-Za-z0-9]{16}(?![A-Za-z0-9])/g;
const FAILED = /The write failed|The answer to the write was lost/;
const WARNING = /saved only part|would not (move|place)/;

beforeEach(() => {
  vi.spyOn(console, "warn").mockImplementation(() => {});
  fakeTime();
});
afterEach(() => vi.useRealTimers());

const bases = {};
const baseFor = (combat) =>
  (bases[combat] ??= buildWorld({ grid: "square", combat, features: FEATURES }, { gms: 2 }).then(
    ({ world }) => world.save(),
  ));

const sorted = (lines: string[]) => lines.sort().join();
/** A delta can hold the same actor in several ways, so the actor is compared in its place. */
const IGNORED = ["_stats", "timestamp", "author", "past", "delta"];

/** Data as text that is the same in every run: without times, new ids, or the order of lists and keys. */
function canonical(value, known): string {
  if (Array.isArray(value)) return `[${sorted(value.map((each) => canonical(each, known)))}]`;
  if (!value || typeof value !== "object")
    return String(value).replace(ID, (id) => (known.has(id) ? id : "new"));
  const keys = Object.keys(value).filter((key) => !IGNORED.includes(key));
  const fields = keys.map((key) =>
    key === "ownership" ? value[key]?.default : canonical(value[key], known),
  );
  return `{${sorted(keys.map((key, index) => `\n${key}:${fields[index]}`))}}`;
}

const withoutWarnings = (list = []) => list.filter(({ content }) => !WARNING.test(content ?? ""));

function shownBy({ game }) {
  const tokens = game.scenes.contents[0].tokens.contents;
  return [
    ...KINDS.map((kind) => withoutWarnings(game.collections.get(kind).map((each) => each.toObject()))),
    tokens.map(({ actor, actorLink }) => !actorLink && actor?.toObject()),
    game.time.worldTime,
    game.settings.get("pack-and-pace", "trip"),
  ];
}

/** How much there is of each thing, on the actors that are in play. */
function goodsOf({ game }) {
  const tokens = game.scenes.contents[0].tokens.contents;
  const unplaced = game.actors.filter(({ id }) => !tokens.some(({ actorId }) => actorId === id));
  const goods = {};
  for (const { items } of new Set([...tokens.map(({ actor }) => actor), ...unplaced]))
    for (const { name, system } of items) goods[name] = (goods[name] ?? 0) + system.quantity;
  return goods;
}

/** Plays a scenario, with `cut(stage)` set up just before its act. */
async function play(scenario, cut = () => {}) {
  const saved = await baseFor(!!scenario.combat);
  const known = new Set(saved.match(ID));
  const world = await openWorld({ saved });
  await pass(world, 10);
  const asker = await world.join(scenario.gm ? "gm2" : "player1");
  const tabs = new Set([world.gm, asker]);
  for (const tab of tabs) tab.CONFIG.Dice.randomUniform = () => 0.6;
  await scenario.prepare?.(tableOf(world, world.gm));
  await pass(world, 0);
  await scenario.first?.(tableOf(world, asker));
  await pass(world, 0);
  if (scenario.noGm && tabs.delete(world.gm)) world.gm.disconnect();
  const [writer] = tabs;
  const state = (tab) => canonical(scenario.inSteps ? goodsOf(tab) : shownBy(tab), known);
  const stage = { world, writer, tabs, asked: [], trips: [], outcome: undefined, before: state(asker) };
  hear(writer, "call", ({ call }) => stage.asked.push(call.name));

  // A fault is asked about each write of a trip in turn. The plain write that causes an act is not itself cut.
  const start = world.requests + (scenario.cause ? 2 : 1);
  const fault = cut(stage);
  world.setFault((write) => {
    const trip = world.requests - start;
    if (trip < 0 || (write.userId !== writer.game.user.id && scenario.inSteps)) return undefined;
    const index = (stage.trips[trip] ??= []).push(write) - 1;
    return fault?.(trip, index);
  });
  const started = scenario.cause?.(tableOf(world, writer)) ?? scenario.act(tableOf(world, asker));
  void started.then((outcome) => (stage.outcome = scenario.cause ? undefined : outcome));
  await pass(world, 70_000);
  world.setFault();
  const unaided = state(asker);
  const newcomer = await world.join(scenario.noGm ? "player1" : "gm");
  await pass(world, 5000);
  // A plain write that fails throws, and that is logged.
  if (scenario.inSteps && world.violations.some((each) => FAILED.test(each))) world.expectViolation(FAILED);
  const views = [newcomer, ...tabs].map((tab) => canonical(shownBy(tab), known));
  return { ...stage, views, unaided, after: state(newcomer) };
}

const WAYS = {
  before: { fail: "before" },
  midway: { fail: "midway" },
  after: { fail: "after" },
  unanswered: { fail: "unanswered" },
  lost: { fail: "lost" },
  late: { delay: 20_000 },
};

function faultsAt(trip, index) {
  // The other ways befall a whole trip, whichever of its writes they are given to.
  const ways = index === 0 ? Object.entries(WAYS) : Object.entries(WAYS).slice(0, 2);
  const at = (then) => (stage) => (t, i) => (t === trip && i === index ? then(stage) : undefined);
  const closing = (fault) =>
    at(({ writer, tabs }) => {
      if (tabs.delete(writer)) writer.disconnect();
      return fault;
    });
  const closings = index === 0 ? Object.entries({ made: {}, lost: WAYS.lost, late: WAYS.late }) : [];
  return [
    ...ways.map(([way, fault]) => [`${way} at ${trip}.${index}`, at(() => fault)]),
    ...closings.map(([way, fault]) => [`closed, ${way} at ${trip}`, closing(fault)]),
  ];
}

/** The modules that forbid one kind of write, or change its quantities, by a hook or by wrapping the class. */
function modulesFor({ action, documentName }) {
  const verb = `${action[0].toUpperCase()}${action.slice(1)}`;
  const addOne = (document, data) => {
    if (action === "create") document.updateSource({ "system.quantity": document.system.quantity + 1 });
    else if (data.system?.quantity !== undefined) data.system.quantity++;
  };
  const meddlings = { veto: () => false, ...(documentName === "Item" && action !== "delete" && { addOne }) };
  const inEach = (install) => (stage) => void stage.tabs.forEach(install);
  return Object.entries(meddlings).flatMap(([name, meddle]) => [
    [
      `${name} by pre${verb}${documentName}`,
      inEach(({ Hooks }) => Hooks.on(`pre${verb}${documentName}`, meddle)),
    ],
    [
      `${name} by ${documentName}#_pre${verb}`,
      inEach(({ CONFIG }) => {
        const { prototype } = CONFIG[documentName].documentClass;
        const wrapped = prototype[`_pre${verb}`];
        prototype[`_pre${verb}`] = async function (...args) {
          return (await wrapped.apply(this, args)) === false ? false : meddle(this, ...args);
        };
      }),
    ],
  ]);
}

test("every request, and every act that answers a hook, has a scenario", () => {
  const paths = readdirSync("src", { recursive: true, encoding: "utf8" }).filter((path) =>
    path.endsWith(".ts"),
  );
  const names = paths.flatMap((path) => {
    const source = readFileSync(`src/${path}`, "utf8");
    const defined = source.matchAll(/\bdefine(?:\w*Request|Spending)(?:<[^(]*>)?\(\s*"(\w+)"/g);
    const answersHook = /(?<!function )\basWriter\(/.test(source);
    return [...[...defined].map(([, name]) => name), ...(answersHook ? [basename(path, ".ts")] : [])];
  });
  expect(new Set(Object.keys(ACTS).map((name) => name.split(":")[0]))).toEqual(new Set(names));
});

test.each(Object.keys(ACTS))("%s is whole or not at all, wherever it is cut", async (name) => {
  const scenario = ACTS[name];
  const whole = await play(scenario);
  expect(whole.outcome?.reason).toBeUndefined();
  expect(whole.trips.length).toBeGreaterThan(0);
  // With no GM the asker is the writer, and sends no call.
  if (!scenario.cause && !scenario.noGm) expect(whole.asked).toContain(name.split(":")[0]);
  // After a plain write that causes an act, "before" is the world in which the act's write is refused.
  const refusing = () => () => WAYS.before;
  const unmade = scenario.cause && (await play(scenario, refusing)).unaided;
  const [before, after] = [(!scenario.inSteps && unmade) || whole.before, whole.after];
  if (!scenario.inSteps) expect(after).not.toBe(before);

  const meddled = whole.trips.flat().filter(({ options }) => options.packAndPaceAct);
  const cuts = new Map<string, unknown>([
    ...whole.trips.flatMap((writes, trip) => writes.flatMap((_, index) => faultsAt(trip, index))),
    // A module that forbids a sequel for good leaves it to the GM, who is told: see test/writer/guards.test.ts.
    ...meddled.filter(({ documentName }) => documentName !== "Token").flatMap(modulesFor),
  ]);
  const all = [...cuts.keys()].map(String);
  const seed = fc.readConfigureGlobal().seed + Object.keys(ACTS).indexOf(name);
  const size = Math.min(runs(1, Infinity), all.length);
  const [drawn] = fc.sample(fc.subarray(all, { minLength: size, maxLength: size }), { numRuns: 1, seed });

  const faults = [];
  for (const label of drawn) {
    const { views, outcome, tabs, ...cut } = await play(scenario, cuts.get(label));
    // A module's veto can also stop the plain write that causes the act.
    const unstarted = String(label).startsWith("veto") && { [whole.before]: "before" };
    const end = { ...unstarted, [before]: "before", [after]: "after" }[cut.after];
    if (!end) faults.push(`${label}: a third state`);
    if (views.some((view) => view !== views[0])) faults.push(`${label}: a tab differs from the server`);
    if (scenario.inSteps || scenario.cause || !end) continue;
    const isUntold = !outcome && (scenario.byName || scenario.noGm) && !tabs.has(cut.writer);
    if (!isUntold && outcome?.ok !== (end === "after"))
      faults.push(`${label}: as ${end}, and told ${outcome?.reason ?? outcome?.ok}`);
  }
  expect(faults, faults.join("; ")).toEqual([]);
});
