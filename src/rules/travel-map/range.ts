import { insertByCost } from "../movement/queue.ts";
import type { Need } from "../figure/figure.ts";
import { eveningIn } from "../journey/days.ts";
import type { Morning, PreparedParty } from "../journey/party.ts";
import { type Route, shareOfMarch } from "../journey/route.ts";
import { exceeds } from "../measure/ticks.ts";

// A forecast for every cell of a map would take too long. So the range comes from one forecast, in which the party
// eats but never lightens its skins, and carries the heaviest change that inns would give it, and so is as slow as it
// can be. That says how far the food lasts. For water and fodder, a way is charged with the most evenings that could
// fall where they are not at hand.

/** A cell of a travel map. */
export interface RangeCell {
  /** A small whole number of its own. */
  readonly index: number;
  /** Without a grid the party can stop anywhere in a cell. This is the hardest way from its center to such a place. */
  readonly spread?: Route;
}

/** The way between a cell and one of its neighbors, with its legs in the order that the search meets them. */
export interface Link<Cell> {
  neighbor: Cell;
  legs: Route;
}

export interface Land<Cell extends RangeCell> {
  /** The way from the party to its own cell. */
  start: Link<Cell>;
  inns: readonly Cell[];
  linksFrom(cell: Cell): readonly Link<Cell>[];
  linksInto(cell: Cell): readonly Link<Cell>[];
}

/** The quickest way between a cell and the party, or between a cell and an inn. */
export interface Way<Cell> {
  cell: Cell;
  /** Its length in kilometers of road. */
  effort: number;
  /** The legs between this cell and that of `previous`. */
  legs: Route;
  previous?: Way<Cell>;
  water: Lack;
  fodder: Lack;
}

/** The stretches of a way on which a supply is not at hand. */
interface Lack {
  /** The most evenings that can fall in all of them but the one that the way ends in. */
  evenings: number;
  /** The effort of the stretch that the way ends in, or 0 if the supply is at hand there. */
  stretch: number;
}

export interface Reached<Cell> {
  out: Way<Cell>;
  /** Left out if the party could not get from there to an inn without going short. */
  back?: Way<Cell>;
}

/** The shading looks no further ahead. */
const MOST_DAYS = 60;
const NO_LACK: Lack = { evenings: 0, stretch: 0 };
/** In kilometers. Sums of fractions that differ by less than this are taken as equal. */
const DUST = 1e-10;

/** The mornings of the days that the food lasts for, if the party never lightens its skins. */
function slowestMornings(party: PreparedParty, start: Morning): Morning[] {
  const evening = eveningIn({ water: true, grazing: true });
  const mornings: Morning[] = [];
  for (let morning = start; mornings.length < MOST_DAYS;) {
    const next = party.after(morning, evening);
    if (next.last?.night.short.length) break;
    mornings.push(morning);
    morning = next;
  }
  return mornings;
}

/**
 * The marches while timed effects last, and the first one after, of a party that eats nothing that it carries.
 * Nights at inns would leave it that heavy while the effects run out.
 */
function heaviestMarches(party: PreparedParty, start: Morning, days: number): number[] {
  const evening = eveningIn({ water: true, grazing: true, forage: true });
  const marches = [start.km];
  for (let morning = start; morning.hasTimedEffects && marches.length < days;)
    marches.push((morning = party.after(morning, evening)).km);
  return marches;
}

/** After each number of nights at inns, the morning if the change that they gave weighs more on a member than any before. */
function morningsWithChange(party: PreparedParty): Morning[] {
  const nights = (inn: boolean, most: number): Morning[] => {
    const evening = eveningIn({ water: true, grazing: true, forage: true, inn });
    const mornings: Morning[] = [];
    for (let morning = party.start; mornings.length < most; mornings.push(morning)) {
      morning = party.after(morning, evening);
      if (inn && !morning.last?.night.paid) break;
    }
    return mornings;
  };
  const paying = nights(true, MOST_DAYS);
  // Lights burn down meanwhile, so the change is what a load has above that of as many nights for free.
  const free = nights(false, paying.length);
  let heaviest = party.start.members.map(() => 0);
  return paying.filter(({ members }, night) => {
    const change = members.map(({ load }, member) => load - (free[night]?.members[member]?.load ?? load));
    const isHeavier = change.some((mass, member) => exceeds(mass, heaviest[member] ?? 0));
    heaviest = change.map((mass, member) => Math.max(mass, heaviest[member] ?? 0));
    return isHeavier;
  });
}

/** An effect that ends can change a need, so the morning with the greatest need decides. */
function daysOf(mornings: readonly Morning[], need: Need): number {
  return Math.min(
    ...mornings.map(({ left }) => left.find(({ supply }) => supply === need)?.days ?? Infinity),
  );
}

const effortOf = ({ effort }: Way<unknown>): number => effort;

class Estimate<Cell extends RangeCell> {
  readonly #party: PreparedParty;
  /** The kilometers of road behind the party after each number of days that its food lasts for. */
  readonly #covered: number[];
  /** The shortest day's march, and so the least effort between two evenings. */
  readonly #pace: number;
  /** The evenings that these supplies last for. */
  readonly #stock: { water: number; fodder: number };

  constructor(party: PreparedParty, hasInns: boolean) {
    const mornings = slowestMornings(party, party.start);
    const cautious = [party.start, ...(hasInns ? morningsWithChange(party) : [])].flatMap((start) => [
      slowestMornings(party, start).map(({ km }) => km),
      heaviestMarches(party, start, mornings.length),
    ]);
    const slowest = mornings.map(({ km }, day) => Math.min(...cautious.map((each) => each[day] ?? km)));
    // A party that cannot move might eat until it can, but at an inn it would not. So the range ends with that day.
    const marches = slowest.includes(0) ? slowest.slice(0, slowest.indexOf(0)) : slowest;
    let covered = 0;
    this.#party = party;
    this.#covered = [0, ...marches.map((km) => (covered += km))];
    this.#pace = Math.min(...marches);
    this.#stock = { water: daysOf(mornings, "water"), fodder: daysOf(mornings, "fodder") };
  }

  #effortOf(legs: Route): number {
    const { wheels, rules } = this.#party;
    let effort = 0;
    for (const leg of legs) effort += leg.km / shareOfMarch(leg, wheels, rules);
    return effort;
  }

  #eveningsOf({ evenings, stretch }: Lack): number {
    return stretch > 0 ? evenings + Math.floor((stretch + DUST) / this.#pace) + 1 : evenings;
  }

  #lackAfter(before: Lack, legs: Route, boon: "water" | "grazing"): Lack {
    let lack = before;
    for (const leg of legs) {
      if (!leg[boon]) lack = { evenings: lack.evenings, stretch: lack.stretch + this.#effortOf([leg]) };
      else if (lack.stretch > 0) lack = { evenings: this.#eveningsOf(lack), stretch: 0 };
    }
    return lack;
  }

  /** By each cell's index, the quickest way from any of `origins` that the food lasts for, by Dijkstra's search. */
  search(origins: readonly Link<Cell>[], linksOf: (cell: Cell) => readonly Link<Cell>[]): Way<Cell>[] {
    const most = (this.#covered.at(-1) ?? 0) + DUST;
    const [ways, queue]: [Way<Cell>[], Way<Cell>[]] = [[], []];
    const offer = ({ neighbor: cell, legs }: Link<Cell>, previous?: Way<Cell>): void => {
      const known = ways[cell.index]?.effort ?? Infinity;
      const before = previous?.effort ?? 0;
      const effort = known > before ? before + this.#effortOf(legs) : Infinity;
      if (effort > most || effort >= known - DUST) return;
      insertByCost(
        queue,
        (ways[cell.index] = { cell, effort, legs, previous, water: NO_LACK, fodder: NO_LACK }),
        effortOf,
      );
    };
    for (const origin of origins) offer(origin);
    for (const way of queue) {
      if (ways[way.cell.index] !== way) continue;
      way.water = this.#lackAfter(way.previous?.water ?? NO_LACK, way.legs, "water");
      way.fodder = this.#lackAfter(way.previous?.fodder ?? NO_LACK, way.legs, "grazing");
      for (const link of linksOf(way.cell)) offer(link, way);
    }
    return ways;
  }

  /** A way that goes on from the center of its cell to wherever in it the party may stop. */
  #throughCell(way: Way<Cell>): Way<Cell> {
    const { spread } = way.cell;
    if (!spread) return way;
    return {
      ...way,
      effort: way.effort + this.#effortOf(spread),
      water: this.#lackAfter(way.water, spread, "water"),
      fodder: this.#lackAfter(way.fodder, spread, "grazing"),
    };
  }

  /** The day on which a way ends, if it is begun after `from` days. It is Infinity if the food does not last. */
  #arrival({ effort }: Way<Cell>, from: number): number {
    const goal = (this.#covered[from] ?? Infinity) + effort - DUST;
    let day = from;
    while ((this.#covered[day] ?? Infinity) < goal) day++;
    return day < this.#covered.length ? day : Infinity;
  }

  /** Whether the supplies last for some ways, each a trip of its own. */
  lastsFor(ways: readonly Way<Cell>[]): boolean {
    let [day, water, fodder] = [0, 0, 0];
    for (const toCenter of ways) {
      const way = this.#throughCell(toCenter);
      const days = this.#arrival(way, day) - day;
      // The day of arrival may be a short one, so its evening is one more than the stretches allow for.
      const draws = (lack: Lack): number => Math.min(days, lack === NO_LACK ? 0 : this.#eveningsOf(lack) + 1);
      [day, water, fodder] = [day + days, water + draws(way.water), fodder + draws(way.fodder)];
      if (day === Infinity) return false;
    }
    return water <= this.#stock.water && fodder <= this.#stock.fodder;
  }
}

/** The cells that a party can get to without going short. It may leave out some that it can, but never lists one that it cannot. */
export function rangeOf<Cell extends RangeCell>(party: PreparedParty, land: Land<Cell>): Reached<Cell>[] {
  const estimate = new Estimate<Cell>(party, land.inns.length > 0);
  const inns = land.inns.map((neighbor) => ({ neighbor, legs: [] }));
  const backs = estimate.search(inns, (cell) => land.linksInto(cell));
  return estimate
    .search([land.start], (cell) => land.linksFrom(cell))
    .filter((out) => estimate.lastsFor([out]))
    .map((out) => {
      const back = backs[out.cell.index];
      return back && estimate.lastsFor([out, back]) ? { out, back } : { out };
    });
}
