import { bodyMassOf, type Figure } from "../../../figure/figure.ts";
import { capacityOf, fixedMassOf, isCarried, isUnidentified, quantityOf } from "../../../figure/item.ts";
import { type Inventory, isLocked, topPlaceOf } from "../../../inventory/inventory.ts";
import { toTicks } from "../../../measure/ticks.ts";
import type { LoadState, Scale } from "../../../ruleset/types.ts";
import { baggageOf, hidesMass, type Lot } from "../../lots.ts";
import { isNoWorse, speedOn, stagesOf } from "../../stages.ts";
import { LEEWAY_TICKS, sumOf, usableTicks } from "../../sums.ts";
import { Allocation, type Bin, newBin, type SharedGood } from "./allocation.ts";

export interface Sharer {
  key: string;
  /** Its `riderMass` counts only burdens that are not listed. */
  figure: Figure;
  /** The key of the member that it rides. */
  mount?: string;
  /** It neither gives nor takes goods, and lifts nothing more. Its speed still limits the party's. */
  bystander?: boolean;
  /** The ticks that it is to bear more than now, or less. */
  added?: number;
}

/** A cart as a bin. Those who draw it have been given the weight of a full one as `added`. */
export interface Cargo {
  key: string;
  lots: readonly Lot[];
  /** In ticks. */
  room: number;
}

/** All that is to be divided. The values of the lots are counted in `unit`. */
export interface SharedStock {
  members: readonly Stocked<Sharer>[];
  hoards: readonly { key: string; lots: readonly Lot[] }[];
  carts: readonly Cargo[];
  unit: number;
  scale: Scale;
  heaviest: LoadState;
}

/** One load band of a member, with its limit in ticks. A rider's speed is infinite, since its mount sets the pace. */
export interface BandLimit {
  limit: number;
  speed: number;
  state: LoadState;
}

export interface Carrier {
  bin: Bin;
  /** From light to heavy, up to the heaviest band that the member may be loaded into. */
  bands: BandLimit[];
}

export type Stocked<Holder> = Holder & { inventory: Inventory };

function addGoods(
  goods: SharedGood[],
  lots: readonly Lot[],
  home: Bin,
  holder: string = home.key,
  parent: SharedGood | null = null,
): number {
  return sumOf(lots, (lot) => {
    // Fields are listed, since `...lot` gives objects of mixed shapes, which slow the search several times over.
    const { entry, count, mass, value, contents } = lot;
    const good: SharedGood = {
      entry,
      count,
      mass,
      value,
      contents,
      holder,
      home,
      parent,
      at: home,
      gross: mass,
      leavable: false,
      hidesMass: hidesMass(entry),
    };
    goods.push(good);
    good.gross += addGoods(goods, lot.contents, home, holder, good);
    return good.gross * good.count;
  });
}

/** What goes into a container of fixed mass weighs nothing more, so its spare room is a bin of its own. */
function pocketsOf({ key, inventory }: Stocked<Sharer>, goods: readonly SharedGood[]): Bin[] {
  const byEntry = new Map(goods.map((good) => [good.entry, good]));
  return inventory.roots.flatMap((entry) => {
    const isPocket =
      fixedMassOf(entry.item) !== null &&
      quantityOf(entry.item) === 1 &&
      !isLocked(entry.item) &&
      !isUnidentified(entry.item);
    if (!isPocket || !isCarried(topPlaceOf(entry))) return [];
    const limit = usableTicks(capacityOf(entry.item) ?? Infinity) - entry.inside;
    const pocket = { entry, good: byEntry.get(entry) };
    return limit > LEEWAY_TICKS ? Object.assign(newBin(key, true, 0, pocket), { limit }) : [];
  });
}

/** Makes the bins and goods of a party and a hoard. Nobody is loaded past `heaviest`, or further if already past it. */
export function binsAndGoods({ members, hoards, carts, unit, scale, heaviest }: SharedStock): {
  allocation: Allocation;
  carriers: Carrier[];
} {
  const seats = members.map((member) => {
    const { lots, pinned } = baggageOf(member.inventory, unit);
    const bin = newBin(member.key, !member.bystander, pinned + toTicks(member.figure.riderMass ?? 0));
    const goods: SharedGood[] = [];
    bin.start += addGoods(goods, lots, bin);
    return { member, bin, goods };
  });
  for (const { member, bin } of seats)
    bin.mount = seats.find((seat) => seat.member.key === member.mount)?.bin;

  // Riders come first, since a mount's burden depends on theirs.
  const carriers = seats
    .toSorted((a, b) => Number(!a.bin.mount) - Number(!b.bin.mount))
    .map(({ member, bin, goods }) => {
      const bands = stagesOf(member.figure, member.inventory.ruleset).map(({ state, limit, movement }) => ({
        state,
        limit: usableTicks(limit),
        speed: bin.mount ? Infinity : speedOn(scale, movement),
      }));
      const bandOf = (mass: number): number => bands.findIndex(({ limit }) => mass <= limit);
      const lastBand = bands.length - 2;
      // No sharing can help a member who is overburdened by things that cannot be moved.
      if (bandOf(bin.pinned) > lastBand) bin.open = false;
      if (!bin.open) bin.pinned += sumOf(goods, ({ mass, count }) => mass * count);
      if (bin.mount) {
        bin.mount.pinned += toTicks(bodyMassOf(member.figure)) + bin.pinned;
        bin.mount.start += toTicks(bodyMassOf(member.figure)) + bin.start;
      }
      const allowed = bands.findLastIndex(({ state }) => isNoWorse(state, heaviest));
      const top = Math.max(bandOf(bin.pinned), Math.min(lastBand, Math.max(allowed, bandOf(bin.start))));
      for (const band of bands.slice(allowed + 1))
        band.limit = Math.min(band.limit, bin.start + LEEWAY_TICKS);
      bin.pinned += member.added ?? 0;
      bin.start += member.added ?? 0;
      return { bin, bands: bands.slice(0, top + 1) };
    });

  const sharing = seats.filter(({ bin }) => bin.open);
  const behind = newBin("", false);
  const goods = sharing.flatMap((seat) => seat.goods);
  const beds = carts.map(({ key, lots, room }) => {
    const bin = newBin(key, true, 0);
    [bin.isCart, bin.start, bin.limit] = [true, addGoods(goods, lots, bin), room];
    return bin;
  });
  for (const { key, lots } of hoards) addGoods(goods, lots, behind, key);
  const pockets = sharing.flatMap((seat) => pocketsOf(seat.member, seat.goods));
  return {
    allocation: new Allocation([...seats.map(({ bin }) => bin), ...beds, ...pockets], behind, goods),
    carriers,
  };
}
