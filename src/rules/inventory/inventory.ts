import { type Figure, itemsOf } from "../figure/figure.ts";
import {
  field,
  type FigureItem,
  isCarried,
  isGear,
  massOfOne,
  type Place,
  type Spot,
  stackMass,
  storedPlace,
} from "../figure/item.ts";
import { SteadyItems } from "../figure/steady-items.ts";
import { storedBox, weigh, type WeighingRules } from "../figure/weigh.ts";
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

/** Most entries are no containers, and a set for each would be much of the time that a tree takes. */
const NO_CHILDREN = new Set<Entry>();

export function looseEntry(item: FigureItem): Entry {
  const children = item.type === "container" ? new Set<Entry>() : NO_CHILDREN;
  return { id: item._id, item, parent: null, children, inside: 0, felt: 0 };
}

/** The masses are in ticks, and leave riders out. */
interface Tree {
  entries: Map<string, Entry>;
  naturals: Map<string, Entry>;
  places: Map<Place, Set<Entry>>;
  load: number;
  total: number;
}

function entriesAt(places: Tree["places"], place: TopPlace): Set<Entry> {
  return places.get(place) ?? getOrAdd(places, place, new Set());
}

function newTree(all: readonly FigureItem[], rules: WeighingRules): Tree {
  const items = all.filter(isGear);
  const { boxes, load } = weigh(all, rules);
  const tree: Tree = { entries: new Map(), naturals: new Map(), places: new Map(), load, total: 0 };
  if (items.length < all.length)
    for (const item of all) if (!isGear(item)) tree.naturals.set(item._id, looseEntry(item));
  for (const item of items) tree.entries.set(item._id, looseEntry(item));
  for (const entry of tree.entries.values()) {
    const own = entry.children === NO_CHILDREN ? undefined : boxes.get(entry.id);
    if (own) [entry.inside, entry.felt] = [own.inside, own.felt];
    const box = own ? own.parent : storedBox(entry.item, storedPlace(entry.item), boxes);
    const parent = box && tree.entries.get(box.item._id);
    // Broken data can give a container's id to another item too.
    entry.parent = parent && parent.children !== NO_CHILDREN ? parent : null;
    (entry.parent?.children ?? entriesAt(tree.places, topPlaceOf(entry))).add(entry);
    if (!entry.parent) tree.total += toTicks(stackMass(entry.item)) + entry.inside;
  }
  return tree;
}

function sharedTree(items: readonly FigureItem[], { wornClothingCounts }: WeighingRules): Tree {
  const rules = { wornClothingCounts };
  return SteadyItems.once(items, `tree ${JSON.stringify(rules)}`, () => newTree(items, rules));
}

/** Copying a tree is much quicker than reading every item again. */
export function ownTree(items: readonly FigureItem[], rules: WeighingRules): Tree {
  if (!SteadyItems.holds(items)) return newTree(items, rules);
  const shared = sharedTree(items, rules);
  const tree: Tree = { ...shared, entries: new Map(), naturals: new Map(), places: new Map() };
  for (const [id, entry] of shared.naturals) tree.naturals.set(id, { ...entry });
  for (const { id, item, children, inside, felt } of shared.entries.values()) {
    const own = children === NO_CHILDREN ? children : new Set<Entry>();
    tree.entries.set(id, { id, item, parent: null, children: own, inside, felt });
  }
  const fill = (copies: Set<Entry>, members: Set<Entry>, parent: Entry | null): void => {
    for (const { id } of members) {
      const copy = tree.entries.get(id);
      if (!copy) continue;
      copy.parent = parent;
      copies.add(copy);
    }
  };
  for (const [place, members] of shared.places) fill(getOrAdd(tree.places, place, new Set()), members, null);
  for (const { id, children } of shared.entries.values()) {
    const copy = children.size > 0 && tree.entries.get(id);
    if (copy) fill(copy.children, children, copy);
  }
  return tree;
}

/**
 * A figure's gear as a tree, with broken links resolved just as the load resolves them. It is only for reading, since
 * inventories of the same items share their entries. To make changes, there is `Draft`.
 */
export class Inventory {
  readonly figure: Figure;
  readonly ruleset: Ruleset;
  readonly entries: Map<string, Entry>;
  /** Skills and parts of the body are in no place and are not among the `entries`, so nothing that handles gear can come upon one. */
  readonly naturals: Map<string, Entry>;
  /** The load, in ticks. */
  protected loadTicks: number;
  /** The true mass of everything, wherever it is, in ticks. */
  protected totalTicks: number;
  readonly #places: Tree["places"];

  constructor(figure: Figure, ruleset: Ruleset = RULESETS.combined, treeOf: typeof newTree = sharedTree) {
    const { entries, naturals, places, load, total } = treeOf(itemsOf(figure, ruleset), ruleset.load);
    this.figure = figure;
    this.ruleset = ruleset;
    this.entries = entries;
    this.naturals = naturals;
    this.#places = places;
    this.loadTicks = load + toTicks(figure.riderMass ?? 0);
    this.totalTicks = total;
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

  /** The stacks of food, water, fodder and fuel. */
  get supplies(): Iterable<Entry> {
    return [...this.entries.values()].filter(({ item }) => item.system?.supply);
  }

  /** A stack or one of the `naturals`. Only what creates and deletes items needs both. */
  anyEntry(id: string): Entry | undefined {
    return this.entries.get(id) ?? this.naturals.get(id);
  }

  /** What is directly in a place. */
  at(place: TopPlace): Set<Entry> {
    return entriesAt(this.#places, place);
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

/** Whether its holder has a thing with it, and behind no lock. A stash has all its goods with it. */
export function isAvailable(entry: Entry, isInStash: boolean = false): boolean {
  return (isInStash || isCarried(topPlaceOf(entry))) && !isLockedAway(entry);
}

/** The details of a message that is about one item. */
export function named(entry: Entry): { name: string } {
  return { name: entry.item.name ?? "" };
}
