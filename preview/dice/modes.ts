import { game } from "../core/globals.ts";
import { violation } from "../core/violations.ts";
import type { Data } from "../store/protocol.ts";

const LABELS = { public: "Public Roll", gm: "Private GM Roll", blind: "Blind GM Roll", self: "Self Roll" };

export const MODES: Record<string, { label: string }> = Object.fromEntries(
  Object.entries(LABELS).map(([mode, label]) => [mode, { label }]),
);

export function modeIn(options: Data): string | undefined {
  if (options.rollMode) violation("deprecated", "the option rollMode is now messageMode");
  return options.messageMode as string | undefined;
}

/** Sets who may see a message. With no mode, or "roll", it takes the user's current one. */
export function applyMode(data: Data, given?: string): Data {
  const mode = !given || given === "roll" ? (game.settings.get("core", "messageMode") as string) : given;
  if (!(mode in MODES) && mode !== "ic") violation("api", `the mode ${mode} is unknown`);
  const named = (data.whisper ?? []) as unknown[];
  if (mode.startsWith("self")) data.whisper = [game.user.id];
  else if (!/^(gm|blind)/.test(mode)) data.whisper = [];
  else if (named.length === 0) data.whisper = game.users.filter((user) => user.isGM).map((user) => user.id);
  data.blind = mode.startsWith("blind");
  return data;
}
