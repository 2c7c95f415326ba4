import { createRequire } from "node:module";
import { dirname, join } from "node:path";

/** The package's own folder, whether this runs from a checkout or from an installed copy. */
export const ROOT: string = dirname(createRequire(import.meta.url).resolve("pack-and-pace/package.json"));

/** The folder that Foundry loads. Foundry requires its name to be the system's id. */
export const SYSTEM_DIR: string = join(ROOT, "dist", "pack-and-pace");
export const PREVIEW_DIR: string = join(ROOT, "dist", "preview");
export const LIB_DIR: string = join(ROOT, "dist", "lib");
