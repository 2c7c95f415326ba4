import type { CodeIn, Details } from "../refusal.ts";

export const TOPICS = ["allowance", "load", "armorPenalty", "adjDex", "ma", "walk", "sprint"] as const;
export type Topic = (typeof TOPICS)[number];

export type StepUnit = "none" | "mass" | "meters" | "hexes" | "spaces" | "zones";

/** A `place` step is named by its place. */
type StepCode = CodeIn<"Step"> | "place";

/** One line of a figure's arithmetic. The language file has its text under `Step.<code>`. */
export interface TraceStep {
  code: StepCode;
  details: Details;
  result: number;
  unit: StepUnit;
}

/**
 * Takes down a step. The rules call it as `trace?.(…)`, which evaluates no argument unless someone asked
 * for the steps, so the code that computes a figure can also explain it at no cost.
 */
export type Trace = (topic: Topic, code: StepCode, details: Details, result: number, unit?: StepUnit) => void;
