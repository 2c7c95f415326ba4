import * as v from "valibot";
import type { Charged } from "../costs/gear.ts";
import {
  chargesForExtinguishing,
  chargesForLighting,
  chargesForLoading,
  chargesForRefilling,
  chargesForState,
  type Costing,
} from "../costs/operations.ts";
import { planBurn, planExtinguish, planLight, planSetTimeLeft } from "../light/plan.ts";
import { type Outcome, type Refusal, refuse } from "../refusal.ts";
import { planTrade } from "../trade/plan.ts";
import { findEntry, findTouchable, type Touched } from "./access.ts";
import { planAdd } from "./add.ts";
import { planPay, planShareCoins } from "./coins.ts";
import type { Draft } from "./draft.ts";
import { findDraftFault } from "./faults.ts";
import { planGiveBack } from "./give-back.ts";
import { findGun, planReload, planShoot, planUnload } from "./magazines.ts";
import { planMove } from "./move.ts";
import {
  ITEM_STATES,
  type ItemState,
  type Operation,
  type OperationOf,
  type PlanContext,
} from "./operations.ts";
import { planRefill } from "./refill.ts";
import { planDelete } from "./remove.ts";
import { planMerge, planSplit } from "./stacks.ts";
import { planSetQuantity, planSetState } from "./state.ts";
import { planUseUp } from "./uses.ts";

/** Who may ask for an operation. `queries/inventory/permission.ts` says what each name means in a world. */
export type Permission = "owner" | "gm" | "looter" | "anyOwner" | "taker" | "customer" | "mover";

type Planner<Op> = (context: PlanContext, draft: Draft, operation: Op) => Outcome;

/** All that must be decided about a kind of operation. Nothing is optional, so that nothing is decided by oversight. */
interface Kind<Op> {
  /** Its fields besides `holder`. Numbers and places are left to the planner, which refuses in the words of the game. */
  shape: v.ObjectEntries;
  /** The holders that it touches besides its own. */
  others: ((operation: Op) => readonly (string | undefined)[]) | null;
  plan: Planner<Op>;
  /**
   * In combat, the stacks that change place are always paid for, and with `moves` nothing else is. `stowing` also pays
   * for what arrives from outside, a function gives further charges, and `barred` cannot be done in combat at all.
   */
  cost: "moves" | "stowing" | "barred" | ((costing: Costing, operation: Op) => Charged);
  /** Whether it is refused if a figure ends up with more than it can carry. */
  refusesOverload: boolean | ((operation: Op) => boolean);
  permission: Permission | ((operation: Op) => Permission);
}

/** For a planner that makes its edits without checking for room or hands: its result is checked instead. */
function checked<Op>(plan: Planner<Op>): Planner<Op> {
  return (context, draft, operation) => {
    const outcome = plan(context, draft, operation);
    return (outcome.ok && findDraftFault(draft)) || outcome;
  };
}

/** For a planner of one stack. `find` says why the stack will not do: usually, it is out of reach or behind a lock. */
function touching<Op extends { itemId: string }>(
  plan: (stack: Touched, operation: Op) => Outcome,
  find: typeof findTouchable = findTouchable,
): Planner<Op> {
  return (context, draft, operation) => {
    const found = find(draft, operation.itemId);
    return found.ok ? plan({ context, draft, entry: found.entry }, operation) : found;
  };
}

function onlyOpensOrCloses(state: ItemState): boolean {
  return Object.entries(state).every(
    ([key, value]) => key === "opened" || (key === "locked" && value === false),
  );
}

const id = v.string();
const ids = v.array(id);
const flag = v.nullish(v.boolean());
const destination = v.nullish(v.object({ containerId: v.nullish(id) }));
const landing = { destination, beforeId: v.nullish(id), asManyAsFit: flag, merge: flag, lend: flag };
const lines = v.optional(v.array(v.object({ itemId: id, destination })));
const item = v.object({
  _id: id,
  type: v.string(),
  name: v.optional(v.string()),
  system: v.optional(v.object({})),
  effects: v.optional(v.array(v.object({}))),
  flags: v.optional(v.object({})),
});

/** What an owner does to its own gear, and that makes no figure gain mass. Most of these name one stack. */
const OWN_GEAR = {
  shape: { itemId: id },
  others: null,
  refusesOverload: false,
  permission: "owner",
} as const;

const KINDS: { [Name in Operation["kind"]]: Kind<OperationOf<Name>> } = {
  move: {
    shape: { itemIds: ids, to: v.nullish(id), exchange: flag, ...landing },
    others: ({ to }) => [to],
    plan: planMove,
    cost: "moves",
    // Otherwise what is too heavy lands on the ground, as it does for `add` and for coins.
    refusesOverload: ({ exchange }) => !!exchange,
    permission: "mover",
  },
  add: {
    shape: { items: v.array(item), ...landing },
    others: null,
    plan: planAdd,
    cost: "stowing",
    refusesOverload: false,
    permission: "owner",
  },
  split: { ...OWN_GEAR, plan: touching(planSplit), cost: "moves" },
  merge: { ...OWN_GEAR, plan: touching(planMerge), cost: "moves" },
  use: { ...OWN_GEAR, plan: touching(planUseUp), cost: "moves" },
  refill: {
    shape: { itemId: id, sourceId: v.nullish(id), from: v.nullish(id) },
    others: ({ from }) => [from],
    plan: checked(touching(planRefill)),
    cost: chargesForRefilling,
    refusesOverload: true,
    permission: "taker",
  },
  reload: {
    shape: { itemId: id, atHand: flag },
    others: null,
    plan: checked(touching(planReload, findGun)),
    cost: chargesForLoading,
    refusesOverload: true,
    permission: "owner",
  },
  unload: { ...OWN_GEAR, plan: touching(planUnload, findGun), cost: chargesForLoading },
  shoot: { ...OWN_GEAR, plan: touching(planShoot, findGun), cost: "moves" },
  // Typing a quantity corrects the sheet and is no act in the game, so it needs no reach and may overburden.
  setQuantity: { ...OWN_GEAR, plan: checked(touching(planSetQuantity, findEntry)), cost: "moves" },
  setState: {
    ...OWN_GEAR,
    shape: { itemIds: ids, state: v.strictObject(v.entriesFromList(ITEM_STATES, v.optional(v.boolean()))) },
    plan: planSetState,
    cost: chargesForState,
    permission: ({ state }) => (onlyOpensOrCloses(state) ? "looter" : "owner"),
  },
  delete: {
    ...OWN_GEAR,
    shape: { itemIds: ids, contents: v.optional(v.picklist(["keep", "delete"])) },
    plan: (_context, draft, operation) => planDelete(draft, operation),
    cost: "moves",
  },
  light: { ...OWN_GEAR, plan: touching(planLight), cost: chargesForLighting },
  extinguish: { ...OWN_GEAR, plan: touching(planExtinguish), cost: chargesForExtinguishing },
  setTimeLeft: { ...OWN_GEAR, plan: touching(planSetTimeLeft, findEntry), cost: "moves", permission: "gm" },
  burn: { ...OWN_GEAR, shape: {}, plan: planBurn, cost: "moves" },
  pay: {
    shape: { to: v.optional(id), itemIds: v.optional(ids) },
    others: ({ to }) => [to],
    plan: planPay,
    cost: "moves",
    refusesOverload: false,
    permission: "owner",
  },
  trade: {
    shape: { shop: id, buy: lines, sell: lines, balance: v.optional(v.number()) },
    others: ({ shop }) => [shop],
    plan: planTrade,
    // No activity covers haggling, and an endless shop would hand out gear for no action at all.
    cost: "barred",
    refusesOverload: true,
    permission: "customer",
  },
  giveBack: {
    shape: { to: id },
    others: ({ to }) => [to],
    plan: planGiveBack,
    cost: "moves",
    refusesOverload: true,
    permission: "anyOwner",
  },
  shareCoins: {
    shape: { among: ids, keepsShare: flag },
    others: ({ among }) => among,
    plan: planShareCoins,
    cost: "moves",
    refusesOverload: false,
    permission: "looter",
  },
};

export function rulesFor({ kind }: Operation): Kind<Operation> {
  return KINDS[kind] as Kind<Operation>;
}

/** The keys of the holders that an operation touches, with its own first. */
export function holdersIn(operation: Operation): string[] {
  const others = rulesFor(operation).others?.(operation) ?? [];
  return [operation.holder, ...others.flatMap((key) => key || [])];
}

const SHAPES = new Map(
  Object.entries(KINDS).map(([kind, { shape }]) => [kind, v.object({ holder: id, ...shape })]),
);

/** Why a value from a macro or from another client is not a list of operations. */
export function checkOperations(operations: unknown): Refusal | null {
  if (!v.is(v.array(v.object({})), operations)) return refuse("notAList");
  for (const [index, operation] of operations.entries()) {
    const { kind } = operation as Operation;
    const shape = SHAPES.get(kind);
    if (!shape) return refuse("unknownRequest");
    const [issue] = v.safeParse(shape, operation).issues ?? [];
    if (!issue) continue;
    const field = v.getDotPath(issue) ?? "";
    return field === "itemIds"
      ? refuse("notAList")
      : refuse("badOperation", { number: index + 1, kind, field });
  }
  return null;
}
