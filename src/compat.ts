// Every difference between Foundry 13 and 14 that the system meets, and nothing else.

function isGeneration14(): boolean {
  return game.release.generation >= 14;
}

function messageMode(): string {
  return String(game.settings.get("core", (isGeneration14() ? "messageMode" : "rollMode") as "rollMode"));
}

export function isRollingBlind(): boolean {
  return messageMode().startsWith("blind");
}

/** Who may see a message under the user's present roll mode. */
export function audience(): { whisper: string[]; blind: boolean } {
  const data = { whisper: [], blind: false };
  // Each generation has one of the two methods, and the published types know only that of 13.
  const modes = ChatMessage as unknown as Record<
    "applyMode" | "applyRollMode",
    (data: object, mode: string) => void
  >;
  // The mode "ic" (in character) is not a roll mode, so treat it as public.
  modes[isGeneration14() ? "applyMode" : "applyRollMode"](
    data,
    messageMode() === "ic" ? "public" : messageMode(),
  );
  return { whisper: data.whisper, blind: data.blind };
}

/** What an effect without a duration needs to show on a token. Generation 13 shows any that has a status. */
export function alwaysShown(): object {
  return isGeneration14() ? { showIcon: 2 } : {};
}

/** The part of an effect's data that makes it add to a number. */
export function addingTo(key: string, value: number): object {
  return isGeneration14()
    ? { system: { changes: [{ key, type: "add", value, phase: "initial" }] } }
    : { changes: [{ key, mode: 2, value: String(value) }] };
}

/** The getter of an Actor that Foundry draws a token's icons from. */
export function iconSource(): "appliedEffects" | "temporaryEffects" {
  return isGeneration14() ? "appliedEffects" : "temporaryEffects";
}

/** The level of its scene that a token is on. Generation 13 has none. */
export function levelOf(token?: object): object {
  return token && "level" in token ? { level: token.level } : {};
}

/** The level that something on the ground lies on, as a light source takes it. */
export function levelOfSpot({ level }: { level?: string }): object {
  return isGeneration14() && level ? { level } : {};
}

/** Whether a Region is part of a level, as `levelOf` gives it. One that names no levels is part of all. */
export function spansLevel(region: object, { level }: { level?: unknown }): boolean {
  const levels = "levels" in region && region.levels instanceof Set ? region.levels : null;
  return !level || !levels?.size || levels.has(level);
}

/** Whether something that lies on the viewed scene is on the level in view. */
export function isOnViewedLevel(spot: object): boolean {
  const viewed = isGeneration14() && foundry.utils.getProperty(canvas, "level.id");
  return !viewed || !("level" in spot) || !spot.level || spot.level === viewed;
}
