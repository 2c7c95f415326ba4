import { rmSync } from "node:fs";
import { join } from "node:path";
import { buildCommand, buildLibrary } from "./build-library.ts";
import { buildPacks } from "./build-packs.ts";
import { buildPreview } from "./build-preview.ts";
import { buildSystem } from "./build-system.ts";
import { writeNotices } from "./notices.ts";
import { ROOT } from "./paths.ts";

rmSync(join(ROOT, "dist"), { recursive: true, force: true });
await buildSystem();
await buildPacks();
await buildLibrary();
await buildPreview();
await buildCommand();
writeNotices();
