import { planNext } from "../../commands/retrieval/intent.ts";
import { open, retrieve, type RetrieveOptions } from "../../commands/retrieval/retrieve.ts";
import { asFigureItem } from "../../data/adapter.ts";
import { activeRuleset } from "../../data/ruleset-setting.ts";
import { describeRefusal, t } from "../../i18n.ts";
import { report } from "../../notify.ts";
import { actingFor } from "../../queries/acting.ts";
import { turnOf } from "../../queries/combat/turn.ts";
import { type Seen, WRITTEN } from "../../queries/seen.ts";
import { storedPlace } from "../../rules/figure/item.ts";
import { handsNeeded } from "../../rules/inventory/hands.ts";
import { Inventory, named } from "../../rules/inventory/inventory.ts";
import type { Outcome, Refusal } from "../../rules/refusal.ts";
import { ask, askTaker } from "../dialogs.ts";
import type { Keys } from "../dom.ts";
import { stowingTerms } from "../inventory/terms.ts";
import { readTyped } from "../typed.ts";
import { offersFor, pickingTerms, type RetrievalOffer } from "./offers.ts";

function modifierInput(): { label: string; value: number } {
  return { label: t("Combat.modifier"), value: 0 };
}

/** Rolls at once, or with Shift asks for a modifier first. */
export async function askModifier({ shiftKey }: Keys, roll: (modifier: number) => unknown): Promise<void> {
  const answer = shiftKey
    ? await ask({
        title: t("Combat.modifierTitle"),
        input: modifierInput(),
        buttons: { ok: t("Combat.roll") },
      })
    : { value: "0" };
  const modifier = answer && readTyped(answer.value, "amount");
  if (modifier !== null) await roll(modifier);
}

/** Offers to drop or stow something that is held. True once it has gone. */
async function freeAHand(actor: Actor.Implementation, refusal: Refusal): Promise<boolean> {
  const held = [...new Inventory(actor.figure).at("hand")].filter(({ item }) => handsNeeded(item) > 0);
  if (held.length === 0) return report(refusal).ok;
  const terms = held.map((entry) =>
    t("Stow.terms", { ...named(entry), terms: stowingTerms(actor, entry.id, WRITTEN).note }),
  );
  const answer = await ask({
    title: t("Retrieval.hands"),
    text: [describeRefusal(refusal), ...terms].join("\n"),
    choice: {
      label: t("Retrieval.held"),
      options: held.map(({ id, item }) => ({ value: id, label: item.name ?? "" })),
    },
    buttons: { drop: t("Retrieval.dropHeld"), stow: t("Retrieval.stowHeld") },
  });
  const item = actor.items.get(answer?.chosen[0] ?? "");
  if (!item) return false;
  const moved = await (answer?.action === "drop" ? item.moveTo("ground") : item.stow());
  return moved.ok && moved.itemIds.length > 0;
}

/** Makes a quiet attempt with an item, and if that needs a hand, offers to free one and tries again. */
export async function withFreeHand(
  item: Item.Implementation,
  attempt: () => Promise<Outcome>,
): Promise<Outcome> {
  const outcome = await attempt();
  if (outcome.ok || outcome.reason !== "noFreeHand" || !item.actor) return report(outcome);
  return (await freeAHand(item.actor, outcome)) ? withFreeHand(item, attempt) : outcome;
}

export function retrieveOrAsk(item: Item.Implementation, options: RetrieveOptions = {}): Promise<Outcome> {
  return withFreeHand(item, () => retrieve(item, { ...options, quiet: true, isGesture: true }));
}

export function offersOf({ actor, id }: Item.Implementation, seen: Seen = WRITTEN): RetrievalOffer[] {
  const entry = actor && new Inventory(seen.figureOf(actor), activeRuleset()).entries.get(id ?? "");
  return entry && actor.isFigure() ? offersFor(actor, seen)(entry) : [];
}

/** Where there is a roll to make, shows its odds and the cost of paying, and asks for a modifier. Null if dismissed. */
export async function askMethod(item: Item.Implementation): Promise<RetrieveOptions | null> {
  const offers = offersOf(item).filter(({ attempt }) => !attempt.refusal);
  if (!offers.some(({ attempt }) => attempt.dice !== null)) return {};
  const buttons = offers.map(({ attempt: { method, dice }, text }) => [
    method,
    dice === null ? t("Retrieval.payButton", { cost: text }) : t("Combat.roll"),
  ]);
  const answer = await ask({
    title: t("Retrieval.heading"),
    text: [item.name, ...offers.map(({ terms }) => terms)].join("\n"),
    input: modifierInput(),
    buttons: Object.fromEntries(buttons) as Record<string, string>,
  });
  const modifier = answer && readTyped(answer.value, "amount");
  return modifier === null ? null : { modifier, method: answer?.action === "pay" ? "pay" : "roll" };
}

export async function askRetrieval(item: Item.Implementation, quantity?: number): Promise<unknown> {
  const chosen = await askMethod(item);
  return chosen && retrieveOrAsk(item, { ...chosen, quantity });
}

export function pickLock(
  item: Item.Implementation,
  keys: Keys,
  method?: RetrieveOptions["method"],
): Promise<void> {
  return askModifier(keys, (modifier) => open(item, { modifier, method, waive: keys.altKey }));
}

/** A stash's row is no one figure's, so the odds and the cost are shown once it is known who picks the lock. */
export async function pickLockInStash(item: Item.Implementation, keys: Keys): Promise<unknown> {
  const by =
    item.actor && (await askTaker(item.actor, keys, { title: t("Lock.work"), label: t("Lock.picker") }));
  return by && askAtLock(item, by, keys);
}

/** Shows a figure's odds and cost at the lock of another's container, and then makes the step. */
export async function askAtLock(
  item: Item.Implementation,
  by: Actor.Implementation,
  keys: Keys,
): Promise<unknown> {
  const { actor: stash, id } = item;
  const acting = report(actingFor(by));
  if (!acting.ok) return null;
  const waive = keys.altKey;
  const next = report(
    planNext(acting, { itemId: id ?? "", aim: "open", quantity: 1, stash: stash?.uuid, waive }),
  );
  if (!next.ok) return null;
  const { task } = next;
  const answer = await ask({
    title: t(next.leg.dice === null ? "Lock.button" : "Retrieval.button.pick"),
    text: [
      t("Lock.picking", { figure: acting.actor.name, name: item.name }),
      pickingTerms(acting.actor, next),
      ...(task && task.actions > 1
        ? [t("Lock.progress", { count: task.done + 1, actions: task.actions })]
        : []),
    ].join("\n"),
    input: next.dice === null ? undefined : modifierInput(),
    buttons: { ok: t(next.dice === null ? "Lock.work" : "Combat.roll") },
  });
  const modifier = answer && (next.dice === null ? 0 : readTyped(answer.value, "amount"));
  return modifier !== null && open(item, { by: acting.actor, modifier, waive });
}

/** In combat a drag into the hand is a retrieval. */
export async function takeInHand(item: Item.Implementation, quantity?: number): Promise<boolean> {
  if (!item.actor || !turnOf(item.actor) || storedPlace(asFigureItem(item)) === "hand") return false;
  await askRetrieval(item, quantity);
  return true;
}
