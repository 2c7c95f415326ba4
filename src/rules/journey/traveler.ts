import { type Derived, deriveFigure } from "../figure/derive.ts";
import type { Need } from "../figure/figure.ts";
import { bandOf } from "../figure/load.ts";
import type { Movement } from "../figure/pace.ts";
import type { Draft } from "../inventory/draft.ts";
import type { PlanContext } from "../inventory/operations.ts";
import { daysOf, takeSupply } from "../inventory/supplies.ts";
import { isLit } from "../light/burning.ts";
import { planBurn } from "../light/plan.ts";
import { type Band, type LoadState, type Ruleset, usesMeters } from "../ruleset/types.ts";

/** The meters of walk that a day's march is reckoned from. */
export function walkOf({ walk, hexes }: Movement, ruleset: Ruleset): number {
  return usesMeters(ruleset) ? walk.meters : hexes * ruleset.journey.metersPerHex;
}

/** One member on the way. It works out its pace and counts its supplies again only when they can have changed. */
export class Traveler {
  readonly draft: Draft;
  /** Its points of MA penalty from going short. */
  hunger: number;
  #derived: Derived;
  #derivedFrom: { band: Band | undefined; hunger: number; stacks: number };
  #stocks: Partial<Record<Need, number>> = {};
  #hasLight: boolean;

  constructor(draft: Draft) {
    this.draft = draft;
    this.hunger = Math.max(0, draft.figure.system?.modifiers?.hunger ?? 0);
    this.#derived = deriveFigure(draft.figure, draft.ruleset);
    this.#derivedFrom = { band: this.#band, hunger: this.hunger, stacks: this.#stacksInUse };
    this.#hasLight = this.#findLight();
  }

  get state(): LoadState {
    return this.#band?.state ?? "overburdened";
  }

  /** The meters of its walk. */
  get walk(): number {
    const { draft, hunger } = this;
    const [band, stacks, old] = [this.#band, this.#stacksInUse, this.#derivedFrom];
    if (band !== old.band || hunger !== old.hunger || stacks !== old.stacks) {
      const { system } = draft.figure;
      const figure = {
        ...draft.toFigure(),
        system: { ...system, modifiers: { ...system?.modifiers, hunger } },
      };
      this.#derived = deriveFigure(figure, draft.ruleset);
      this.#derivedFrom = { band, hunger, stacks };
    }
    return walkOf(this.#derived.movement, draft.ruleset);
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
    if (!this.#hasLight) return;
    planBurn(context, this.draft);
    this.#stocks = {};
    this.#hasLight = this.#findLight();
  }

  get #band(): Band | undefined {
    return bandOf(this.draft.load, this.#derived.load.allowance, this.draft.ruleset.load);
  }

  /** Armor slows a figure whatever its load, and it too can burn out or be used up. */
  get #stacksInUse(): number {
    return this.draft.at("worn").size + this.draft.at("hand").size;
  }

  #findLight(): boolean {
    return [...this.draft.entries.values()].some(({ item }) => isLit(item));
  }
}
