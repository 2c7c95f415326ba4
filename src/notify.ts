import { describeRefusal } from "./i18n.ts";
import type { Outcome } from "./rules/refusal.ts";

/** Foundry shows a notification as HTML, and ours hold users' text. */
export function notify(
  level: "info" | "warn" | "error",
  text: string,
  options: { permanent?: boolean } = {},
): void {
  ui.notifications?.[level](foundry.utils.escapeHTML(text), { ...options, console: false });
}

/** Tells the user of a refusal, and passes the outcome on. */
export function report<Result extends Outcome>(outcome: Result): Result {
  if (!outcome.ok) notify("warn", describeRefusal(outcome));
  return outcome;
}
