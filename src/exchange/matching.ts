import { ITEM_DEFAULTS, massOfOne } from "../rules/figure/item.ts";
import { fieldsWithout } from "../rules/figure/item-fields.ts";
import { toHtml } from "./cells.ts";
import { portableFields } from "./fields.ts";
import type { GearItem, Row } from "./list.ts";
import { LONGEST_LINE } from "./tokens.ts";
import { giveUsualReach } from "./usual-reach.ts";

/** The same for `Hooded lanterns` and `Lantern, hooded`. */
function keyOf(name: string): string {
  const words: string[] =
    name
      .normalize()
      .toLowerCase()
      .replace(/['’]/g, "")
      .match(/[\p{L}\d+]+/gu) ?? [];
  return words
    .map((word) => word.replace(/(?<=ch|sh|x|ss)es$|(?<=[^s])s$/, ""))
    .filter((word) => word !== "of")
    .sort()
    .join(" ");
}

function withoutBrackets(name: string): string {
  return name.replace(/\([^()]*\)/g, "");
}

/** Looks a name up among known items: whole, and then without what is in brackets. Of two with one name the first wins. */
export function matcherOf<Known extends { name?: string }>(
  known: readonly Known[],
): (name: string) => Known | undefined {
  const lastFirst = known.toReversed();
  const byKey = new Map([
    ...lastFirst.map((item) => [keyOf(withoutBrackets(item.name ?? "")), item] as const),
    ...lastFirst.map((item) => [keyOf(item.name ?? ""), item] as const),
  ]);
  byKey.delete("");
  return (name) =>
    byKey.size === 0 || name.length > LONGEST_LINE
      ? undefined
      : (byKey.get(keyOf(name)) ?? byKey.get(keyOf(withoutBrackets(name))));
}

/** A row takes from its match what the thing is and does, but not the state that this one is in. */
const STATE: ReadonlySet<string> = new Set(["gmNotes", ...fieldsWithout("inherited")]);

function traitsOf({ system }: GearItem): GearItem["system"] {
  return Object.fromEntries(Object.entries(portableFields(system)).filter(([key]) => !STATE.has(key)));
}

/** The mass that a list gives a waterskin is that of the full one, so the uses of its match are a part of it. */
function shareMassWithUses(item: GearItem, stated: number): void {
  const { system } = item;
  if (!system.uses) return;
  const ofUses = massOfOne(item) - stated;
  system.mass = Math.max(0, stated - ofUses);
  if (ofUses > stated) system.uses = { ...system.uses, mass: stated / system.uses.value };
}

/** The item that a row makes, before it is put in a container. What the list states wins over its match. */
export function itemOfRow(row: Row, isFilled: boolean): GearItem {
  const { id, name, match, notes } = row;
  const type = row.type ?? (isFilled ? "container" : (match?.type ?? row.likelyType ?? "gear"));
  const { img = match?.img, effects = match?.effects } = row;
  const { mass, quantity, place } = ITEM_DEFAULTS;
  const system: GearItem["system"] = {
    mass,
    quantity,
    place,
    ...(match && traitsOf(match)),
    ...row.system,
    containerId: null,
  };
  if (!row.isExact && !match && !row.system.reach) giveUsualReach(system, type, name);
  if (notes.length > 0) system.description = (row.system.description ?? "") + toHtml(notes.join("\n"));
  const item = { _id: id, name, type, ...(img && { img }), ...(effects?.length && { effects }), system };
  if (row.system.mass !== undefined && !row.system.uses) shareMassWithUses(item, row.system.mass);
  return item;
}
