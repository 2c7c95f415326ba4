import type { Ability } from "./figure/figure.ts";
import type { Ruleset } from "./ruleset/types.ts";

export interface Progress {
  level: number;
  experience: number;
}

/** All the experience that it takes to reach a level. */
export function experienceFor(level: number, { experienceStep }: Ruleset["growth"]): number {
  return (experienceStep * level * (level - 1)) / 2;
}

/** Level 1 takes no experience, but a figure of level 0 that has never earned any is left as it is. */
export function isLevelDue({ level, experience }: Progress, rules: Ruleset["growth"]): boolean {
  return experience > 0 && experience >= experienceFor(level + 1, rules);
}

/** What a level adds to maximum hit points. `ability` is the score that it raises, if any. */
export function hitPointsGained(ability: Ability | undefined, { growth, creation }: Ruleset): number {
  return growth.levelHitPoints ?? Number(ability === creation.hitPointsFrom);
}
