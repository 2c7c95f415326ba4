import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import system from "../system.json" with { type: "json" };
import { checkZip, gzippedSize } from "./check-zip.ts";
import { runCommand } from "./command.ts";
import { makeRelease } from "./make-release.ts";
import { ROOT, SYSTEM_DIR } from "./paths.ts";

const USAGE =
  "Usage: npm run release -- <address that the zip will have> [<address that system.json will have>]";

await runCommand(async ([download, manifest, ...rest]) => {
  if (!download || rest.length > 0) throw new Error(USAGE);
  const release = makeRelease({ download, manifest });
  const problems = await checkZip(release.zip);
  if (problems.length > 0)
    throw new Error(`No release was made:\n${problems.map((line) => `- ${line}`).join("\n")}`);
  const folder = join(ROOT, "release");
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "pack-and-pace.zip"), release.zip);
  writeFileSync(join(folder, "system.json"), release.manifest);
  console.log(`Wrote pack-and-pace.zip and system.json to ${folder}`);
  for (const script of system.esmodules) {
    const kilobytes = gzippedSize(readFileSync(join(SYSTEM_DIR, script))) / 1000;
    console.log(`${script} is ${kilobytes.toFixed(1)} kB gzipped`);
  }
});
