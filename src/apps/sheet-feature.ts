import type { Template } from "../id.ts";
import { type Seen, WRITTEN } from "../queries/seen.ts";
import type { Entry, Inventory } from "../rules/inventory/inventory.ts";
import type { MenuEntry } from "./menu.ts";

/** One part of a sheet. */
export interface Part<State> {
  /** What `view` returns reaches it as `view`. */
  template: Template;
  partials?: readonly Template[];
  /** Null leaves the part empty. */
  view: (state: State) => object | null | Promise<object | null>;
  /** Updates the part in place from a new drawing of it, and says whether it could. */
  patch?: (prior: HTMLElement, next: HTMLElement) => boolean;
  /** The tab that it shows on. */
  tab?: string;
  /** One part of each tab has the tab's icon. */
  icon?: string;
}

/** What a part's template is drawn from. Its own view comes as `view`. */
export interface SheetState {
  actor: Actor.Implementation;
  editable: boolean;
  /** Makes element ids unique among open windows. */
  rootId: string;
  /** What the sheet shows, pending gestures included. The documents hold only what is written. */
  seen: Seen;
}

export interface ItemPartState {
  item: Item.Implementation;
  editable: boolean;
  rootId: string;
}

export type SheetPart = Part<SheetState>;

export interface ActionContext {
  actor: Actor.Implementation;
  /** The item of the row that the control is in. */
  item: Item.Implementation | undefined;
  target: HTMLElement;
  event: PointerEvent;
}

/** A button in an inventory row. `text` is shown, and `label` is its full name. */
export interface RowButton {
  action: string;
  icon: string;
  text: string;
  label: string;
  /** What it does to the item, for a menu, where a `text` of odds or a cost would not say. */
  verb?: string;
  style?: "primary" | "urgent" | "unavailable";
}

/** What one feature, or a module, adds to the sheets. */
export interface SheetFeature {
  /** Strips at the foot of the sheet. */
  panels?: Record<string, SheetPart>;
  /** Tab bodies, each named by `PACKPACE.Tab.<id>`. The sheet supplies the tab element around them. */
  tabs?: Record<string, SheetPart & { icon: string }>;
  /** By `data-action`. They run only for an owner, and not for the second click of a double click. */
  actions?: Record<string, (context: ActionContext) => unknown>;
  /**
   * The `actions` that change an inventory and roll nothing. They run at once, and pass `isGesture` to have their result
   * shown at once. The others wait until all that the sheet shows has been written.
   */
  gestures?: readonly string[];
  /** Like `actions`, but for anyone who can see the sheet. */
  viewActions?: Record<string, (context: ActionContext) => unknown>;
  /** Called once a render; what it returns is called for every row, so it must be quick. */
  rowButtons?: (
    actor: Actor.Implementation,
    inventory: Inventory,
    seen: Seen,
  ) => (entry: Entry) => RowButton[];
  /** Entries for an item's menu. */
  itemMenu?: (item: Item.Implementation, seen: Seen) => MenuEntry[];
  /** By activity, what a figure can do it with. The activity's button offers these, and each pays its own cost. */
  activityMenus?: Record<string, (actor: Actor.Implementation) => MenuEntry[]>;
  /** Entries for the inventory's own menu, on stashes too. */
  inventoryMenu?: (actor: Actor.Implementation) => MenuEntry[];
  /** Sections of an item's sheet, and their actions, which run only for an owner. */
  itemParts?: Record<string, Part<ItemPartState>>;
  itemActions?: Record<
    string,
    (context: { item: Item.Implementation; target: HTMLElement; event: PointerEvent }) => unknown
  >;
  /** Sees a drag or menu move of an actor's own item to its hand first. True if it has dealt with it. */
  takeInHand?: (item: Item.Implementation, quantity?: number) => Promise<boolean>;
}

declare global {
  interface PackAndPaceConfig {
    sheetFeatures: SheetFeature[];
  }
}

export function sheetFeatures(): readonly SheetFeature[] {
  return CONFIG.PACKPACE.sheetFeatures;
}

/** One kind of entry from every feature, by name. */
export function fromFeatures<Value>(
  pick: (feature: SheetFeature) => Record<string, Value> | undefined,
): Record<string, Value> {
  return Object.fromEntries(sheetFeatures().flatMap((feature) => Object.entries(pick(feature) ?? {})));
}

/** The buttons that every feature gives an item's row. */
export function allRowButtons(
  actor: Actor.Implementation,
  inventory: Inventory,
  seen: Seen = WRITTEN,
): (entry: Entry) => RowButton[] {
  const makers = sheetFeatures().flatMap((feature) => feature.rowButtons?.(actor, inventory, seen) ?? []);
  return (entry) => makers.flatMap((make) => make(entry));
}
