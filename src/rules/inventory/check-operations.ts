import * as v from "valibot";
import { type Refusal, refuse } from "../refusal.ts";
import type { Operation } from "./operations.ts";

// Only the shape is checked here. A quantity, an amount or a place can be anything, because the planner refuses a
// wrong one in the words of the game.

const holder = v.string();
const ids = v.array(v.string());
const flag = v.nullish(v.boolean());
const state = v.optional(v.boolean());

const landing = {
  destination: v.nullish(v.object({ containerId: v.nullish(v.string()) })),
  beforeId: v.nullish(v.string()),
  asManyAsFit: flag,
  merge: flag,
};

const item = v.object({
  _id: v.string(),
  type: v.string(),
  name: v.optional(v.string()),
  system: v.optional(v.object({})),
  effects: v.optional(v.array(v.object({}))),
  flags: v.optional(v.object({})),
});

const lines = v.optional(v.array(v.object({ itemId: v.string(), destination: landing.destination })));

const onOneStack = v.object({ holder, itemId: v.string() });

const SHAPES: Record<Operation["kind"], v.GenericSchema> = {
  move: v.object({ holder, itemIds: ids, to: v.nullish(holder), exchange: flag, lend: flag, ...landing }),
  add: v.object({ holder, items: v.array(item), ...landing }),
  split: onOneStack,
  merge: onOneStack,
  use: onOneStack,
  refill: v.object({ ...onOneStack.entries, sourceId: v.nullish(v.string()), from: v.nullish(holder) }),
  reload: v.object({ ...onOneStack.entries, atHand: flag }),
  unload: onOneStack,
  shoot: onOneStack,
  setQuantity: onOneStack,
  light: onOneStack,
  extinguish: onOneStack,
  setTimeLeft: onOneStack,
  burn: v.object({ holder }),
  setState: v.object({
    holder,
    itemIds: ids,
    state: v.strictObject({ opened: state, locked: state, keep: state, halfDrawn: state, uncovered: state }),
  }),
  delete: v.object({ holder, itemIds: ids, contents: v.optional(v.picklist(["keep", "delete"])) }),
  trade: v.object({ holder, shop: holder, buy: lines, sell: lines, balance: v.optional(v.number()) }),
  pay: v.object({ holder, to: v.optional(holder), itemIds: v.optional(ids) }),
  giveBack: v.object({ holder, to: holder }),
  shareCoins: v.object({ holder, among: ids }),
};

const KIND = v.object({ kind: v.picklist(Object.keys(SHAPES)) });

/** Why a value from a macro or from another client is not a list of operations. */
export function checkOperations(operations: unknown): Refusal | null {
  if (!v.is(v.array(v.object({})), operations)) return refuse("notAList");
  for (const [index, operation] of operations.entries()) {
    if (!v.is(KIND, operation)) return refuse("unknownRequest");
    const [issue] = v.safeParse(SHAPES[operation.kind as Operation["kind"]], operation).issues ?? [];
    if (!issue) continue;
    const field = v.getDotPath(issue) ?? "";
    if (field === "itemIds") return refuse("notAList");
    return refuse("badOperation", { number: index + 1, kind: operation.kind, field });
  }
  return null;
}
