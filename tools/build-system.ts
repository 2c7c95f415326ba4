import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "vite";
import manifest from "../system.json" with { type: "json" };
import { readLanguage } from "./language.ts";
import { ROOT, SYSTEM_DIR } from "./paths.ts";
import { CHUNKS, scriptsFrom } from "./scripts.ts";
import { writeNames } from "./write-names.ts";

const COPIED: readonly string[] = ["system.json", "LICENSE", "templates", "icons"];

/** The checks that a GM can run in a real world. Play never loads them, and a failure should be easy to look up. */
async function buildContract(): Promise<void> {
  const lib = { entry: "test/contract/index.ts", formats: ["es" as const], fileName: () => "contract.mjs" };
  await build({
    root: ROOT,
    configFile: false,
    publicDir: false,
    logLevel: "warn",
    build: { outDir: SYSTEM_DIR, emptyOutDir: false, target: "es2023", minify: false, lib },
  });
}

/** A chunk's name changes with its content, so in watch mode the old ones would pile up. */
function removeOldChunks(): void {
  const read = (path: string): string => readFileSync(join(SYSTEM_DIR, path), "utf8");
  const used = Object.values(scriptsFrom(manifest.esmodules, read)).flat();
  for (const name of readdirSync(join(SYSTEM_DIR, CHUNKS)))
    if (!used.includes(`${CHUNKS}/${name.replace(/\.map$/, "")}`)) rmSync(join(SYSTEM_DIR, CHUNKS, name));
}

/** Builds everything in the system's folder but its compendium packs. */
export async function buildSystem(): Promise<void> {
  writeNames();
  await build({ root: ROOT, logLevel: "warn" });
  removeOldChunks();
  await buildContract();
  for (const name of COPIED) cpSync(join(ROOT, name), join(SYSTEM_DIR, name), { recursive: true });
  mkdirSync(join(SYSTEM_DIR, "lang"), { recursive: true });
  for (const { lang, path } of manifest.languages) {
    writeFileSync(join(SYSTEM_DIR, path), JSON.stringify(readLanguage(lang), null, 2));
  }
}
