import { sumOf } from "../../sums.ts";
import type { Carrier } from "./carriers.ts";
import type { Comparison, Contest } from "./contest.ts";
import type { Pausable } from "./fit.ts";
import { loseLeast } from "./loss.ts";

/** For each aim, whether it is proved that no sharing does better on it without doing worse on an earlier aim. */
export interface Proved {
  loss: boolean;
  speed: boolean;
  encumbered: boolean;
  transfers: boolean;
}

export const UNPROVED: Proved = { loss: false, speed: false, encumbered: false, transfers: false };

/** Sets each member's limit to the most that it can carry and still reach a speed. */
function limitTo({ carriers }: Contest, speed: number): void {
  for (const { bin, bands } of carriers)
    bin.limit = bands.findLast((band) => band.speed >= speed)?.limit ?? -1;
}

function* goFastest(contest: Contest): Pausable<boolean> {
  const speeds = contest.carriers.flatMap(({ bands }) => bands.map(({ speed }) => speed));
  for (const speed of speeds.sort((a, b) => a - b || 0)) {
    if (speed <= contest.score.speed) continue;
    limitTo(contest, speed);
    const verdict = yield* contest.attempt();
    if (verdict !== "better") return verdict === "none";
  }
  return true;
}

function unencumberedLimitOf({ bands }: Carrier): number {
  return bands.findLast(({ state }) => state === "unencumbered")?.limit ?? -1;
}

/**
 * Sets the bins' limits for each choice of at most `encumbered` members to be encumbered, roomiest choice first, and
 * yields true. It skips choices with too little room for all the goods, and yields false if the work runs out.
 */
function* limitChoices(contest: Contest, encumbered: number): Generator<boolean> {
  const { allocation, carriers, score } = contest;
  limitTo(contest, score.speed);
  const carried = sumOf(contest.best, ({ good, bin, count }) =>
    bin === allocation.behind ? 0 : good.mass * count,
  );
  const roomLost = (carrier: Carrier): number =>
    carrier.bin.mount ? 0 : carrier.bin.limit - unencumberedLimitOf(carrier);
  const candidates = carriers
    .filter((carrier) => carrier.bin.pinned <= unencumberedLimitOf(carrier))
    .sort((a, b) => roomLost(a) - roomLost(b));

  function* choose(start: number, count: number): Generator<boolean> {
    for (const bin of allocation.bins) bin.placed = bin.pinned;
    for (const { pocket } of allocation.bins) if (pocket?.good) pocket.good.at = pocket.good.home;
    if (allocation.room() < carried) return;
    if (count <= 0) return yield true;
    for (const [index, carrier] of candidates.entries()) {
      if (index < start || index + count > candidates.length) continue;
      if (contest.work < 0) return yield false;
      contest.work -= contest.stepCost;
      const { limit } = carrier.bin;
      carrier.bin.limit = Math.min(limit, unencumberedLimitOf(carrier));
      yield* choose(index + 1, count - 1);
      carrier.bin.limit = limit;
    }
  }
  yield* choose(0, carriers.length - encumbered);
}

function* unencumberOneMore(contest: Contest): Pausable<Comparison> {
  let result: Comparison = "none";
  for (const hasWork of limitChoices(contest, contest.score.encumbered - 1)) {
    const verdict = hasWork ? yield* contest.attempt() : "unknown";
    if (verdict === "better" || !hasWork) return verdict;
    if (verdict === "unknown") result = verdict;
  }
  return result;
}

function* encumberFewest(contest: Contest): Pausable<boolean> {
  let verdict: Comparison = "better";
  while (verdict === "better") verdict = yield* unencumberOneMore(contest);
  return verdict === "none";
}

function* moveFewest(contest: Contest): Pausable<boolean> {
  if (contest.score.moves === 0) return true;
  for (const hasWork of limitChoices(contest, contest.score.encumbered)) {
    if (!hasWork) return false;
    contest.offer(yield* contest.relieve());
  }
  let proved = true;
  for (const hasWork of limitChoices(contest, contest.score.encumbered)) {
    if (!hasWork) return false;
    proved = (yield* contest.tighten(({ moves }) => ({ moves: moves - 1 }))) && proved;
  }
  return proved;
}

/** Improves the sharing on one aim after another, never at the cost of an earlier aim. */
export function* pursueAims(contest: Contest): Pausable<Proved> {
  let proved = true;
  function* pursue(aim: (contest: Contest) => Pausable<boolean>): Pausable<boolean> {
    contest.renewWork();
    return (proved = (yield* aim(contest)) && proved);
  }
  limitTo(contest, 0);
  return {
    loss: yield* pursue(loseLeast),
    speed: yield* pursue(goFastest),
    encumbered: yield* pursue(encumberFewest),
    transfers: yield* pursue(moveFewest),
  };
}
