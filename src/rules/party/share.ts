import { burdenShare, haulOf } from "../figure/burden.ts";
import { type Derived, deriveFigure } from "../figure/derive.ts";
import type { Figure } from "../figure/figure.ts";
import { checkInventories } from "../inventory/faults.ts";
import { Inventory } from "../inventory/inventory.ts";
import type { MoveOperation } from "../inventory/operations.ts";
import { planInventory } from "../inventory/plan.ts";
import { isFallen } from "../journey/members.ts";
import { fromTicks, toTicks } from "../measure/ticks.ts";
import { type Outcome, type Refusal, refuse } from "../refusal.ts";
import { RULESETS } from "../ruleset/rulesets.ts";
import { LOAD_STATES, type LoadState, type Ruleset, type Scale, SCALES } from "../ruleset/types.ts";
import {
  compareRanks,
  type Crewing,
  type Crews,
  type Freight,
  inSteps,
  isSameCrew,
  rankCrews,
  weightsOn,
} from "./crews.ts";
import { baggageOf, hidesMass, type Lot, valueUnitOf } from "./lots.ts";
import { loosened, salvaging } from "./salvage.ts";
import {
  binsAndGoods,
  divide,
  type Division,
  type Parcel,
  type Pausable,
  type Proved,
  type Sharer,
  type SharedStock,
  UNPROVED,
  type Stocked,
} from "./solver/index.ts";
import { sumOf, usableTicks } from "./sums.ts";

/** A figure of the party, or one of its carts. */
export interface Member extends Omit<Sharer, "added"> {
  /** The keys of those that carry it now, or of the cart that it lies in. */
  bearers?: readonly string[];
  /** The keys of those that cannot get to it, to lift it. */
  tooFar?: readonly string[];
}

export interface Party {
  members: readonly Member[];
  /** A stash to carry off as much of as can be. */
  hoard?: Pick<Member, "key" | "figure" | "bearers">;
  /** Stashes that can be drawn or carried, with the fallen and the hoard in them. */
  carts?: readonly Member[];
  /** The keys of the fallen who are not to be carried. */
  leave?: readonly string[];
  /** What speed is measured on. Left out, the ruleset's first scale. */
  scale?: Scale;
  /** The heaviest state that a member may be loaded into. Left out, any in which it can move. */
  heaviest?: LoadState;
}

/** A body or a cart, and its bearers, by their keys. */
export interface Carriage {
  burden: string;
  bearers: readonly string[];
}

export interface Sharing {
  /** The transfers, for `planInventory` or `changeInventory`. */
  operations: MoveOperation[];
  /** The burdens that get other bearers. One that gets none is put down. */
  lifts: Carriage[];
  /** Each of the fallen and each cart, as it is then borne. */
  burdens: Carriage[];
  /** The keys of the fallen that nobody can carry. */
  stranded: string[];
  behind: Parcel[];
  /** Each member's figures, in the order given. */
  members: { key: string; before: Derived; after: Derived }[];
  proved: Proved;
}

/** How many choices of bearers the solver tries. With few goods it is quick, and the ranking is least sure. */
const TRIES = { usual: 2, few: 16, fewGoods: 8 };

/** How many of the heaviest things the ranking of bearers finds room for. */
const BULKY = 6;

function checkParty({ members, hoard, carts = [], scale, heaviest }: Party): Refusal | null {
  const keys = [...members, ...carts, ...(hoard ? [hoard] : [])].map(({ key }) => key);
  if (new Set(keys).size < keys.length) return refuse("listedTwice");
  if (members.length === 0 || members.some(({ figure }) => figure.type === "stash"))
    return refuse("noCarriers");
  const canBeRidden = (key: string): boolean => members.some((each) => each.key === key && !each.mount);
  const astray = members.find(({ mount }) => mount && !canBeRidden(mount));
  if (astray) return refuse("mountNotListed", { name: astray.figure.name ?? astray.key });
  const bears = (key: string): boolean =>
    members.some((each) => each.key === key && bearersNamed(each).length > 0);
  const isChained = (burden: Member): boolean =>
    bearersNamed(burden).some(
      (key) => bears(key) || (carts.includes(burden) && carts.some((cart) => cart.key === key)),
    );
  const chained = [...members, ...carts].find(isChained);
  if (chained) return refuse("bearsAndIsBorne", { name: chained.figure.name ?? chained.key });
  if (scale && !SCALES.includes(scale)) return refuse("badScale", { scale });
  return heaviest && !LOAD_STATES.includes(heaviest) ? refuse("badTarget", { target: heaviest }) : null;
}

function bearersNamed({ mount, bearers = [] }: Member): readonly string[] {
  return mount ? [mount] : bearers;
}

/** A figure with its shares of some burdens. */
function bearing(
  { key, figure }: Member,
  burdens: readonly Member[],
  crews: Crews,
  ruleset: Ruleset,
): Figure {
  const shares = sumOf(burdens, (burden) => {
    const crew = crews.get(burden.key) ?? [];
    return crew.includes(key)
      ? toTicks(burdenShare(bearing(burden, burdens, crews, ruleset), crew.length, ruleset))
      : 0;
  });
  return shares > 0 ? { ...figure, riderMass: (figure.riderMass ?? 0) + fromTicks(shares) } : figure;
}

function massOfLots(lots: readonly Lot[]): number {
  return sumOf(lots, ({ mass, count, contents }) => (mass + massOfLots(contents)) * count);
}

/** Tries the solver on the most promising choices of bearers, until none of the others can do better. */
function* bestOf(
  choices: readonly Crewing[],
  stockFor: (choice: Crewing) => SharedStock,
  hasFewGoods: boolean,
): Pausable<(Division & Crewing) | undefined> {
  let best: (Division & Crewing & { rank: number[]; reached: number[] }) | undefined;
  for (const choice of choices.slice(0, hasFewGoods ? TRIES.few : TRIES.usual)) {
    // The ranking knows masses and not values, so among few goods it is trusted only if no value is lost.
    const isSure = !hasFewGoods || best?.score.lostValue === 0;
    if (best && isSure && compareRanks(choice.hope, best.reached) >= 0) break;
    const stock = stockFor(choice);
    const division = yield* divide(stock);
    const { lostValue, lostMass, speed, encumbered } = division.score;
    const losesOwn = division.behind.some(({ holder }) => !stock.hoards.some(({ key }) => key === holder));
    const reached = [inSteps(lostMass), -speed, encumbered];
    const rank = [Number(losesOwn), lostValue, ...reached];
    if (!best || compareRanks(rank, best.rank) < 0) best = { ...division, ...choice, rank, reached };
  }
  return best;
}

/** `planShare` as a generator that pauses every few milliseconds. */
export function* planShareInSteps(
  party: Party,
  ruleset: Ruleset = RULESETS.combined,
): Pausable<Outcome<Sharing>> {
  if (!Array.isArray(party?.members))
    throw new TypeError("A party must be an object with a list of members.");
  const { leave = [], scale = ruleset.scales[0] ?? "hexes", heaviest = "heavilyEncumbered" } = party;
  const stock = (holder: Member): Stocked<Member> => ({
    ...holder,
    inventory: new Inventory(holder.figure, ruleset),
  });
  const asStash = (holder: Member): Stocked<Member> =>
    stock({ ...holder, figure: { ...holder.figure, type: "stash" } });
  const [members, carts] = [party.members.map(stock), (party.carts ?? []).map(asStash)];
  const hoards = party.hoard ? [asStash(party.hoard)] : [];
  const holders = [...members, ...carts, ...hoards];
  const refusal = checkParty(party) ?? checkInventories(holders.map(({ inventory }) => inventory));
  if (refusal) return refusal;
  yield;

  // Characters get bearers before beasts, and the living before the dead.
  const priority = ({ figure }: Member): number =>
    2 * Number(figure.type === "creature") + Number(!!figure.conditions?.includes("dead"));
  const fallen = members
    .filter(({ figure }) => isFallen(figure, figure, 0, ruleset))
    .sort((a, b) => priority(a) - priority(b));
  const burdens = [
    ...fallen,
    ...members.filter((each) => !fallen.includes(each) && !each.mount && each.bearers?.length),
    ...carts,
    ...hoards,
  ];
  const present: Crews = new Map(
    holders.map((each) => [each.key, fallen.some(({ key }) => key === each.mount) ? [] : bearersNamed(each)]),
  );
  const standing = members.filter((each) => !burdens.includes(each));
  const sharers = standing.map((each) => ({
    ...each,
    figure: bearing(each, burdens, present, ruleset),
    mount: standing.find(({ key }) => key === each.mount)?.key,
  }));
  const unit = valueUnitOf(holders.map(({ inventory }) => inventory));
  const bare: SharedStock = { members: sharers, hoards: [], carts: [], unit, scale, heaviest };
  const { carriers, allocation } = binsAndGoods(bare);
  const isOpen = (key: string): boolean => {
    const cart = carts.find((each) => each.key === key);
    return cart
      ? !cart.bystander && bearersNamed(cart).every(isOpen)
      : carriers.some(({ bin }) => bin.key === key && bin.open);
  };
  if (!standing.some(({ key }) => isOpen(key))) return refuse("noCarriers");

  const freights = burdens.map((burden): Freight & { lots: Lot[]; whole: number } => {
    const { key, figure, inventory, bystander, tooFar = [] } = burden;
    const [isCart, isBody] = [carts.includes(burden), fallen.includes(burden)];
    const isLeft = isBody && leave.includes(key);
    const isFree = isCart ? isOpen(key) : isBody && bearersNamed(burden).every(isOpen);
    // With no hoard, there is nowhere to leave what comes off a cart.
    const gives = !bystander && (isCart ? isFree && hoards.length > 0 : isFree || isLeft);
    const all = gives ? baggageOf(isCart ? inventory : loosened(figure, ruleset), unit).lots : [];
    const lots = isCart ? all.filter(({ entry }) => !hidesMass(entry)) : all;
    const goods = massOfLots(lots);
    const whole = toTicks(burdenShare({ ...figure, system: { ...figure.system, haul: 1 } }, 1, ruleset));
    const capacity = usableTicks(figure.system?.capacity ?? Infinity) - toTicks(inventory.totalMass) + goods;
    return {
      key,
      lots,
      whole,
      tooFar,
      mass: whole - goods,
      haul: haulOf(figure),
      bearers: isLeft ? [] : bearersNamed(burden),
      isSettled: isLeft || !isFree,
      bed: isCart && isFree ? { goods, capacity } : undefined,
    };
  });
  const spoils = [
    ...hoards.map(({ key, inventory }) => ({ key, lots: baggageOf(inventory, unit).lots })),
    ...freights.filter(({ bed }) => !bed),
  ];
  const loot = spoils.flatMap(({ lots }) => lots);
  const choices = rankCrews({
    freights,
    carriers,
    borne: weightsOn(
      freights.map((each) => ({ ...each, mass: each.whole })),
      present,
    ),
    goods: {
      own: sumOf(allocation.goods, ({ mass, count }) => mass * count),
      hoard: massOfLots(loot),
      heaviest: [...allocation.goods, ...loot]
        .map(({ mass }) => mass)
        .sort((a, b) => b - a)
        .slice(0, BULKY),
    },
    mostBearers: ruleset.lifting.mostBearers,
  });
  const stockFor = ({ added, rooms }: Crewing): SharedStock => ({
    ...bare,
    members: sharers.map((each) => ({ ...each, added: Math.round(added.get(each.key) ?? 0) })),
    hoards: spoils,
    carts: freights.flatMap(({ key, lots }) =>
      rooms.has(key) ? { key, lots, room: rooms.get(key) ?? 0 } : [],
    ),
  });
  const best = yield* bestOf(choices, stockFor, allocation.goods.length + loot.length <= TRIES.fewGoods);
  if (!best) return refuse("noCarriers");
  const operations = salvaging(best, {
    bodies: new Map(
      freights
        .filter(({ key }) => fallen.some((each) => each.key === key))
        .map(({ key, lots }) => [key, lots]),
    ),
    carts: new Map(carts.map(({ key, inventory }) => [key, inventory])),
    hoardKey: party.hoard?.key,
    crews: best.crews,
  });
  yield;

  // The loads shown come from the inventory planner, so they are what carrying out the transfers will give.
  let ids = 0;
  const planned = planInventory({ holders, ruleset, newId: () => `new ${ids++}` }, operations);
  if (!planned.ok) return planned;
  const after = holders.map((each) => ({
    ...each,
    figure: planned.plan.drafts.get(each.key)?.toFigure() ?? each.figure,
  }));
  const crews = new Map([...present, ...best.crews]);
  const borne = [...fallen, ...carts].map(({ key }) => ({ burden: key, bearers: crews.get(key) ?? [] }));
  return {
    ok: true,
    operations,
    lifts: borne.filter(({ burden, bearers }) => !isSameCrew(bearers, present.get(burden) ?? [])),
    burdens: borne,
    stranded: fallen.map(({ key }) => key).filter((key) => !leave.includes(key) && !crews.get(key)?.length),
    behind: best.behind,
    members: members.map((member, index) => ({
      key: member.key,
      before: deriveFigure(bearing(member, holders, present, ruleset), ruleset),
      after: deriveFigure(bearing(after[index] ?? member, after, crews, ruleset), ruleset),
    })),
    proved: choices.length > 1 || best.rooms.size > 0 ? UNPROVED : best.proved,
  };
}

/**
 * Bearers for the fallen, and the transfers that leave the least value behind, then make the slowest member fastest,
 * then leave the fewest members encumbered, then leave belt items with their owners, and then are fewest.
 */
export function planShare(party: Party, ruleset?: Ruleset): Outcome<Sharing> {
  const task = planShareInSteps(party, ruleset);
  for (;;) {
    const step = task.next();
    if (step.done) return step.value;
  }
}
