import { defineConfig } from "vite";
import { CHUNKS } from "./tools/scripts.ts";

const CLASSES = { class: true, function: false };

/** Builds the script and style sheet that Foundry loads. `tools/build.ts` adds the rest of the folder. */
export default defineConfig({
  publicDir: false,
  build: {
    outDir: "dist/pack-and-pace",
    emptyOutDir: false,
    target: "es2023",
    sourcemap: true,
    minify: false,
    cssMinify: true,
    lib: {
      entry: "src/main.ts",
      formats: ["es"],
      fileName: () => "pack-and-pace.mjs",
      cssFileName: "pack-and-pace",
    },
    // Foundry identifies a sheet by its class name, so those names must survive minifying.
    rolldownOptions: {
      output: {
        // The entry only imports `main`. If the other chunks imported the entry, a host that serves it under a second
        // address, with a query or by a redirect, would make the browser run the whole system twice.
        codeSplitting: { groups: [{ name: "main", tags: ["$initial"] }] },
        // With a hash in each name, no cache can mix the chunks of two versions.
        chunkFileNames: `${CHUNKS}/[name]-[hash].mjs`,
        comments: false,
        minify: { compress: { keepNames: CLASSES }, mangle: { keepNames: CLASSES } },
      },
    },
  },
});
