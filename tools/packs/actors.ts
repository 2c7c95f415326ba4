import { join } from "node:path";
import * as v from "valibot";
import { PLACES } from "../../src/rules/figure/item.ts";
import manifest from "../../system.json" with { type: "json" };
import { type Catalog, PACKING_LIST, SYSTEM, unpack } from "./items.ts";
import { type Contents, type Entry, folderOf, idOf, imagePath, paragraph, readSource } from "./source.ts";

const ACTOR = v.strictObject({
  type: v.picklist(["character", "creature", "stash"]),
  icon: v.optional(v.string()),
  hostile: v.optional(v.boolean()),
  price: v.optional(v.number()),
  text: v.optional(v.string()),
  system: SYSTEM,
  carries: v.optional(v.record(v.picklist(PLACES), PACKING_LIST), {}),
  natural: v.optional(v.array(v.string()), []),
  skills: v.optional(v.array(v.string()), []),
});

/** Foundry's `TOKEN_DISPOSITIONS` and `TOKEN_DISPLAY_MODES`. */
const DISPOSITIONS = { hostile: -1, neutral: 0, friendly: 1 } as const;
const DISPLAY = { never: 0, onHover: 30, toOwner: 40 } as const;

export interface ActorEntry extends Entry {
  name: string;
  prototypeToken: { actorLink: boolean };
}

function actorOf(name: string, source: v.InferOutput<typeof ACTOR>, catalog: Catalog): ActorEntry {
  const { type, icon, hostile, price, text, system, carries, natural, skills } = source;
  const img = imagePath(icon ? `actors/${icon}` : `default/${type}`);
  const details = text ? { details: { ...(system.details as object), biography: paragraph(text) } } : {};
  const gear = Object.entries(carries).flatMap(([place, lines]) =>
    unpack(catalog, lines, { place }, `${name}/${place}`),
  );
  const prototypeToken = {
    name,
    texture: { src: img },
    // Each copy of an enemy has its own gear and wounds.
    actorLink: !hostile,
    disposition: DISPOSITIONS[hostile ? "hostile" : type === "stash" ? "neutral" : "friendly"],
    sight: { enabled: type === "character" },
    // The icons stay upright, and a mark shows the facing.
    lockRotation: true,
    bar1: { attribute: manifest.primaryTokenAttribute },
    bar2: { attribute: manifest.secondaryTokenAttribute },
    displayName: DISPLAY.onHover,
    displayBars: type === "stash" ? DISPLAY.never : DISPLAY.toOwner,
  };
  const items = [...gear, ...unpack(catalog, [...natural, ...skills], {}, name)];
  return {
    _id: idOf("actor", name),
    name,
    type,
    img,
    system: { ...system, ...details },
    prototypeToken,
    items,
    ...(price && { flags: { [manifest.id]: { price } } }),
  };
}

export function readActors(sources: string, catalog: Catalog): Contents & { documents: ActorEntry[] } {
  const file = readSource(join(sources, "actors.yaml"), v.record(v.string(), v.record(v.string(), ACTOR)));
  const documents = Object.entries(file).flatMap(([folder, actors]) =>
    Object.entries(actors).map(([name, source]) => ({
      ...actorOf(name, source, catalog),
      folder: folderOf("Actor", folder)._id,
    })),
  );
  return { documents, folders: Object.keys(file).map((name) => folderOf("Actor", name)) };
}
