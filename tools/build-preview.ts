import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { build, type BuildOptions } from "vite";
import { PREVIEW_DIR, ROOT, SYSTEM_DIR } from "./paths.ts";
import { readPack } from "./read-pack.ts";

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
    writeFileSync(
      join(PREVIEW_DIR, "packs", `${name}.json`),
      JSON.stringify(await readPack(join(SYSTEM_DIR, "packs", name))),
    );
  }
}
