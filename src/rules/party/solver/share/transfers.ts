import { field, usualPlaceOf } from "../../../figure/item.ts";
import type { Destination } from "../../../inventory/inventory.ts";
import type { MoveOperation } from "../../../inventory/operations.ts";
import { type Allocation, type Good, originOf, type Portion } from "./allocation.ts";

/** Part or all of a stack of one holder. */
export interface Parcel {
  holder: string;
  itemId: string;
  quantity: number;
}

function depthOf({ parent }: Good): number {
  return parent ? depthOf(parent) + 1 : 0;
}

/** The operations that bring a sharing about. A container takes along whatever in it is not moved first. */
export function operationsOf(allocation: Allocation, sharing: readonly Portion[]): MoveOperation[] {
  allocation.reset(sharing);
  const moved = sharing.filter(({ good, bin }) => bin !== originOf(good));
  const travelers = new Set(moved.map(({ good }) => good));
  const travels = (good: Good | null): boolean => !!good && (travelers.has(good) || travels(good.parent));

  const destinationOf = ({ good, bin }: Portion): Destination | undefined => {
    if (bin.pocket) return { place: "container", containerId: bin.pocket.entry.id };
    if (bin === allocation.behind) return { place: good.home === bin ? "stored" : "ground" };
    // Early moves name a place, or the planner might pick a container that is about to change hands. Later moves can
    // let it choose.
    const isEarly = good.entry.item.type === "container" || travels(good.parent);
    if (!isEarly) return undefined;
    const { item } = good.entry;
    return { place: field(item, "place") === "belt" ? "belt" : usualPlaceOf(item) };
  };

  return moved
    .toSorted((a, b) => depthOf(b.good) - depthOf(a.good))
    .map((portion): MoveOperation => ({
      kind: "move",
      holder: portion.good.home.key,
      itemIds: [portion.good.entry.id],
      quantity: portion.count,
      to: (portion.bin === allocation.behind ? portion.good.home : portion.bin).key,
      destination: destinationOf(portion),
      exchange: true,
      lend: true,
    }))
    .sort((a, b) => Number(!a.destination) - Number(!b.destination));
}

/** What a sharing leaves behind, with the contents of containers listed too. */
export function leftBy(allocation: Allocation, sharing: readonly Portion[]): Parcel[] {
  return sharing
    .filter(({ bin }) => bin === allocation.behind)
    .map(({ good, count }) => ({ holder: good.home.key, itemId: good.entry.id, quantity: count }));
}
