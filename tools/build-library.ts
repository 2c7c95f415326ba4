import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { build } from "vite";
import { LIB_DIR, ROOT } from "./paths.ts";

/** Builds `pack-and-pace/rules` and `pack-and-pace/exchange`, with their type declarations. */
export async function buildLibrary(): Promise<void> {
  await build({
    root: ROOT,
    configFile: false,
    publicDir: false,
    logLevel: "warn",
    build: {
      outDir: LIB_DIR,
      target: "node20",
      minify: false,
      lib: { entry: { rules: "src/rules/index.ts", exchange: "src/exchange/index.ts" }, formats: ["es"] },
    },
  });
  const compiler = join(ROOT, "node_modules", "typescript", "bin", "tsc");
  execFileSync(process.execPath, [compiler, "-p", join(ROOT, "tsconfig.lib.json")], { stdio: "inherit" });
}

/** Builds the `pack-and-pace` command, which must run where no development tool is installed. */
export async function buildCommand(): Promise<void> {
  await build({
    root: ROOT,
    configFile: false,
    publicDir: false,
    logLevel: "warn",
    build: { ssr: "tools/cli.ts", outDir: "dist", emptyOutDir: false, target: "node20" },
  });
}
