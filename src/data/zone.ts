import { number, type SchemaOf } from "./fields.ts";

type Schema = SchemaOf<{ cost: number }>;

/** Makes a Region a Zone. It listens for no events, so Foundry does not split a move at its border. */
export class ZoneData extends foundry.data.regionBehaviors.RegionBehaviorType<Schema> {
  static override LOCALIZATION_PREFIXES: string[] = ["PACKPACE.Zone"];

  static override defineSchema(): Schema {
    return { cost: number(1, { min: 0, max: 100 }) };
  }
}
