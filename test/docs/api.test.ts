// Runs the examples of docs/api.md, and checks that what its tables name exists.
import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { createActor } from "../support/gear.ts";
import { GENERATIONS, openWorld } from "../support/world.ts";

const PAGE = readFileSync(new URL("../../docs/api.md", import.meta.url), "utf8");
const EXAMPLES = [...PAGE.matchAll(/^```js\n(.*?)^```/gms)].map(([, code]) => code);
const ROWS = PAGE.split("\n")
  .filter((line) => line.startsWith("|"))
  .map((line) =>
    line
      .split("|")
      .slice(1)
      .map((cell) => cell.trim()),
  );
const AsyncFunction = (async () => {}).constructor;

/** Turns `a; // → b` into an assertion, and an import into a dynamic one. */
async function run(examples: string[], globals: object) {
  const code = examples
    .join("\n")
    .replace(
      /^(.*); \/\/ → (.*)$/gm,
      (line, actual, wanted) => `expect(${actual}, ${JSON.stringify(line)}).toEqual(${wanted});`,
    )
    .replace(/^import (.*) from (.*);$/gm, "const $1 = await load($2);");
  expect.assertions(examples.join("").split("// →").length - 1);
  const scope = { ...globals, expect, load: (name: string) => import(name) };
  await AsyncFunction(...Object.keys(scope), code)(...Object.values(scope));
}

function namesIn(heading: string) {
  const cells = ROWS.filter(([first]) => first === heading).map(([, names]) => names);
  return [...cells.join().matchAll(/`(\w+)[(`]/g)].map(([, name]) => name);
}

describe("docs/api.md", () => {
  it.each(GENERATIONS)("has examples that run on generation %i", async (generation) => {
    const { game, Actor, Item, Combat, CONFIG, Hooks } = (await openWorld({ generation })).gm;
    await run(
      EXAMPLES.filter((code) => !code.startsWith("import")),
      { game, Actor, Item, Combat, CONFIG, Hooks },
    );
  });

  it("has examples that run in plain Node", () =>
    run(
      EXAMPLES.filter((code) => code.startsWith("import")),
      {},
    ));

  it("names only methods and exports that exist", async () => {
    const { game, CONFIG } = (await openWorld()).gm;
    const owners = {
      Actor: CONFIG.Actor.documentClass.prototype,
      Item: CONFIG.Item.documentClass.prototype,
      api: game.system.api,
      "`pack-and-pace/rules`": await import("pack-and-pace/rules"),
      "`pack-and-pace/exchange`": await import("pack-and-pace/exchange"),
    };
    for (const [heading, owner] of Object.entries(owners)) {
      expect(namesIn(heading).length).toBeGreaterThan(3);
      expect(namesIn(heading).filter((name) => !(name in owner))).toEqual([]);
    }
  });

  it.each(GENERATIONS)("names effect keys that take effect on generation %i", async (generation) => {
    const world = await openWorld({ generation });
    const keys = ROWS.flatMap(([first]) => /^`(system\..*)`$/.exec(first)?.[1] ?? []);
    expect(keys.length).toBeGreaterThan(8);
    for (const key of keys) {
      const actor = await createActor(world, "Vala");
      const figures = () => JSON.stringify([actor.system.derived, actor.figure.system.hands]);
      const before = figures();
      await actor.createEmbeddedDocuments("ActiveEffect", [
        { name: key, changes: [{ key, mode: 2, value: "2" }] },
      ]);
      expect(figures(), key).not.toBe(before);
    }
  });
});
