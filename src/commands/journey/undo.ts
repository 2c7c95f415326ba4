import { cardOf } from "../../chat/card.ts";
import { FORMAT } from "../../migrations/format.ts";
import { report } from "../../notify.ts";
import type { Gains } from "../../queries/growth.ts";
import { worldTime } from "../../queries/light.ts";
import type { Trip } from "../../rules/journey/trip.ts";
import { type Outcome, refuse } from "../../rules/refusal.ts";
import type { Planned } from "../../writer/carry-out.ts";
import { defineRequest } from "../../writer/requests.ts";
import { storingSequel } from "../../writer/sequel.ts";
import { uncounting } from "../growth/treasure.ts";
import { type Done, markingUndone, planReversal } from "../undo/reverse.ts";
import { findMembers } from "./members.ts";
import { storingTrip } from "./trip.ts";

/** What a journey's card stores, so that any GM can undo it from any tab. */
export interface PastJourney extends Done {
  /** That of the items in the reversals. Migrations do not reach into a card. */
  format: number;
  seconds: number;
  /** Those of its members. */
  uuids: string[];
  /** If the journey was part of a trip: that trip before it, or the half-done one that it replaced. */
  trip?: Trip;
  /** What it changed in the count of treasure. */
  gains?: Gains;
}

function pastOf(message: ChatMessage.Implementation | undefined): Outcome<PastJourney> {
  // A player could write a card whose Undo hands out anything at all.
  const card = message?.author?.isGM ? cardOf(message) : undefined;
  if (card?.kind !== "journey" || !card.past) return refuse("journeyForgotten");
  if (card.endTime !== worldTime()) return refuse("clockMoved");
  const past = JSON.parse(card.past) as PastJourney;
  return past.format === FORMAT ? { ok: true, ...past } : refuse("journeyForgotten");
}

/** What undoing a card's journey would do now. The card's button and the writer both ask this, so they cannot disagree. */
export function planJourneyUndo(message: ChatMessage.Implementation | undefined): Planned {
  const past = pastOf(message);
  const found = past.ok ? findMembers(past.uuids) : past;
  if (!message || !past.ok || !found.ok) return found;
  // A light outside the party that has been changed or deleted since stays as it is, and holds nobody up.
  const reversals = past.reversals.filter(
    (each) => past.uuids.includes(each.key) || planReversal({ reversals: [each], differences: [] }).ok,
  );
  const planned = planReversal({ ...past, reversals });
  if (!planned.ok) return planned.reason === "changedSince" ? refuse("suppliesChanged") : planned;
  const clock = { from: worldTime(), seconds: -past.seconds };
  const progress = past.trip ? [storingTrip(past.trip)] : [];
  return {
    ok: true,
    act: [
      ...planned.act,
      ...progress,
      ...uncounting(past.gains),
      ...markingUndone(message, { past: "" }),
      storingSequel({ clock }),
    ],
  };
}

const requestUndo = defineRequest<{ id: string }>("undoJourney", {
  actors: () => [],
  plan: ({ id }, user) => (user.isGM ? planJourneyUndo(game.messages.get(id)) : refuse("gmOnly")),
});

/** Takes back the journey or rest that a card tells of: supplies, lights, healing, hunger, progress and the clock. */
export async function undoJourney(message: ChatMessage.Implementation): Promise<Outcome> {
  return report(game.user.isGM ? await requestUndo({ id: message?.id ?? "" }) : refuse("gmOnly"));
}
