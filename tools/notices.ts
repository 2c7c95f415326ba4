import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { LIB_DIR, PREVIEW_DIR, ROOT, SYSTEM_DIR } from "./paths.ts";

/** The libraries that are bundled into each folder, whose licenses ask that their notices go along. */
const BUNDLED: ReadonlyMap<string, readonly string[]> = new Map([
  [SYSTEM_DIR, ["papaparse", "valibot"]],
  [LIB_DIR, ["papaparse", "valibot"]],
  [PREVIEW_DIR, ["handlebars", "@fortawesome/fontawesome-free"]],
]);

function noticeOf(name: string): string {
  const folder = join(ROOT, "node_modules", name);
  const file = readdirSync(folder).find((each) => each.startsWith("LICENSE")) ?? "LICENSE";
  return `${name}\n\n${readFileSync(join(folder, file), "utf8")}`;
}

export function writeNotices(): void {
  for (const [folder, names] of BUNDLED)
    writeFileSync(join(folder, "NOTICES.txt"), names.map(noticeOf).join("\n\n"));
}
