import { audience } from "../../chat/audience.ts";
import { flagsOf } from "../../chat/card.ts";
import { messageOf, post } from "../../chat/post.ts";
import { speakerName, speakerOf } from "../../chat/speaker.ts";
import { templatePath } from "../../id.ts";
import { report } from "../../notify.ts";
import { diagramOf, explainable } from "../../queries/movement/diagram.ts";
import type { Topic } from "../../rules/figure/steps.ts";
import type { Outcome } from "../../rules/refusal.ts";

export async function postSteps(actor: Actor.Implementation, topic: Topic): Promise<Outcome> {
  const checked = report(explainable(actor, topic));
  if (!checked.ok) return checked;
  const view = { ...diagramOf(checked.figure, topic, speakerName(actor)) };
  const html = await foundry.applications.handlebars.renderTemplate(templatePath("movement/diagram"), view);
  await post(
    messageOf(html, { speaker: speakerOf(actor), ...audience(), flags: flagsOf({ kind: "plain" }) }),
  );
  return { ok: true };
}
