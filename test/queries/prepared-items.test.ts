import { expect, test } from "vitest";
import { Draft } from "../../src/rules/inventory/draft.ts";
import { SteadyItems } from "../../src/rules/figure/steady-items.ts";
import { Inventory } from "../../src/rules/inventory/inventory.ts";
import { fingerprintOf } from "../../src/rules/inventory/fingerprint.ts";
import { RULESETS } from "../../src/rules/ruleset/rulesets.ts";
import { box, idOf, inside, stored, thing } from "../support/gear.ts";
import { openWorld } from "../support/world.ts";

const gear = () => [box("Sack", { mass: 1 }), thing("Rope", { mass: 3, ...inside("Sack") })];
const coins = (name, quantity) => thing(name, { value: 1, quantity }, "coin");

test("inventories of steady items share one tree, and a draft has its own", () => {
  const steady = new SteadyItems(gear());
  const read = (riderMass = 0) => new Inventory({ items: steady.list(), riderMass });
  const first = read();
  const draft = new Draft({ key: "", figure: first.figure }, RULESETS.combined);
  draft.remove(draft.entries.get("Rope"));
  expect(read().entries).toBe(first.entries);
  expect([draft.load, read().load, read(100).load]).toEqual([1, 4, 104]);
  expect(read().entries.get("Sack").children.size).toBe(1);
});

test("nothing is reused for other rules, for a list that was edited, or once the items have expired", () => {
  const items = [...gear(), thing("Coat", { mass: 2, place: "worn" }, "clothing")];
  const steady = new SteadyItems(items);
  const loadOf = (list, wornClothingCounts?) => {
    const { combined } = RULESETS;
    const ruleset = wornClothingCounts
      ? { ...combined, load: { ...combined.load, wornClothingCounts } }
      : combined;
    return new Inventory({ items: list }, ruleset).load;
  };
  const [held, edited] = [steady.list(), steady.list() as unknown[]];
  const print = fingerprintOf({ items: held });
  edited[1] = thing("Anvil", { mass: 50 });
  expect([loadOf(held), loadOf(held, true), loadOf(edited), loadOf(steady.list())]).toEqual([4, 6, 51, 4]);
  steady.expire();
  items[1].system.mass = 5;
  expect(loadOf(held)).toBe(6);
  expect(fingerprintOf({ items: held })).not.toBe(print);
});

test("items that follow steady ones expire with them", () => {
  const items = gear();
  const steady = new SteadyItems(items);
  const read = (list) => new Inventory({ items: list });
  const more = SteadyItems.following(steady.list(), [...items, thing("Anvil", { mass: 50 })]);
  expect(read(more).entries).toBe(read(more).entries);
  expect([read(steady.list()).load, read(more).load]).toEqual([4, 54]);
  steady.expire();
  items[1].system.mass = 5;
  expect(read(more).load).toBe(56);
});

test("a draft of steady items is the draft that reading them would give, broken links too", () => {
  const items = [
    thing("Early", { mass: 1, ...inside("Sack") }),
    ...gear(),
    box("Egg", inside("Hen")),
    box("Hen", inside("Egg")),
    box("Bag", { fixedMass: 2, ...inside("Hen") }),
    thing("Gold", { mass: 9, ...inside("Bag") }),
    thing("Lost", { mass: 1, ...inside("Nothing") }),
    thing("Claw", { natural: true }, "weapon"),
  ];
  const ids = (entries) => [...entries].map(({ id }) => id);
  const outline = (list) => {
    const draft = new Draft({ key: "", figure: { items: list } }, RULESETS.combined);
    draft.patch(draft.entries.get("Gold"), inside("Sack"));
    const entries = [...draft.entries.values(), ...draft.naturals.values()].map(
      ({ id, parent, children, inside: held, felt }) => [id, parent?.id, ids(children), held, felt],
    );
    return [draft.load, draft.totalMass, ids(draft.roots), entries];
  };
  const steady = new SteadyItems(items);
  expect([outline(steady.list()), outline(steady.list())]).toEqual([outline(items), outline(items)]);
});

test("rules that are edited in place are followed", () => {
  const items = new SteadyItems([thing("Coat", { mass: 2, place: "worn" }, "clothing")]).list();
  const ruleset = { ...RULESETS.combined, load: { ...RULESETS.combined.load } };
  const before = new Inventory({ items }, ruleset).load;
  ruleset.load.wornClothingCounts = true;
  expect([before, new Inventory({ items }, ruleset).load]).toEqual([0, 2]);
});

test("what a module changes late in an actor's preparation is read", async () => {
  const { Actor, CONFIG } = (await openWorld()).gm;
  const actor = await Actor.create({ name: "Holder", type: "character", items: stored([coins("Pence", 3)]) });
  const { prototype } = CONFIG.Actor.documentClass;
  const { prepareDerivedData } = prototype;
  prototype.prepareDerivedData = function () {
    prepareDerivedData.call(this);
    this.items.contents[0].system.quantity += this.purse;
  };
  actor.reset();
  prototype.prepareDerivedData = prepareDerivedData;
  expect(actor.purse).toBe(6);
});

test.each(["character", "stash", "token"])(
  "what is read of a %s's items follows each change, already in its hook",
  async (kind) => {
    const { Actor, Scene, Hooks } = (await openWorld()).gm;
    const type = kind === "token" ? "creature" : kind;
    const original = await Actor.create({ name: "Holder", type, items: stored([coins("Pence", 3)]) });
    const scene = await Scene.create({ name: "Map", tokens: [{ actorId: original.id, actorLink: false }] });
    const actor = kind === "token" ? scene.tokens.contents[0].actor : original;
    const purses = [actor.purse];
    for (const hook of ["createItem", "updateItem", "deleteItem"])
      Hooks.on(hook, () => purses.push(actor.purse));
    await original.items.get(idOf("Pence")).update({ "system.quantity": 5 });
    const [marks] = await actor.createEmbeddedDocuments("Item", stored([coins("Marks", 10)]));
    await marks.delete();
    await actor.items.get(idOf("Pence")).delete();
    expect(purses).toEqual([3, 5, 15, 5, 0]);

    const [found] = await actor.createEmbeddedDocuments("Item", stored([coins("Found", 1)]));
    found.updateSource({ "system.quantity": 7 });
    expect(actor.purse).toBe(7);
    actor.figure.items.length = 0;
    expect(actor.purse).toBe(7);
  },
);
