import { isGeneration14 } from "./compat.ts";

function messageMode(): string {
  return String(game.settings.get("core", (isGeneration14() ? "messageMode" : "rollMode") as "rollMode"));
}

export function isRollingBlind(): boolean {
  return messageMode().startsWith("blind");
}

/** Who may see a message under the user's present roll mode. */
export function audience(): { whisper: string[]; blind: boolean } {
  const data = { whisper: [], blind: false };
  const modes = ChatMessage as unknown as Record<
    "applyMode" | "applyRollMode",
    (data: object, mode: string) => void
  >;
  // Speaking in character is no way to roll.
  modes[isGeneration14() ? "applyMode" : "applyRollMode"](
    data,
    messageMode() === "ic" ? "public" : messageMode(),
  );
  return { whisper: data.whisper, blind: data.blind };
}

/** The getter of an Actor that Foundry draws a token's icons from. */
export function iconSource(): "appliedEffects" | "temporaryEffects" {
  return isGeneration14() ? "appliedEffects" : "temporaryEffects";
}

/** What an effect without a duration needs to show on a token. Generation 13 shows any that has a status. */
export function alwaysShown(): object {
  return isGeneration14() ? { showIcon: 2 } : {};
}
