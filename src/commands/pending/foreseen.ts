import { type Seen, WRITTEN } from "../../queries/seen.ts";
import { asForeseen, foreseenItem } from "../inventory/pending-gestures.ts";

export const FORESEEN: Seen = {
  figureOf: (actor) => asForeseen(() => actor.figure),
  derivedOf: (actor) => asForeseen(() => actor.system.derived),
  itemOf: foreseenItem,
  recordOf: (combatant) => asForeseen(() => WRITTEN.recordOf(combatant)),
};

export function seenBy({ isGesture }: { isGesture?: boolean } = {}): Seen {
  return isGesture ? FORESEEN : WRITTEN;
}
