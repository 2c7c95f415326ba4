import { isGeneration14 } from "./compat.ts";

/** Makes a message as private as the user's present roll mode, which version 14 calls the message mode. */
export function applyUserMode(data: ChatMessage.CreateData): void {
  const [method, key] = isGeneration14() ? ["applyMode", "messageMode"] : ["applyRollMode", "rollMode"];
  ChatMessage[method as "applyRollMode"](data, game.settings.get("core", key as "rollMode") ?? "roll");
}
