import { roster } from "../data/settings.ts";
import { activeRuleset } from "../data/ruleset-setting.ts";
import { type Outcome, refuse } from "../rules/refusal.ts";
import type { Scale } from "../rules/ruleset/types.ts";
import { type FigureActor, nameFor, observes, owns } from "./actors.ts";
import { sceneScale } from "./movement/scene.ts";
import { mountOf } from "./riders.ts";
import { heirOf, isTemplate } from "./template-actors.ts";

/** The actor, if it is a figure that the user owns. */
export function ownFigure(actor: Actor.Implementation): Outcome<{ figure: FigureActor }> {
  if (!(actor instanceof Actor)) return refuse("actorMissing");
  if (!owns(game.user, actor)) return refuse("notYours", { name: nameFor(game.user, actor) });
  return actor.isFigure()
    ? { ok: true, figure: actor }
    : refuse("carriesNothing", { name: nameFor(game.user, actor) });
}

function sidebarFigures(): FigureActor[] {
  return game.actors.contents.filter((actor) => actor.isFigure());
}

/** A template actor cannot be a member. If it has exactly one token, that token's actor takes its place. */
export function withoutTemplates(figures: readonly FigureActor[]): FigureActor[] {
  return figures.flatMap((actor) => {
    const holder = isTemplate(actor) ? heirOf(actor) : actor;
    return holder?.isFigure() && !isTemplate(holder) ? [holder] : [];
  });
}

/** The figures that can be in the party. */
export function worldFigures(): FigureActor[] {
  return withoutTemplates(sidebarFigures());
}

/** The players' figures; until they have any, every character. */
export function usualMembers(): FigureActor[] {
  const owned = sidebarFigures().filter((actor) => actor.hasPlayerOwner);
  return owned.length > 0 ? owned : sidebarFigures().filter(({ type }) => type === "character");
}

/** The members of the party that the user may observe, each rider followed by its mount. */
export function partyMembers(): FigureActor[] {
  return membersWhere(observes);
}

/** With those that the user may not observe. It is for what holds of the party as a whole, such as a day's march. */
export function wholeParty(): FigureActor[] {
  return membersWhere(() => true);
}

function membersWhere(counts: (actor: FigureActor) => boolean): FigureActor[] {
  const { added, removed } = roster();
  const usual = new Set(usualMembers());
  const chosen = sidebarFigures().filter((actor) =>
    usual.has(actor) ? !removed.includes(actor.id ?? "") : added.includes(actor.id ?? ""),
  );
  const members = withoutTemplates(chosen)
    .filter(counts)
    .sort((a, b) => a.type.localeCompare(b.type) || a.name.localeCompare(b.name));
  return [...new Set(members.flatMap((actor) => [actor, mountOf(actor) ?? actor]))].filter(counts);
}

/** What the party's pace is measured on: the scale of the scene in view. */
export function paceScale(): Scale {
  const scene = game.scenes.viewed;
  return scene ? sceneScale(scene) : (activeRuleset().scales[0] ?? "hexes");
}
