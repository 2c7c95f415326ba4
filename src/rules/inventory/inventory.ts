import { type Figure, itemsOf } from "../figure/figure.ts";
import {
  field,
  type FigureItem,
  isGear,
  isNatural,
  massOfOne,
  type Place,
  type Spot,
  stackMass,
  storedPlace,
} from "../figure/item.ts";
import { storedBox, weigh } from "../figure/weigh.ts";
import { getOrAdd } from "../get-or-add.ts";
import { fromTicks, toTicks } from "../measure/ticks.ts";
import { RULESETS } from "../ruleset/rulesets.ts";
import type { Ruleset } from "../ruleset/types.ts";

export type TopPlace = Exclude<Place, "container">;

export type Destination = { place: TopPlace } | { place: "container"; containerId: string };

/** One stack in the tree of containers. `inside` and `felt` are as on a `Box`. */
export interface Entry {
  readonly id: string;
  item: FigureItem;
  parent: Entry | null;
  readonly children: Set<Entry>;
  inside: number;
  felt: number;
}

export function looseEntry(item: FigureItem): Entry {
  return { id: item._id, item, parent: null, children: new Set(), inside: 0, felt: 0 };
}

/** A figure's gear as a tree, with broken links resolved just as the load resolves them. */
export class Inventory {
  readonly figure: Figure;
  readonly ruleset: Ruleset;
  readonly entries: Map<string, Entry> = new Map();
  /** Natural weapons are in no place and are not among the `entries`, so nothing that handles gear can come upon one. */
  readonly naturals: Map<string, Entry> = new Map();
  /** The load, in ticks. */
  protected loadTicks: number;
  /** The true mass of everything, wherever it is, in ticks. */
  protected totalTicks: number = 0;
  readonly #places: Map<Place, Set<Entry>> = new Map();

  constructor(figure: Figure, ruleset: Ruleset = RULESETS.combined) {
    this.figure = figure;
    this.ruleset = ruleset;
    const all = itemsOf(figure, ruleset);
    for (const item of all) if (isNatural(item)) this.naturals.set(item._id, looseEntry(item));
    const items = all.filter(isGear);
    const { boxes, load } = weigh(items, ruleset.load);
    this.loadTicks = load + toTicks(figure.riderMass ?? 0);
    for (const item of items) {
      const { inside = 0, felt = 0 } = boxes.get(item._id) ?? {};
      this.entries.set(item._id, { id: item._id, item, parent: null, children: new Set(), inside, felt });
      this.totalTicks += toTicks(stackMass(item));
    }
    for (const entry of this.entries.values()) {
      const own = boxes.get(entry.id);
      const box = own ? own.parent : storedBox(entry.item, storedPlace(entry.item), boxes);
      entry.parent = (box && this.entries.get(box.item._id)) ?? null;
      this.siblingsOf(entry).add(entry);
    }
  }

  get isStash(): boolean {
    return this.figure.type === "stash";
  }

  get load(): number {
    return fromTicks(this.loadTicks);
  }

  get totalMass(): number {
    return fromTicks(this.totalTicks);
  }

  /** A stack or a natural weapon. Only what creates and deletes items needs both. */
  anyEntry(id: string): Entry | undefined {
    return this.entries.get(id) ?? this.naturals.get(id);
  }

  /** What is directly in a place. */
  at(place: TopPlace): Set<Entry> {
    return getOrAdd(this.#places, place, new Set());
  }

  /** Everything that is in no container. */
  get roots(): Entry[] {
    return [...this.#places.values()].flatMap((entries) => [...entries]);
  }

  /** Whether an entry is astray because its containers form a loop, and not because its container is missing. */
  isLooped(entry: Entry): boolean {
    return (
      isStray(entry) && this.entries.get(field(entry.item, "containerId") ?? "")?.item.type === "container"
    );
  }

  siblingsOf(entry: Entry): Set<Entry> {
    return entry.parent?.children ?? this.at(topPlaceOf(entry));
  }
}

/** Whether the entry's stored container is missing or part of a loop, so that it counts as on the back. */
export function isStray(entry: Entry): boolean {
  return !entry.parent && storedPlace(entry.item) === "container";
}

/** The containers around an entry, innermost first. */
export function ancestorsOf(entry: Entry): Entry[] {
  const ancestors: Entry[] = [];
  for (let parent = entry.parent; parent; parent = parent.parent) ancestors.push(parent);
  return ancestors;
}

export function rootOf(entry: Entry): Entry {
  return ancestorsOf(entry).at(-1) ?? entry;
}

/** The place of the entry, or of the outermost container around it. */
export function topPlaceOf(entry: Entry): TopPlace {
  const place = storedPlace(rootOf(entry).item);
  return place === "container" ? "back" : place;
}

/** Where on a map an entry lies, if it or the outermost container around it is on the ground. */
export function groundSpotOf(entry: Entry): Spot | null {
  return topPlaceOf(entry) === "ground" ? field(rootOf(entry).item, "ground") : null;
}

export function locationOf(entry: Entry): Destination {
  return entry.parent ? { place: "container", containerId: entry.parent.id } : { place: topPlaceOf(entry) };
}

export function containerIdOf(destination: Destination): string | null {
  return destination.place === "container" ? destination.containerId : null;
}

export function sameDestination(a: Destination, b: Destination): boolean {
  return a.place === b.place && containerIdOf(a) === containerIdOf(b);
}

/** The entry and all that is inside it, each container before its contents. */
export function subtreeOf(entry: Entry): Entry[] {
  const subtree = [entry];
  for (const member of subtree) for (const child of member.children) subtree.push(child);
  return subtree;
}

/** The true mass of one of the stack, contents included. */
export function unitMass(entry: Entry): number {
  return massOfOne(entry.item) + fromTicks(entry.inside);
}

export function isOpen(container: FigureItem): boolean {
  return (
    container.type !== "container" || field(container, "closure") === "open" || field(container, "opened")
  );
}

/** The dice of the roll that picks a lock. Null if it is not locked, or cannot be picked. */
export function lockDiceOf(item: FigureItem): number | null {
  return item.type === "container" && isLocked(item) ? field(item, "lockDice") : null;
}

export function isLocked(container: FigureItem): boolean {
  return container.type === "container" && field(container, "locked") && !isOpen(container);
}

export function isLockedAway(entry: Entry): boolean {
  return ancestorsOf(entry).some(({ item }) => isLocked(item));
}

/** The details of a message that is about one item. */
export function named(entry: Entry): { name: string } {
  return { name: entry.item.name ?? "" };
}
