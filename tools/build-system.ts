import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "vite";
import manifest from "../system.json" with { type: "json" };
import { readLanguage } from "./language.ts";
import { ROOT, SYSTEM_DIR } from "./paths.ts";

const COPIED: readonly string[] = ["system.json", "LICENSE", "templates", "icons"];

/** Builds everything in the system's folder but its compendium packs. */
export async function buildSystem(): Promise<void> {
  await build({ root: ROOT, logLevel: "warn" });
  for (const name of COPIED) cpSync(join(ROOT, name), join(SYSTEM_DIR, name), { recursive: true });
  mkdirSync(join(SYSTEM_DIR, "lang"), { recursive: true });
  for (const { lang, path } of manifest.languages) {
    writeFileSync(join(SYSTEM_DIR, path), JSON.stringify(readLanguage(lang), null, 2));
  }
}
