import type { Closure, Concealment, ItemType, Place, Supply } from "../rules/figure/item.ts";
import { parseMassUnit } from "../rules/measure/mass.ts";
import { refuse } from "../rules/refusal.ts";
import {
  found,
  oneOf,
  readCount,
  readEffects,
  type Reader,
  readFlag,
  readImage,
  readMass,
  readPenalty,
} from "./cells.ts";
import { withoutMarks } from "./names.ts";
import { readPrice } from "./prices.ts";

interface Column {
  read: Reader;
  /** Other headers for the column, squashed, with spaces between. */
  aliases?: string;
  /** Free text, which is taken as it stands. In any other column a dash or `n/a` is a blank. */
  isText?: boolean;
}

const TEXT = { read: found, isText: true };
const PRICE: Column = { read: (text, { coins }) => readPrice(text, coins) };

export const readType = oneOf<ItemType>({
  gear: "item|equipment|tool|misc|adventuringgear",
  weapon: "(simple|martial)?(melee|ranged|missile)?weapon",
  armor: "(light|medium|heavy)?armou?r",
  clothing: "clothes|jewelry",
  coin: "money|currency",
  container: "",
  skill: "spell|talent",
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

/** The place that a few words name, if it needs no container. */
export function placeNamed(text: string): Place | undefined {
  const place = readPlace(text);
  return place.ok && place.value !== "container" ? place.value : undefined;
}

function readUnit(text: string): ReturnType<Reader> {
  const unit = parseMassUnit(text);
  return unit ? found(unit) : refuse("unknownUnit", { text, unit: text });
}

/** Every column, in the order of an export. Most are named for the field of `system` that they fill. */
const COLUMNS = {
  name: { ...TEXT, aliases: "item items itemname" },
  type: { read: readType, aliases: "itemtype" },
  quantity: { read: (text) => readCount(text), aliases: "qty count amount amt quant" },
  mass: { read: readMass, aliases: "weight wt wgt wght" },
  totalMass: { read: readMass, aliases: "totalweight totalwt masstotal weighttotal" },
  unit: { read: readUnit, aliases: "units" },
  place: { read: readPlace, aliases: "location" },
  container: { ...TEXT, aliases: "inside" },
  value: { ...PRICE, aliases: "worth cost price" },
  totalValue: { ...PRICE, aliases: "totalworth totalcost totalprice" },
  concealment: { read: oneOf<Concealment>({ quick: "easy(toreach)?", slow: "hard(toreach)?" }) },
  keep: { read: readFlag },
  supply: { read: oneOf<Exclude<Supply, "">>({ food: "", water: "", fodder: "", fuel: "" }) },
  damage: { ...TEXT, aliases: "dmg dam" },
  attack: TEXT,
  twoHanded: { read: readFlag },
  thrown: { read: readFlag },
  natural: { read: readFlag },
  ammunition: { ...TEXT, aliases: "ammo" },
  armorPenalty: { read: readPenalty, aliases: "ap armourpenalty" },
  dexPenalty: { read: readPenalty, aliases: "dxpenalty" },
  protection: { read: (text) => readCount(text) },
  shield: { read: readFlag },
  closure: { read: oneOf<Closure>({ open: "alwaysopen", quick: "quicktoopen", slow: "slowtoopen" }) },
  capacity: { read: readMass },
  fixedMass: { read: readMass, aliases: "fixedweight" },
  opened: { read: readFlag },
  openActions: { read: (text) => readCount(text, 1, 1000) },
  lockDice: { read: (text) => readCount(text, 1, 20) },
  keyName: { ...TEXT, aliases: "key" },
  locked: { read: readFlag },
  description: {
    ...TEXT,
    aliases: "notes note desc details comments properties qualities traits special effect",
  },
  descriptionHtml: TEXT,
  img: { ...TEXT, read: readImage, aliases: "image" },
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
  KEYS.flatMap((key) =>
    [key.toLowerCase(), ...(columnOf(key).aliases?.split(" ") ?? [])].map((name) => [name, key]),
  ),
);

/** Whether the column holds a count, a mass or a price, which is what marks a table as one of gear. */
export function isMeasure(key: Key): boolean {
  return ["quantity", "mass", "totalMass", "value", "totalValue"].includes(key);
}

export function isPrice(key: Key): boolean {
  return key === "value" || key === "totalValue";
}

/** Reads `Qty`, `Weight (kg)`, `mass_in_g`, `Wt. each, #`, `Cost (gp)` or just `lbs`. `unit` is for its bare numbers. */
export function readHeading(text: string): { key: Key; unit?: string } | null {
  if (text.length > 100) return null;
  const spaced = withoutMarks(text)
    .replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
    .replaceAll(".", "");
  const all: string[] = spaced.toLowerCase().match(/[\p{L}\d]+|[#\p{Sc}]/gu) ?? [];
  const words = all.filter((word) => !/^(in|each|ea|per|item|unit|base)$/.test(word));
  const key = KEY_BY_HEADER.get(all.join("")) ?? KEY_BY_HEADER.get(words.join(""));
  if (key) return { key };
  // A lone `#` heads a column of row numbers more often than one of pounds.
  if (words.length === 1 && words[0] !== "#" && parseMassUnit(words.join("")))
    return { key: "mass", unit: words[0] };
  for (const length of [2, 1]) {
    const measure = KEY_BY_HEADER.get(words.slice(0, length).join(""));
    const unit = words.slice(length).join("/");
    if (measure && (isMass(measure) || isPrice(measure)) && !/\d/.test(unit)) return { key: measure, unit };
  }
  return null;
}
