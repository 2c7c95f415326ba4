import { defineConfig } from "vite";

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
        codeSplitting: false,
        comments: false,
        minify: { compress: { keepNames: CLASSES }, mangle: { keepNames: CLASSES } },
      },
    },
  },
});
