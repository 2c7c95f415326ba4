import { t } from "../i18n.ts";
import { notify } from "../notify.ts";
import { gmIds } from "./speaker.ts";

/** A message that is ready to be posted, alone or as part of an act. It is plain data, so it can be sent to the writer. */
export interface Message {
  _id?: string;
  content: string;
  speaker?: Partial<ChatMessage.SpeakerData>;
  /** Each as JSON. */
  rolls?: string[];
  sound?: string;
  whisper: string[];
  blind?: boolean;
  flags?: object;
}

/**
 * Keeps Foundry from acting on users' text in a card. Escaping is not enough: Foundry looks through the text of a
 * message for inline rolls (`[[1d6]]`), links (`@UUID[…]`) and addresses. An empty element splits each of them.
 */
export function inert(html: string): string {
  return html.replace(/<[^>]*>|\[|@|:(?=\/\/)|www(?=\.)/g, (found) =>
    found.startsWith("<") ? found.replaceAll("[", "&#91;") : `${found}<span></span>`,
  );
}

export function messageOf(html: string, data: Omit<Message, "content">): Message {
  return { ...data, content: inert(html) };
}

/** Posts a message that is no part of an act. What it tells of has already happened, so a failure is only reported. */
export async function post(message: Message): Promise<void> {
  await ChatMessage.implementation
    .create(message as ChatMessage.CreateData, { keepId: !!message._id })
    .catch((error: unknown) => {
      console.warn(error);
      notify("warn", t("Card.notPosted"));
    });
}

/** One whispered line of plain text, or none if nobody is to read it. Its speaker is no actor, since it may tell of several. */
export function whisperedLine(text: string, readers: readonly User.Implementation[]): Message[] {
  const html = `<p class="pp-chat-line">${foundry.utils.escapeHTML(text)}</p>`;
  const whisper = readers.map(({ id }) => id ?? "");
  return readers.length > 0 ? [messageOf(html, { speaker: { alias: t("Told.speaker") }, whisper })] : [];
}

/** Plain text for every GM. Unlike a notification, it waits for one who is away. */
export function whisperToGm(text: string): Message {
  return messageOf(`<p>${foundry.utils.escapeHTML(text)}</p>`, { whisper: gmIds() });
}

export function tellGm(text: string): Promise<void> {
  return post(whisperToGm(text));
}
