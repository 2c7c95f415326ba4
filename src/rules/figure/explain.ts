import { RULESETS } from "../ruleset/rulesets.ts";
import type { Ruleset } from "../ruleset/types.ts";
import { derive } from "./derive.ts";
import type { Figure } from "./figure.ts";
import type { Topic, TraceStep } from "./steps.ts";

export function noSteps(): Record<Topic, TraceStep[]> {
  return { allowance: [], load: [], armorPenalty: [], adjDex: [], ma: [], walk: [], sprint: [] };
}

/** The steps behind each figure of `deriveFigure`, taken down while the same code computes them. */
export function explainFigure(
  figure: Figure,
  ruleset: Ruleset = RULESETS.combined,
): Record<Topic, TraceStep[]> {
  const steps = noSteps();
  derive(figure, ruleset, (topic, code, details, result, unit = "none") => {
    steps[topic].push({ code, details, result, unit });
  });
  // A Sprint builds on the walk's meters, never on its Spaces or Zones.
  steps.sprint.unshift(...steps.walk.filter((step) => step.unit === "meters"));
  return steps;
}
