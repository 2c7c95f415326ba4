import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { openTable, queueDice, ready } from "../support/browser.ts";

const MACRO = /```js\n(.*?)```/s.exec(readFileSync("docs/foundry.md", "utf8"))![1];
const SCRIPT = 'await import("/systems/pack-and-pace/contract.mjs")';
/** Each part of the stand-in declares its own switches, so a new one is tested without being listed here. */
const EVERY_SWITCH = Object.fromEntries(
  readdirSync("preview", { recursive: true, encoding: "utf8" })
    .filter((path) => path.endsWith(".ts"))
    .map(
      (path) => /interface Switches \{(.*?)^ *\}/ms.exec(readFileSync(`preview/${path}`, "utf8"))?.[1] ?? "",
    )
    .flatMap((fields) => [...fields.matchAll(/(\w+)\?: boolean/g)].map(([, name]) => [name, true])),
);

/** As text, since vitest would rewrite an `import` in a function. */
const inPage = (page, code: string) => page.evaluate(`(async () => { ${code} })()`);

/** All that is stored but the baton, which every act replaces, and what the GM has before them. */
const stateOf = (page) =>
  page.evaluate(() => ({
    world: [...game.collections].map((collection) =>
      collection.filter(({ id }) => id !== "packAndPaceBaton").map((document) => document.toObject()),
    ),
    storage: JSON.stringify(localStorage),
    viewed: canvas.scene?.id,
    combat: game.combat?.id,
    windows: document.querySelectorAll(".application.pack-and-pace, dialog").length,
  }));

/** The example world, with a fight going on in it. */
async function openWorldInPlay(options) {
  const { gm } = await openTable({ example: true, ...options });
  await gm.evaluate(async () => {
    for (const app of foundry.applications.instances.values()) if (app.hasFrame) await app.close();
    const combat = game.combat ?? (await Combat.create({ scene: canvas.scene.id, active: true }));
    if (!combat.started) await combat.startCombat();
  });
  return gm;
}

test("the stand-in's switches are found where they are declared", () => {
  expect(EVERY_SWITCH).toMatchObject({ socketEchoes: true, diagonalsRestart: true });
});

test.each([
  ["off", {}],
  ["on", EVERY_SWITCH],
])("the manual's macro passes every check with the switches %s, and leaves no trace", async (_, switches) => {
  const gm = await openWorldInPlay({ switches });
  const before = await stateOf(gm);
  const results = await inPage(gm, `return ${MACRO}`);
  expect(results.filter(({ result }) => result !== "passed")).toEqual([]);
  expect(results.length).toBeGreaterThan(30);
  expect(await stateOf(gm)).toEqual(before);
});

test("the checks hold in an empty world under each ruleset", async () => {
  const { gm } = await openTable();
  const others = await gm.evaluate(() =>
    Object.keys(game.system.api.RULESETS).filter((id) => id !== "combined"),
  );
  for (const id of others) {
    await gm.evaluate((ruleset) => game.system.api.setRuleset(ruleset), id);
    const before = await stateOf(gm);
    const results = await inPage(gm, `return ${MACRO}`);
    expect(
      results.filter(({ result }) => result !== "passed"),
      id,
    ).toEqual([]);
    expect(await stateOf(gm)).toEqual(before);
  }
});

test("a check that fails is reported, and what it made is taken away", async () => {
  const gm = await openWorldInPlay();
  const before = await stateOf(gm);
  const results = await inPage(
    gm,
    `return (${SCRIPT}).run({ dice: {
      async breaks(stage) {
        const actor = await stage.actor();
        await stage.fighter({ actorId: actor.id });
        await stage.show(actor.sheet);
        throw new Error("Broken");
      },
      async untidy(stage) {
        await stage.actor();
        stage.afterwards(() => Promise.reject(new Error("Stuck")));
      },
    } })`,
  );
  expect(results).toEqual([
    { feature: "dice", check: "breaks", result: "failed", reason: "Broken" },
    { feature: "dice", check: "untidy", result: "failed", reason: expect.stringContaining("Stuck") },
  ]);
  expect(await stateOf(gm)).toEqual(before);
});

test("every check in the folder is run, under a feature that has words, and the main job is first", async () => {
  const files = readdirSync("test/contract").filter((name) => name.endsWith(".ts"));
  const written = files.flatMap((name) => [
    ...readFileSync(`test/contract/${name}`, "utf8").matchAll(/^  async "(.*)"\(/gm),
  ]);
  const { gm } = await openTable();
  const listed = await inPage(gm, `return Object.values((${SCRIPT}).FEATURES).flatMap(Object.keys)`);
  expect(listed.toSorted()).toEqual(written.map(([, name]) => name).toSorted());
  expect(listed[0]).toMatch(/^A new character takes gear/);
  await expect(inPage(gm, `await (${SCRIPT}).run({ nameless: { async check() {} } })`)).rejects.toThrow(
    "No feature is called nameless",
  );
});

test("the main job holds under each ruleset, unit and setting, and says which steps it left out", async () => {
  const gm = await openWorldInPlay();
  const set = (key, value, scope = "pack-and-pace") =>
    gm.evaluate((args) => game.settings.set(...args).then(() => {}), [scope, key, value]);
  async function leftOut(face) {
    await queueDice(gm, [face, face, face]);
    const before = await stateOf(gm);
    const results = await inPage(
      gm,
      `const { run, FEATURES } = ${SCRIPT}; return run({ mainJob: FEATURES.mainJob })`,
    );
    expect(results).toMatchObject([{ result: "passed" }]);
    expect(await stateOf(gm)).toEqual(before);
    return results[0].reason;
  }
  expect([await leftOut(1), await leftOut(6)]).toEqual([undefined, undefined]);
  await set("massUnit", "kg");
  await set("messageMode", "blind", "core");
  expect([await leftOut(1), await leftOut(6)]).toEqual([undefined, undefined]);
  const lacks = { hex: /no WA/, barsoom: /no retrieval roll/, metric: /no MA.*no retrieval roll/ };
  for (const [id, words] of Object.entries(lacks)) {
    await gm.evaluate((ruleset) => game.system.api.setRuleset(ruleset), id);
    expect(await leftOut(3), id).toMatch(words);
  }
  const house = await gm.evaluate(() => {
    const { hex, metric } = game.system.api.RULESETS;
    return game.system.api.setRuleset({ ...hex, scales: ["zones"], retrieval: metric.retrieval });
  });
  expect(house.ok).toBe(true);
  expect(await leftOut(3)).toMatch(/no WA.*no MA.*no retrieval roll/);
  await set("movementLimit", "off");
  expect(await leftOut(3)).toMatch(/No move was stopped/);
});

test("a check that hangs times out, makes nothing if it wakes, and keeps a second run out meanwhile", async () => {
  const gm = await openWorldInPlay();
  const before = await stateOf(gm);
  await gm.clock.install();
  const running = inPage(
    gm,
    `return (${SCRIPT}).run({ dice: {
      async hangs(stage) {
        await stage.actor();
        await new Promise((resolve) => (globalThis.wake = resolve));
        await stage.actor();
      },
      async follows() {},
    } })`,
  );
  await gm.waitForFunction(() => globalThis.wake);
  await expect(inPage(gm, MACRO)).rejects.toThrow("already running");
  await gm.clock.fastForward(60_000);
  expect(await running).toMatchObject([
    { result: "failed", reason: "No answer within 60 seconds" },
    { result: "passed" },
  ]);
  await gm.evaluate(() => globalThis.wake());
  expect(await stateOf(gm)).toEqual(before);
});

test("after three checks have hung, the rest are skipped", async () => {
  const { gm } = await openTable();
  await gm.clock.install();
  const running = inPage(
    gm,
    `const hangs = () => new Promise(() => (globalThis.hung = (globalThis.hung ?? 0) + 1));
    return (${SCRIPT}).run({ dice: { a: hangs, b: hangs, c: hangs, d: hangs } })`,
  );
  for (const count of [1, 2, 3]) {
    await gm.waitForFunction((wanted) => globalThis.hung === wanted, count);
    await gm.clock.fastForward(60_000);
  }
  expect((await running).map(({ result }) => result)).toEqual(["failed", "failed", "failed", "skipped"]);
});

test("what a broken run left is deleted by the next, and a GM's document of the same name is not", async () => {
  const gm = await openWorldInPlay();
  await gm.evaluate(() => Actor.create({ name: "Pack & Pace check", type: "character" }).then(() => {}));
  const { world } = await stateOf(gm);
  await inPage(
    gm,
    `const { run, FEATURES } = ${SCRIPT};
    await new Promise((resolve) => run({ mainJob: { async breaksOff(stage) {
      await Object.values(FEATURES.mainJob)[0](stage);
      await new Promise(() => resolve());
    } } }));`,
  );
  await gm.reload();
  await ready(gm);
  expect((await stateOf(gm)).world.flat().length).toBe(world.flat().length + 6);
  expect(await inPage(gm, `return (${SCRIPT}).run({})`)).toEqual([]);
  expect((await stateOf(gm)).world).toEqual(world);
});

test("a player is turned away", async () => {
  const { players } = await openTable({ players: 1 });
  await expect(inPage(players[0], MACRO)).rejects.toThrow("Only a GM");
});

test("the script is loaded only once Quench is ready, as a batch that skips what the settings rule out", async () => {
  const gm = await openWorldInPlay();
  await gm.evaluate(() => game.settings.set("pack-and-pace", "movementLimit", "warn"));
  const before = await stateOf(gm);
  const outcome = await gm.evaluate(async () => {
    const wasLoaded = performance.getEntriesByType("resource").some(({ name }) => name.includes("contract"));
    const [key, batch] = await new Promise((resolve) =>
      Hooks.callAll("quenchReady", { registerBatch: (...args) => resolve(args) }),
    );
    // Mocha takes only what a batch declares before it returns.
    const [first, tests, last, skipped] = [[], [], [], []];
    batch({
      describe: (_title, declare) => declare.call({ timeout() {} }),
      before: (hook) => first.push(hook),
      after: (hook) => last.push(hook),
      it: (name, run) => tests.push(() => run.call({ skip: () => skipped.push(name) })),
    });
    for (const step of [...first, ...tests, ...last]) await step();
    return { wasLoaded, key, ran: tests.length > 30, skipped: skipped.length };
  });
  expect(outcome).toEqual({ wasLoaded: false, key: "pack-and-pace.contract", ran: true, skipped: 4 });
  expect(await stateOf(gm)).toEqual(before);
});
