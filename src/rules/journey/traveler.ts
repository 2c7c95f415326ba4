import type { Figure, Need } from "../figure/figure.ts";
import { bandOf, loadAllowance } from "../figure/load.ts";
import { deriveMovement, type Movement } from "../figure/pace.ts";
import type { Draft } from "../inventory/draft.ts";
import type { PlanContext } from "../inventory/operations.ts";
import { daysOf, takeSupply } from "../inventory/supplies.ts";
import { isLit, secondsEach } from "../light/burning.ts";
import { planBurn } from "../light/plan.ts";
import { armorPointsOf } from "../party/stages.ts";
import { type Band, type LoadState, type Ruleset, usesMeters } from "../ruleset/types.ts";

/** The meters of walk that a day's march is reckoned from. */
export function walkOf({ walk, hexes }: Movement, ruleset: Ruleset): number {
  return usesMeters(ruleset) ? walk.meters : hexes * ruleset.journey.metersPerHex;
}

export function withHunger(figure: Figure, hunger: number): Figure {
  return { ...figure, system: { ...figure.system, modifiers: { ...figure.system?.modifiers, hunger } } };
}

/** One member on the way. It weighs its gear and counts its supplies again only when they can have changed. */
export class Traveler {
  readonly draft: Draft;
  /** Its points of MA penalty from going short. */
  hunger: number;
  #armor: { stacks: number; points: number };
  #pace: { band: Band | undefined; hunger: number; figure: Figure; meters: number } | undefined;
  #stocks: Partial<Record<Need, number>> = {};
  #isBurning: boolean;

  constructor(draft: Draft) {
    this.draft = draft;
    this.hunger = Math.max(0, draft.figure.system?.modifiers?.hunger ?? 0);
    this.#armor = { stacks: this.#stacksInUse, points: armorPointsOf(draft.figure, draft.ruleset) };
    this.#isBurning = this.#findFlame();
  }

  /** Whether it has a lit light that will burn out. */
  get isBurning(): boolean {
    return this.#isBurning;
  }

  get state(): LoadState {
    return this.#band?.state ?? "overburdened";
  }

  /** The meters of its walk. */
  get walk(): number {
    const { draft, hunger } = this;
    const { affected: figure, ruleset } = draft;
    const [band, stacks] = [this.#band, this.#stacksInUse];
    if (stacks !== this.#armor.stacks) {
      this.#armor = { stacks, points: armorPointsOf(draft.toFigure(), ruleset) };
      this.#pace = undefined;
    }
    if (this.#pace?.hunger !== hunger || this.#pace.band !== band || this.#pace.figure !== figure) {
      const movement = deriveMovement(withHunger(figure, hunger), this.#armor.points, band, ruleset);
      this.#pace = { band, hunger, figure, meters: walkOf(movement, ruleset) };
    }
    return this.#pace.meters;
  }

  stockOf(supply: Need): number {
    return (this.#stocks[supply] ??= daysOf(this.draft, supply));
  }

  give(context: PlanContext, supply: Need, days: number): void {
    const [stock, stacks] = [this.stockOf(supply), this.draft.entries.size];
    takeSupply(context, this.draft, supply, days);
    // A stack that is gone may have been the last thing in a container that is itself a supply.
    if (this.draft.entries.size < stacks) this.#stocks = {};
    else this.#stocks[supply] = stock - days;
  }

  burnLights(context: PlanContext): void {
    if (!this.#isBurning) return;
    planBurn(context, this.draft);
    this.#stocks = {};
    this.#isBurning = this.#findFlame();
  }

  get #band(): Band | undefined {
    const { load, affected, ruleset } = this.draft;
    return bandOf(load, loadAllowance(affected, ruleset.load), ruleset.load);
  }

  /** Armor slows a figure whatever its load, and it too can burn out or be used up. */
  get #stacksInUse(): number {
    return this.draft.at("worn").size + this.draft.at("hand").size;
  }

  #findFlame(): boolean {
    return [...this.draft.entries.values()].some(({ item }) => isLit(item) && secondsEach(item) < Infinity);
  }
}
