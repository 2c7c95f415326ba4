/** A Zone that the GM has drawn. */
export interface Zone {
  /** The Zones of allowance that entering it takes. */
  cost: number;
}

/** One step of a path on a scene with drawn Zones. */
export interface ZoneStep {
  /** Where the step ends. Null is open ground, outside every Zone. */
  zone: Zone | null;
  /** What the step costs on open ground. */
  amount: number;
  free: boolean;
}

/** Moving inside a Zone costs nothing, and entering one costs the same from anywhere. */
export function zoneStepCost(from: Zone | null, to: Zone | null, amount: number): number {
  if (!to || amount === Infinity) return amount;
  return to === from ? 0 : to.cost;
}

/** The Zone on the far side, if the open ground that begins at `start` is narrower than `seam`. */
function acrossSeam(steps: readonly ZoneStep[], start: number, seam: number): Zone | null {
  let width = 0;
  for (const { zone, amount } of steps.slice(start)) {
    if (zone) return zone;
    width += amount;
    if (width >= seam) break;
  }
  return null;
}

/**
 * The steps again, each at what it costs among drawn Zones. Zones drawn by hand seldom meet exactly,
 * so a gap narrower than `seam` counts as part of the Zone beyond it.
 */
export function costAmongZones<Step extends ZoneStep>(steps: readonly Step[], seam: number): Step[] {
  let from: Zone | null = null;
  return steps.map((step, index) => {
    const zone = step.zone ?? (from && acrossSeam(steps, index, seam));
    const amount = step.free ? 0 : zoneStepCost(from, zone, step.amount);
    from = zone;
    return { ...step, zone, amount };
  });
}
