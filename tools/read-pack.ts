import { cpSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { extractPack } from "@foundryvtt/foundryvtt-cli";
import { inScratch } from "./scratch.ts";

/** Reads a compiled pack back, which gives what Foundry would find in it. */
export function readPack(folder: string): Promise<{ documents: object[]; folders: object[] }> {
  return inScratch(async (scratch) => {
    const [copy, json] = [join(scratch, "pack"), join(scratch, "json")];
    // Opening a pack changes its files, so a copy is read.
    cpSync(folder, copy, { recursive: true });
    mkdirSync(json);
    await extractPack(copy, json);
    const entries = readdirSync(json).map(
      (file) => JSON.parse(readFileSync(join(json, file), "utf8")) as { _key: string },
    );
    const folders = entries.filter(({ _key }) => _key.startsWith("!folders!"));
    return { documents: entries.filter((entry) => !folders.includes(entry)), folders };
  });
}
