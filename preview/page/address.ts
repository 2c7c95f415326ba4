import type { Switches } from "../store/protocol.ts";

const query = new URLSearchParams(location.search);

export const USERS = { gm: "Gamemaster", player1: "Player 1", player2: "Player 2" };

/** What the page's address asks for. */
export const address = {
  user: Object.keys(USERS).find((name) => name === query.get("user")) ?? "gm",
  example: (["none", "fresh"] as const).find((name) => name === query.get("example")) ?? "ready",
  pseudoLanguage: query.get("lang") === "pseudo",
  theme: query.get("theme"),
  switches: Object.fromEntries(query.getAll("switch").map((name) => [name, true])) as Switches,
};

export function addressWith(name: string, value: string): string {
  const changed = new URLSearchParams(query);
  changed.set(name, value);
  return `?${changed}`;
}
