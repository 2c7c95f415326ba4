import { field, type FigureItem, type Light, type Place, quantityOf } from "../figure/item.ts";

// An item stores when it was lit and how much had burnt by then. All else follows from the clock, in seconds.

export type Radii = Pick<Light, "bright" | "dim">;

export function isLit({ system }: FigureItem): boolean {
  return typeof system?.litAt === "number";
}

/** A light that burns uses, and not itself. */
export function isLantern(item: FigureItem): boolean {
  return !!field(item, "uses");
}

/** Whether a lit item stays lit in a place. An open flame cannot be carried against the body. */
export function burnsAt(item: FigureItem, place: Place): boolean {
  return (
    place === "hand" || place === "ground" || (isLantern(item) && (place === "belt" || place === "worn"))
  );
}

/** How long one use burns, or the item if it has none. */
export function secondsEach(item: FigureItem): number {
  return (field(item, "light")?.minutes ?? Infinity) * 60;
}

/** The uses that one of the stack has to burn, the begun one included. */
export function fuelOf(item: FigureItem): number {
  return field(item, "uses")?.value ?? 1;
}

/** A clock that was turned back to before the lighting gives no time back. */
export function secondsBurnt(item: FigureItem, now: number): number {
  return field(item, "burnt") + Math.max(0, now - (field(item, "litAt") ?? now));
}

export function secondsLeft(item: FigureItem, now: number): number {
  const fuel = fuelOf(item);
  return fuel > 0 ? Math.max(0, fuel * secondsEach(item) - secondsBurnt(item, now)) : 0;
}

/** How much of a lantern's filling is left, from 0 to 1. Null unless one of its uses has begun to burn. */
export function shareLeft(item: FigureItem, now: number): number | null {
  const [uses, each] = [field(item, "uses"), secondsEach(item)];
  const hasBegun = !!uses && each !== Infinity && secondsBurnt(item, now) > 0;
  return hasBegun ? secondsLeft(item, now) / (uses.max * each) : null;
}

export function canBeLit(item: FigureItem): boolean {
  return !!item.system?.light && !isLit(item) && quantityOf(item) > 0 && fuelOf(item) > 0;
}

/** Whether a lit item gives light now. What is stored can lag behind, while nobody who may write is connected. */
export function isShining(item: FigureItem, now: number): boolean {
  if (!isLit(item) || !field(item, "light") || quantityOf(item) === 0) return false;
  return burnsAt(item, field(item, "place")) && secondsLeft(item, now) > 0;
}

/** Whether a lit item needs a write: it has gone out, it has finished a use, or it was lit later than now. */
export function isDue(item: FigureItem, now: number): boolean {
  const litAt = field(item, "litAt");
  if (litAt === null) return false;
  return !isShining(item, now) || secondsBurnt(item, now) >= secondsEach(item) || litAt > now;
}

/** Lights that shine from one spot reach as far as the farthest of them, in bright light and in dim. */
export function brightest(lights: readonly Radii[]): Radii {
  const bright = Math.max(0, ...lights.map((light) => light.bright));
  return { bright, dim: Math.max(bright, ...lights.map((light) => light.dim)) };
}
