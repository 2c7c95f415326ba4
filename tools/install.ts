import { cpSync, existsSync, lstatSync, readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { SYSTEM_DIR } from "./paths.ts";

const ID = basename(SYSTEM_DIR);

/** Foundry's user data folder holds `Data`, which holds these. Either folder may be given. */
const SIGNS_OF_FOUNDRY: readonly string[] = ["systems", "modules", "worlds"];

function findSystemsFolder(given: string): string {
  const folder = resolve(given);
  if (!existsSync(folder)) throw new Error(`There is no folder ${folder}.`);
  const hasSigns = (data: string, signs: readonly string[]): boolean =>
    signs.every((sign) => existsSync(join(data, sign)));
  if (hasSigns(join(folder, "Data"), ["systems"])) return join(folder, "Data", "systems");
  if (hasSigns(folder, basename(folder) === "Data" ? ["systems"] : SIGNS_OF_FOUNDRY))
    return join(folder, "systems");
  throw new Error(
    `${folder} is not a Foundry user data folder: it has no Data/systems inside. ` +
      "Foundry shows the right one as the User Data Path in its configuration.",
  );
}

/** Whether a folder holds nothing that an earlier install did not put there. A checkout has a manifest too. */
function isOurInstall(folder: string): boolean {
  const names = readdirSync(folder);
  if (names.length === 0) return true;
  if (!names.includes("system.json") || names.includes(".git") || names.includes("package.json"))
    return false;
  return new RegExp(`"id":\\s*"${ID}"`).test(readFileSync(join(folder, "system.json"), "utf8"));
}

/** Removes an earlier install, or just the link to one, and returns where the new one goes. */
function clearPlace(dataFolder: string): string {
  const target = join(findSystemsFolder(dataFolder), ID);
  const present = lstatSync(target, { throwIfNoEntry: false });
  if (present && !present.isSymbolicLink() && !(present.isDirectory() && isOurInstall(target))) {
    throw new Error(
      `${target} is not an installed copy of Pack & Pace, so it was left alone. Move it away first.`,
    );
  }
  rmSync(target, { recursive: true, force: true });
  return target;
}

/** Copies the built system into Foundry, and returns where it went. */
export function install(dataFolder: string): string {
  const target = clearPlace(dataFolder);
  cpSync(SYSTEM_DIR, target, { recursive: true });
  return target;
}

/** Makes Foundry load the system from the build folder, and returns where the link is. */
export function link(dataFolder: string): string {
  const target = clearPlace(dataFolder);
  // A junction needs no special rights on Windows, and is a plain link elsewhere.
  symlinkSync(SYSTEM_DIR, target, "junction");
  return target;
}
