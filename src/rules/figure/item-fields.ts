import type { GearActivation } from "./activation.ts";
import type { Ability } from "./figure.ts";
import type {
  Closure,
  Concealment,
  GearType,
  ItemSystem,
  Light,
  Loaded,
  Magazine,
  Place,
  Spot,
  Supply,
  Uses,
} from "./item.ts";

/** How the rest of the system treats one of an item's fields. */
interface Traits {
  /** Stacks that differ in it do not merge. */
  tellsApart: boolean;
  /** It says how much there is. A wrong write would lose or double goods, so these are written and undone together. */
  stock: boolean;
  /** It goes into a gear list. One that does not means nothing in another world, or on a part of the body. */
  exported: boolean;
  /** A row of a list takes it from the known item of the same name. */
  inherited: boolean;
  /** It goes back to its initial value when the item is moved or copied. */
  lapses: boolean;
  /** It is a step in getting the thing out, so it lapses even when a plain update moves the thing. */
  midDraw: boolean;
  /** A change to it outdates the plans and undos that were made before. */
  watched: boolean;
  /** The item's sheet has an input for it, so it needs a label. */
  edited: boolean;
  /** Anyone can tell it by handling an unidentified item. */
  evident: boolean;
  /** An edit to it would get around a lock. */
  lock: boolean;
}

type Row = Traits & { initial: unknown; types?: readonly GearType[] };

/** Where a thing is, and who named it. */
const WHEREABOUTS = {
  tellsApart: false,
  stock: false,
  exported: false,
  inherited: false,
  lapses: false,
  midDraw: false,
  watched: false,
  edited: false,
  evident: false,
  lock: false,
} as const;
/** What holds only while a thing stays where it is. */
const FLEETING = { ...WHEREABOUTS, lapses: true } as const;
/** The state that one thing is in. */
const STATE = { ...WHEREABOUTS, tellsApart: true, exported: true, edited: true } as const;
/** What a thing is and does, like all others of its kind. */
const DESIGN = { ...STATE, inherited: true } as const;

const OF_WEAPONS = { ...DESIGN, types: ["weapon"] } as const;
const OF_ARMOR = { ...DESIGN, types: ["armor"] } as const;
const OF_CONTAINERS = { ...DESIGN, types: ["container"] } as const;

/** What the rules read of an item. A row without `types` is a field of every item that has mass and a place. */
const FIELDS = {
  /** Pounds, each. */
  mass: { ...DESIGN, initial: 0, watched: true, evident: true },
  quantity: { ...STATE, initial: 1, stock: true, tellsApart: false, evident: true },
  uses: { ...DESIGN, initial: null as Uses | null, stock: true },
  loaded: { ...STATE, types: ["weapon"], initial: null as Loaded | null, stock: true, edited: false },
  /** The world time at which it was lit; null while it is out. */
  litAt: { ...WHEREABOUTS, initial: null as number | null, stock: true, tellsApart: true },
  /** The seconds that the item, or its begun use, had burnt before `litAt`. */
  burnt: { ...STATE, initial: 0, stock: true, edited: false },
  /** The worth of one, in the unit that the table's coins use. */
  value: { ...DESIGN, initial: 0 },
  supply: { ...DESIGN, initial: "" as Supply },
  activation: { ...DESIGN, initial: null as GearActivation | null },
  light: { ...DESIGN, initial: null as Light | null },
  place: { ...WHEREABOUTS, initial: "back" as Place, watched: true, edited: true, evident: true },
  containerId: { ...WHEREABOUTS, initial: null as string | null, watched: true, evident: true },
  concealment: { ...DESIGN, initial: "quick" as Concealment, tellsApart: false, evident: true },
  /** Planners leave the item where it is. */
  keep: { ...STATE, initial: false, tellsApart: false, evident: true },
  /** Its name, value and description are those of the plain thing that it seems. */
  unidentified: { ...DESIGN, initial: false, edited: false },
  trueName: { ...DESIGN, initial: "" },
  trueValue: { ...DESIGN, initial: 0 },
  trueDescription: { ...DESIGN, initial: "" },
  gmNotes: { ...STATE, initial: "" },
  /** The key of the figure that it belongs to, while another carries it. */
  ownerUuid: { ...STATE, initial: null as string | null, edited: false, evident: true },
  /** The name that the GM gave it, while a player has given it another. A lock goes by this one. */
  gmName: { ...WHEREABOUTS, initial: "", tellsApart: true },
  /** A player made it, so it is no key until the GM names it. */
  homemade: { ...WHEREABOUTS, initial: false },
  /** Of ammunition: its owner has chosen to shoot it before the rest. */
  picked: { ...FLEETING, initial: false },
  /** Where an item on the ground lies; null if its holder had no token. */
  ground: { ...FLEETING, initial: null as Spot | null },
  /** The place that an item on the ground returns to when picked up. */
  droppedFrom: { ...FLEETING, initial: null as Place | null },
  /** Where on its holder an item was before it was drawn or dropped, which is where stowing puts it. */
  drawnFrom: { ...FLEETING, initial: null as { place: Place; containerId: string | null } | null },
  halfDrawn: { ...FLEETING, initial: false, midDraw: true, watched: true },
  uncovered: { ...FLEETING, initial: false, midDraw: true },
  /** A formula for its bonus. */
  attack: { ...OF_WEAPONS, initial: "" },
  damage: { ...OF_WEAPONS, initial: "1d6" },
  twoHanded: { ...OF_WEAPONS, initial: false },
  thrown: { ...OF_WEAPONS, initial: false },
  /** In cells, how far it strikes. */
  reach: { ...OF_WEAPONS, initial: 1 },
  /** In cells, how far it shoots or is thrown; null for no limit. A weapon that has one and is not thrown shoots. */
  range: { ...OF_WEAPONS, initial: null as number | null },
  /** The Strength that it takes to wield it well, where the ruleset asks. */
  minStrength: { ...OF_WEAPONS, initial: 0 },
  /** The score that a target rolls to avoid its effects; blank for none. */
  save: { ...OF_WEAPONS, initial: "" as Ability | "" },
  /** The kind of ammunition that gear is, or that a weapon shoots. */
  ammunition: { ...DESIGN, types: ["gear", "weapon"], initial: "" },
  /** Of ammunition: what it adds to the attack and to the damage. */
  bonus: { ...DESIGN, types: ["gear"], initial: 0 },
  /** With one, it shoots only what is loaded. */
  magazine: { ...OF_WEAPONS, initial: null as Magazine | null },
  armorPenalty: { ...OF_ARMOR, initial: 0 },
  dexPenalty: { ...OF_ARMOR, initial: null as number | null },
  shield: { ...OF_ARMOR, initial: false },
  protection: { ...OF_ARMOR, initial: 0 },
  /** It is part of the body, such as a bite or a hide. */
  natural: { ...DESIGN, types: ["weapon", "armor"], initial: false },
  closure: { ...OF_CONTAINERS, initial: "open" as Closure, evident: true, lock: true },
  opened: { ...STATE, types: ["container"], initial: false, watched: true, lock: true },
  capacity: { ...OF_CONTAINERS, initial: null as number | null, watched: true },
  fixedMass: { ...OF_CONTAINERS, initial: null as number | null },
  openActions: { ...OF_CONTAINERS, initial: 1 },
  lockDice: { ...OF_CONTAINERS, initial: null as number | null, lock: true },
  locked: { ...STATE, types: ["container"], initial: false, watched: true, lock: true },
  /** The name of the item that unlocks it. */
  keyName: { ...OF_CONTAINERS, initial: "", lock: true },
} satisfies Record<string, Row>;

type Rows = typeof FIELDS;
type Field = keyof Rows;
type TypesOf<Row> = Row extends { types: readonly (infer Type)[] } ? Type : GearType;

/** The fields that some types have between them. Each type's data model must have its own. */
export type SystemOf<Type extends GearType> = {
  [Key in keyof Rows as Type extends TypesOf<Rows[Key]> ? Key : never]: Rows[Key]["initial"];
};

const ROWS: ReadonlyMap<string, Row> = new Map(Object.entries(FIELDS));

/** The types that have a field, unless all gear does. */
export function typesWith(key: string): Row["types"] {
  return ROWS.get(key)?.types;
}

/** False for a field that has no row, such as the description. */
export function lacks(key: string, trait: keyof Traits): boolean {
  return ROWS.get(key)?.[trait] === false;
}

export function isInitial(key: string, value: unknown): boolean {
  return ROWS.has(key) && ROWS.get(key)?.initial === value;
}

/** The names of the fields that have a trait or, with `false`, lack it. */
export type FieldWith<Trait extends keyof Traits, Has extends boolean = true> = {
  [Key in Field]: Rows[Key][Trait] extends Has ? Key : never;
}[Field];

export const ITEM_FIELDS = Object.keys(FIELDS) as Field[];

export function fieldsWith<Trait extends keyof Traits>(trait: Trait): FieldWith<Trait>[] {
  return ITEM_FIELDS.filter((key): key is FieldWith<Trait> => FIELDS[key][trait]);
}

export function fieldsWithout(trait: keyof Traits): Field[] {
  return ITEM_FIELDS.filter((key) => !FIELDS[key][trait]);
}

export function initialValues<Key extends Field>(keys: readonly Key[]): Readonly<Pick<ItemSystem, Key>> {
  return Object.fromEntries(keys.map((key) => [key, FIELDS[key].initial])) as Pick<ItemSystem, Key>;
}

/** What a thing that is moved or copied does not keep. */
export const LAPSED: Partial<ItemSystem> = initialValues(fieldsWith("lapses"));

/** What is stored on a part of the body, so that nothing is left of where it was and what it did as gear. Who named it stays. */
export const UNPLACED = { ...LAPSED, ...initialValues(["place", "containerId", "litAt", "ownerUuid"]) };
