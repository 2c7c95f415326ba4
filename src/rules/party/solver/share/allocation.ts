import type { Entry } from "../../../inventory/inventory.ts";
import type { Lot } from "../../lots.ts";
import { fitting, sumOf } from "../../sums.ts";

/** Somewhere that goods can end up: on a member, in a member's container of fixed mass, or behind. Masses are ticks. */
export interface Bin {
  /** The holder. */
  key: string;
  /** Whether it takes goods at all. */
  open: boolean;
  limit: number;
  /** What it bears whatever happens, and with all its own goods. */
  pinned: number;
  start: number;
  /** What it bears of the goods decided on so far, and with the undecided ones counted where they lie. */
  firm: number;
  load: number;
  /** A rider's mount bears all that the rider does. */
  mount?: Bin;
  /** For a container of fixed mass: the container, and its good unless it has to stay put. */
  pocket?: { entry: Entry; good?: Good };
}

export interface Good extends Lot {
  home: Bin;
  /** The container that it goes along in, unless it is moved itself. */
  parent: Good | null;
  /** Where it was last placed. */
  at: Bin;
  /** The mass of one with its contents. */
  gross: number;
  leavable: boolean;
}

export interface Portion {
  good: Good;
  bin: Bin;
  count: number;
}

export function originOf(good: Good): Bin {
  return good.parent?.at ?? good.home;
}

/** Every bin has all the fields from the start, since the search is several times slower on objects of mixed shapes. */
export function newBin(key: string, open: boolean, pinned: number = 0, pocket?: Bin["pocket"]): Bin {
  return { key, open, limit: Infinity, pinned, start: pinned, firm: 0, load: 0, mount: undefined, pocket };
}

/** A container cannot both be filled and change hands in one change. */
export function isHome({ pocket }: Bin): boolean {
  return pocket?.good?.at === pocket?.good?.home;
}

function isOpen(bin: Bin): boolean {
  return bin.open && isHome(bin);
}

export function accepts(bin: Bin, good: Good): boolean {
  return isOpen(bin) && (!bin.pocket || (good.entry.item.type !== "container" && good.mass > 0));
}

/** What a bin has free, by its `firm` mass or its `load`. */
export function roomIn(bin: Bin, by: "firm" | "load"): number {
  return Math.min(bin.limit - bin[by], bin.mount ? bin.mount.limit - bin.mount[by] : Infinity);
}

/** Which goods go where, while a sharing is being worked out. Each good is placed after the container around it. */
export class Allocation {
  readonly portions: Portion[] = [];
  moves: number = 0;
  lostValue: number = 0;
  /** All bins but `behind`. */
  readonly bins: readonly Bin[];
  /** The same in two parts. There are few members, but there may be any number of pockets. */
  readonly members: readonly Bin[];
  readonly pockets: readonly Bin[];
  readonly behind: Bin;
  /** Each container before its contents. */
  readonly goods: readonly Good[];

  constructor(bins: readonly Bin[], behind: Bin, goods: readonly Good[]) {
    this.bins = bins;
    this.members = bins.filter(({ pocket }) => !pocket);
    this.pockets = bins.filter(({ pocket }) => pocket);
    this.behind = behind;
    this.goods = goods;
  }

  /** Takes back every placing, and then makes those given. */
  reset(portions: readonly Portion[] = []): void {
    this.portions.length = this.moves = this.lostValue = 0;
    for (const bin of [...this.bins, this.behind]) [bin.firm, bin.load] = [bin.pinned, bin.start];
    for (const good of this.goods) good.at = good.home;
    for (const { good, bin, count } of portions) this.place(good, bin, count);
  }

  place(good: Good, bin: Bin, count: number): void {
    if (count === 0) return;
    this.portions.push({ good, bin, count });
    this.#account(good, bin, count);
    good.at = bin;
  }

  /** Takes back the placings after the first `length`. */
  rewind(length: number): void {
    while (this.portions.length > length) {
      const last = this.portions.pop();
      if (!last) return;
      this.#account(last.good, last.bin, -last.count);
      last.good.at = last.good.home;
    }
  }

  /** How many of a good a bin still has room for. */
  fits(good: Good, bin: Bin): number {
    return accepts(bin, good) ? fitting(roomIn(bin, "firm"), good.mass) : 0;
  }

  /** The room in all bins, of use to goods that weigh at least `lightest` and a multiple of `grain`. */
  room(lightest: number = 0, grain: number = 0): number {
    const usable = (room: number): number =>
      room < lightest ? 0 : grain > 0 ? Math.floor(room / grain) * grain : room;
    const own = (bin: Bin): number => (isOpen(bin) ? usable(bin.limit - bin.firm) : 0);
    const ofRiders = (mount: Bin): number =>
      sumOf(this.members, (bin) => (bin.mount === mount ? own(bin) : 0));
    return sumOf(this.bins, (bin) =>
      bin.mount ? 0 : bin.open ? own(bin) : Math.min(usable(bin.limit - bin.firm), ofRiders(bin)),
    );
  }

  #account(good: Good, bin: Bin, count: number): void {
    const from = originOf(good);
    const gross = from === bin ? 0 : count * good.gross;
    for (let bearer: Bin | undefined = from; bearer; bearer = bearer.mount) bearer.load -= gross;
    for (let bearer: Bin | undefined = bin; bearer; bearer = bearer.mount) {
      bearer.load += gross;
      bearer.firm += count * good.mass;
    }
    if (from !== bin) this.moves += Math.sign(count);
    if (bin === this.behind) this.lostValue += count * good.value;
  }
}
