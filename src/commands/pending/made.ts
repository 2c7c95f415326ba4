import { type Refusal, refuse } from "../../rules/refusal.ts";
import type { Change } from "../inventory/plan.ts";

const REMEMBERED = 1000;

/** The latest gestures that this tab has made as the writer, and has not undone. */
const made = new Set<string>();

export function noteMade(gestureId: string | undefined): void {
  if (gestureId) made.add(gestureId);
  if (made.size > REMEMBERED) made.delete(made.values().next().value ?? "");
}

export function noteUndone(gestureId: string): void {
  made.delete(gestureId);
}

/** A tab's requests arrive in order, so a gesture that has not been made by now never will be. */
export function checkBuiltOn({ gesture }: Change): Refusal | null {
  return (gesture?.after ?? []).every((id) => made.has(id)) ? null : refuse("builtOnRefused");
}
