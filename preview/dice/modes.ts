import { game, host } from "../core/globals.ts";
import { violation } from "../core/violations.ts";
import type { Data } from "../store/protocol.ts";

const LABELS = { public: "Public Roll", gm: "Private GM Roll", blind: "Blind GM Roll", self: "Self Roll" };

/** The name of both the core setting and the option that hold a message's mode. */
export const modeKey = (): string => (host.generation >= 14 ? "messageMode" : "rollMode");

export function modes(): Record<string, { label: string }> {
  const suffix = host.generation >= 14 ? "" : "roll";
  return Object.fromEntries(Object.entries(LABELS).map(([mode, label]) => [mode + suffix, { label }]));
}

export function modeIn(options: Data): string | undefined {
  const other = host.generation >= 14 ? "rollMode" : "messageMode";
  if (options[other])
    violation("api", `the option ${other} does not belong to generation ${host.generation}`);
  return options[modeKey()] as string | undefined;
}

/** Sets who may see a message. With no mode, or "roll", it takes the user's current one. */
export function applyMode(data: Data, given?: string): Data {
  const mode = !given || given === "roll" ? (game.settings.get("core", modeKey()) as string) : given;
  if (!(mode in modes()) && mode !== "ic")
    violation("api", `the mode ${mode} is unknown on generation ${host.generation}`);
  const named = (data.whisper ?? []) as unknown[];
  if (mode.startsWith("self")) data.whisper = [game.user.id];
  else if (!/^(gm|blind)/.test(mode)) data.whisper = [];
  else if (named.length === 0) data.whisper = game.users.filter((user) => user.isGM).map((user) => user.id);
  data.blind = mode.startsWith("blind");
  return data;
}
