import {
  type Activation,
  ACTIVATION_RESULTS,
  type GearActivation,
  type SkillActivation,
} from "../../rules/figure/activation.ts";
import { choice, type FieldOf, flag, number, optionalGroup, text } from "../fields.ts";

function sharedFields(activity: string): Record<keyof Activation, foundry.data.fields.DataField.Any> {
  return {
    activity: text(activity),
    formula: text(),
    result: choice(ACTIVATION_RESULTS, "none", "Activation.result"),
  };
}

export function gearActivation(): FieldOf<GearActivation | null> {
  return optionalGroup<GearActivation>({ ...sharedFields("activateItem"), consumes: flag() });
}

export function skillActivation(): FieldOf<SkillActivation | null> {
  return optionalGroup<SkillActivation>({
    ...sharedFields("cast"),
    points: number(0, { min: 0, whole: true }),
  });
}
