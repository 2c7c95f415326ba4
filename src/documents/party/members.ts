import { roster, saveRoster } from "../../data/party-setting.ts";
import { activeRuleset } from "../../data/ruleset-setting.ts";
import { type Outcome, refuse } from "../../rules/refusal.ts";
import type { Scale } from "../../rules/ruleset/types.ts";
import type { FigureActor } from "../actor.ts";
import { isListOfObjects, nameFor, observes } from "../find.ts";
import { sceneScale } from "../movement/scene.ts";
import { mountOf } from "../riders.ts";

/** The actor, if it is a figure that the user owns. */
export function ownFigure(actor: Actor.Implementation): Outcome<{ figure: FigureActor }> {
  if (!actor.isOwner) return refuse("notYours", { name: nameFor(game.user, actor) });
  return actor.isFigure()
    ? { ok: true, figure: actor }
    : refuse("carriesNothing", { name: nameFor(game.user, actor) });
}

export function worldFigures(): FigureActor[] {
  return game.actors.contents.filter((actor) => actor.isFigure());
}

/** The players' figures; until they have any, every character. */
function usualMembers(): FigureActor[] {
  const owned = worldFigures().filter((actor) => actor.hasPlayerOwner);
  return owned.length > 0 ? owned : worldFigures().filter(({ type }) => type === "character");
}

/** The members of the party that the user may observe, each rider followed by its mount. */
export function partyMembers(): FigureActor[] {
  const { added, removed } = roster();
  const usual = new Set(usualMembers());
  const members = worldFigures()
    .filter((actor) =>
      usual.has(actor) ? !removed.includes(actor.id ?? "") : added.includes(actor.id ?? ""),
    )
    .filter(observes)
    .sort((a, b) => a.type.localeCompare(b.type) || a.name.localeCompare(b.name));
  return [...new Set(members.flatMap((actor) => [actor, mountOf(actor) ?? actor]))].filter(observes);
}

/** Only exceptions are stored, so that a new player's character joins by itself. */
export async function setPartyMembers(members: readonly Actor.Implementation[]): Promise<Outcome> {
  if (!game.user.isGM) return refuse("partyIsGms");
  if (!isListOfObjects(members)) return refuse("notAList");
  const [chosen, usual] = [members, usualMembers()].map((actors) => actors.map(({ id }) => id ?? ""));
  const outside = (ids: string[] = [], others: string[] = []): string[] =>
    ids.filter((id) => !others.includes(id));
  await saveRoster({ added: outside(chosen, usual), removed: outside(usual, chosen) });
  return { ok: true };
}

/** What the party's pace is measured on: the scale of the scene in view. */
export function paceScale(): Scale {
  const scene = game.scenes.viewed;
  return scene ? sceneScale(scene) : (activeRuleset().scales[0] ?? "hexes");
}
