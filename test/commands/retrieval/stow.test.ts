import { expect, test } from "vitest";
import { gear, idOf, openFight } from "../../support/combat.ts";

const BAG = gear("Bag", "container", "belt", { capacity: 2 });
const whereIs = ({ system }) => system.containerId ?? system.place;

test.each([
  ["gear", "belt", "belt"],
  ["weapon", "back", "back"],
  ["gear", "hidden", "hidden"],
  ["gear", "Bag", idOf("Bag")],
  ["armor", "worn", "back"],
  ["gear", "stored", "back"],
])("%s taken from “%s” is stowed in “%s”", async (type, from, expected) => {
  const f = await openFight([BAG, gear("Thing", type, from)], { started: false });
  await f.does(f.item("Thing").moveTo("hand"));
  await f.does(f.item("Thing").stow());
  expect(whereIs(f.item("Thing"))).toBe(expected);
});

test("a belt item goes back for a partial, also after it was dropped and after an undo", async () => {
  const f = await openFight([gear("Torch", "gear", "belt")]);
  for (const place of ["hand", "ground", "hand"])
    await f.does(f.item("Torch", f.gm).moveTo(place, { waive: true }));
  await f.does(f.item("Torch").stow());
  await f.does(f.hero.undoInventory());
  await f.does(f.item("Torch").stow());
  expect([whereIs(f.item("Torch")), f.left]).toEqual(["belt", 3]);
});

test("one of a stack rejoins it", async () => {
  const f = await openFight(
    [BAG, gear("Dart", "gear", "belt"), { ...gear("Darts", "gear", "Bag", { quantity: 3 }), name: "Dart" }],
    { started: false },
  );
  await f.does(f.item("Darts").moveTo("hand", { quantity: 1 }));
  await f.does(f.hero.items.find(({ system }) => system.place === "hand").stow());
  expect([f.item("Darts").system.quantity, f.hero.items.size]).toEqual([3, 3]);
});

test.each([
  ["dropped", (f) => f.item("Bag").moveTo("ground")],
  ["deleted", (f) => f.item("Bag").delete()],
  ["filled", (f) => f.item("Stone").moveTo(f.item("Bag"))],
])("a thing whose container has been %s goes to its usual place", async (_name, change) => {
  const things = [gear("Knife", "weapon", "Bag", { mass: 1 }), gear("Stone", "gear", "back", { mass: 2 })];
  const f = await openFight([BAG, ...things], { started: false });
  await f.does(f.item("Knife").moveTo("hand"));
  await f.does(change(f));
  expect([await f.does(f.item("Knife").stow()), whereIs(f.item("Knife"))]).toEqual(["ok", "belt"]);
});
