import { formatMass, moneyFormat, t } from "../../i18n.ts";
import { knownWorth } from "../../queries/worth.ts";
import { handsOf } from "../../rules/figure/figure.ts";
import { capacityOf, PLACES, quantityOf } from "../../rules/figure/item.ts";
import { addsToLoad } from "../../rules/figure/weigh.ts";
import { freeHands } from "../../rules/inventory/hands.ts";
import {
  ancestorsOf,
  type Entry,
  type Inventory,
  isLocked,
  isLockedAway,
  type TopPlace,
} from "../../rules/inventory/inventory.ts";
import { bySort } from "../../rules/inventory/order.ts";
import { fromTicks } from "../../rules/measure/ticks.ts";
import { worthOfItems } from "../../rules/trade/worth.ts";
import type { RowButton } from "../sheet/feature.ts";
import { feltMass, type Fullness, fullness, type Tag, tagsOf } from "./rows.ts";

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

const collator = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });

export const ORDERS = {
  manual: bySort,
  name: (a: Entry, b: Entry): number => collator.compare(a.item.name ?? "", b.item.name ?? ""),
  mass: (a: Entry, b: Entry): number => feltMass(b) - feltMass(a),
  value: (a: Entry, b: Entry): number => worthOfItems([b.item]) - worthOfItems([a.item]),
} as const;

/** How one user is looking at a list. None of it is stored. */
export interface ListState {
  query: string;
  order: keyof typeof ORDERS;
  collapsed: Set<string>;
  selected: Set<string>;
  /** Only an owner knows what is in a locked container. */
  seesIntoLocked: boolean;
  /** In combat, a row needs that room for the odds of a draw. */
  hidesWorth?: boolean;
  /** The stacks of a transfer that is under way or has broken off. */
  inTransit?: ReadonlySet<string>;
}

export function newListState(): ListState {
  return { query: "", order: "manual", collapsed: new Set(), selected: new Set(), seesIntoLocked: true };
}

export interface RowView {
  id: string;
  name: string;
  img: string;
  level: number;
  parentId: string | undefined;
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
  rows: RowView[];
}

/** The words that every row repeats, looked up once for the list. */
export function rowWords(): Record<string, string> {
  return Object.fromEntries(
    (["select", "contents", "quantity", "move", "more"] as const).map((word) => [word, t(`Row.${word}`)]),
  );
}

/** So that "epee" finds "Épée". */
export function searchable(text: string): string {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().trim();
}

/** The entries to list: those whose names match, with the containers around them. Null for all of them. */
function findShown(inventory: Inventory, { query, seesIntoLocked }: ListState): Set<Entry> | null {
  const wanted = searchable(query);
  if (!wanted && seesIntoLocked) return null;
  const found = [...inventory.entries.values()].filter(
    (entry) => searchable(entry.item.name ?? "").includes(wanted) && (seesIntoLocked || !isLockedAway(entry)),
  );
  return new Set(found.flatMap((entry) => [entry, ...ancestorsOf(entry)]));
}

function rowView(
  entry: Entry,
  level: number,
  collapsed: boolean,
  state: ListState,
  buttons: RowButton[],
  worth: string,
): RowView {
  const { id, item, children } = entry;
  const holds = item.type === "container" && fullness(fromTicks(entry.inside), capacityOf(item));
  const isShut = !state.seesIntoLocked && isLocked(item);
  return {
    id,
    name: item.name ?? "",
    img: (item as { img?: string }).img ?? "",
    level,
    parentId: entry.parent?.id,
    quantity: quantityOf(item),
    mass: formatMass(feltMass(entry)),
    worth,
    selected: state.selected.has(id),
    tags: tagsOf(entry, !!state.inTransit?.has(id), !worth),
    // Copy only the fields that are drawn: rows are compared by all their data to decide which to redraw.
    buttons: buttons.map(({ action, icon, text, label, style }) => ({ action, icon, text, label, style })),
    container: holds ? { ...holds, collapsed, empty: isShut || children.size === 0 } : null,
  };
}

/** Makes the function that lists entries, each followed by its contents. */
export function lister(
  inventory: Inventory,
  state: ListState,
  buttonsOf: (entry: Entry) => RowButton[],
): (entries: Iterable<Entry>) => RowView[] {
  const shown = findShown(inventory, state);
  const money = moneyFormat();
  const describeWorth = (entry: Entry): string => {
    const worth = state.hidesWorth ? 0 : knownWorth([entry], state.seesIntoLocked);
    return worth > 0 ? money(worth) : "";
  };
  const arranged = (entries: Iterable<Entry>, level: number): [Entry, number][] =>
    [...entries]
      .filter((entry) => shown?.has(entry) ?? true)
      .sort(ORDERS[state.order])
      .map((entry): [Entry, number] => [entry, level])
      .reverse();
  return (entries) => {
    const rows: RowView[] = [];
    const stack = arranged(entries, 1);
    for (let next = stack.pop(); next; next = stack.pop()) {
      const [entry, level] = next;
      const collapsed = !state.query && state.collapsed.has(entry.id);
      rows.push(rowView(entry, level, collapsed, state, buttonsOf(entry), describeWorth(entry)));
      if (!collapsed) stack.push(...arranged(entry.children, level + 1));
    }
    return rows;
  };
}

function noteOn(place: TopPlace, inventory: Inventory): string {
  const entries = [...inventory.at(place)];
  const counted = entries.filter(({ item }) => addsToLoad(item, place, inventory.ruleset.load));
  const notes =
    counted.length > 0 ? [formatMass(counted.reduce((sum, entry) => sum + feltMass(entry), 0))] : [];
  if (counted.length < entries.length)
    notes.push(t(place === "worn" ? "Inventory.clothingFree" : "Inventory.notCarried"));
  if (place === "hand")
    notes.push(
      t("Inventory.freeHands", { free: Math.max(0, freeHands(inventory)), hands: handsOf(inventory.figure) }),
    );
  return notes.reverse().join(" · ");
}

/** A figure's inventory by place; a stash's as one list. */
export function groupsOf(inventory: Inventory, list: (entries: Iterable<Entry>) => RowView[]): GroupView[] {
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
