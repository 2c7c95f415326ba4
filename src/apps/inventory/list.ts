import { formatMass, formatMoney, t } from "../../i18n.ts";
import { handsOf } from "../../rules/figure/figure.ts";
import { PLACES, quantityOf } from "../../rules/figure/item.ts";
import { addsToLoad, weigh } from "../../rules/figure/weigh.ts";
import { freeHands } from "../../rules/inventory/hands.ts";
import { type Entry, type Inventory, subtreeOf, type TopPlace } from "../../rules/inventory/inventory.ts";
import { fromTicks } from "../../rules/measure/ticks.ts";
import { worthOfItems } from "../../rules/trade/worth.ts";
import type { Listed, RowSource } from "../rows/source.ts";
import type { RowButton } from "../sheet-feature.ts";
import { ORDERS } from "./orders.ts";
import { feltMass, type Fullness, fullnessOf, type Tag, tagsOf } from "./rows.ts";

export const TOP_PLACES: readonly TopPlace[] = PLACES.filter((place) => place !== "container");

export const PLACE_ICONS: Record<TopPlace, string> = {
  hand: "fa-solid fa-hand",
  worn: "fa-solid fa-shirt",
  belt: "fa-solid fa-ring",
  back: "fa-solid fa-person-hiking",
  hidden: "fa-solid fa-eye-slash",
  ground: "fa-solid fa-location-dot",
  stored: "fa-solid fa-warehouse",
};

/** How one user is looking at a list. None of it is stored. */
export interface ListState {
  query: string;
  order: keyof typeof ORDERS;
  collapsed: Set<string>;
  selected: Set<string>;
  /** In combat, a row needs that room for the odds of a draw. */
  hidesWorth?: boolean;
  /** The stacks that show a change which has not been written yet. */
  pending?: ReadonlySet<string>;
}

export function newListState(): ListState {
  return { query: "", order: "manual", collapsed: new Set(), selected: new Set() };
}

/** An entry's place in a list. Every entry has one, so it holds only what is quick to find. */
export interface ListedEntry extends Listed {
  entry: Entry;
  level: number;
  /** The next entry in the same container or place. */
  nextId: string | undefined;
}

export interface RowView {
  id: string;
  name: string;
  img: string;
  level: number;
  parentId: string | undefined;
  nextId: string | undefined;
  quantity: number;
  mass: string;
  /** Empty where it is not shown, and for what is worth nothing. */
  worth: string;
  selected: boolean;
  tags: Tag[];
  buttons: RowButton[];
  container: (Fullness & { collapsed: boolean; empty: boolean }) | null;
}

export interface GroupView {
  /** Where a drop on the group goes. */
  place?: TopPlace;
  containerId?: string;
  icon: string;
  label: string;
  note: string;
  rows: ListedEntry[];
}

/** The words that every row repeats, looked up once for the list. */
function rowWords(): Record<string, string> {
  return Object.fromEntries(
    (["select", "contents", "quantity", "move", "more"] as const).map((word) => [word, t(`Row.${word}`)]),
  );
}

/** So that "epee" finds "Épée". */
function searchable(text: string): string {
  const plain = /^[ -~]*$/.test(text) ? text : text.normalize("NFKD").replace(/\p{M}/gu, "");
  return plain.toLowerCase().trim();
}

/** Makes the test of whether a text holds every word of a query, in any order. Null if the query has no word. */
export function wordSearch(query: string): ((text: string) => boolean) | null {
  const words = searchable(query).split(/\s+/).filter(Boolean);
  if (words.length === 0) return null;
  return (text) => {
    const searched = searchable(text);
    return words.every((word) => searched.includes(word));
  };
}

/** The entries to list: those whose names match, with the containers around them. Null for all of them. */
function findShown(inventory: Inventory, { query }: ListState): Set<Entry> | null {
  const matches = wordSearch(query);
  if (!matches) return null;
  const shown = new Set<Entry>();
  for (const entry of inventory.entries.values()) {
    if (!matches(entry.item.name ?? "")) continue;
    for (let each: Entry | null = entry; each && !shown.has(each); each = each.parent) shown.add(each);
  }
  return shown;
}

function isCollapsed({ id }: Entry, { query, collapsed }: ListState): boolean {
  return !query && collapsed.has(id);
}

/** Makes the function that lists entries, each followed by its contents. */
export function lister(inventory: Inventory, state: ListState): (entries: Iterable<Entry>) => ListedEntry[] {
  const shown = findShown(inventory, state);
  return (entries) => {
    const rows: ListedEntry[] = [];
    // One level for each container that is being listed, since stored nesting may be deeper than the call stack.
    const open = (all: Iterable<Entry>): { siblings: Entry[]; index: number } => ({
      siblings: ORDERS[state.order](shown ? [...all].filter((entry) => shown.has(entry)) : [...all]),
      index: 0,
    });
    const levels = [open(entries)];
    for (let level = levels.at(-1); level; level = levels.at(-1)) {
      const { siblings } = level;
      const entry = siblings[level.index++];
      if (!entry) {
        levels.pop();
        continue;
      }
      const [position, nextId] = [level.index, siblings[level.index]?.id];
      rows.push({ id: entry.id, entry, level: levels.length, position, siblings: siblings.length, nextId });
      if (entry.children.size > 0 && !isCollapsed(entry, state)) levels.push(open(entry.children));
    }
    return rows;
  };
}

export function rowView(
  { entry, level, nextId }: ListedEntry,
  state: ListState,
  buttons: RowButton[],
): RowView {
  const { id, item, children } = entry;
  const holds = item.type === "container" && fullnessOf(entry);
  const worth = state.hidesWorth ? 0 : worthOfItems(subtreeOf(entry).map((each) => each.item));
  return {
    id,
    name: item.name ?? "",
    img: (item as { img?: string }).img ?? "",
    level,
    parentId: entry.parent?.id,
    nextId,
    quantity: quantityOf(item),
    mass: formatMass(feltMass(entry)),
    worth: worth > 0 ? formatMoney(worth) : "",
    selected: state.selected.has(id),
    tags: tagsOf(entry, !(worth > 0)),
    // Copy only the fields that are drawn: rows are compared by all their data to decide which to redraw.
    buttons: buttons.map(({ action, icon, text, label, style }) => ({ action, icon, text, label, style })),
    container: holds ? { ...holds, collapsed: isCollapsed(entry, state), empty: children.size === 0 } : null,
  };
}

/** The rows of `templates/inventory/list.hbs`. `controls` says which of a row's controls the user gets. */
export function rowsOf(
  groups: readonly GroupView[],
  state: ListState,
  buttonsOf: (entry: Entry) => RowButton[],
  controls: { editable?: boolean; mayTake?: boolean; selectable?: boolean } = {},
): RowSource<ListedEntry> {
  return {
    template: "inventory/row",
    shared: { ...controls, words: rowWords(), showsWorth: !state.hidesWorth },
    subject: `${state.order} ${state.query}`,
    lists: groups.map(({ rows }) => rows),
    pending: state.pending,
    viewOf: (row) => rowView(row, state, buttonsOf(row.entry)),
  };
}

function noteOn(place: TopPlace, inventory: Inventory): string {
  // The same weighing gives the load, so the notes add up to it.
  const { places } = weigh(inventory.figure.items ?? [], inventory.ruleset.load);
  const entries = [...inventory.at(place)];
  const counts = ({ item }: Entry): boolean => addsToLoad(item, place, inventory.ruleset.load);
  const notes = entries.some(counts) ? [formatMass(fromTicks(places.get(place) ?? 0))] : [];
  if (!entries.every(counts))
    notes.push(t(place === "worn" ? "Inventory.clothingFree" : "Inventory.notCarried"));
  if (place === "hand")
    notes.push(
      t("Inventory.freeHands", { free: Math.max(0, freeHands(inventory)), hands: handsOf(inventory.figure) }),
    );
  return notes.reverse().join(" · ");
}

/** A figure's inventory by place; a stash's as one list. */
export function groupsOf(
  inventory: Inventory,
  list: (entries: Iterable<Entry>) => ListedEntry[],
): GroupView[] {
  if (inventory.isStash) {
    return [
      {
        place: "stored",
        icon: "fa-solid fa-box-archive",
        label: t("Inventory.contents"),
        note: "",
        rows: list(inventory.roots),
      },
    ];
  }
  return TOP_PLACES.map((place) => ({
    place,
    icon: PLACE_ICONS[place],
    label: t(`Place.${place}`),
    note: noteOn(place, inventory),
    rows: list(inventory.at(place)),
  }));
}

/**
 * Foundry replaces a whole part on each render, which would end a drag or a scroll that is under way. So only the
 * headings are replaced, and the rows are left to `RowsInView`. False if there is no list yet.
 */
function patchList(prior: HTMLElement, next: HTMLElement): boolean {
  const [heads = [], nextHeads = []] = [prior, next].map((part) => [
    ...part.querySelectorAll(".pp-hint, .pp-group-head"),
  ]);
  if (heads.length === 0 || heads.length !== nextHeads.length) return false;
  nextHeads.forEach(
    (head, index) => head.isEqualNode(heads[index] ?? null) || heads[index]?.replaceWith(head),
  );
  return true;
}

export const LIST_PART = {
  template: "inventory/list",
  partials: ["inventory/row"],
  patch: patchList,
} as const;
