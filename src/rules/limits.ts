import { type Refusal, refuse } from "./refusal.ts";

/** Past each of these a change is refused. */
export const LIMITS = {
  itemsPerActor: 10_000,
  containerDepth: 16,
  quantity: 1_000_000_000,
  /** Of any other stored number, such as a mass. It keeps every derived figure finite. */
  amount: 1_000_000_000,
  /** How far back an actor's inventory changes can be undone. */
  undoSteps: 20,
  journeyDays: 1000,
  journeyMembers: 100,
  routeLegs: 1000,
  routeKm: 20_000,
} as const;

export function checkWhole(value: number, least: number, most: number): Refusal | null {
  const isFit = Number.isInteger(value) && value >= least && value <= most;
  return isFit ? null : refuse("badCount", { value: String(value), least, most });
}
