import type { Figure } from "../figure/figure.ts";
import type { CombatRules } from "../ruleset/types.ts";

type WoundRules = NonNullable<CombatRules["wounds"]>;

/** Hit points that a figure lost to one blow. */
export interface Loss {
  id: string;
  round: number;
  lost: number;
}

/** Why a figure reels or has fallen: its losses in a round have reached a limit. */
export interface UpsetCause {
  combatantId: string | null;
  round: number;
  limit: number;
}

export function lostIn(losses: readonly Loss[], round: number): number {
  return losses.reduce((sum, loss) => sum + (loss.round === round ? loss.lost : 0), 0);
}

/** What a blow brings about, by taking its round's losses up to a limit that they had not reached. */
export function upsetBy(
  blow: Loss,
  earlier: readonly Loss[],
  rules: WoundRules,
): { reels: boolean; falls: boolean } {
  const before = lostIn(earlier, blow.round);
  const reaches = (limit: number): boolean => before < limit && before + blow.lost >= limit;
  return { reels: reaches(rules.reelsFrom), falls: reaches(rules.fallsFrom) };
}

/** A rat that has only 3 hit points is not weak until it has lost one. */
export function isWeak({ system, ignoresWounds }: Figure, { weakUpTo }: WoundRules): boolean {
  const { value = Infinity, max = Infinity } = system?.hp ?? {};
  return !ignoresWounds && value <= weakUpTo && value < max && max > 0;
}
