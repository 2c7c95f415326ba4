import { watch } from "node:fs";
import { join, resolve } from "node:path";
import { buildSystem } from "./build-system.ts";
import { runCommand } from "./command.ts";
import { link } from "./install.ts";
import { ROOT } from "./paths.ts";

/** Packs are left out, because a running Foundry holds them open. */
const WATCHED: readonly string[] = ["src", "styles", "templates", "lang", "icons"];
const QUIET_MS = 100;

let building: Promise<void> = Promise.resolve();
let timer: NodeJS.Timeout | undefined;

function rebuildSoon(): void {
  clearTimeout(timer);
  timer = setTimeout(() => {
    building = building.then(buildSystem).then(
      () => console.log("Rebuilt."),
      (error: unknown) => console.error((error as Error).message),
    );
  }, QUIET_MS);
}

await runCommand(([folder, ...rest]) => {
  if (!folder || rest.length > 0) throw new Error("Usage: npm run watch -- <Foundry user data folder>");
  // npm runs a script in the package's folder, not where it was typed.
  const target = link(resolve(process.env.INIT_CWD ?? ".", folder));
  for (const name of WATCHED) watch(join(ROOT, name), { recursive: true }, rebuildSoon);
  console.log(`Linked ${target}. Watching for changes; press Ctrl+C to stop.`);
});
