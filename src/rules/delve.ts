import { type Outcome, refuse, shown } from "./refusal.ts";
import type { Ruleset } from "./ruleset/types.ts";

/** Thirty days. A longer time is a rest or a journey, on which the party eats. */
const MOST_MINUTES = 43_200;

/** The whole seconds in some minutes, which a macro may have passed. */
export function secondsToPass(minutes: number): Outcome<{ seconds: number }> {
  const seconds = typeof minutes === "number" && minutes <= MOST_MINUTES ? Math.round(minutes * 60) : 0;
  return seconds > 0
    ? { ok: true, seconds }
    : refuse("badMinutes", { given: shown(minutes), most: MOST_MINUTES });
}

/** Checks fall at fixed world times, so six steps of ten minutes have the same ones as an hour, and nothing is stored. */
export function nextCheckAfter(time: number, { encounterMinutes }: Ruleset["encounters"]): number {
  const every = encounterMinutes * 60;
  return (Math.floor(time / every) + 1) * every;
}

/** The world times of the encounter checks after `from`, up to and including `to`. */
export function checksBetween(from: number, to: number, rules: Ruleset["encounters"]): number[] {
  const times: number[] = [];
  for (let time = nextCheckAfter(from, rules); time <= to; time = nextCheckAfter(time, rules))
    times.push(time);
  return times;
}
