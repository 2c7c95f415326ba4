import type { Ruleset } from "../ruleset/types.ts";
import type { Condition } from "./conditions.ts";
import type { FigureItem } from "./item.ts";

export const ABILITIES = [
  "strength",
  "dexterity",
  "constitution",
  "intelligence",
  "wisdom",
  "charisma",
] as const;
export type Ability = (typeof ABILITIES)[number];

export interface Modifiers {
  /** Adds to base MA, before any penalty. */
  ma: number;
  /** Points of MA penalty, 0 or more. */
  maPenalty: number;
  /** More such points, from going short on a journey. The effect of being hungry or thirsty sets it. */
  hunger: number;
  dexterity: number;
  /** Adds to Base Movement. */
  meters: number;
}

export const NEEDS = ["food", "water", "fodder"] as const;
export type Need = (typeof NEEDS)[number];

export const NEED_DEFAULTS: Readonly<Record<"character" | "creature", Record<Need, number>>> = {
  character: { food: 1, water: 1, fodder: 0 },
  creature: { food: 0, water: 0, fodder: 0 },
};

/** What makes a stash a shop. The rates multiply a thing's worth. */
export interface ShopTerms {
  sellsAt: number;
  buysAt: number;
  /** It never runs out of stock or coin, and keeps nothing that it buys. */
  endless: boolean;
}

export const SHOP_DEFAULTS: Readonly<ShopTerms> = { sellsAt: 1, buysAt: 0.5, endless: false };

export interface StashSystem {
  /** The most that it holds. */
  capacity?: number | null;
  shop?: Partial<ShopTerms> | null;
  /** The fraction of its mass that its bearers feel. */
  haul?: number;
  wheels?: boolean;
}

/** What the rules read from an actor's `system`. Fields left out take their defaults. */
export interface FigureSystem extends StashSystem {
  abilities?: Partial<Record<Ability, number>>;
  hp?: { value: number; max: number };
  size?: number;
  hands?: number;
  /** How many it makes for one action. */
  attacks?: number;
  sprintSkill?: number;
  baseMa?: number | null;
  baseMovement?: number | null;
  modifiers?: Partial<Modifiers>;
  carryMultiplier?: number;
  bodyMass?: number;
  /** What it uses up in a day. */
  needs?: Partial<Record<Need, number>>;
}

export const FIGURE_DEFAULTS = {
  ability: 10,
  size: 4,
  hands: 2,
  attacks: 1,
  sprintSkill: 0,
  carryMultiplier: 1,
  bodyMass: 125,
  sprintDie: 6,
} as const;

export const STASH_DEFAULTS = { bodyMass: 0, haul: 1 } as const;

export type ActorType = "character" | "creature" | "stash";

/** An actor as Foundry stores it. */
export interface Figure {
  type?: ActorType;
  name?: string;
  system?: FigureSystem;
  items?: readonly FigureItem[];
  /** Its shares of all that it bears, riders and other burdens alike. On a stash, those who lie in it. */
  riderMass?: number;
  /** The hands that hold burdens, which they must in combat. */
  busyHands?: number;
  conditions?: readonly Condition[];
  /** It is in a combat that began before wounds made a figure weak. */
  ignoresWounds?: boolean;
  /** Short for `stun` among its conditions. */
  stunned?: boolean;
  /** Its values with other things in use. The rules cannot read effects, so a world supplies this. */
  affectedBy?: (inUse: InUse) => Affected;
}

/** All that a figure would wear and hold, so many seconds from now. */
export interface InUse {
  gear: readonly FigureItem[];
  seconds: number;
}

/** The part of a figure that effects can change. */
export interface Affected extends Pick<Figure, "system" | "conditions"> {
  /** The seconds from now at which the next effect ends. */
  until: number;
}

export function bodyMassOf({ type, system }: Figure): number {
  return Math.max(0, system?.bodyMass ?? (type === "stash" ? STASH_DEFAULTS : FIGURE_DEFAULTS).bodyMass);
}

/** A figure's items. Plain JavaScript may pass anything, so this first checks what it was given. */
export function itemsOf(figure: Figure, ruleset: Ruleset): readonly FigureItem[] {
  const items: unknown = figure && typeof figure === "object" && (figure.items ?? []);
  if (!Array.isArray(items)) throw new TypeError("A figure must be an object with a list of items.");
  if (!ruleset?.load) throw new TypeError("A ruleset must be an object such as RULESETS.hex.");
  return items;
}

/** Text or NaN would spread through every figure unnoticed. */
export function finite(value: number, name: string): number {
  if (!Number.isFinite(value)) throw new TypeError(`${name} must be a number, not ${typeof value} ${value}.`);
  return value;
}

export function scoreOf(figure: Figure, ability: Ability): number {
  return finite(figure.system?.abilities?.[ability] ?? FIGURE_DEFAULTS.ability, ability);
}

export function handsOf(figure: Figure): number {
  return figure.system?.hands ?? FIGURE_DEFAULTS.hands;
}
