import { type Figure, itemsOf } from "../figure/figure.ts";
import { openContext } from "../inventory/plan.ts";
import { type Outcome, refuse } from "../refusal.ts";
import { RULESETS } from "../ruleset/rulesets.ts";
import type { Ruleset } from "../ruleset/types.ts";
import { type Journey, passDays } from "./days.ts";
import { checkJourney, type JourneyTerms } from "./terms.ts";

export interface JourneyMember extends Figure {
  /** The index of the member that it rides. That one's `riderMass` includes this figure. */
  mount?: number;
}

export interface JourneyInput extends JourneyTerms {
  members: readonly JourneyMember[];
  /** The world time at the start, by which lights burn. Left out, when the last of them was lit. */
  now?: number;
  /** Ends the journey early, on the day that covers this distance, or from which the party will never move again. */
  untilKm?: number;
}

function isFigure(value: Figure | null): boolean {
  return !!value && typeof value === "object" && Array.isArray(value.items ?? []);
}

function hasBadMount({ mount }: JourneyMember, _index: number, members: readonly JourneyMember[]): boolean {
  return mount !== undefined && (!members[mount] || members[mount].mount !== undefined);
}

function lastLighting(members: readonly Figure[], ruleset: Ruleset): number {
  const items = members.flatMap((figure) => itemsOf(figure, ruleset).filter(({ system }) => system?.litAt));
  return items.reduce((last, { system }) => Math.max(last, system?.litAt ?? 0), 0);
}

/** How far some figures get on what they carry, day by day. It changes nothing that it is given. */
export function planJourney(input: JourneyInput, ruleset: Ruleset = RULESETS.combined): Outcome<Journey> {
  const refusal = checkJourney(input?.members, input ?? {});
  if (refusal) return refusal;
  const { members, untilKm } = input;
  if (!members.every(isFigure) || members.some(hasBadMount)) return refuse("badMembers");
  const holders = members.map((figure, index) => ({
    key: String(index),
    figure,
    mountKey: figure.mount?.toString(),
  }));
  let made = 0;
  const now = input.now ?? lastLighting(members, ruleset);
  const context = openContext({ holders, ruleset, newId: () => `journey ${++made}`, now });
  return { ok: true, ...passDays(context, input, ruleset.journey, untilKm) };
}
