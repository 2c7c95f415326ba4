import { deriveFigure } from "../figure/derive.ts";
import type { Figure } from "../figure/figure.ts";
import { bandOf, loadAllowance } from "../figure/load.ts";
import { deriveMovement, type Movement } from "../figure/pace.ts";
import { LOAD_STATES, type LoadState, type Ruleset, type Scale } from "../ruleset/types.ts";

/** How a figure would fare in one load band, with the armor that it wears now. */
export interface Stage {
  state: LoadState;
  /** The most that it can carry there, in pounds. */
  limit: number;
  movement: Movement;
}

/** The points of AP that a figure has from its armor alone, whatever its load. */
export function armorPointsOf(figure: Figure, ruleset: Ruleset): number {
  const { load, armorPenalty } = deriveFigure(figure, ruleset);
  const present = bandOf(load.mass, load.allowance, ruleset.load) ?? ruleset.load.overburdened;
  return -armorPenalty - present.penalty;
}

/** A stage for every band, from light to heavy, and last the one past all bands. */
export function stagesOf(figure: Figure, ruleset: Ruleset): Stage[] {
  const [armorPoints, allowance] = [armorPointsOf(figure, ruleset), loadAllowance(figure, ruleset.load)];
  return [...ruleset.load.bands, undefined].map((band) => ({
    state: band?.state ?? "overburdened",
    limit: band ? band.upTo * allowance : Infinity,
    movement: deriveMovement(figure, armorPoints, band, ruleset),
  }));
}

export function isNoWorse(state: LoadState, than: LoadState): boolean {
  return LOAD_STATES.indexOf(state) <= LOAD_STATES.indexOf(than);
}

/** The number that speeds are compared by: MA on Hexes, and elsewhere the meters of one move. */
export function speedOn(scale: Scale, movement: Movement): number {
  return scale === "hexes" ? movement.ma : movement.walk.meters;
}
