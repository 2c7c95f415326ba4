import { applyMessageMode } from "../foundry-14.ts";

function messageMode(): string {
  return game.settings.get("core", "messageMode");
}

export function isRollingBlind(): boolean {
  return messageMode() === "blind";
}

/** Who may see a message under the user's present message mode. */
export function audience(): { whisper: string[]; blind: boolean } {
  const data = { whisper: [], blind: false };
  // The mode "ic" (in character) says who speaks, not who may see, so treat it as public.
  applyMessageMode(data, messageMode() === "ic" ? "public" : messageMode());
  return { whisper: data.whisper, blind: data.blind };
}
