import { inert } from "./inert.ts";

/** Whispers plain text to every GM. Unlike a notification, it waits for one who is away. */
export async function tellGm(text: string): Promise<void> {
  const whisper = game.users.filter((user) => user.isGM).map((user) => user.id);
  await ChatMessage.implementation.create({
    content: inert(`<p>${foundry.utils.escapeHTML(text)}</p>`),
    whisper,
  });
}
