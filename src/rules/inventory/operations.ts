import type { FigureItem, ItemSystem } from "../figure/item.ts";
import type { CodeIn, Details } from "../refusal.ts";
import type { Draft } from "./draft.ts";
import type { Destination } from "./inventory.ts";

/** Moves stacks within a holder, or to another. A container takes its contents along. */
export interface MoveOperation {
  kind: "move";
  holder: string;
  itemIds: readonly string[];
  /** The holder that receives them; left out, the same one. */
  to?: string;
  /** Left out, each goes to a stack of its kind or to its usual place. */
  destination?: Destination;
  /** How many of each stack. Left out, all; or one, of a weapon or armor that is being equipped. */
  quantity?: number;
  /** The item that they are sorted in front of; an empty string for the end of the list. */
  beforeId?: string;
  /** Moves what there is room for, where otherwise the whole move is refused. */
  asManyAsFit?: boolean;
  /** False keeps each as a stack of its own. */
  merge?: boolean;
  /** The receiver may give things away later in the list, so what it can carry is checked only at the end. */
  exchange?: boolean;
  /** The things stay the giver's own, and remember that. */
  lend?: boolean;
}

/** Copies items in from outside. Those whose `containerId` names another of them arrive inside it. */
export interface AddOperation extends Pick<
  MoveOperation,
  "holder" | "destination" | "beforeId" | "asManyAsFit"
> {
  kind: "add";
  items: readonly FigureItem[];
  /** False keeps every item as a stack of its own, in the place that it names. */
  merge?: boolean;
  /** Those that name an owner arrive as that one's loans. */
  lend?: boolean;
}

/** Takes coins away, and makes change. */
export interface PayOperation {
  kind: "pay";
  holder: string;
  amount: number;
  /** The holder that gets the money. Left out, it is spent. */
  to?: string;
  /** The stacks to pay from, be they marked `keep` or not. Left out, any that are not. */
  itemIds?: readonly string[];
  /** One plain coin of each denomination, which is all that change is made of. In a world, the writer fills this in. */
  mint?: readonly FigureItem[];
}

export interface TradeLine {
  itemId: string;
  /** Left out, one. */
  quantity?: number;
  /** Where the buyer puts it. Left out, it is packed where there is room. */
  destination?: Destination;
}

export interface Cart {
  /** Stacks of the shop. */
  buy?: readonly TradeLine[];
  /** Stacks of the buyer. */
  sell?: readonly TradeLine[];
  /** What the buyer has agreed to pay, or below 0 to get. The trade is refused if it comes to anything else. */
  balance?: number;
}

/** Buys from a shop and sells to it, and settles the balance in coins. The holder is the buyer. */
export interface TradeOperation extends Cart, Pick<PayOperation, "holder" | "mint"> {
  kind: "trade";
  shop: string;
  /** The shop's coins that are more than money, such as a charmed one. In a world, the writer fills this in. */
  notForChange?: readonly string[];
}

export const ITEM_STATES = ["opened", "locked", "keep", "picked", "halfDrawn", "uncovered"] as const;
export type ItemState = Partial<Pick<ItemSystem, (typeof ITEM_STATES)[number]>>;

/**
 * One step of a change to inventories. It is plain data, so it can be sent to the client that writes.
 * `kinds.ts` has the rules of each kind.
 */
export type Operation =
  | MoveOperation
  | AddOperation
  | { kind: "split"; holder: string; itemId: string; quantity: number }
  | { kind: "merge"; holder: string; itemId: string }
  | { kind: "use"; holder: string; itemId: string; quantity?: number }
  // From a stack of the holder `from`, or else of the same one. Without a source, water is filled from nothing.
  | { kind: "refill"; holder: string; itemId: string; sourceId?: string; from?: string }
  // `atHand` takes only the rounds that a shot could be drawn from.
  | { kind: "reload"; holder: string; itemId: string; atHand?: boolean }
  | { kind: "unload"; holder: string; itemId: string }
  // Takes one round out of a weapon's magazine.
  | { kind: "shoot"; holder: string; itemId: string }
  // With `relative`, the quantity is added to what the stack has by then.
  | { kind: "setQuantity"; holder: string; itemId: string; quantity: number; relative?: boolean }
  | { kind: "setState"; holder: string; itemIds: readonly string[]; state: ItemState }
  | { kind: "delete"; holder: string; itemIds: readonly string[]; contents: "keep" | "delete" }
  | { kind: "light"; holder: string; itemId: string }
  | { kind: "extinguish"; holder: string; itemId: string }
  | { kind: "setTimeLeft"; holder: string; itemId: string; minutes: number }
  // Brings the holder's lights up to date with the clock.
  | { kind: "burn"; holder: string }
  | PayOperation
  | TradeOperation
  | { kind: "giveBack"; holder: string; to: string }
  // With `keepsShare` the holder counts as one more to share among.
  | { kind: "shareCoins"; holder: string; among: readonly string[]; keepsShare?: boolean };

export type OperationOf<Kind extends Operation["kind"]> = Extract<Operation, { kind: Kind }>;

/** A stack, or part of one, that changes place. `from` is null for what comes from outside. */
export interface Move {
  from: string | null;
  itemId: string;
  origin: Destination;
  to: string;
  /** The stack that it ends up in. */
  landedId: string;
  destination: Destination;
  quantity: number;
  /** It only goes along, inside a container that changes holder. */
  carried?: boolean;
}

/** Something that the user should hear of. The language file has its text under `Notice`. */
export interface Notice<Code = CodeIn<"Notice">> {
  code: Code;
  details: Details;
}

export interface ReceiptLine {
  itemId: string;
  name: string;
  quantity: number;
  /** Of the whole line, before the balance is rounded. */
  price: number;
}

export interface Receipt {
  buyer: string;
  shop: string;
  bought: ReceiptLine[];
  sold: ReceiptLine[];
  /** What the buyer pays. Below 0, the shop pays. */
  balance: number;
}

export interface Plan {
  /** The holders as they would be, by key. */
  drafts: ReadonlyMap<string, Draft>;
  moves: Move[];
  /** A preview tells of them beforehand, so each needs a text under `WhatIf` too. */
  notices: Notice<CodeIn<"Notice"> & CodeIn<"WhatIf">>[];
  receipts: Receipt[];
}

/** What the planner of each operation works on. */
export interface PlanContext extends Plan {
  newId: (sourceId?: string) => string;
  /** The world time, in seconds. */
  now: number;
}
