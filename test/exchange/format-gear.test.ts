import fc from "fast-check";
import Papa from "papaparse";
import { expect, it } from "vitest";
import { formatGear, parseGear } from "../../src/exchange/index.ts";
import { CLOSURES, ITEM_DEFAULTS, PLACES } from "../../src/rules/figure/item.ts";
import { runs } from "../support/seed.ts";

const AWKWARD = [
  "Pouch",
  "pouch",
  "Pouch #2",
  "=1+1",
  "'=1",
  "-",
  "@a",
  "+1 sword",
  "Total",
  "name",
  "# 1",
  'a "b", c',
  "a;=b",
  "a\nb",
  "n/a",
  "Épée",
  "Darts (10)",
  "*Glaive*",
  "1d8 crushing",
  "12",
  "true",
];
const text = fc.oneof(
  fc.constantFrom(...AWKWARD),
  fc.string({ minLength: 1 }).map((each) => each.trim() || "x"),
);
const mass = fc.oneof(
  fc.constantFrom(0, 1.125, 1 / 3, 1e-7),
  fc.double({ min: 0, max: 1000, noNaN: true }).map(Math.abs),
);
const OWN_FIELDS = {
  gear: { ammunition: text },
  clothing: {},
  coin: {},
  weapon: {
    damage: fc.oneof(text, fc.constantFrom("", " 1d6")),
    attack: text,
    twoHanded: fc.boolean(),
    thrown: fc.boolean(),
  },
  armor: {
    armorPenalty: fc.integer({ min: -9, max: 0 }),
    dexPenalty: fc.constantFrom(null, 0, -2),
    shield: fc.boolean(),
  },
  container: {
    closure: fc.constantFrom(...CLOSURES),
    capacity: fc.constantFrom(null, 1e9),
    fixedMass: fc.option(mass),
    quantity: fc.constant(1),
  },
};
const item = fc.constantFrom(...Object.keys(OWN_FIELDS), "container", "container").chain((type) =>
  fc.record({
    name: text,
    type: fc.constant(type),
    parent: fc.nat(),
    system: fc.record({
      mass,
      quantity: fc.nat(2000),
      value: mass,
      place: fc.constantFrom(...PLACES),
      keep: fc.boolean(),
      uses: fc.option(fc.record({ value: fc.nat(3), max: fc.constant(3), mass, refillable: fc.boolean() })),
      fieldOfTomorrow: fc.oneof(
        text,
        fc.constantFrom("", null, -1, {}, [1, "a"], { a: { b: { c: { d: { e: "" } } } } }),
      ),
      description: fc.constantFrom(
        "",
        "<p>Plain &amp; simple</p><p>=2</p>",
        "<p><b>Bold</b></p>",
        "<p> x</p>",
        "bare",
      ),
      ...OWN_FIELDS[type],
    }),
  }),
);
const inventory = fc.array(item, { maxLength: 12 }).map((items) =>
  items.map(({ parent, system, ...rest }, index) => {
    const boxes = items.slice(0, index).flatMap(({ type }, at) => (type === "container" ? `id${at}` : []));
    const containerId =
      (system.place === "container" || parent % 2 ? boxes[parent % boxes.length] : null) ?? null;
    const place = containerId ? "container" : system.place.replace("container", "back");
    return { ...rest, _id: `id${index}`, system: { ...system, place, containerId } };
  }),
);

function treeOf(items, containerId = null) {
  return items
    .filter(({ system }) => system.containerId === containerId)
    .map(({ _id, name, type, system }) => ({
      name,
      type,
      system: { ...ITEM_DEFAULTS, description: "", ...system, containerId: null },
      contents: treeOf(items, _id),
    }))
    .sort((a, b) => PLACES.indexOf(a.system.place) - PLACES.indexOf(b.system.place));
}

it("exports what imports back the same", () => {
  fc.assert(
    fc.property(inventory, (items) => {
      const imported = parseGear(formatGear(items), { unit: "kg" });
      expect(imported.problems).toEqual([]);
      expect(treeOf(imported.items)).toEqual(treeOf(items));
    }),
    { numRuns: runs(200, 1000) },
  );
});

it("exports no cell that a spreadsheet would run", () => {
  fc.assert(
    fc.property(inventory, (items) => {
      const cells = Papa.parse(formatGear(items), { delimiter: "," }).data.flat();
      expect(cells.filter((cell) => /^[=+\-@]/.test(cell) && !/^-\d+$/.test(cell))).toEqual([]);
    }),
  );
});

it("writes each container above its contents, and only the columns in use", () => {
  const items = [
    { _id: "a", name: "Rope", type: "gear", system: { mass: 10, quantity: 1, containerId: "b" } },
    {
      _id: "b",
      name: "Pack",
      type: "container",
      system: { mass: 2, quantity: 1, capacity: 40, locked: false },
    },
    { _id: "c", name: "Climbing", type: "skill" },
  ];
  expect(formatGear(items).split("\r\n")).toEqual([
    "name,type,quantity,mass (lb),place,container,capacity (lb)",
    "Pack,container,1,2,back,,40",
    "Rope,gear,1,10,container,Pack,",
    "Climbing,skill,,,,,",
    "",
  ]);
});

it("exports broken data of any depth", () => {
  const box = (at) => ({
    _id: `${at}`,
    name: "Box",
    type: "container",
    system: { containerId: `${at - 1}` },
  });
  const loop = {};
  loop.self = loop;
  const broken = { _id: "x", name: null, type: "container", system: { loop }, effects: [loop] };
  const items = [...Array.from({ length: 20_000 }, (_, at) => box(at)), broken];
  expect(formatGear(items).trim().split("\r\n")).toHaveLength(20_002);
});
