import * as v from "valibot";
import { field, type FigureItem, type ItemOf, type Loaded, withFields } from "../figure/item.ts";
import { withoutCircumstances } from "./identity.ts";

// A loaded round is no Item. Its weapon keeps its data, so that the two can only move, sell and vanish together.

/** The parts of an Item's data that say what it is. Any others are dropped. */
const ROUND = v.object({
  type: v.literal("gear"),
  name: v.optional(v.string()),
  img: v.nullish(v.string()),
  system: v.optional(v.looseObject({})),
  effects: v.optional(v.array(v.looseObject({}))),
  flags: v.optional(v.looseObject({})),
  signature: v.optional(v.string()),
});

function readRound(json: string): ItemOf<"gear"> | null {
  const read = v.safeParse(v.pipe(v.string(), v.parseJson(), ROUND), json);
  return read.success ? { ...read.output, _id: "round" } : null;
}

/** The JSON of a round with its data edited, or null if it is no round's. An edit drops the signature, which sums up the old data. */
export function editRound(json: string, edit: (round: FigureItem) => FigureItem): string | null {
  const round = readRound(json);
  if (!round) return null;
  const edited = edit(round);
  if (JSON.stringify(edited) === JSON.stringify(round)) return json;
  return JSON.stringify({ ...edited, signature: undefined });
}

/** One round of a stack of ammunition, in the form that a weapon stores. Of ammunition that has uses, a round is one use. */
export function asLoaded(stored: FigureItem): Omit<Loaded, "quantity"> {
  const uses = field(stored, "uses");
  const mass = uses ? (uses.mass ?? 0) : field(stored, "mass");
  // What is refillable keeps its whole worth when it is empty, so its rounds can have none.
  const value = uses?.refillable ? 0 : field(stored, "value") / (uses?.max ?? 1);
  // A document turns into its stored data as JSON, and that lacks the signature.
  const { _id, ...data } = { ...readRound(JSON.stringify(stored)), signature: stored.signature };
  const system = {
    ...withoutCircumstances(data.system ?? {}),
    mass,
    value,
    uses: null,
    homemade: field(stored, "homemade"),
  };
  return { mass, round: JSON.stringify({ ...data, system }) };
}

/** The rounds in one weapon, as a stack. Those that a macro put there without their data are plain ones. */
export function roundsIn(weapon: FigureItem): ItemOf<"gear"> | null {
  if (weapon.type !== "weapon") return null;
  const [loaded, ammunition] = [field(weapon, "loaded"), field(weapon, "ammunition")];
  if (!loaded) return null;
  const plain: ItemOf<"gear"> = {
    _id: "round",
    type: "gear",
    name: ammunition || weapon.name,
    system: { ammunition },
  };
  return withFields(readRound(loaded.round) ?? plain, { quantity: loaded.quantity, mass: loaded.mass });
}
