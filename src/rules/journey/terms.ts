import { LIMITS } from "../limits.ts";
import { type Refusal, refuse } from "../refusal.ts";
import { type Terrain, TERRAINS } from "../ruleset/types.ts";

/** What the GM picks for a journey. */
export interface JourneyTerms {
  days: number;
  terrain?: Terrain;
  /** Water is at hand, so nobody draws on a skin. */
  water?: boolean;
  /** There is grazing, so no fodder is used. */
  grazing?: boolean;
  /** The days are spent in camp. */
  rest?: boolean;
}

/** A faulty argument as a message shows it, so that the text "3" is not taken for the number. */
function shown(value: unknown): string {
  if (typeof value === "string") return `“${value.slice(0, 40)}”`;
  return value && typeof value === "object" ? typeof value : String(value);
}

/** Why values from a macro or from another client make no journey. */
export function checkJourney(
  members: unknown,
  { days, terrain = "road", ...flags }: JourneyTerms,
): Refusal | null {
  if (!Array.isArray(members)) return refuse("badMembers");
  if (members.length === 0) return refuse("noTravelers");
  if (members.length > LIMITS.journeyMembers)
    return refuse("tooManyTravelers", { limit: LIMITS.journeyMembers, value: members.length });
  if (!Number.isInteger(days) || days < 1 || days > LIMITS.journeyDays)
    return refuse("badDays", { value: shown(days), limit: LIMITS.journeyDays });
  if (!TERRAINS.includes(terrain))
    return refuse("badTerrain", { value: shown(terrain), options: TERRAINS.join(", ") });
  for (const field of ["water", "grazing", "rest"] as const)
    if (flags[field] !== undefined && typeof flags[field] !== "boolean")
      return refuse("badJourneyFlag", { field, value: shown(flags[field]) });
  return null;
}
