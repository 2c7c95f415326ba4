import { ABILITIES, type Ability } from "../../rules/figure/figure.ts";
import {
  type Choice,
  choice,
  type Flag,
  flag,
  number,
  type NumberOf,
  type RichText,
  richText,
} from "../fields.ts";
import { ItemModel } from "./gear.ts";

type Schema = { description: RichText; ability: Choice<Ability>; level: NumberOf<false>; hampered: Flag };

export class SkillData extends ItemModel<Schema> {
  static override defineSchema(): Schema {
    return {
      description: richText(),
      ability: choice(ABILITIES, "dexterity", "Ability"),
      level: number(0, { whole: true }),
      hampered: flag(),
    };
  }
}
