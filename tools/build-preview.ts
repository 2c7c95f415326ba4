import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { extractPack } from "@foundryvtt/foundryvtt-cli";
import { build } from "vite";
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

/** Builds the stand-in as one script, which a test runs once for each of its clients. */
async function buildClient(): Promise<void> {
  await build({
    root: ROOT,
    configFile: false,
    publicDir: false,
    logLevel: "warn",
    resolve: { alias: { handlebars: "handlebars/dist/cjs/handlebars.js" } },
    build: {
      outDir: PREVIEW_DIR,
      emptyOutDir: false,
      target: "es2023",
      minify: false,
      lib: {
        entry: "preview/client.ts",
        formats: ["iife"],
        name: "standIn",
        fileName: () => "client.js",
        cssFileName: "client",
      },
    },
  });
}

/** Builds the preview. The system and its packs must be built first. */
export async function buildPreview(): Promise<void> {
  await buildClient();
  const { packs } = JSON.parse(readFileSync(join(SYSTEM_DIR, "system.json"), "utf8")) as {
    packs: { name: string }[];
  };
  mkdirSync(join(PREVIEW_DIR, "packs"), { recursive: true });
  for (const { name } of packs) {
    writeFileSync(join(PREVIEW_DIR, "packs", `${name}.json`), JSON.stringify(await readPack(name)));
  }
}
