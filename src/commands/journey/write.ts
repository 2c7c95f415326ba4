import { cardOf, type GroupCard, postGroupCard, updateCard } from "../../chat/card.ts";
import { t } from "../../i18n.ts";
import { findActor } from "../../queries/actors.ts";
import { worldTime } from "../../queries/light.ts";
import type { Writes } from "../../rules/inventory/writes.ts";
import { type Outcome, refuse } from "../../rules/refusal.ts";
import { defineSequel } from "../../writer/items/sequel.ts";
import { mustWait, writeWithSequel } from "../../writer/items/transaction.ts";
import { liftMarks } from "../combat/damage.ts";
import { setVitals, type VitalsChange } from "./vitals.ts";

/** All that a journey changes besides gear, or that undoing one does. */
export interface Passage {
  id: string;
  members: VitalsChange[];
  /** The UUIDs of the fallen whom it heals to above 0. */
  woken: string[];
  startTime: number;
  seconds: number;
  /** The card to post with what its Undo needs, or the id of the card to mark as undone. */
  card: (GroupCard & { past: string }) | string;
}

async function setAllVitals({ id, members }: Passage, isWanted: boolean): Promise<boolean> {
  return (await Promise.all(members.map((change) => setVitals(id, change, isWanted)))).every(Boolean);
}

async function setClock({ startTime, seconds }: Passage, isWanted: boolean): Promise<boolean> {
  // A module may keep the clock running meanwhile, so it counts as moved once it is past half way.
  const isRight = (): boolean => (worldTime() - startTime) / seconds > 0.5 === isWanted;
  if (seconds === 0 || isRight()) return true;
  await game.time.advance(isWanted ? seconds : -seconds).catch((error: unknown) => console.warn(error));
  return isRight();
}

/** The card is written last, so it tells that all is done. */
function hasCard({ card }: Passage): boolean {
  if (typeof card !== "string") return game.messages.has(card.id);
  const message = game.messages.get(card);
  const data = message && cardOf(message);
  return data?.kind === "journey" && !!data.undone;
}

async function writeCard(passage: Passage): Promise<boolean> {
  const { card, startTime } = passage;
  if (typeof card !== "string")
    return postGroupCard(card, { kind: "journey", endTime: worldTime(), past: card.past });
  const message = game.messages.get(card);
  if (message) await updateCard(message, { kind: "journey", endTime: startTime, past: "", undone: true });
  return !message || hasCard(passage);
}

async function finish(passage: Passage): Promise<boolean> {
  // Modules and other figures' lights answer to the clock in ways that cannot be taken back, so it moves late.
  const isDone =
    hasCard(passage) ||
    ((await setAllVitals(passage, true)) && (await setClock(passage, true)) && (await writeCard(passage)));
  const woken = isDone ? passage.woken.map(findActor) : [];
  await Promise.all(woken.flatMap((actor) => (actor?.isFigure() ? liftMarks(actor) : [])));
  return isDone;
}

const sequelOf = defineSequel<Passage>("journey", {
  finish,
  takeBack: async (passage) => (await setClock(passage, false)) && setAllVitals(passage, false),
  warning: () => t("Refusal.journeyBrokeOff"),
});

/** Writes the gear and the passage, all or none. Call this only from a request handler, after `settleSequels`. */
export async function writePassage(gear: readonly Writes[], passage: Passage): Promise<Outcome> {
  if (mustWait(gear)) return refuse("transferPending");
  const written = await writeWithSequel(gear, sequelOf(passage), passage.members[0]?.uuid ?? "");
  if (written !== "done") return refuse("writeFailed");
  return hasCard(passage) ? { ok: true } : refuse("journeyBrokeOff");
}
