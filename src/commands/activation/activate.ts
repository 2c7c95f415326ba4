import { isRollingBlind } from "../../chat/audience.ts";
import { type Card, cardMessage, postCard } from "../../chat/card.ts";
import { asFigureItem } from "../../data/adapter.ts";
import { poolName } from "../../data/settings.ts";
import { describeRefusal, t } from "../../i18n.ts";
import { notify } from "../../notify.ts";
import type { Acting } from "../../queries/acting.ts";
import { checkForUse, chosenTargets } from "../../queries/activation.ts";
import { type FigureActor, uuidOf } from "../../queries/actors.ts";
import { isInView, type Struck } from "../../queries/area.ts";
import { describeCostOf } from "../../queries/combat/labels.ts";
import { turnOf } from "../../queries/combat/turn.ts";
import { findReady } from "../../rules/activation/plan.ts";
import { isUnidentified } from "../../rules/figure/item.ts";
import { Inventory } from "../../rules/inventory/inventory.ts";
import { type Outcome, type Refusal, refuse } from "../../rules/refusal.ts";
import { evaluate, throwCheck, type Thrown, withoutDice } from "../combat/dice.ts";
import { actFor } from "../costs/act.ts";
import { retrieve, type RetrieveOptions } from "../retrieval/retrieve.ts";
import { withHooks } from "../with-hooks.ts";
import { planReadyUse, planUse, pointsFor, type Use, type UseIntent } from "./plan.ts";
import { requestUse } from "./request.ts";

/** `method` and `modifier` are those of the retrieval. */
export interface ActivateOptions extends Omit<RetrieveOptions, "quantity" | "onCard"> {
  /** Left out, the figure that the user has targeted, or else the one that uses the thing. */
  target?: Actor.Implementation;
}

/**
 * `used` is false if the turn got no further than retrieving the thing. `amount` is the hit points that the target
 * gained or lost, and `success` is there if a check was needed. They and `total` are null for a blind roll.
 */
export type Activated = Outcome<
  { used: false } | { used: true; total: number | null; amount: number | null; success?: boolean | null }
>;

function describeCosts({ payer, charge }: Use, points: number): string {
  const costs = [
    payer && describeCostOf([charge], payer.rules),
    points && t("Activation.points", { points, pool: poolName() }),
  ];
  return costs.filter(Boolean).join(", ");
}

async function throwFormula(
  actor: FigureActor,
  { item, activation: { formula } }: Use,
): Promise<Thrown | null> {
  if (formula.trim() === "") return null;
  const thrown = await evaluate(actor, formula, { names: [] });
  return isUnidentified(asFigureItem(item)) ? withoutDice(thrown) : thrown;
}

async function useNow(acting: Acting, intent: UseIntent, before: Card[]): Promise<Activated> {
  const use = planReadyUse(acting, intent);
  if (!use.ok) return use;
  const [{ actor }, { item, activation, struck }] = [acting, use];
  const check = checkForUse(actor, item);
  const test = check && (await throwCheck(actor, check));
  if (test && !test.ok) return test;
  const failed = test?.success === false;
  const rolled = failed ? null : await throwFormula(actor, use);
  if (rolled && !rolled.ok) return rolled;
  const costs = describeCosts(use, pointsFor(activation, failed));
  const card = await cardMessage(actor, {
    ...test,
    id: foundry.utils.randomID(),
    title: t(failed ? "Spell.fails" : "Activation.card.title", { name: item.name }),
    terms: [costs, test?.terms].filter(Boolean).join(" · "),
    roll: (test ?? rolled)?.roll,
    before,
    after: test && rolled ? [{ title: t(`Spell.roll.${activation.result}`), roll: rolled.roll }] : [],
    secret: use.hidden,
    data: { kind: "activation", uuid: actor.uuid, dealt: rolled?.total },
  });
  const uuidsOf = (figures: readonly Struck[]): string[] => figures.map((each) => each.actor.uuid);
  const done = await requestUse(acting, {
    ...intent,
    total: rolled?.total ?? 0,
    failed,
    card,
    struck: uuidsOf(struck),
    seen: uuidsOf(struck.filter(isInView)),
  });
  if (!done.ok) return done;
  const isBlind = !!(test ?? rolled) && isRollingBlind();
  return {
    ok: true,
    used: true,
    total: isBlind ? null : (rolled?.total ?? null),
    amount: isBlind ? null : done.amount,
    ...(test && { success: isBlind ? null : !failed }),
  };
}

/** What has been done of a retrieval stands, so running out of turn is no refusal. */
function stopped(item: Item.Implementation, refusal: Refusal): Activated {
  notify("info", t("Activation.notYet", { name: item.name, cause: describeRefusal(refusal) }));
  return { ok: true, used: false };
}

/** Retrieves a thing leg by leg and then uses it, as far as the dice and the turn allow. */
async function retrieveAndUse(
  acting: Acting,
  item: Item.Implementation,
  intent: UseIntent,
  options: ActivateOptions,
): Promise<Activated> {
  const { actor, sceneId } = acting;
  // A roll that succeeds goes on the card of the use. Any other has buttons or an audience of its own.
  const held: Card[] = [];
  const onCard = (card: Card): boolean =>
    !!card.success && !card.secret && !isRollingBlind() && held.push(card) > 0;
  const advance = async (legs: number): Promise<Activated> => {
    const ready = findReady(new Inventory(actor.figure), asFigureItem(item));
    const stop = (refusal: Refusal): Activated => (legs > 0 ? stopped(item, refusal) : refusal);
    if (ready) {
      const turn = turnOf(actor, sceneId);
      const used = await useNow({ ...acting, turn }, { ...intent, itemId: ready.id }, held);
      return used.ok ? used : stop(used);
    }
    const kept = held.length;
    const method = legs === 0 || options.method === "pay" ? options.method : undefined;
    const step = await retrieve(item, { method, modifier: options.modifier, quiet: true, onCard });
    // A roll whose step was refused never took effect.
    if (!step.ok) held.length = kept;
    if (!step.ok) return stop(step);
    return "success" in step && !step.success ? { ok: true, used: false } : advance(legs + 1);
  };
  const outcome = await advance(0);
  if (!outcome.ok || !outcome.used) for (const card of held) await postCard(actor, card);
  return outcome;
}

/** Uses an item or a skill. In combat that begins with getting the item into the hand. */
export function activate(item: Item.Implementation, options: ActivateOptions = {}): Promise<Activated> {
  const job = async (acting: Acting): Promise<Activated> => {
    const [target = acting.actor, second] = chosenTargets(item, options.target);
    if (second) return refuse("oneTarget");
    const intent = { itemId: item.id ?? "", targetUuid: uuidOf(target), waive: options.waive };
    const use = planUse(acting, intent);
    if (!use.ok) return use;
    return withHooks("Activation", { item, target }, () =>
      use.ready ? useNow(acting, intent, []) : retrieveAndUse(acting, item, intent, options),
    );
  };
  return actFor(item.actor, `activate ${item.id}`, job, options);
}
