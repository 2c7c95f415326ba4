import { SYSTEM_ID } from "../id.ts";
import { type Outcome, refuse } from "../rules/refusal.ts";

/** What this release stores. It is one more than the number of `MIGRATIONS`. */
export const FORMAT = 3;

/** A world that a newer release has stored has fields that this one does not know, and would drop on any write. */
export function checkFormat(): Outcome {
  const stored = game.settings.get(SYSTEM_ID, "format");
  return stored > FORMAT ? refuse("newerFormat", { stored, known: FORMAT }) : { ok: true };
}
