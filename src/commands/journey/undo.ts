import { updateCard } from "../../chat/card.ts";
import { report } from "../../notify.ts";
import { worldTime } from "../../queries/light.ts";
import type { Reversal } from "../../rules/inventory/undo.ts";
import { LIMITS } from "../../rules/limits.ts";
import { type Outcome, refuse } from "../../rules/refusal.ts";
import { defineRequest } from "../../writer/requests.ts";
import { storedHitPoints } from "../combat/damage.ts";
import { findMembers } from "./members.ts";
import type { Vitals } from "./vitals.ts";
import { planReversal, writePassage } from "./write.ts";

interface PastJourney {
  /** That of its card. */
  id: string;
  endTime: number;
  seconds: number;
  reversals: Reversal[];
  members: { uuid: string; before: Vitals; healed: number }[];
}

/** Oldest first. It stays in the writer's tab, since on the card every player could read what the members carried. */
let history: PastJourney[] = [];

export function rememberJourney(journey: PastJourney): void {
  history = [...history, journey].slice(-LIMITS.undoSteps);
}

async function undo({ id }: { id: string }, user: User.Implementation): Promise<Outcome> {
  if (!user.isGM) return refuse("gmOnly");
  const past = history.find((each) => each.id === id);
  if (!past) return refuse("journeyForgotten");
  const { endTime, seconds, reversals } = past;
  if (endTime !== worldTime()) return refuse("clockMoved");
  const found = findMembers(past.members.map(({ uuid }) => uuid));
  if (!found.ok) return found;
  const planned = await planReversal(reversals);
  if (!planned.ok) return planned.reason === "changedSince" ? refuse("suppliesChanged") : planned;
  // Only the healing is taken back, so that a wound taken since stays.
  const members = past.members.flatMap(({ uuid, before, healed }) => {
    const actor = found.actors.find((each) => each.uuid === uuid);
    return actor ? { actor, vitals: { ...before, hp: storedHitPoints(actor) - healed } } : [];
  });
  const written = await writePassage({ gear: planned.plan, members, seconds: -seconds }, user);
  if (!written.ok) return written;
  history = history.filter((each) => each !== past);
  const message = game.messages.get(id);
  if (message) await updateCard(message, { kind: "journey", endTime, undone: true });
  return { ok: true };
}

const requestUndo = defineRequest("undoJourney", { actors: () => [], handle: undo });

/** Takes back the journey or rest that a card tells of: supplies, lights, healing, hunger and the clock. */
export async function undoJourney(message: ChatMessage.Implementation): Promise<Outcome> {
  return report(game.user.isGM ? await requestUndo({ id: message?.id ?? "" }) : refuse("gmOnly"));
}
