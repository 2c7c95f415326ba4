import { ABILITIES } from "../rules/figure/figure.ts";
import { CreatureData, FigureData } from "./actor/figure.ts";
import { StashData } from "./actor/stash.ts";
import { CountryData } from "./country.ts";
import { ContainerData } from "./item/container.ts";
import { ArmorData, GearData, PlainGearData } from "./item/gear.ts";
import { SkillData } from "./item/skill.ts";
import { WeaponData } from "./item/weapon.ts";
import { ZoneData } from "./zone.ts";

declare module "fvtt-types/configuration" {
  interface DataModelConfig {
    Actor: { character: typeof FigureData; creature: typeof FigureData; stash: typeof StashData };
    Item: {
      gear: typeof GearData;
      weapon: typeof WeaponData;
      armor: typeof ArmorData;
      clothing: typeof PlainGearData;
      coin: typeof PlainGearData;
      container: typeof ContainerData;
      skill: typeof SkillData;
    };
  }
  interface AssumeHookRan {
    ready: never;
  }
}

const DERIVED_VALUES: readonly string[] = ["derived.adjDex", "derived.armorPenalty", "derived.movement.ma"];

export function registerModels(): void {
  Object.assign(CONFIG.Actor.dataModels, { character: FigureData, creature: CreatureData, stash: StashData });
  // Foundry would otherwise offer only what is stored, and the load is not.
  const tracked = {
    bar: ["hp", "pool", "load"],
    value: [...DERIVED_VALUES, ...ABILITIES.map((key) => `abilities.${key}`)],
  };
  Object.assign(CONFIG.Actor.trackableAttributes, {
    character: tracked,
    creature: tracked,
    stash: { bar: [], value: [] },
  });
  Object.assign(CONFIG.RegionBehavior.dataModels, { zone: ZoneData, country: CountryData });
  Object.assign(CONFIG.RegionBehavior.typeIcons, {
    zone: "fa-solid fa-draw-polygon",
    country: "fa-solid fa-mountain-sun",
  });
  Object.assign(CONFIG.Item.dataModels, {
    gear: GearData,
    weapon: WeaponData,
    armor: ArmorData,
    clothing: PlainGearData,
    coin: PlainGearData,
    container: ContainerData,
    skill: SkillData,
  });
}
