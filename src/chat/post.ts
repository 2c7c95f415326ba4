import { audience } from "./audience.ts";
import { t } from "../i18n.ts";
import { SYSTEM_ID, templatePath } from "../id.ts";
import type { TemplateName } from "../names.generated.ts";
import { notify } from "../notify.ts";
import { inert } from "./inert.ts";
import { gmIds, speakerOf } from "./speaker.ts";

function create(html: string, data: ChatMessage.CreateData): Promise<unknown> {
  return ChatMessage.implementation.create({ ...data, content: inert(html) }, { keepId: !!data._id });
}

/** Posts HTML as a message. What it tells of has already happened, so a failure is only reported. */
export async function post(html: string, data: ChatMessage.CreateData): Promise<void> {
  await create(html, data).catch((error: unknown) => {
    console.warn(error);
    notify("warn", t("Card.notPosted"));
  });
}

/** Posts a message that the caller cannot do without. False if it is not there afterward. */
export async function tryPost(
  html: string,
  data: ChatMessage.CreateData & { _id: string },
): Promise<boolean> {
  await create(html, data).catch((error: unknown) => console.warn(error));
  return game.messages.has(data._id);
}

/** Posts a template in an actor's name, as privately as the user's roll mode asks. */
export async function postTemplate(
  actor: Actor.Implementation,
  template: TemplateName,
  view: object,
): Promise<void> {
  const html = await foundry.applications.handlebars.renderTemplate(templatePath(template), { ...view });
  await post(html, {
    speaker: speakerOf(actor),
    ...audience(),
    flags: { [SYSTEM_ID]: { card: { kind: "plain" } } },
  });
}

/** Whispers plain text to every GM. Unlike a notification, it waits for one who is away. */
export function tellGm(text: string): Promise<void> {
  return post(`<p>${foundry.utils.escapeHTML(text)}</p>`, { whisper: gmIds() });
}
