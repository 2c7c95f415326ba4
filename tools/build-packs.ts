import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { compilePack } from "@foundryvtt/foundryvtt-cli";
import manifest from "../system.json" with { type: "json" };
import { readActors } from "./packs/actors.ts";
import { type Catalog, readGear, readKits } from "./packs/items.ts";
import { readJournal } from "./packs/journal.ts";
import { readMacros } from "./packs/macros.ts";
import { readScenes } from "./packs/scenes.ts";
import { type Contents, type Entry, lookUp } from "./packs/source.ts";
import { ROOT, SYSTEM_DIR } from "./paths.ts";
import { inScratch } from "./scratch.ts";

const COLLECTIONS = new Map([
  ["Item", "items"],
  ["Actor", "actors"],
  ["Scene", "scenes"],
  ["Macro", "macros"],
  ["JournalEntry", "journal"],
]);
const EMBEDDED: readonly string[] = [
  "items",
  "effects",
  "levels",
  "tokens",
  "delta",
  "regions",
  "behaviors",
  "walls",
  "pages",
];

/** The documents have the shape of the oldest Foundry that we allow. Saying so lets a later one migrate them. */
const STATS = {
  coreVersion: manifest.compatibility.minimum,
  systemId: manifest.id,
  systemVersion: manifest.version,
};

/** Gives a document, and each one embedded in it, the key that the Foundry CLI files it under. */
function keyed(entry: Entry, collection: string, parentIds: readonly string[] = []): Entry {
  const ids = [...parentIds, entry._id];
  const embedded = EMBEDDED.filter((field) => entry[field]).map((field) => {
    const children = entry[field] as Entry | Entry[];
    const key = (child: Entry): Entry => keyed(child, `${collection}.${field}`, ids);
    return [field, Array.isArray(children) ? children.map(key) : key(children)];
  });
  return {
    ...entry,
    ...Object.fromEntries(embedded),
    _stats: STATS,
    _key: `!${collection}!${ids.join(".")}`,
  };
}

/** What each pack holds, by the pack's name. */
export function readPacks(sources: string = join(ROOT, "packs")): Map<string, Contents> {
  const catalog: Catalog = new Map();
  const gear = readGear(sources, catalog);
  const kits = readKits(sources, catalog);
  const actors = readActors(sources, catalog);
  const scenes = readScenes(sources, actors.documents);
  const rules = readJournal(join(ROOT, "docs", "rules.md"), "The rules of Pack & Pace");
  return new Map(Object.entries({ gear, kits, actors, scenes, macros: readMacros(sources), rules }));
}

function compile(name: string, entries: readonly Entry[]): Promise<void> {
  return inScratch(async (scratch) => {
    entries.forEach((entry, index) => writeFileSync(join(scratch, `${index}.json`), JSON.stringify(entry)));
    await compilePack(scratch, join(SYSTEM_DIR, "packs", name));
  });
}

/** Compiles every pack that `system.json` lists into the system's folder. */
export async function buildPacks(): Promise<void> {
  const packs = readPacks();
  for (const { name, type } of manifest.packs) {
    const { documents, folders = [] } = lookUp(packs, name, "system.json");
    const collection = lookUp(COLLECTIONS, type, "system.json");
    await compile(name, [
      ...folders.map((folder) => keyed(folder, "folders")),
      ...documents.map((document) => keyed(document, collection)),
    ]);
  }
}
