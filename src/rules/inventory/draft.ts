import type { Figure } from "../figure/figure.ts";
import {
  field,
  type FigureItem,
  fixedMassOf,
  hasEffectsInForce,
  isGear,
  type ItemSystem,
  plainItem,
  type Spot,
  stackMass,
  storedPlace,
  withFields,
} from "../figure/item.ts";
import { addsToLoad, feltTicks } from "../figure/weigh.ts";
import { getOrAdd } from "../get-or-add.ts";
import { fromTicks, toTicks } from "../measure/ticks.ts";
import type { Ruleset } from "../ruleset/types.ts";
import { changesIdentity, identityOf } from "./identity.ts";
import { type Entry, Inventory, looseEntry, ownTree, subtreeOf } from "./inventory.ts";

/** Foundry's own spacing between `sort` values. */
export const SORT_GAP = 100_000;

/** An actor as the planner sees it. */
export interface Holder {
  /** Tells holders apart: in a world, the actor's UUID. */
  key: string;
  figure: Figure;
  /** The key of what it rides. */
  mountKey?: string;
  /** By key, the fraction of its load that each who bears it feels. Left out, its mount feels all. */
  shares?: Readonly<Record<string, number>>;
  /** Where its token stands, if it has one. */
  here?: Spot | null;
  /** Whether it can reach what lies on the ground at a spot, be it its `own` or another's. Left out, it can. */
  reaches?: (spot: Spot, own: boolean) => boolean;
}

/** What a draft has done to one entry. */
export interface Edit {
  readonly entry: Entry;
  /** The stored item, or for a new one the item that it copies. */
  readonly template: FigureItem;
  readonly isNew: boolean;
  changes: Partial<ItemSystem>;
}

/** A working copy of an inventory. It keeps its masses current as it is edited, and remembers the edits. */
export class Draft extends Inventory {
  readonly holder: Holder;
  readonly edits: Map<string, Edit> = new Map();
  readonly #kinds: Map<string, Set<Entry>> = new Map();
  /** By name. Telling things apart takes time, so it waits until one of that name is asked for. */
  #unsorted: Map<string | undefined, Entry[]> | undefined;
  /** Members of a loop of containers. The first edit breaks the loop, since otherwise it could form another one. */
  readonly #looped: Entry[] = [];
  #supplies: Set<Entry> | undefined;
  #containers: Set<Entry> | undefined;
  #lastSort: number = 0;
  /** Null from an edit of what is worn or held, until it is next asked for. */
  #affected: Figure | null = this.figure;
  /** The seconds from now that `affected` is for, and those from which it must be worked out again. */
  #seconds: number = 0;
  #until: number = 0;
  /** The draft of what it rides, if that takes part in the same plan. */
  mount?: Draft;
  /** Those in the plan that feel each change to this one's load, and the fraction of it that they feel. */
  readonly bearers: Map<Draft, number> = new Map();
  #riderTicks: number = toTicks(this.figure.riderMass ?? 0);

  constructor(holder: Holder, ruleset: Ruleset) {
    super(holder.figure, ruleset, ownTree);
    this.holder = holder;
    for (const entry of this.entries.values()) {
      this.#lastSort = Math.max(this.#lastSort, entry.item.sort ?? 0);
      if (this.isLooped(entry)) this.#looped.push(entry);
    }
  }

  /** Its shares of its burdens, with the edits to their loads made. */
  get riderMass(): number {
    return fromTicks(this.#riderTicks);
  }

  /** The figure with the effects of what it would wear and hold. Its items are those from before the edits. */
  get affected(): Figure {
    if (this.#affected) return this.#affected;
    const { figure } = this;
    const items = [...this.at("worn"), ...this.at("hand"), ...this.naturals.values()].map(({ item }) => item);
    const { until = Infinity, ...values } =
      figure.affectedBy?.({ gear: items.filter(hasEffectsInForce), seconds: this.#seconds }) ?? {};
    this.#until = until;
    return (this.#affected = { ...figure, ...values });
  }

  /** Whether an effect in `affected` will end by itself. */
  get hasTimedEffects(): boolean {
    return this.#until < Infinity;
  }

  /** Leaves the effects that end within so many seconds from now out of `affected`. */
  lookAhead(seconds: number): void {
    this.#seconds = seconds;
    if (seconds >= this.#until) this.#affected = null;
  }

  /** Kept current once asked for, so that a journey does not look through all the gear each day. */
  override get supplies(): Iterable<Entry> {
    return (this.#supplies ??= new Set(super.supplies));
  }

  /** The containers that lie in no other. Packing asks for them once for each thing, so it must not look through all the gear. */
  get outerContainers(): Entry[] {
    this.#containers ??= new Set([...this.entries.values()].filter(({ item }) => item.type === "container"));
    return [...this.#containers].filter(({ parent }) => !parent);
  }

  /** The stacks of the same thing as an item. */
  alike(item: FigureItem): Set<Entry> {
    for (const entry of this.#unsortedLike(item).splice(0)) this.#kindOf(entry.item).add(entry);
    return this.#kindOf(item);
  }

  /** A `sort` that comes after every other. */
  nextSort(): number {
    return (this.#lastSort += SORT_GAP);
  }

  /** What an entry's data comes from, which is what a copy of it must be made from too. */
  recipeOf(entry: Entry): Pick<Edit, "template" | "changes"> {
    return this.edits.get(entry.id) ?? { template: entry.item, changes: {} };
  }

  insert(
    id: string,
    template: FigureItem,
    changes: Partial<ItemSystem>,
    sort: number = this.nextSort(),
  ): Entry {
    const item = withFields({ ...plainItem(template), _id: id, sort }, changes);
    const entry = looseEntry(item);
    this.#untie();
    this.edits.set(id, { entry, template, isNew: true, changes });
    (isGear(item) ? this.entries : this.naturals).set(id, entry);
    this.#noteUse(entry);
    if (!isGear(item)) return entry;
    if (item.system?.supply) this.#supplies?.add(entry);
    if (item.type === "container") this.#containers?.add(entry);
    this.#unsortedLike(item).push(entry);
    this.#attach(entry);
    return entry;
  }

  patch(entry: Entry, changes: Partial<ItemSystem>, sort: number | undefined = entry.item.sort): void {
    const edit = this.#edit(entry);
    edit.changes = { ...edit.changes, ...changes };
    if ("supply" in changes) this.#supplies = undefined;
    if (changesIdentity(changes)) {
      this.alike(entry.item).delete(entry);
      this.#unsortedLike(entry.item).push(entry);
    }
    this.#noteUse(entry);
    this.#detach(entry);
    entry.item = withFields({ ...plainItem(entry.item), sort }, changes);
    this.#noteUse(entry);
    this.#attach(entry);
  }

  /** Removes an entry with all that is inside it. */
  remove(entry: Entry): void {
    this.#noteUse(entry);
    if (this.naturals.delete(entry.id)) return void this.#edit(entry);
    for (const member of subtreeOf(entry)) {
      this.#edit(member);
      this.entries.delete(member.id);
      this.#supplies?.delete(member);
      this.#containers?.delete(member);
      this.alike(member.item).delete(member);
    }
    this.#detach(entry);
  }

  /** The figure as it would be with the edits made. */
  toFigure(): Figure {
    const items = [...this.entries.values(), ...this.naturals.values()].map((entry) => entry.item);
    return { ...this.affected, items, riderMass: this.riderMass };
  }

  #unsortedLike({ name }: FigureItem): Entry[] {
    if (!this.#unsorted) {
      this.#unsorted = new Map();
      for (const entry of this.entries.values()) this.#unsortedLike(entry.item).push(entry);
    }
    return getOrAdd(this.#unsorted, name, []);
  }

  #kindOf(item: FigureItem): Set<Entry> {
    return getOrAdd(this.#kinds, identityOf(item), new Set());
  }

  #edit(entry: Entry): Edit {
    this.#untie();
    return getOrAdd(this.edits, entry.id, { entry, template: entry.item, isNew: false, changes: {} });
  }

  #noteUse({ item }: Entry): void {
    if (this.figure.affectedBy && hasEffectsInForce(item)) this.#affected = null;
  }

  #untie(): void {
    for (const entry of this.#looped.splice(0)) this.patch(entry, { place: "back", containerId: null });
  }

  #attach(entry: Entry): void {
    const inContainer = storedPlace(entry.item) === "container";
    const parent = inContainer ? this.entries.get(field(entry.item, "containerId") ?? "") : undefined;
    entry.parent = parent?.item.type === "container" ? parent : null;
    this.siblingsOf(entry).add(entry);
    this.#account(entry, 1);
  }

  #detach(entry: Entry): void {
    this.siblingsOf(entry).delete(entry);
    this.#account(entry, -1);
  }

  /** Adds an entry's mass to each container around it and to the load, or takes it off them. */
  #account(entry: Entry, sign: 1 | -1): void {
    const gross = sign * (toTicks(stackMass(entry.item)) + entry.inside);
    let felt = sign * feltTicks(entry.item, entry.felt);
    let outermost = entry;
    for (let parent = entry.parent; parent; parent = parent.parent) {
      parent.inside += gross;
      parent.felt += felt;
      if (fixedMassOf(parent.item) !== null) felt = 0;
      outermost = parent;
    }
    this.totalTicks += gross;
    const isLoad = addsToLoad(outermost.item, storedPlace(outermost.item), this.ruleset.load);
    if (isLoad) this.loadTicks += felt;
    if (!isLoad && !this.isStash) return;
    for (const [bearer, fraction] of this.bearers) {
      bearer.loadTicks += felt * fraction;
      bearer.#riderTicks += felt * fraction;
    }
  }
}
