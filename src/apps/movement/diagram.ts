import { postTemplate } from "../../chat/post.ts";
import { activeRuleset } from "../../data/ruleset-setting.ts";
import type { FigureActor } from "../../documents/actor.ts";
import { t } from "../../i18n.ts";
import { SYSTEM_ID, templatePath } from "../../id.ts";
import { report } from "../../notify.ts";
import { type Topic, TOPICS } from "../../rules/figure/steps.ts";
import { type Outcome, refuse } from "../../rules/refusal.ts";
import { diagramOf, topicsIn } from "./diagram-view.ts";

const { ApplicationV2, HandlebarsApplicationMixin } = foundry.applications.api;
const DIAGRAM = templatePath("movement/diagram");

/** A window that shows how one of an actor's figures is worked out, and follows the actor as it changes. */
class StepDiagram extends HandlebarsApplicationMixin(ApplicationV2) {
  static override DEFAULT_OPTIONS = {
    classes: [SYSTEM_ID, "pp-diagram-window"],
    position: { width: 760 },
    window: { icon: "fa-solid fa-diagram-next", resizable: true },
    actions: {
      topic(this: StepDiagram, _event: Event, { dataset }: HTMLElement): void {
        void showSteps(this.actor, dataset.topic as Topic);
      },
      post(this: StepDiagram): void {
        void postSteps(this.actor, this.topic);
      },
    },
  };

  static override PARTS = {
    body: { template: templatePath("movement/diagram-window"), templates: [DIAGRAM] },
  };

  readonly actor: FigureActor;
  topic: Topic = "load";

  constructor(actor: FigureActor, id: string) {
    super({ id });
    this.actor = actor;
  }

  override get title(): string {
    return t("Diagram.windowTitle", { name: this.actor.name });
  }

  protected override _canRender(): false | void {
    if (!explainable(this.actor, this.topic).ok) return false;
  }

  protected override async _prepareContext(): Promise<foundry.applications.api.ApplicationV2.RenderContext> {
    const { actor, topic, id } = this;
    const topics = topicsIn(activeRuleset()).map((each) => ({
      id: each,
      label: t(`Topic.${each}`),
      current: each === topic,
    }));
    const isOpen = this.rendered && this.element.querySelector("details")?.open;
    return { rootId: id, topics, diagram: { ...diagramOf(actor, topic), isOpen } } as object;
  }

  /** Foundry draws a document's `apps` again whenever it changes, and closes them when it is deleted. */
  protected override async _onFirstRender(): Promise<void> {
    Object.assign(this.actor.apps, { [this.id]: this });
  }

  protected override _onClose(): void {
    delete this.actor.apps[this.id];
  }
}

function explainable(actor: Actor.Implementation, topic: Topic): Outcome<{ figure: FigureActor }> {
  if (!TOPICS.includes(topic))
    return refuse("unknownTopic", { topic: String(topic), topics: TOPICS.join(", ") });
  if (!actor.isFigure()) return refuse("notAMover", { name: actor.name });
  return actor.testUserPermission(game.user, "OBSERVER")
    ? { ok: true, figure: actor }
    : refuse("notObserved");
}

export async function showSteps(actor: Actor.Implementation, topic: Topic): Promise<Outcome> {
  const checked = report(explainable(actor, topic));
  if (!checked.ok) return checked;
  const id = `pp-diagram-${actor.uuid.replaceAll(".", "-")}`;
  const open: unknown = foundry.applications.instances.get(id);
  const app = open instanceof StepDiagram ? open : new StepDiagram(checked.figure, id);
  app.topic = topic;
  await app.render({ force: true });
  return { ok: true };
}

export async function postSteps(actor: Actor.Implementation, topic: Topic): Promise<Outcome> {
  const checked = report(explainable(actor, topic));
  if (!checked.ok) return checked;
  await postTemplate(actor, "movement/diagram", diagramOf(checked.figure, topic));
  return { ok: true };
}
