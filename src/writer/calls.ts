import { type Outcome, refuse } from "../rules/refusal.ts";
import { defineMessage, type Tab, thisTab } from "./socket.ts";
import { callTabs, isOpen } from "./tabs.ts";
import { LONG_PATIENCE_MS, mayCloseUnnoticed } from "./writer.ts";

const TIMEOUT_MS = 60_000;
const CHECK_EVERY_MS = 1000;
const REMEMBERED_CALLS = 1000;

export interface Call {
  name: string;
  payload: unknown;
}

type Serve = (call: Call, sender: User.Implementation) => Promise<Outcome>;

const waiting = new Map<string, { tab: Tab; resolve: (outcome: Outcome) => void }>();
const served = new Set<string>();
let serve: Serve | undefined;

function isFirstSight(id: string): boolean {
  if (served.has(id)) return false;
  served.add(id);
  if (served.size > REMEMBERED_CALLS) served.delete(served.values().next().value ?? "");
  return true;
}

const answer = defineMessage<{ id: string; outcome: Outcome }>("answer", ({ id, outcome }, from) => {
  const call = waiting.get(id);
  if (call?.tab.user === from.user) call.resolve(outcome);
});

const ask = defineMessage<{ id: string; to: string; call: Call }>("call", ({ id, to, call }, from) => {
  if (to === thisTab().id && isFirstSight(id))
    void serve?.(call, from.user).then((outcome) => answer({ id, outcome }));
});

/** Has another tab carry out a call. It is never sent twice, since a call with no answer may yet have been made. */
export async function send(tab: Tab, call: Call): Promise<Outcome> {
  const id = foundry.utils.randomID();
  let timer: ReturnType<typeof setTimeout> | undefined;
  const outcome = await new Promise<Outcome>((resolve) => {
    const check = (waited: number): void => {
      if (waited >= TIMEOUT_MS) return resolve(refuse("noAnswer"));
      if (waited > 0 && mayCloseUnnoticed(tab)) void callTabs(() => false, LONG_PATIENCE_MS);
      timer = setTimeout(() => check(waited + CHECK_EVERY_MS), CHECK_EVERY_MS);
    };
    waiting.set(id, { tab, resolve });
    check(0);
    ask({ id, to: tab.id, call });
  });
  clearTimeout(timer);
  waiting.delete(id);
  return outcome;
}

export function serveCalls(given: Serve): void {
  serve = given;
  Hooks.on("packAndPace.tabsChanged", () => {
    for (const { tab, resolve } of waiting.values()) if (!isOpen(tab)) resolve(refuse("noAnswer"));
  });
}
