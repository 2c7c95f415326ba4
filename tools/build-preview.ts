import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { extractPack } from "@foundryvtt/foundryvtt-cli";
import { build, type BuildOptions } from "vite";
import { PREVIEW_DIR, ROOT, SYSTEM_DIR } from "./paths.ts";

/** Reads a compiled pack back, so that the preview shows what Foundry would find in it. */
async function readPack(name: string): Promise<{ documents: object[]; folders: object[] }> {
  const scratch = mkdtempSync(join(tmpdir(), "pack-and-pace-"));
  try {
    // Opening a pack changes its files, so a copy is read.
    cpSync(join(SYSTEM_DIR, "packs", name), join(scratch, "pack"), { recursive: true });
    await extractPack(join(scratch, "pack"), join(scratch, "json"));
    const entries = readdirSync(join(scratch, "json")).map(
      (file) => JSON.parse(readFileSync(join(scratch, "json", file), "utf8")) as { _key: string },
    );
    const folders = entries.filter(({ _key }) => _key.startsWith("!folders!"));
    return { documents: entries.filter((entry) => !folders.includes(entry)), folders };
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** Font Awesome Free glyphs that take the place of core's own icons. */
const CORE_ICONS: Record<string, string> = {
  "mystery-man": "user",
  "item-bag": "suitcase",
  "dice-target": "dice",
  aura: "sun",
  skull: "skull",
};

function writeCoreIcons(): void {
  mkdirSync(join(PREVIEW_DIR, "icons", "svg"), { recursive: true });
  for (const [name, glyph] of Object.entries(CORE_ICONS)) {
    const svg = readFileSync(
      createRequire(import.meta.url).resolve(`@fortawesome/fontawesome-free/svgs/solid/${glyph}.svg`),
      "utf8",
    );
    writeFileSync(join(PREVIEW_DIR, "icons", "svg", `${name}.svg`), svg.replace("currentColor", "#8f8a9c"));
  }
}

async function bundle(options: BuildOptions): Promise<void> {
  await build({
    root: join(ROOT, "preview"),
    base: "./",
    configFile: false,
    publicDir: false,
    logLevel: "warn",
    resolve: { alias: { handlebars: "handlebars/dist/cjs/handlebars.js" } },
    worker: { format: "es" },
    build: {
      outDir: PREVIEW_DIR,
      emptyOutDir: false,
      target: "es2023",
      minify: false,
      chunkSizeWarningLimit: 1000,
      // Render hooks are named after classes.
      rolldownOptions: { output: { keepNames: true } },
      ...options,
    },
  });
}

/** Builds the preview. The system and its packs must be built first. */
export async function buildPreview(): Promise<void> {
  await bundle({});
  // The stand-in without its page, as one script that a Node test runs once for each of its clients.
  await bundle({
    lib: {
      entry: "client.ts",
      formats: ["iife"],
      name: "standIn",
      fileName: () => "client.js",
      cssFileName: "client",
    },
  });
  writeCoreIcons();
  const { packs } = JSON.parse(readFileSync(join(SYSTEM_DIR, "system.json"), "utf8")) as {
    packs: { name: string }[];
  };
  mkdirSync(join(PREVIEW_DIR, "packs"), { recursive: true });
  for (const { name } of packs) {
    writeFileSync(join(PREVIEW_DIR, "packs", `${name}.json`), JSON.stringify(await readPack(name)));
  }
}
