/** What the other figures make of one position of a figure that moves. */
export interface Footing {
  /** A standing figure is there, so no move ends there. */
  taken: boolean;
  /** That figure is a foe, so no move passes either. */
  barred: boolean;
  /** It is in the front of an armed foe. */
  engaged: boolean;
  /** It is no longer beside every foe that engaged the figure when its move began. */
  strays: boolean;
}

export const OPEN_GROUND: Readonly<Footing> = { taken: false, barred: false, engaged: false, strays: false };

/** Why a step cannot be taken, whatever the allowance. */
export type Hindrance = "taken" | "barred" | "engaged" | "strays";

/** What engagement leaves of a move: all of it, a shift, the step of disengaging, or nothing. */
export type Freedom = "free" | "shift" | "disengage" | "stopped";

/** How many cells each freedom lets a figure go. */
export const CELLS_LEFT: Readonly<Record<Freedom, number>> = {
  free: Infinity,
  shift: 1,
  disengage: 1,
  stopped: 0,
};

/** The activity of stepping out of an engagement. */
export const DISENGAGE = "disengage";

/** What keeps a figure from a step of some cells onto a footing. That it may not end there is no hindrance yet. */
export function hindranceTo(footing: Footing, cells: number, cellsLeft: number): Hindrance | null {
  if (cells > cellsLeft + 1e-6) return "engaged";
  if (footing.barred) return "barred";
  return footing.strays ? "strays" : null;
}

export function cellsLeftAfter(footing: Footing, cells: number, cellsLeft: number): number {
  return cellsLeft === Infinity && footing.engaged ? 0 : Math.max(0, cellsLeft - cells);
}

/** What a search may do with a cell that it has come to. */
export interface Passage {
  mayEnd: boolean;
  mayGoOn: boolean;
}

/** @param cellsLeft as the move begins. A figure that can go on from a cell has as many left there. */
export function passageOver(footing: Footing, cellsLeft: number): Passage {
  const mayEnter = !hindranceTo(footing, 1, cellsLeft);
  return {
    mayEnd: mayEnter && !footing.taken,
    mayGoOn: mayEnter && cellsLeftAfter(footing, 1, cellsLeft) > 0,
  };
}
