import { getOrAdd } from "../rules/get-or-add.ts";
import { openWindows, type Sheet } from "./windows.ts";

// One act fires many hooks, and Foundry draws most of the sheets that it touches anyway. So a redraw waits until the
// hooks have run, and leaves out the parts that have been drawn since it was asked for.

/** A function is asked once, when the wait is over. */
type Parts<Document> = readonly string[] | ((document: Document) => readonly string[]);

/** By sheet and request, the parts that have been drawn since. */
const due = new Map<Sheet<never>, Map<Parts<never>, Set<string>>>();

export function redrawNow(): void {
  const sheets = [...due];
  due.clear();
  for (const [sheet, requests] of sheets) {
    const stale = [...requests].flatMap(([parts, drawn]) =>
      (typeof parts === "function" ? parts(sheet.document) : parts).filter((id) => !drawn.has(id)),
    );
    const parts = sheet.partIds.filter((id) => stale.includes(id));
    if (sheet.rendered && parts.length > 0) void sheet.render({ parts });
  }
}

export function redrawSoon<Document>(sheet: Sheet<Document>, parts: Parts<Document> = sheet.partIds): void {
  if (due.size === 0) setTimeout(redrawNow);
  getOrAdd(due, sheet as Sheet<never>, new Map()).set(parts, new Set());
}

/** The same for the open sheets of figures. */
export function redrawFigures(
  parts: readonly string[],
  isStale: (actor: Actor.Implementation) => boolean,
): void {
  for (const sheet of openWindows<Sheet<Actor.Implementation>>("pp-figure"))
    if (isStale(sheet.document)) redrawSoon(sheet, parts);
}

/** A sheet calls this just before it reads the world for a part. */
export function noteDrawn(sheet: object, partId: string): void {
  for (const drawn of due.get(sheet as Sheet<never>)?.values() ?? []) drawn.add(partId);
}
