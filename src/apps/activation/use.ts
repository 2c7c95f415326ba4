import { activate } from "../../commands/activation/activate.ts";
import { previewUse } from "../../commands/activation/preview.ts";
import { describeRefusal, t } from "../../i18n.ts";
import {
  activationOf,
  chosenTargets,
  givenEffects,
  knownActivationOf,
  takesTarget,
} from "../../queries/activation.ts";
import { type FigureActor, nameFor, observes, viewedSceneId } from "../../queries/actors.ts";
import { aimAt, figuresInRange } from "../../queries/area.ts";
import { describeChance } from "../../queries/combat/labels.ts";
import { isFoeOf } from "../../queries/combat/sides.ts";
import { turnOf } from "../../queries/combat/turn.ts";
import { isMystery } from "../../queries/inventory/secrets.ts";
import { distanceBetween } from "../../queries/space/distance.ts";
import { tokenFor } from "../../queries/space/spots.ts";
import { ask } from "../dialogs.ts";
import type { Keys } from "../dom.ts";
import { askMethod, withFreeHand } from "../retrieval/prompts.ts";

/** At range, the distance tells foes of one name apart. */
function labelOf(figure: FigureActor, actor: FigureActor, range: number): string {
  const name = nameFor(game.user, figure);
  const [own, theirs] = [actor, figure].map((each) => tokenFor(each, viewedSceneId()));
  return range > 1 && figure !== actor && own && theirs?.parent === own.parent
    ? t("Spell.away", { name, count: distanceBetween(own, theirs).cells })
    : name;
}

/** Healing alone would be wasted on a figure that the user knows to be unhurt. */
function isWastedOn(item: Item.Implementation, target: FigureActor): boolean {
  const { result, radius } = activationOf(item) ?? {};
  const { value, max } = target.system.hp;
  const onlyHeals = result === "heal" && !radius && givenEffects(item).length === 0;
  return onlyHeals && !isMystery(item) && observes(target) && value >= max;
}

/** The chance, and who would be struck. A plain use has nothing to tell. */
function foretell(item: Item.Implementation, actor: FigureActor, target: FigureActor): string {
  const preview = previewUse(item, { target });
  if (!preview.ok) return describeRefusal(preview);
  const { chance, figures } = preview;
  const listed = figures.map(({ actor: figure, name, isHidden, saveChance }) => {
    const notes = [
      figure === actor ? t("Spell.self") : !isFoeOf(actor, figure) && t("Spell.friend"),
      isHidden && t("Spell.hidden"),
      saveChance !== null && t("Spell.saves", { chance: describeChance(saveChance) }),
    ].filter(Boolean);
    return t(notes.length > 0 ? "Spell.figureWith" : "Spell.figure", { name, notes: notes.join(", ") });
  });
  const { radius, save } = knownActivationOf(item) ?? {};
  const lines = [
    chance !== null && t("Spell.chance", { chance: describeChance(chance) }),
    ...(radius || save ? [t("Spell.count", { count: figures.length }), ...listed] : []),
    isWastedOn(item, target) && t("Spell.unhurt", { name: nameFor(game.user, target) }),
  ];
  return lines.filter(Boolean).join("\n");
}

/**
 * Whom a thing is used on, or undefined if the user thinks better of it. A foe is often still targeted from the last
 * attack, so this asks before it helps one. It also asks before a figure harms itself, strikes an area or wastes healing.
 */
async function askTarget(item: Item.Implementation, actor: FigureActor): Promise<FigureActor | undefined> {
  if (!takesTarget(item)) return actor;
  const { result, save, range = 1, radius = 0 } = knownActivationOf(item) ?? {};
  const user = { actor, user: game.user, sceneId: viewedSceneId() };
  const checks = chosenTargets(item).map((each) => aimAt(user, item, each));
  const marked = checks.flatMap((check) => (check.ok ? check.target : []));
  const harms = result === "damage" || !!save;
  const isUnaimed = checks.length === 0;
  const fits = (figure: FigureActor): boolean => harms || !isFoeOf(actor, figure);
  const obvious = isUnaimed
    ? (range === 0 || (range === 1 && !harms)) && actor
    : checks.length === 1 && marked.find(fits);
  if (obvious && radius === 0 && !isWastedOn(item, obvious)) return obvious;

  const inRange = marked.length === 0 && (harms || range > 1) ? figuresInRange(user, item) : [];
  const rank = (figure: FigureActor): number => Number(isFoeOf(actor, figure) !== harms);
  const figures = [
    ...new Set([
      ...marked.filter(fits),
      ...(harms ? [] : [actor]),
      ...inRange.toSorted((a, b) => rank(a) - rank(b)),
      actor,
      ...marked,
    ]),
  ];
  const notes = checks.flatMap((check) => (check.ok ? [] : describeRefusal(check)));
  const figureOf = (chosen: string[] = []): FigureActor | undefined =>
    figures.find(({ uuid }) => uuid === chosen[0]);
  const answer = await ask({
    title: t("Activation.use"),
    text: [...notes, ...(isUnaimed && harms && range > 0 ? [t("Activation.noTarget")] : [])].join("\n"),
    choice: {
      label: t("Activation.onWhom", { name: item.name }),
      options: figures.map((figure) => ({ value: figure.uuid, label: labelOf(figure, actor, range) })),
    },
    foretell: (chosen) => foretell(item, actor, figureOf(chosen) ?? actor),
    buttons: { ok: t("Activation.use") },
  });
  return figureOf(answer?.chosen);
}

/** Presses an item's Use button. With Shift it asks whether to roll or pay for the retrieval. */
export async function useOrAsk(item: Item.Implementation, { shiftKey, altKey: waive }: Keys): Promise<void> {
  const { actor } = item;
  const target = actor?.isFigure() && (await askTarget(item, actor));
  if (!target) return;
  const chosen = shiftKey && turnOf(actor) ? await askMethod(item) : {};
  if (chosen) await withFreeHand(item, () => activate(item, { ...chosen, target, waive, quiet: true }));
}
