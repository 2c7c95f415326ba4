import { t } from "../i18n.ts";
import { post } from "./post.ts";

/** Whispers one line of plain text. It has no speaker, since the tab that posts it may be anyone's. */
export async function postLine(text: string, readers: readonly User.Implementation[]): Promise<void> {
  if (readers.length === 0) return;
  await post(`<p class="pp-chat-line">${foundry.utils.escapeHTML(text)}</p>`, {
    speaker: { alias: t("Told.speaker") },
    whisper: readers.map(({ id }) => id ?? ""),
  });
}
