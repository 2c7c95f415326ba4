import type { SkillActivation } from "../../rules/figure/activation.ts";
import { ABILITIES, type Ability } from "../../rules/figure/figure.ts";
import {
  type Choice,
  choice,
  type FieldOf,
  type Flag,
  flag,
  number,
  type NumberOf,
  type RichText,
  richText,
} from "../fields.ts";
import { skillActivation } from "./activation.ts";
import { ItemModel } from "./gear.ts";

type Schema = {
  description: RichText;
  ability: Choice<Ability>;
  level: NumberOf<false>;
  hampered: Flag;
  activation: FieldOf<SkillActivation | null>;
};

export class SkillData extends ItemModel<Schema> {
  static override defineSchema(): Schema {
    return {
      description: richText(),
      ability: choice(ABILITIES, "dexterity", "Ability"),
      level: number(0, { whole: true }),
      hampered: flag(),
      activation: skillActivation(),
    };
  }
}
