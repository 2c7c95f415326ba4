import { PLACES } from "../../rules/figure/item.ts";
import type { Loadout } from "../../rules/party/loadout/slots.ts";
import { choice, type FieldOf, holding, number, optionalText, text } from "../fields.ts";

const { ArrayField, SchemaField } = foundry.data.fields;

export type LoadoutsSchema = {
  loadouts: FieldOf<Loadout[]>;
};

export function loadoutsSchema(): LoadoutsSchema {
  const slot = new SchemaField({
    itemId: text(),
    type: text(),
    name: text(),
    quantity: number(1, { min: 1, whole: true }),
    place: choice(PLACES, "back", "Place"),
    containerId: optionalText(),
  });
  const loadouts = new ArrayField(new SchemaField({ name: text(), slots: new ArrayField(slot) }));
  return { loadouts: holding<Loadout[]>(loadouts) };
}
