import { actingFor } from "../../queries/acting.ts";
import { activationOf, checkForUse, chosenTargets, knownActivationOf } from "../../queries/activation.ts";
import { type FigureActor, findActor, nameFor, observes, uuidOf } from "../../queries/actors.ts";
import { aimAt, isInView } from "../../queries/area.ts";
import { chanceFor, saveOf } from "../../queries/combat/check.ts";
import { type Outcome, refuse } from "../../rules/refusal.ts";

/** A chance is null where nothing is rolled, and where the user may not know it. */
export type UsePreview = Outcome<{
  chance: number | null;
  figures: { actor: FigureActor; name: string; isHidden: boolean; saveChance: number | null }[];
}>;

/** The chance of a use's check, and the figures that it would act on, as far as this user may know. */
export function previewUse(
  item: Item.Implementation,
  { target: given }: { target?: Actor.Implementation } = {},
): UsePreview {
  const acting = actingFor(item.actor);
  if (!acting.ok) return acting;
  if (!activationOf(item)) return refuse("noActivation", { name: item.name });
  const [target = acting.actor, second] = chosenTargets(item, given);
  const aimed = second ? refuse("oneTarget") : aimAt(acting, item, findActor(uuidOf(target)));
  if (!aimed.ok) return aimed;
  const known = knownActivationOf(item);
  const check = known && checkForUse(acting.actor, item);
  const figures = aimed.struck
    .filter((each, index) => index === 0 || (known && isInView(each)))
    .map(({ actor, token }) => ({
      actor,
      name: nameFor(game.user, actor),
      isHidden: !!token?.hidden,
      saveChance: known?.save && observes(actor) ? chanceFor(actor, saveOf(known.save)) : null,
    }));
  return { ok: true, chance: check && chanceFor(acting.actor, check), figures };
}
