import { SYSTEM_ID } from "../../id.ts";
import { type Outcome, refuse } from "../../rules/refusal.ts";

// A raw socket, and not Foundry's queries, because only here does the server say who sent a message.
const CHANNEL = `system.${SYSTEM_ID}`;
const GREETING_TIMEOUT_MS = 10_000;
const REQUEST_TIMEOUT_MS = 60_000;
const REMEMBERED_REQUESTS = 1000;

export interface Call {
  name: string;
  payload: unknown;
}

/** A user can have several tabs open, so a request goes to the one tab that first answered a greeting. */
type Message = { id: string; to: string } & (
  | { type: "greeting" }
  | { type: "request"; tab: string; call: Call }
  | { type: "answer"; outcome: Outcome }
);

const waiting = new Map<string, { userId: string; resolve: (outcome: Outcome) => void }>();
const tabs = new Map<string, string>();
const served = new Set<string>();

function emit(message: Message): void {
  game.socket.emit(CHANNEL, message);
}

async function exchange(message: Exclude<Message, { type: "answer" }>, timeout: number): Promise<Outcome> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const outcome = await new Promise<Outcome>((resolve) => {
    waiting.set(message.id, { userId: message.to, resolve });
    timer = setTimeout(() => resolve(refuse("noAnswer")), timeout);
    emit(message);
  });
  clearTimeout(timer);
  waiting.delete(message.id);
  return outcome;
}

/** Has another user's client carry out a call. */
export async function send(to: string, call: Call): Promise<Outcome> {
  let tab = tabs.get(to);
  if (!tab) {
    const greeting = await exchange(
      { type: "greeting", id: foundry.utils.randomID(), to },
      GREETING_TIMEOUT_MS,
    );
    if (!("tab" in greeting)) return refuse("notReached");
    tab = tabs.get(to) ?? String(greeting.tab);
    tabs.set(to, tab);
  }
  const outcome = await exchange(
    { type: "request", id: foundry.utils.randomID(), to, tab, call },
    REQUEST_TIMEOUT_MS,
  );
  if (!outcome.ok && outcome.reason === "noAnswer") tabs.delete(to);
  return outcome;
}

function isFirstSight(id: string): boolean {
  if (served.has(id)) return false;
  served.add(id);
  if (served.size > REMEMBERED_REQUESTS) served.delete(served.values().next().value ?? "");
  return true;
}

export function listen(serve: (call: Call, sender: User.Implementation) => Promise<Outcome>): void {
  const tab = foundry.utils.randomID();
  game.socket.on(CHANNEL, (message: Message | undefined, senderId: string) => {
    const sender = game.users.get(senderId);
    if (!sender || !message || message.to !== game.user.id) return;
    const answer = (outcome: Outcome<{ tab?: string }>): void =>
      emit({ type: "answer", id: message.id, to: senderId, outcome });
    if (message.type === "greeting") answer({ ok: true, tab });
    else if (message.type === "request") {
      if (message.tab === tab && isFirstSight(message.id)) void serve(message.call, sender).then(answer);
    } else if (waiting.get(message.id)?.userId === senderId)
      waiting.get(message.id)?.resolve(message.outcome);
  });
  Hooks.on("userConnected", (user, connected) => {
    tabs.delete(user.id ?? "");
    if (connected) return;
    for (const { userId, resolve } of waiting.values()) if (userId === user.id) resolve(refuse("noAnswer"));
  });
}
