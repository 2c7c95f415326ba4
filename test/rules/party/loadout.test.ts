import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { RULESETS } from "../../../src/rules/index.ts";
import { Inventory } from "../../../src/rules/inventory/inventory.ts";
import { openContext, planInventory } from "../../../src/rules/inventory/plan.ts";
import { arrangeLoadout } from "../../../src/rules/party/loadout/plan.ts";
import { slotsOf } from "../../../src/rules/party/loadout/slots.ts";
import { box, containersAround, inside, thing, vala } from "./figures.ts";
import { runs } from "../../support/seed.ts";

let ids = 0;
const settingOf = (figure) => ({
  holders: [{ key: "a", figure }],
  ruleset: RULESETS.combined,
  newId: () => `made${ids++}`,
});
const named = (name: string, item) => ({ ...item, name });

/** How many of each thing are in each place, whatever stacks they make. */
function arrangementOf({ items }) {
  const counts = {};
  for (const item of items) {
    const path = [...containersAround(items, item).reverse(), item];
    const key = `${path[0].system.place ?? "back"}: ${path.map(({ name }) => name).join(" > ")}`;
    counts[key] = (counts[key] ?? 0) + (item.system.quantity ?? 1);
  }
  return counts;
}

/** Switches to the arrangement of `saved`, through the inventory planner. */
function switchTo(saved, items) {
  const bench = openContext(settingOf(vala(items)));
  const arranged = arrangeLoadout(bench, bench.drafts.get("a"), slotsOf(new Inventory(vala(saved))));
  const { plan } = planInventory(settingOf(vala(items)), arranged.operations);
  const after = arrangementOf(plan.drafts.get("a").toFigure());
  expect(after).toEqual(arrangementOf(bench.drafts.get("a").toFigure()));
  return { ...arranged, after };
}

const weapon = (id: string, place: string, more = {}) => thing(id, 1, { place, ...more }, "weapon");
const arrows = (id: string, quantity: number, where: object) =>
  named("arrow", thing(id, 0.1, { quantity, ...where }));

describe("loadouts", () => {
  const quiver = box("quiver", 1, { capacity: 2 });

  it("splits a stack that has merged since", () => {
    const saved = [quiver, arrows("x", 10, inside("quiver")), arrows("y", 20, { place: "stored" })];
    expect(switchTo(saved, [quiver, arrows("y", 30, { place: "stored" })]).after).toEqual(
      arrangementOf({ items: saved }),
    );
  });

  it("gathers a stack that has split since", () => {
    const now = [quiver, arrows("x", 4, { place: "belt" }), arrows("z", 6, { place: "back" })];
    expect(switchTo([quiver, arrows("x", 10, inside("quiver"))], now).after).toEqual({
      "back: quiver": 1,
      "back: quiver > arrow": 10,
    });
  });

  it("moves nothing when like stacks have only traded places", () => {
    const saved = [arrows("x", 5, { place: "belt" }), arrows("y", 5, { place: "back" })];
    expect(
      switchTo(saved, [arrows("y", 5, { place: "belt" }), arrows("x", 5, { place: "back" })]).operations,
    ).toEqual([]);
  });

  it("tells two things of one name apart, and follows one that was renamed", () => {
    const magic = (place) => named("dagger", weapon("magic", place, { value: 900 }));
    const plain = (place) => named("dagger", weapon("plain", place));
    const { operations } = switchTo([magic("hand"), plain("belt")], [magic("belt"), plain("hand")]);
    expect(operations.find(({ destination }) => destination.place === "hand").itemIds).toEqual(["magic"]);
    expect(switchTo([magic("hand")], [named("Sting", magic("belt"))]).after).toEqual({ "hand: Sting": 1 });
  });

  it("takes a grown stack along, but only one weapon of it to a hand", () => {
    expect(switchTo([arrows("x", 5, { place: "stored" })], [arrows("x", 9, {})]).after).toEqual({
      "stored: arrow": 9,
    });
    expect(switchTo([weapon("knife", "hand")], [weapon("knife", "belt", { quantity: 3 })]).after).toEqual({
      "hand: knife": 1,
      "belt: knife": 2,
    });
  });

  it("names what is gone, and leaves the contents of a lost container where they are", () => {
    const saved = [quiver, arrows("x", 10, inside("quiver")), weapon("bow", "hand"), weapon("axe", "belt")];
    const { missing, after } = switchTo(saved, [arrows("x", 3, { place: "belt" }), weapon("axe", "back")]);
    expect(missing.sort()).toEqual(["bow", "quiver"]);
    expect(after).toEqual({ "belt: arrow": 3, "belt: axe": 1 });
  });

  it("uses a new container of the same name", () => {
    const now = [named("quiver", box("new", 1)), arrows("x", 10, {})];
    expect(switchTo([quiver, arrows("x", 10, inside("quiver"))], now).after["back: quiver > arrow"]).toBe(10);
  });

  it("stows what is in the way, and nothing else", () => {
    const suit = (id, place) => thing(id, 1, { place }, "armor");
    const now = [
      weapon("bow", "back", { twoHanded: true }),
      thing("torch", 1, { place: "hand" }),
      suit("mail", "stored"),
      suit("furs", "worn"),
    ];
    expect(switchTo([weapon("bow", "hand", { twoHanded: true }), suit("mail", "worn")], now).after).toEqual({
      "hand: bow": 1,
      "back: torch": 1,
      "worn: mail": 1,
      "back: furs": 1,
    });
    expect(switchTo([weapon("axe", "hand")], [weapon("axe", "belt"), now[1]]).after).toEqual({
      "hand: axe": 1,
      "hand: torch": 1,
    });
  });

  it("swaps the contents of two full containers", () => {
    const pouches = [box("left", 0, { capacity: 2 }), box("right", 0, { capacity: 2 })];
    const saved = [...pouches, thing("x", 2, inside("left")), thing("y", 2, inside("right"))];
    const now = [...pouches, thing("x", 2, inside("right")), thing("y", 2, inside("left"))];
    expect(switchTo(saved, now).after).toEqual(arrangementOf({ items: saved }));
  });

  it("does what it can, and says why not the rest", () => {
    const chest = box("chest", 1, { closure: "slow", locked: true });
    const { obstacles, after } = switchTo(
      [chest, weapon("axe", "hand"), weapon("bow", "belt")],
      [chest, weapon("axe", "", inside("chest")), weapon("bow", "back")],
    );
    expect(obstacles).toEqual([{ ok: false, reason: "locked", details: { name: "chest" } }]);
    expect(after["belt: bow"]).toBe(1);
  });

  it("restores the arrangement after any moves, splits and merges", () => {
    const saved = [
      box("pack", 1),
      box("pouch", 0.5, { capacity: 6, ...inside("pack") }),
      box("sack", 0.5, { place: "belt" }),
      arrows("x", 10, inside("pouch")),
      arrows("y", 7, { place: "belt" }),
      named("knife", weapon("k1", "hand")),
      named("knife", weapon("k2", "hidden", { quantity: 2 })),
      weapon("axe", "hand"),
      thing("mail", 5, { place: "worn" }, "armor"),
      thing("furs", 3, inside("sack"), "armor"),
    ];
    const places = [
      ...["hand", "worn", "belt", "back", "ground", "stored"].map((place) => ({ place })),
      ...["pack", "pouch", "sack"].map(inside),
    ];
    const step = fc.record({
      item: fc.nat(),
      destination: fc.constantFrom(...places),
      quantity: fc.constantFrom(undefined, undefined, 1, 3),
    });
    const restores = (steps) => {
      let figure = vala(saved);
      for (const { item, ...move } of steps) {
        const itemIds = [figure.items[item % figure.items.length]._id];
        const outcome = planInventory(settingOf(figure), [{ kind: "move", holder: "a", itemIds, ...move }]);
        if (outcome.ok) figure = outcome.plan.drafts.get("a").toFigure();
      }
      expect(switchTo(saved, figure.items)).toMatchObject({
        missing: [],
        obstacles: [],
        after: arrangementOf({ items: saved }),
      });
    };
    fc.assert(fc.property(fc.array(step, { maxLength: 25, size: "max" }), restores), {
      numRuns: 300 * Number(process.env.RUNS ?? runs(1, 3)),
    });
  });
});
