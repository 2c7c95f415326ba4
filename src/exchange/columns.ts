import type { Closure, Concealment, GearType, Place } from "../rules/figure/item.ts";
import { type MassUnit, parseMassUnit } from "../rules/measure/mass.ts";
import { refuse } from "../rules/refusal.ts";
import {
  found,
  oneOf,
  readAmount,
  readCount,
  readEffects,
  type Reader,
  readFlag,
  readImage,
  readMass,
  readPenalty,
  toHtml,
} from "./cells.ts";

export interface Column {
  read: Reader;
  /** Other headers for the column, squashed. */
  aliases?: readonly string[];
  /** The item types that have the field, if not all do. A row that gives no type gets the first. */
  types?: readonly GearType[];
  /** Free text, which is taken as it stands. In any other column a dash or `n/a` is a blank. */
  isText?: boolean;
}

const TEXT = { read: found, isText: true };
const WEAPON = { types: ["weapon"] } as const;
const ARMOR = { types: ["armor"] } as const;
const CONTAINER = { types: ["container"] } as const;

const readType = oneOf<GearType>({
  gear: "item|equipment|tool|misc",
  weapon: "",
  armor: "armour",
  clothing: "clothes|jewelry",
  coin: "money|currency",
  container: "",
});
const readPlace = oneOf<Place>({
  hand: "inhand|held",
  worn: "",
  belt: "on(the)?belt",
  back: "on(the)?back",
  hidden: "",
  container: "ina?container",
  ground: "on(the)?ground",
  stored: "storedelsewhere",
});

function readUnit(text: string): ReturnType<Reader> {
  const unit = parseMassUnit(text);
  return unit ? found(unit) : refuse("unknownUnit", { text, unit: text });
}

/** Every column, in the order of an export. Most are named for the field of `system` that they fill. */
export const COLUMNS = {
  name: { ...TEXT, aliases: ["item", "items", "itemname"] },
  type: { read: readType, aliases: ["itemtype"] },
  quantity: { read: (text) => readCount(text), aliases: ["qty", "count", "amount"] },
  mass: { read: readMass, aliases: ["weight", "wt"] },
  totalMass: { read: readMass, aliases: ["totalweight", "totalwt", "masstotal", "weighttotal"] },
  unit: { read: readUnit, aliases: ["units"] },
  place: { read: readPlace, aliases: ["location"] },
  container: { ...TEXT, aliases: ["inside"] },
  value: { read: readAmount, aliases: ["worth"] },
  concealment: { read: oneOf<Concealment>({ quick: "easy(toreach)?", slow: "hard(toreach)?" }) },
  keep: { read: readFlag },
  damage: { ...TEXT, ...WEAPON },
  attack: { ...TEXT, ...WEAPON },
  twoHanded: { read: readFlag, ...WEAPON },
  thrown: { read: readFlag, ...WEAPON },
  ammunition: { ...TEXT, types: ["gear", "weapon"], aliases: ["ammo"] },
  armorPenalty: { read: readPenalty, ...ARMOR, aliases: ["ap", "armourpenalty"] },
  dexPenalty: { read: readPenalty, ...ARMOR, aliases: ["dxpenalty"] },
  protection: { read: (text) => readCount(text), ...ARMOR },
  shield: { read: readFlag, ...ARMOR },
  closure: {
    read: oneOf<Closure>({ open: "alwaysopen", quick: "quicktoopen", slow: "slowtoopen" }),
    ...CONTAINER,
  },
  capacity: { read: readMass, ...CONTAINER },
  fixedMass: { read: readMass, ...CONTAINER, aliases: ["fixedweight"] },
  opened: { read: readFlag, ...CONTAINER },
  openActions: { read: (text) => readCount(text, 1, 1000), ...CONTAINER },
  lockDice: { read: (text) => readCount(text, 1, 20), ...CONTAINER },
  keyName: { ...TEXT, ...CONTAINER, aliases: ["key"] },
  locked: { read: readFlag, ...CONTAINER },
  description: { ...TEXT, read: (text) => found(toHtml(text)), aliases: ["notes", "note"] },
  descriptionHtml: TEXT,
  img: { ...TEXT, read: readImage, aliases: ["image"] },
  effects: { ...TEXT, read: readEffects },
} satisfies Record<string, Column>;

export type Key = keyof typeof COLUMNS;

export const KEYS = Object.keys(COLUMNS) as Key[];

export function columnOf(key: Key): Column {
  return COLUMNS[key];
}

export function isMass(key: Key): boolean {
  return columnOf(key).read === readMass;
}

const KEY_BY_HEADER = new Map(
  KEYS.flatMap((key) => [key.toLowerCase(), ...(columnOf(key).aliases ?? [])].map((name) => [name, key])),
);

/** A header that names a column. `unit` is null if it names one that is not known. */
export interface Heading {
  key: Key;
  text: string;
  unit?: MassUnit | null;
  unitName?: string;
}

/** Reads `Qty`, `Weight (kg)`, `mass_in_g`, `Wt. each, #` or just `lbs`. */
export function readHeading(text: string): Heading | null {
  const spaced = text.slice(0, 100).replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2");
  const all: string[] = spaced.toLowerCase().match(/[\p{L}\d]+|#/gu) ?? [];
  const exact = KEY_BY_HEADER.get(all.join(""));
  if (exact) return { key: exact, text };
  const words = all.filter((word) => !/^(in|each|ea|per|item|unit)$/.test(word));
  const bare = KEY_BY_HEADER.get(words.join(""));
  if (bare) return { key: bare, text };

  const unitName = words.pop() ?? "";
  const unit = parseMassUnit(unitName);
  // A lone `#` heads a column of row numbers more often than one of pounds.
  const key = words.length === 0 && unit && unitName !== "#" ? "mass" : KEY_BY_HEADER.get(words.join(""));
  return key && isMass(key) ? { key, text, unit, unitName } : null;
}
