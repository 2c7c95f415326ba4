import { defineConfig } from "vite";

/** Builds the script and style sheet that Foundry loads. `tools/build.ts` adds the rest of the folder. */
export default defineConfig({
  publicDir: false,
  build: {
    outDir: "dist/pack-and-pace",
    emptyOutDir: false,
    target: "es2023",
    sourcemap: true,
    lib: {
      entry: "src/main.ts",
      formats: ["es"],
      fileName: () => "pack-and-pace.mjs",
      cssFileName: "pack-and-pace",
    },
    // Foundry identifies a sheet by its class name, so names must survive minifying.
    rolldownOptions: { output: { codeSplitting: false, keepNames: true, minify: true } },
  },
});
