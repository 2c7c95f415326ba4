import { t } from "../i18n.ts";
import { type Message, messageOf } from "./post.ts";

/** One whispered line of plain text, or none if nobody is to read it. Its speaker is no actor, since it may tell of several. */
export function whisperedLine(text: string, readers: readonly User.Implementation[]): Message[] {
  const html = `<p class="pp-chat-line">${foundry.utils.escapeHTML(text)}</p>`;
  const whisper = readers.map(({ id }) => id ?? "");
  return readers.length > 0 ? [messageOf(html, { speaker: { alias: t("Told.speaker") }, whisper })] : [];
}
