import { postSteps } from "../../commands/movement/post-steps.ts";
import { activeRuleset } from "../../data/ruleset-setting.ts";
import { t } from "../../i18n.ts";
import { templatePath } from "../../id.ts";
import { report } from "../../notify.ts";
import type { FigureActor } from "../../queries/actors.ts";
import { diagramOf, explainable, topicsIn } from "../../queries/movement/diagram.ts";
import type { Topic } from "../../rules/figure/steps.ts";
import type { Outcome } from "../../rules/refusal.ts";
import { PackWindow, showWindow } from "../windows.ts";

const DIAGRAM = templatePath("movement/diagram");

/** A window that shows how one of an actor's figures is worked out, and follows the actor as it changes. */
class StepDiagram extends PackWindow {
  static override DEFAULT_OPTIONS = {
    classes: ["pp-diagram-window"],
    position: { width: 760 },
    window: { icon: "fa-solid fa-diagram-next" },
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

  declare actor: FigureActor;
  topic: Topic = "load";

  override get title(): string {
    return t("Diagram.windowTitle", { name: this.actor.name });
  }

  protected override _canRender(): false | void {
    if (!explainable(this.actor, this.topic).ok) return false;
  }

  protected override view(): object {
    const { actor, topic } = this;
    const topics = topicsIn(activeRuleset()).map((each) => ({
      id: each,
      label: t(`Topic.${each}`),
      current: each === topic,
    }));
    const isOpen = this.rendered && this.element.querySelector("details")?.open;
    return { topics, diagram: { ...diagramOf(actor, topic), isOpen } };
  }

  /** Foundry draws a document's `apps` again whenever it changes, and closes them when it is deleted. */
  protected override async _onFirstRender(): Promise<void> {
    Object.assign(this.actor.apps, { [this.id]: this });
  }

  protected override _onClose(): void {
    delete this.actor.apps[this.id];
  }
}

export async function showSteps(actor: Actor.Implementation, topic: Topic): Promise<Outcome> {
  const checked = report(explainable(actor, topic));
  if (!checked.ok) return checked;
  const id = `pp-diagram-${actor.uuid}`;
  await showWindow(StepDiagram, id, (window) => Object.assign(window, { actor: checked.figure, topic }));
  return { ok: true };
}
