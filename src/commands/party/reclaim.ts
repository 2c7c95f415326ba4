import { isListOfObjects } from "../../queries/actors.ts";
import { ownLoansOf } from "../../queries/inventory/loans.ts";
import type { Operation } from "../../rules/inventory/operations.ts";
import { refuse } from "../../rules/refusal.ts";
import { announce, type Changed, changeInventory, type ChangeOptions } from "../inventory/change.ts";

/** Brings home, in one change, all that others carry for these figures, and gives back all that they carry for others. */
export function returnToOwners(
  actors: readonly Actor.Implementation[],
  options: ChangeOptions = {},
): Promise<Changed> {
  if (!isListOfObjects(actors)) return Promise.resolve(announce(refuse("notAList"), options?.quiet));
  const operations = ownLoansOf(actors).map(({ carrier, owner }): Operation => ({
    kind: "giveBack",
    holder: carrier.uuid,
    to: owner.uuid,
  }));
  return operations.length > 0
    ? changeInventory(operations, options)
    : Promise.resolve(announce(refuse("nothingLent"), options?.quiet));
}
