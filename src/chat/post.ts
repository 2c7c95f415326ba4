import { audience } from "../compat-fight.ts";
import { templatePath } from "../id.ts";
import { inert } from "./inert.ts";

/** Posts a template to chat in an actor's name, as privately as the user's roll mode asks. */
export async function postTemplate(
  actor: Actor.Implementation,
  template: string,
  view: object,
): Promise<void> {
  const html = await foundry.applications.handlebars.renderTemplate(templatePath(template), { ...view });
  await ChatMessage.create({
    speaker: ChatMessage.getSpeaker({ actor }),
    content: inert(html),
    ...audience(),
  });
}
