import fc from "fast-check";
import { expect, test } from "vitest";
import { difference, patch } from "../../preview/store/changes.ts";
import { openWorld } from "../support/world.ts";

async function modelIn(options = { switches: {} }) {
  const { gm } = await openWorld(options);
  const { NumberField, ObjectField, SetField, StringField } = gm.foundry.data.fields;
  class Model extends gm.foundry.abstract.DataModel {
    static defineSchema() {
      return {
        count: new NumberField({ min: 0, max: 9, integer: true, initial: 1 }),
        size: new StringField({ choices: ["small", "large"], initial: "small" }),
        tags: new SetField(new StringField()),
        marks: new ObjectField(),
      };
    }
  }
  return { Model, gm };
}

test("fields cast, round, clamp, fill in and drop", async () => {
  const { Model } = await modelIn();
  expect(["2.6", -4, ""].map((count) => new Model({ count }).count)).toEqual([3, 0, null]);
  const model = new Model({ tags: ["a"], stray: true });
  expect(model.toObject()).toEqual({ count: 1, size: "small", tags: ["a"], marks: {} });
  expect(model.tags).toEqual(new Set(["a"]));
});

test("an invalid change names its field, and changes nothing", async () => {
  const { Model } = await modelIn({ switches: { numbersRefuseRange: true } });
  const model = new Model();
  expect(() => model.updateSource({ count: 2, size: "huge" })).toThrow("size: huge is not a valid choice");
  expect(() => model.updateSource({ count: 10 })).toThrow("count: must be at most 9");
  expect(() => model.updateSource({ count: "many" })).toThrow("count: must be a finite number");
  expect(model._source.count).toBe(1);
});

test("an object merges unless an operator deletes or replaces", async () => {
  const { Model, gm } = await modelIn();
  const model = new Model({ marks: { a: 1, b: 2, c: 3 } });
  model.updateSource({ "marks.d": 4, "marks.-=a": null, "marks.b": gm._del });
  expect(model.marks).toEqual({ c: 3, d: 4 });
  model.updateSource({ marks: gm._replace({ e: 5 }) });
  expect(model.marks).toEqual({ e: 5 });
});

test("a difference turns the old data into the new", () => {
  const { data } = fc.letrec((tie) => ({
    data: fc.dictionary(
      fc.constantFrom("a", "b", "c"),
      fc.oneof({ maxDepth: 3 }, fc.nat(2), fc.array(fc.nat(2)), tie("data")),
    ),
  }));
  fc.assert(
    fc.property(data, data, (before, after) => {
      expect(patch(structuredClone(before), difference(before, after))).toEqual(after);
    }),
  );
});
