import type { FigureData } from "../data/actor/figure.ts";
import type { Derived } from "../rules/figure/derive.ts";
import type { Figure } from "../rules/figure/figure.ts";
import type { TurnRecord } from "./combat/turn-record.ts";

// A sheet shows a gesture before it is written. Its views ask the same queries as all other code, so for as long as
// one of them runs, the three sources of those queries answer with what is foreseen: `actor.figure`,
// `actor.system.derived` and a combatant's record. That never lasts across an `await`, so no other code can see it.

export interface ForeseenActor {
  figure: Figure;
  /** Null for a stash. */
  derived: Derived | null;
  /** The stacks that differ from what is written. */
  itemIds: ReadonlySet<string>;
}

/** What this tab's pending gestures will change. Anything that is not listed is as it was written. */
export interface Foreseen {
  actors: Map<Actor.Implementation, ForeseenActor>;
  records: Map<Combatant.Implementation, TurnRecord>;
}

let current: Foreseen | null = null;
const setAside = new Map<FigureData, Derived>();

function switchTo(foreseen: Foreseen | null): void {
  for (const [system, derived] of setAside) system.derived = derived;
  setAside.clear();
  current = foreseen;
  for (const [actor, { derived }] of foreseen?.actors ?? []) {
    if (!derived || !actor.isFigure()) continue;
    setAside.set(actor.system, actor.system.derived);
    actor.system.derived = derived;
  }
}

/** Runs `read` on a foreseen state, or with null on what is written. */
export function seeing<Result>(foreseen: Foreseen | null, read: () => Result): Result {
  const outer = current;
  switchTo(foreseen);
  try {
    return read();
  } finally {
    switchTo(outer);
  }
}

/** Null unless called from within `seeing`. */
export function foreseenNow(): Foreseen | null {
  return current;
}
