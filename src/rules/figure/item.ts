import { initialValues, ITEM_FIELDS, type SystemOf } from "./item-fields.ts";

export const PLACES = ["hand", "worn", "belt", "back", "hidden", "container", "ground", "stored"] as const;
export type Place = (typeof PLACES)[number];

export const CLOSURES = ["open", "quick", "slow"] as const;
export type Closure = (typeof CLOSURES)[number];

export const CONCEALMENTS = ["quick", "slow"] as const;
export type Concealment = (typeof CONCEALMENTS)[number];

/** What a thing provides. Things of one supply can refill each other. */
export const SUPPLIES = ["", "food", "water", "fodder", "fuel"] as const;
export type Supply = (typeof SUPPLIES)[number];

/** What each item of a stack holds. */
export interface Uses {
  value: number;
  max: number;
  /** Pounds, for each use. */
  mass: number;
  /** It stays when it is empty. */
  refillable: boolean;
}

export interface Light {
  /** Radii, in meters. */
  bright: number;
  dim: number;
  /** How long each use burns, or the item if it has no uses. Null if it never burns out. */
  minutes: number | null;
}

export interface Magazine {
  max: number;
  /** It is inserted whole, which is quicker than loading round by round. */
  detachable?: boolean;
}

/** The rounds in each weapon of a stack. */
export interface Loaded {
  quantity: number;
  /** Pounds, for each round. */
  mass: number;
  /** The item data of one round as JSON, so that unloading gives back just what went in. */
  round: string;
}

/** The item types that have mass and a place. A `skill` has neither. */
export const GEAR_TYPES = ["gear", "weapon", "armor", "clothing", "coin", "container"] as const;
export type GearType = (typeof GEAR_TYPES)[number];

/** Where a token stands: its center, in the scene's pixels. */
export interface Spot {
  sceneId: string;
  tokenId: string;
  x: number;
  y: number;
  elevation: number;
  /** The scene's level. */
  level?: string;
}

export type ItemType = GearType | "skill";

/** A skill stores none of the fields of gear, so each reads as its default. Its activation is of another kind. */
type SystemByType = { [Type in GearType]: SystemOf<Type> } & { skill: Omit<SystemOf<"coin">, "activation"> };

/** The fields of all types together, for defaults and for changes that are made to an item of any type. */
export type ItemSystem = SystemOf<GearType>;

export const ITEM_DEFAULTS: Readonly<ItemSystem> = initialValues(ITEM_FIELDS);

/** An item of one type, as Foundry stores it. Fields left out take their defaults. */
export interface ItemOf<Type extends ItemType> {
  _id: string;
  type: Type;
  name?: string;
  sort?: number;
  system?: Partial<SystemByType[Type]>;
  /** Sums up what the rules cannot see, such as effects. Stacks merge only where it is the same. */
  signature?: string;
}

export type Container = ItemOf<"container">;

/** An item of any type. Check its `type` to get at the fields that only that type has. */
export type FigureItem = { [Type in ItemType]: ItemOf<Type> }[ItemType];

/** A field, or its default. It must be one that the item has, whichever of its possible types it is. */
export function field<
  Item extends FigureItem,
  Key extends keyof NonNullable<Item["system"]> & keyof ItemSystem,
>(item: Item, key: Key): ItemSystem[Key] {
  return anyField(item, key);
}

/** `field` for code that works through a list of field names, on items of every type. */
export function anyField<Key extends keyof ItemSystem>(item: FigureItem, key: Key): ItemSystem[Key] {
  return (item.system as Partial<ItemSystem> | undefined)?.[key] ?? ITEM_DEFAULTS[key];
}

/** Plain data with some fields changed. */
export function withFields<Item extends FigureItem>(data: Item, changes: Partial<ItemSystem>): Item {
  return { ...data, system: { ...data.system, ...changes } };
}

/** What the rules read of an item, which may be a document, as plain data. */
export function plainItem({ _id, type, name, signature, sort, system }: FigureItem): FigureItem {
  return { _id, type, name, signature, sort, system } as FigureItem;
}

export function isNatural(item: FigureItem): boolean {
  return (item.type === "weapon" || item.type === "armor") && !!item.system?.natural;
}

/** Whether an item has mass and a place. A skill has neither, nor has a part of the body, such as a bite or a hide. */
export function isGear(item: FigureItem): boolean {
  return item.type !== "skill" && !isNatural(item);
}

// The functions below run for every item of every actor, so each reads its fields directly and not through `field`.

export function quantityOf(item: FigureItem): number {
  return item.system?.quantity ?? ITEM_DEFAULTS.quantity;
}

export function isUnidentified(item: FigureItem): boolean {
  return !!item.system?.unidentified;
}

/** The most that an item holds. Null for no limit, and for what is no container. */
export function capacityOf(item: FigureItem): number | null {
  return item.type === "container" ? (item.system?.capacity ?? null) : null;
}

/** What a container counts as, whatever is in it. Null for any other item. */
export function fixedMassOf(item: FigureItem): number | null {
  return item.type === "container" ? (item.system?.fixedMass ?? null) : null;
}

/** The mass of one of a stack with its uses and loaded rounds, but without a container's contents. */
export function massOfOne(item: FigureItem): number {
  if (isNatural(item)) return 0;
  const uses = item.system?.uses;
  const loaded = item.type === "weapon" ? item.system?.loaded : null;
  let mass = item.system?.mass ?? ITEM_DEFAULTS.mass;
  if (uses) mass += uses.value * (uses.mass ?? 0);
  if (loaded) mass += loaded.quantity * loaded.mass;
  return mass;
}

/** The mass of the stack itself, without contents. */
export function stackMass(item: FigureItem): number {
  return massOfOne(item) * quantityOf(item);
}

export function storedPlace({ system }: FigureItem): Place {
  return system?.place ?? (system?.containerId ? "container" : ITEM_DEFAULTS.place);
}

/** Where a figure puts a thing for which no place is named. */
export function usualPlaceOf({ type }: FigureItem): "belt" | "back" {
  return type === "weapon" ? "belt" : "back";
}

export function isCarried(place: Place): boolean {
  return place !== "ground" && place !== "stored";
}

/** Whether the item is where it is used: armor and clothing on the body, a shield or anything else in hand. */
export function isInUse(item: FigureItem, place: Place): boolean {
  if (item.type === "armor") return place === (field(item, "shield") ? "hand" : "worn");
  return place === "worn" || place === "hand";
}

/** The effects of gear apply only while it is worn or held. Those of a skill or a part of the body always do. */
export function hasEffectsInForce(item: FigureItem): boolean {
  return !isGear(item) || (quantityOf(item) > 0 && isInUse(item, storedPlace(item)));
}
