import type { DataModelConfig } from "fvtt-types/configuration";
import type { TextKey } from "../names.generated.ts";
import type { FigureSystem } from "../rules/figure/figure.ts";
import type { FieldWith } from "../rules/figure/item-fields.ts";
import type { FigureItem, ItemSystem, ItemType } from "../rules/figure/item.ts";
import type { ZoneData } from "./zone.ts";

// The rules read documents as they are, since copying every item at every preparation would be slow. This is the one
// place where a document is called plain data, which is true since the schemas are typed from the rules' data.

type ModelOf<
  Kind extends "Actor" | "Item",
  Type extends keyof DataModelConfig[Kind],
> = DataModelConfig[Kind][Type] extends new (...args: never) => infer Model ? Model : never;

/** The paths of the fields that a form can show: each value, and the switch of each group that may be null. */
type PathsIn<Data> = {
  [Key in keyof Data & string]: NonNullable<Data[Key]> extends object
    ? `${Key}.${PathsIn<NonNullable<Data[Key]>>}` | (null extends Data[Key] ? Key : never)
    : Key;
}[keyof Data & string];

/** The labels that some models need, leaving out the fields that only the system writes. */
type LabelsOf<Kind extends string, Model, Unshown extends string> = Model extends { _source: infer Data }
  ? `${Kind}.FIELDS.${PathsIn<Omit<Data, Unshown>>}.label`
  : never;

/** Fails to compile, and names the text, if `lang/en/` lacks one of these. */
type Translated<Keys extends TextKey> = Keys;

export type CheckedLabels = [
  Translated<LabelsOf<"Item", ModelOf<"Item", ItemType>, FieldWith<"edited", false>>>,
  Translated<LabelsOf<"Actor", ModelOf<"Actor", "character" | "stash">, "loadouts" | "bearers">>,
  Translated<LabelsOf<"Zone", ZoneData, never>>,
];

/** An item's stored data, of which the rules know only a part. */
export type ItemData = FigureItem & ItemExtras;

export interface ItemExtras {
  img?: string | null;
  effects?: readonly object[];
  flags?: object;
}

/** An Item as the rules take it: its prepared values, with nothing copied. */
export function asFigureItem(item: Item.Implementation): FigureItem {
  return item as FigureItem;
}

export function asFigureItems(items: readonly Item.Implementation[]): FigureItem[] {
  const list: readonly object[] = items;
  return list as FigureItem[];
}

export function asFigureSystem(actor: Actor.Implementation): FigureSystem {
  return actor.system as FigureSystem;
}

/** The fields in an update of an Item, or in the data that one is made from. */
export function asItemChanges(changes: object): { _id?: string; system?: Partial<ItemSystem> } {
  return changes;
}

export function isItem(value: unknown): value is Item.Implementation {
  return value instanceof Item;
}

/** The stored data behind an item that the rules were given: a copy if it is a document. */
export function dataOf(item: FigureItem | Item.Implementation): ItemData {
  const data: object = isItem(item) ? item.toObject() : item;
  return data as ItemData;
}
