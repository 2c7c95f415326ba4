import type { MoveOperation } from "../../../inventory/operations.ts";
import { type Proved, pursueAims, UNPROVED } from "./aims.ts";
import { spareBelts } from "./belts.ts";
import { binsAndGoods, type SharedStock } from "./carriers.ts";
import { Contest, type Score } from "./contest.ts";
import type { Pausable } from "./fit.ts";
import { leftBy, type Parcel, transfersOf } from "./transfers.ts";

export interface Division {
  operations: MoveOperation[];
  behind: Parcel[];
  proved: Proved;
  score: Score;
}

/** The best way found to divide some goods. At least one member must be able to give and take. */
export function* divide(stock: SharedStock): Pausable<Division> {
  function* solve(members: SharedStock["members"]): Pausable<{ contest: Contest; proved: Proved }> {
    const { allocation, carriers } = binsAndGoods({ ...stock, members });
    const contest = new Contest(allocation, carriers);
    return { contest, proved: carriers.some(({ bin }) => bin.open) ? yield* pursueAims(contest) : UNPROVED };
  }
  const first = yield* solve(stock.members);
  const { contest, proved: last } = yield* spareBelts(stock.members, first, solve);
  // Only the first search can prove the first three aims, since the later ones could not move every belt item.
  const proved = { ...first.proved, transfers: first.proved.transfers && last.transfers };
  const { allocation, best, score } = contest;
  return { operations: transfersOf(allocation, best), behind: leftBy(allocation, best), proved, score };
}
