import type { SkillActivation } from "../../rules/figure/activation.ts";
import { ABILITIES, type Ability } from "../../rules/figure/figure.ts";
import { choice, flag, number, optionalGroup, richText, type SchemaOf } from "../fields.ts";
import { ItemModel } from "./gear.ts";
import { activationFields } from "./schema.ts";

type Schema = SchemaOf<{
  description: string;
  ability: Ability;
  level: number;
  hampered: boolean;
  activation: SkillActivation | null;
}>;

export class SkillData extends ItemModel<Schema> {
  static override defineSchema(): Schema {
    return {
      description: richText(),
      ability: choice(ABILITIES, "dexterity", "Ability"),
      level: number(0, { whole: true }),
      hampered: flag(),
      activation: optionalGroup<SkillActivation>({
        ...activationFields("cast"),
        points: number(0, { min: 0, whole: true }),
      }),
    };
  }
}
