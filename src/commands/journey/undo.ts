import { cardOf } from "../../chat/card.ts";
import { FORMAT } from "../../migrations/format.ts";
import { report } from "../../notify.ts";
import { findActor } from "../../queries/actors.ts";
import { worldTime } from "../../queries/light.ts";
import type { Plan } from "../../rules/inventory/operations.ts";
import { planUndo, type Reversal } from "../../rules/inventory/undo.ts";
import { stageWrites } from "../../rules/inventory/writes.ts";
import { type Outcome, refuse } from "../../rules/refusal.ts";
import { settleActors, settleSequels } from "../../writer/items/recovery.ts";
import { defineRequest } from "../../writer/requests.ts";
import { planInputFor } from "../inventory/plan.ts";
import { findMembers } from "./members.ts";
import { lackOf, type VitalsChange } from "./vitals.ts";
import { writePassage } from "./write.ts";

/** What a journey's card stores, so that any GM can undo it from any tab. */
export interface PastJourney {
  /** That of the items in the reversals. Migrations do not reach into a card. */
  format: number;
  seconds: number;
  reversals: Reversal[];
  members: VitalsChange[];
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
export function planJourneyUndo(
  message: ChatMessage.Implementation | undefined,
): Outcome<PastJourney & { plan: Plan }> {
  const past = pastOf(message);
  if (!past.ok) return past;
  const { members, reversals } = past;
  const found = findMembers(members.map(({ uuid }) => uuid));
  if (!found.ok) return found;
  const keys = reversals.map(({ key }) => key);
  const planned = planUndo(planInputFor(keys, null), reversals);
  if (planned.ok) return { ...past, plan: planned.plan };
  return planned.reason === "changedSince" ? refuse("suppliesChanged") : planned;
}

async function undo({ id }: { id: string }, user: User.Implementation): Promise<Outcome> {
  if (!user.isGM) return refuse("gmOnly");
  if (!(await settleSequels())) return refuse("transferPending");
  const past = pastOf(game.messages.get(id));
  if (past.ok) await settleActors(past.members.map(({ uuid }) => uuid));
  const planned = planJourneyUndo(game.messages.get(id));
  if (!planned.ok) return planned;
  const members = planned.members.flatMap(({ uuid, healed, from }) => {
    const actor = findActor(uuid);
    return actor?.isFigure() ? { uuid, healed: -healed, from: lackOf(actor), to: from } : [];
  });
  return writePassage(stageWrites(planned.plan), {
    id: foundry.utils.randomID(),
    members,
    woken: [],
    startTime: worldTime(),
    seconds: -planned.seconds,
    card: id,
  });
}

const requestUndo = defineRequest("undoJourney", { actors: () => [], handle: undo });

/** Takes back the journey or rest that a card tells of: supplies, lights, healing, hunger and the clock. */
export async function undoJourney(message: ChatMessage.Implementation): Promise<Outcome> {
  return report(game.user.isGM ? await requestUndo({ id: message?.id ?? "" }) : refuse("gmOnly"));
}
