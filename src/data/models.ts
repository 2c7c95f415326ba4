import { CreatureData, FigureData } from "./actor/figure.ts";
import { StashData } from "./actor/stash.ts";
import { ArmorData } from "./item/armor.ts";
import { ContainerData } from "./item/container.ts";
import { GearData, PlainGearData } from "./item/gear.ts";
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

export function registerModels(): void {
  Object.assign(CONFIG.Actor.dataModels, { character: FigureData, creature: CreatureData, stash: StashData });
  Object.assign(CONFIG.RegionBehavior.dataModels, { zone: ZoneData });
  Object.assign(CONFIG.RegionBehavior.typeIcons, { zone: "fa-solid fa-draw-polygon" });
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
