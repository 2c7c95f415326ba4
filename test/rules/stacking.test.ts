import { expect, test } from "vitest";
import { RULESETS } from "../../src/rules/index.ts";
import { planInventory } from "../../src/rules/inventory/plan.ts";
import { thing } from "../support/gear.ts";

function plan(items, operation) {
  let ids = 0;
  const holders = [{ key: "own", figure: { items } }];
  const setting = { holders, ruleset: RULESETS.combined, newId: () => `new ${ids++}` };
  return planInventory(setting, [{ holder: "own", ...operation }]);
}

test("many things of one name are told apart without comparing each pair", () => {
  let reads = 0;
  const gems = Array.from({ length: 500 }, (_, index) => ({
    ...thing(`${index}`),
    name: "Gem",
    system: {
      get value() {
        reads++;
        return index;
      },
    },
  }));
  const moved = plan(gems, {
    kind: "move",
    itemIds: gems.map(({ _id }) => _id),
    destination: { place: "belt" },
  });
  expect(moved.plan.drafts.get("own").at("belt").size).toBe(500);
  expect(reads).toBeLessThan(10 * gems.length);
});

test("stacks are alike whatever the order of their fields", () => {
  const swords = [
    thing("Sword", { damage: "1d6", attack: "1" }),
    { ...thing("Sword", { attack: "1", damage: "1d6" }), _id: "twin" },
    { ...thing("Sword", { attack: "2", damage: "1d6" }), _id: "finer" },
  ];
  const { entries } = plan(swords, { kind: "merge", itemId: "Sword" }).plan.drafts.get("own");
  expect([...entries.keys()]).toEqual(["Sword", "finer"]);
});

test("merging is no way out of a half-drawn item", () => {
  const darts = [thing("Dart"), { ...thing("Dart", { halfDrawn: true }), _id: "drawn" }];
  expect(plan(darts, { kind: "merge", itemId: "Dart" }).reason).toBe("nothingToMerge");
});
