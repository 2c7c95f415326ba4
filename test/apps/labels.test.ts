import { expect, test } from "vitest";
import { fieldsWithout } from "../../src/rules/figure/item-fields.ts";
import { openWorld } from "../support/world.ts";

// A sheet finds its inputs in the schemas, so the compiler cannot check the keys of their texts.
test("every field that a sheet can offer has a label, and a text for each choice", async () => {
  const { CONFIG, foundry, game } = (await openWorld()).gm;
  const { BooleanField, NumberField, SchemaField, StringField, HTMLField } = foundry.data.fields;
  const unseen = new Set<string>(fieldsWithout("edited"));
  const keysOf = (field, key: string): string[] => {
    if (field instanceof SchemaField)
      return Object.entries(field.fields).flatMap(([name, inner]) =>
        unseen.has(name) ? [] : keysOf(inner, `${key}.${name}`),
      );
    const isInput = [BooleanField, NumberField, StringField].some((kind) => field instanceof kind);
    if (!isInput || field instanceof HTMLField) return [];
    return [`${key}.label`, ...Object.values<string>(field.choices ?? {})];
  };
  const keys = ["Actor", "Item"].flatMap((name) =>
    Object.values<{ schema: object }>(CONFIG[name].dataModels).flatMap(({ schema }) =>
      keysOf(schema, `PACKPACE.${name}.FIELDS`),
    ),
  );
  expect(keys).toContain("PACKPACE.Item.FIELDS.uses.refillable.label");
  expect([...new Set(keys)].filter((key) => !game.i18n.has(key)).join()).toBe("");
});
