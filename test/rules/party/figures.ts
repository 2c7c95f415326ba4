import fc from "fast-check";
import { RULESETS } from "../../../src/rules/index.ts";
import { inside } from "../../support/gear.ts";

export const thing = (id: string, mass: number, more: object = {}, type = "gear") => ({
  _id: id,
  name: id,
  type,
  system: { mass, ...more },
});

export const box = (id: string, mass: number, more: object = {}) => thing(id, mass, more, "container");

export { inside };

/** Strength 8 and Size 3: the bands end at 12.5, 25 and 50. MA is 6, and 4.5 when heavily encumbered. */
export const vala = (items: object[], more: object = {}) => ({
  type: "character",
  name: "Vala",
  system: { abilities: { strength: 8 }, size: 3, ...more },
  items,
});

export const anyRuleset = fc.constantFrom(...Object.values(RULESETS));

const rarely = fc.constantFrom(false, false, false, false, false, false, true);
const KILOGRAM = 1 / 0.45359237;

/** Small inventories with every kind of item that the planners treat in its own way. */
export function anyItems(prefix: string, most: number, quantities = [1, 1, 1, 2, 3], least = 0) {
  const draft = fc.record({
    type: fc.constantFrom("gear", "gear", "gear", "weapon", "clothing", "armor", "container", "container"),
    mass: fc.oneof(
      fc.integer({ min: 0, max: 16 }),
      fc.integer({ min: 1, max: 1500 }).map((cents) => cents / 100),
      fc.constantFrom(0, 1 / 3, 2.5, 20 / 3, KILOGRAM, 3 * KILOGRAM, 30),
    ),
    value: fc.constantFrom(0, 0, 0, 1, 1, 2, 3, 5, 0.1, 0.2, 0.3, 100),
    quantity: fc.constantFrom(...quantities),
    place: fc.constantFrom("back", "back", "back", "back", "belt", "hidden", "worn", "hand", "ground"),
    parent: fc.option(fc.nat(), { freq: 3 }),
    keep: rarely,
    locked: rarely,
    fixedMass: fc.constantFrom(null, null, null, 4, 10),
    spare: fc.constantFrom(0, 3, 8),
  });
  return fc.array(draft, { minLength: least, maxLength: most, size: "max" }).map((drafts) => {
    const items = [];
    for (const { type, parent, locked, fixedMass, spare, ...system } of drafts) {
      const boxes = items.filter((item) => item.type === "container");
      const outer = parent === null ? undefined : boxes[parent % boxes.length];
      const own = {
        container: { quantity: 1, fixedMass, capacity: spare, locked, closure: "slow" },
        armor: { armorPenalty: -1 },
      }[type];
      const item = thing(
        prefix + items.length,
        system.mass,
        { ...system, ...own, ...(outer && inside(outer._id)) },
        type,
      );
      items.push(item);
      for (const { system: around } of containersAround(items, item))
        around.capacity += item.system.mass * item.system.quantity;
    }
    return items;
  });
}

export function containersAround(items, item) {
  const outer = items.find(({ _id }) => _id === item.system.containerId);
  return outer ? [outer, ...containersAround(items, outer)] : [];
}

export function contentsOf(items, container) {
  return items.filter((item) => containersAround(items, item).includes(container));
}

/** Whether the rules let a planner move an item, worked out without the planners' own code. */
export function isMovable(items, item) {
  const stays = ({ system }) => system.keep || system.place === "worn" || system.place === "hand";
  const around = containersAround(items, item);
  return (
    (around.at(-1) ?? item).system.place !== "ground" &&
    ![item, ...contentsOf(items, item)].some(stays) &&
    !around.some(({ system }) => system.locked)
  );
}

export function settingOf(holders, ruleset) {
  let ids = 0;
  return { holders, ruleset, newId: () => `made${ids++}` };
}
