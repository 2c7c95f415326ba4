import { activate } from "../../commands/activation/activate.ts";
import { describeRefusal, t } from "../../i18n.ts";
import { activationOf, checkTarget, takesTarget, targetedFigures } from "../../queries/activation.ts";
import { nameFor, viewedSceneId } from "../../queries/actors.ts";
import { sideOf } from "../../queries/combat/sides.ts";
import { turnOf } from "../../queries/combat/turn.ts";
import { isMystery } from "../../queries/inventory/secrets.ts";
import { tokenFor } from "../../queries/space/spots.ts";
import { ask } from "../dialogs.ts";
import type { Keys } from "../dom.ts";
import { askMethod, withFreeHand } from "../retrieval/prompts.ts";

function isFoeOf(actor: Actor.Implementation, other: Actor.Implementation): boolean {
  const isHostile = (each: Actor.Implementation): boolean => {
    const token = tokenFor(each, viewedSceneId());
    return !!token && sideOf(token) === "opposition";
  };
  return isHostile(actor) !== isHostile(other);
}

/**
 * Whom a thing is used on, or undefined if the user thinks better of it. A foe is often still targeted from the last
 * attack, so this asks before it heals one, and before a figure harms itself.
 */
async function askTarget(
  item: Item.Implementation,
  actor: Actor.Implementation,
): Promise<Actor.Implementation | undefined> {
  if (!takesTarget(item)) return actor;
  const checks = targetedFigures().map((each) => checkTarget(actor, each, game.user, viewedSceneId()));
  const near = checks.flatMap((check) => (check.ok ? check.target : []));
  const harms = activationOf(item)?.result === "damage" && !isMystery(item);
  if (checks.length === 0 && !harms) return actor;
  const [only] = near;
  if (only && checks.length === 1 && (harms || !isFoeOf(actor, only))) return only;
  const figures = [...new Set(harms ? [...near, actor] : [actor, ...near])];
  const notes = checks.flatMap((check) => (check.ok ? [] : describeRefusal(check)));
  const answer = await ask({
    title: t("Activation.use"),
    text: [...notes, ...(checks.length === 0 ? [t("Activation.noTarget")] : [])].join("\n"),
    choice: {
      label: t("Activation.onWhom", { name: item.name }),
      options: figures.map((figure) => ({ value: figure.uuid, label: nameFor(game.user, figure) })),
    },
    buttons: { ok: t("Activation.use") },
  });
  return figures.find(({ uuid }) => uuid === answer?.chosen[0]);
}

/** Presses an item's Use button. With Shift it asks whether to roll or pay for the retrieval. */
export async function useOrAsk(item: Item.Implementation, { shiftKey, altKey: waive }: Keys): Promise<void> {
  const { actor } = item;
  const target = actor && (await askTarget(item, actor));
  if (!target) return;
  const chosen = shiftKey && turnOf(actor) ? await askMethod(item) : {};
  if (chosen) await withFreeHand(item, () => activate(item, { ...chosen, target, waive, quiet: true }));
}
