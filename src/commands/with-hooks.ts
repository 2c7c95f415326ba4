import type { Operation } from "../rules/inventory/operations.ts";
import type { JourneyTerms } from "../rules/journey/terms.ts";
import { type Outcome, type Refusal, refuse } from "../rules/refusal.ts";

/** What the hooks of each kind of act are told of it. */
interface Acts {
  /** `journey` is there when Travel or Rest makes the change. */
  InventoryChange: {
    operations: readonly Operation[];
    journey?: JourneyTerms & { members: readonly Actor.Implementation[] };
  };
  Retrieval: { item: Item.Implementation; aim: "take" | "open" };
  /** `item` is null for fists. */
  Attack: { actor: Actor.Implementation; item: Item.Implementation | null; thrown: boolean };
  Activation: { item: Item.Implementation; target: Actor.Implementation };
}

const HOOKS = {
  InventoryChange: ["packAndPace.preInventoryChange", "packAndPace.inventoryChange"],
  Retrieval: ["packAndPace.preRetrieval", "packAndPace.retrieval"],
  Attack: ["packAndPace.preAttack", "packAndPace.attack"],
  Activation: ["packAndPace.preActivation", "packAndPace.activation"],
} as const;

type Before = { [Name in keyof Acts as (typeof HOOKS)[Name][0]]: (act: Acts[Name]) => boolean | void };
type After = { [Name in keyof Acts as (typeof HOOKS)[Name][1]]: (act: Acts[Name], outcome: Outcome) => void };

declare module "fvtt-types/configuration" {
  namespace Hooks {
    interface HookConfig extends Before, After {}
  }
}

/** Lets modules cancel an act before anything is rolled or paid, and tells them once it is done. Both run in the user's own tab. */
export async function withHooks<Name extends keyof Acts, Result extends Outcome>(
  name: Name,
  act: Acts[Name],
  run: () => Promise<Result>,
): Promise<Result | Refusal> {
  const [before, after] = HOOKS[name];
  if (!Hooks.call(before, act as never)) return refuse("cancelled");
  const outcome = await run();
  if (outcome.ok) Hooks.callAll(after, act as never, outcome);
  return outcome;
}
