import { expect, test } from "vitest";
import { RULESETS } from "../../src/rules/index.ts";
import { box, contentsOf, createActor, inside, lastMessage, stored, thing } from "../support/gear.ts";
import { openWorld } from "../support/world.ts";

const massOf = (items, name) => items.getName(name).system.derived.mass;

const KIT = [
  box("Pack", { mass: 2 }),
  box("Magic bag", { mass: 1, fixedMass: 3, ...inside("Pack") }),
  thing("Anvil", { mass: 50, ...inside("Magic bag") }),
  thing("Nail", { mass: 0.1, quantity: 3, ...inside("Pack") }),
];

test.each(["character", "stash"])("the items of a %s derive their own mass", async (type) => {
  const { items } = await createActor(await openWorld(), "Ann", KIT, { type });
  expect(KIT.map(({ name }) => massOf(items, name))).toEqual([5.3, 3, 50, 0.3]);
  await items.getName("Nail").use(2);
  expect([massOf(items, "Pack"), "derived" in items.getName("Pack").toObject().system]).toEqual([5.1, false]);
});

test("so do those of the sidebar, as they change and after a reload", async () => {
  const world = await openWorld();
  const { items } = world.gm.game;
  await world.gm.Item.createDocuments(stored(KIT), { keepId: true });
  await items.getName("Nail").update({ system: { quantity: 10 } });
  expect([massOf(items, "Pack"), massOf((await world.gm.reload()).game.items, "Pack")]).toEqual([6, 6]);
});

test("a module's ruleset can be chosen, and a faulty one is refused by its field", async () => {
  const ma = { ...RULESETS.combined.ma, base: 4 };
  const beforeInit = ({ Hooks, CONFIG }) =>
    Hooks.once("init", () => {
      CONFIG.PACKPACE.rulesets.slow = { label: "Slow going", ruleset: { ...RULESETS.combined, ma } };
      CONFIG.PACKPACE.rulesets.broken = { label: "Broken", ruleset: { ...RULESETS.combined, ma: {} } };
    });
  const world = await openWorld({ beforeInit });
  const { game } = world.gm;
  expect(game.settings.settings.get("pack-and-pace.ruleset").choices.slow).toBe("Slow going");
  expect((await game.system.api.setRuleset("broken")).details.field).toBe("ma.base");
  await game.system.api.setRuleset("slow");
  const { id } = await createActor(world, "Ann");
  expect((await world.gm.reload()).game.actors.get(id).system.derived.movement.ma).toBe(4);
});

test.each([
  ["InventoryChange", "inventoryChange", (items) => items.getName("Knife").moveTo("back")],
  ["Retrieval", "retrieval", (items) => items.getName("Knife").retrieve({ method: "pay" })],
  ["Attack", "attack", (items) => items.getName("Axe").attack()],
])("pre%s cancels before anything is written, and %s follows what was done", async (pre, after, act) => {
  const world = await openWorld();
  const kit = [thing("Knife", { place: "belt" }, "weapon"), thing("Axe", { place: "hand" }, "weapon")];
  const ann = await createActor(world, "Ann", kit);
  const [before, done] = [contentsOf(ann), []];
  world.gm.Hooks.on(`packAndPace.${after}`, (_, outcome) => done.push(outcome.ok));
  const hook = world.gm.Hooks.on(`packAndPace.pre${pre}`, () => false);
  world.writes.length = 0;
  expect([(await act(ann.items)).reason, world.writes, contentsOf(ann), done]).toEqual([
    "cancelled",
    [],
    before,
    [],
  ]);
  expect(lastMessage(world.gm)).toContain("cancelled");
  world.gm.Hooks.off(`packAndPace.pre${pre}`, hook);
  await act(ann.items);
  expect(done).toEqual([true]);
});

test("a table's own activity can be a reaction, and older house rules keep theirs", async () => {
  const world = await openWorld();
  const { turn } = RULESETS.combined;
  const older = turn.activities.map(({ id, cost }) => ({ id, cost }));
  const own = [
    { id: "counter", name: "Counterspell", cost: "partial", act: "magical", reaction: true },
    { id: "sing", name: "Sing", cost: "partial" },
  ];
  await world.gm.game.system.api.setRuleset({
    ...RULESETS.combined,
    turn: { ...turn, activities: [...older, ...own] },
  });
  const [ann, bob] = [await createActor(world, "Ann"), await createActor(world, "Bob")];
  const combatants = [ann, bob].map(({ id }, index) => ({ actorId: id, initiative: 2 - index }));
  await (await world.gm.Combat.create({ active: true, combatants })).startCombat();
  const reasons = [];
  for (const id of ["counter", "parry", "sing"]) reasons.push((await bob.spend(id)).reason);
  expect(reasons).toEqual([undefined, undefined, "offTurn"]);
});
