import { posix } from "node:path";

/** The folder of the chunks, within the system's. */
export const CHUNKS = "chunks";

/** The paths that a built script imports: `atOnce` before it runs, and `later` when they are first used. */
export function importsOf(path: string, text: string): { atOnce: string[]; later: string[] } {
  const find = (pattern: RegExp): string[] =>
    Array.from(text.matchAll(pattern), ([, name = ""]) =>
      name.startsWith(".") ? posix.join(posix.dirname(path), name) : name,
    );
  return {
    atOnce: find(/(?:^|[;}])import\s*(?:[\w$\s{},*]+from\s*)?["']([^"']+)["']/gm),
    later: find(/\bimport\(["'`]([^"'`$]+)["'`]\)/g),
  };
}

/** All the scripts that the entries lead to: those that every client loads, and the others. */
export function scriptsFrom(
  entries: readonly string[],
  read: (path: string) => string,
): { atStart: string[]; onDemand: string[] } {
  const [atStart, all] = [new Set(entries), new Set(entries)];
  for (const path of all) {
    const { atOnce, later } = importsOf(path, read(path));
    for (const each of [...atOnce, ...later]) all.add(each);
  }
  for (const path of atStart) for (const each of importsOf(path, read(path)).atOnce) atStart.add(each);
  return { atStart: [...atStart], onDemand: [...all].filter((path) => !atStart.has(path)) };
}
