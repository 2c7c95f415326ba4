import { field, type FigureItem, ITEM_DEFAULTS, massOfOne } from "../rules/figure/item.ts";
import { toHtml } from "./cells.ts";
import { portableFields } from "./fields.ts";
import type { GearItem, Row } from "./list.ts";
import { LONGEST_LINE } from "./tokens.ts";
import { giveUsualReach } from "./usual-reach.ts";

/** The words of a name in the singular, and in one spelling. */
function wordsOf(name: string): string[] {
  const plain = name.normalize().toLowerCase().replace(/['’]/g, "").replace("armour", "armor");
  return (plain.match(/[\p{L}\d+]+/gu) ?? [])
    .filter((word: string) => !/^(?:of|an?|the|one)$/.test(word))
    .map((word: string) => word.replace(/(?<=ch|sh|x|ss)es$|(?<=[^s])s$/, "").replace(/(?:ve|fe|ff)$/, "f"));
}

/** One of the two is the same for `Hooded lanterns` and `Lantern, hooded`, and for `Longsword` and `Long-sword`. */
function keysOf(name: string): string[] {
  return [wordsOf(name).sort().join(""), wordsOf(name).join("")].filter(Boolean);
}

/** Without what is in brackets, and a length such as `50'`. */
function bare(name: string): string {
  return name.replace(/\([^()]*\)|\b\d+[ -]?(?:['’]|(?:ft|feet|foot|m)\b)/g, "");
}

/** Looks a name up among known items: whole, then bare, then as a supply's last word (`Rations`). The first of two wins. */
export function matcherOf<Known extends FigureItem>(known: Known[]): (name: string) => Known | undefined {
  const lastWord = (name: string, item: Known): string =>
    (field(item, "supply") && wordsOf(name).at(-1)) || "";
  const byKey = new Map<string, Known>();
  for (const form of [lastWord, bare, String])
    for (const item of known.toReversed())
      for (const key of keysOf(form(item.name ?? "", item))) byKey.set(key, item);
  const keys = (name: string): string[] =>
    name.length > LONGEST_LINE ? [] : [name, bare(name)].flatMap(keysOf);
  return (name) => byKey.get(keys(name).find((key) => byKey.has(key)) ?? "");
}

/** The mass that a list gives a waterskin is that of the full one, so the uses of its match are a part of it. */
function shareMassWithUses(item: GearItem, stated: number): void {
  const { system } = item;
  if (!system.uses) return;
  const ofUses = massOfOne(item) - stated;
  system.mass = Math.max(0, stated - ofUses);
  if (ofUses > stated) system.uses = { ...system.uses, mass: stated / system.uses.value };
}

const TWO_HANDED = /(?:^|[,;.] ?)(?:two|2)[- ]?handed(?:$|[,;.])/i;

/** The item that a row makes, before it is put in a container. What the list states wins over its match. */
export function itemOfRow(row: Row, isFilled: boolean): GearItem {
  const { _id, name, match, notes } = row;
  const isTwoHanded = !row.isExact && notes.some((note) => TWO_HANDED.test(note));
  const likely = match?.type ?? row.likelyType ?? (isTwoHanded ? "weapon" : "gear");
  const type = row.type ?? (isFilled ? "container" : likely);
  const { img = match?.img, effects = match?.effects } = row;
  const { mass, quantity, place } = ITEM_DEFAULTS;
  const system = {
    ...(type !== "skill" && { mass, quantity, place, containerId: null }),
    ...(match && portableFields(match.system, "inherited")),
    ...row.system,
  };
  if (!row.isExact && !match && !row.system.reach) giveUsualReach(system, type, name);
  if (isTwoHanded && type === "weapon") system.twoHanded = row.system.twoHanded ?? true;
  if (notes.length > 0) system.description = (row.system.description ?? "") + toHtml(notes.join("\n"));
  const item = { _id, name, type, ...(img && { img }), ...(effects?.length && { effects }), system };
  if (row.system.mass !== undefined && !row.system.uses) shareMassWithUses(item, row.system.mass);
  return item;
}
