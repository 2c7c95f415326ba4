import { game, host } from "../core/globals.ts";

/** Downloads a file. With no page to download from, it is kept in `game.savedFiles`, which Foundry does not have. */
export function saveFile(text: string, name: string): void {
  if (!host.hasDom) return void ((game as { savedFiles?: object[] }).savedFiles ??= []).push({ name, text });
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}
