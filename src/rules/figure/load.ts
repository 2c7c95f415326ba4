import { exceeds } from "../measure/ticks.ts";
import type { Band, LoadRules, LoadState } from "../ruleset/types.ts";
import { type Figure, FIGURE_DEFAULTS, finite, scoreOf } from "./figure.ts";
import type { Trace } from "./steps.ts";

export interface Load {
  mass: number;
  /** What the bands are multiples of: WA, or Strength where the ruleset bands by Strength. */
  allowance: number;
  state: LoadState;
}

export function loadAllowance(figure: Figure, rules: LoadRules, trace?: Trace): number {
  const strength = Math.max(0, scoreOf(figure, "strength"));
  let allowance = strength;
  if (rules.basis === "weightAllowance") {
    const size = finite(figure.system?.size ?? FIGURE_DEFAULTS.size, "size");
    const average = Math.max(0, Math.floor((strength + size) / 2));
    allowance = average * average;
    trace?.("allowance", "average", { strength, size }, average);
    trace?.("allowance", "square", { average }, allowance, "mass");
  } else {
    trace?.("allowance", "strength", { strength }, allowance, "mass");
  }
  const multiplier = Math.max(
    0,
    finite(figure.system?.carryMultiplier ?? FIGURE_DEFAULTS.carryMultiplier, "carryMultiplier"),
  );
  if (multiplier !== 1) {
    trace?.("allowance", "multiplier", { mass: allowance, multiplier }, allowance * multiplier, "mass");
  }
  return allowance * multiplier;
}

/** The band that a load falls in, or undefined if it overburdens. */
export function bandOf(mass: number, allowance: number, rules: LoadRules): Band | undefined {
  for (const band of rules.bands) if (!exceeds(mass, band.upTo * allowance)) return band;
  return undefined;
}

/** The most that a figure can pick up. */
export function carryLimit(allowance: number, rules: LoadRules): number {
  return (rules.bands.at(-1)?.upTo ?? 0) * allowance;
}

/** How much more fits before the load passes into the next band; null once overburdened. */
export function headroom(load: Load, rules: LoadRules): { mass: number; next: LoadState } | null {
  const band = bandOf(load.mass, load.allowance, rules);
  if (!band) return null;
  const next = rules.bands[rules.bands.indexOf(band) + 1]?.state ?? "overburdened";
  return { mass: Math.max(0, band.upTo * load.allowance - load.mass), next };
}
