import { activeRuleset } from "../../data/ruleset-setting.ts";
import { describeStep, t } from "../../i18n.ts";
import { type Topic, TOPICS, type TraceStep } from "../../rules/figure/steps.ts";
import { type Outcome, refuse } from "../../rules/refusal.ts";
import { type Ruleset, usesMeters } from "../../rules/ruleset/types.ts";
import { type FigureActor, nameFor, observes } from "../actors.ts";
import { mountOf } from "../riders.ts";

interface Box {
  text: string;
  result: string;
}

export interface DiagramView {
  title: string;
  /** Each builds on the one before. */
  steps: (Box & { number: number })[];
  /** Other forms of the same result. None builds on another. */
  forms: Box[];
  conclusion: string;
}

/** The figures that a ruleset has a use for. */
export function topicsIn({ scales, turn }: Ruleset): Topic[] {
  const isMetric = usesMeters({ scales });
  return TOPICS.filter((topic) => (topic === "sprint" ? turn.sprint : topic !== "walk" || isMetric));
}

/** On Hexes a Sprint is rolled, and does not depend on meters. */
function sprintDice({ system }: FigureActor): Box {
  const { hexes } = system.derived.movement;
  const details = { count: hexes, die: system.sprintDie };
  return {
    text: t("Diagram.sprintDice", { ...details, ma: system.derived.movement.ma }),
    result: t("Move.dice", details),
  };
}

/** One figure's arithmetic, with the actor's own numbers. */
export function diagramOf(actor: FigureActor, topic: Topic, name: string = actor.name): DiagramView {
  const { scales } = activeRuleset();
  const explained = actor.explain();
  const isForm = ({ unit }: TraceStep): boolean => unit === "spaces" || unit === "zones";
  const rollsSprint = topic === "sprint" && scales.includes("hexes");
  const all = rollsSprint && scales.length === 1 ? explained.ma.slice(0, -1) : explained[topic];
  const shown = all.filter(({ unit }) => unit !== "hexes" || scales.includes("hexes"));
  const steps = shown.filter((step) => !isForm(step)).map(describeStep);
  const forms = shown.filter(isForm).map(describeStep);
  if (rollsSprint) (scales.length === 1 ? steps : forms).push(sprintDice(actor));

  const list = new Intl.ListFormat(game.i18n.lang, { type: "disjunction" });
  const details = {
    result: steps.at(-1)?.result ?? "",
    forms: list.format(forms.map(({ result }) => result)),
  };
  const rides = ["ma", "walk", "sprint"].includes(topic) && mountOf(actor);
  return {
    title: t("Diagram.title", { name, topic: t(`Topic.${topic}`) }),
    steps: steps.map((step, index) => ({ ...step, number: index + 1 })),
    forms,
    conclusion:
      t(forms.length > 0 ? "Diagram.resultIn" : "Diagram.result", details) +
      (rides ? ` ${t("Diagram.rides")}` : ""),
  };
}

export function explainable(actor: Actor.Implementation, topic: Topic): Outcome<{ figure: FigureActor }> {
  if (!TOPICS.includes(topic))
    return refuse("unknownTopic", { topic: String(topic), topics: TOPICS.join(", ") });
  if (!actor.isFigure()) return refuse("notAMover", { name: nameFor(game.user, actor) });
  return observes(actor) ? { ok: true, figure: actor } : refuse("notObserved");
}
