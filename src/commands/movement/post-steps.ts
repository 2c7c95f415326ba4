import { postTemplate } from "../../chat/post.ts";
import { speakerName } from "../../chat/speaker.ts";
import { report } from "../../notify.ts";
import { diagramOf, explainable } from "../../queries/movement/diagram.ts";
import type { Topic } from "../../rules/figure/steps.ts";
import type { Outcome } from "../../rules/refusal.ts";

export async function postSteps(actor: Actor.Implementation, topic: Topic): Promise<Outcome> {
  const checked = report(explainable(actor, topic));
  if (!checked.ok) return checked;
  await postTemplate(actor, "movement/diagram", diagramOf(checked.figure, topic, speakerName(actor)));
  return { ok: true };
}
