import { SYSTEM_ID } from "../id.ts";

// A raw socket, and not Foundry's queries, because only here does the server say who sent a message.
const CHANNEL = `system.${SYSTEM_ID}`;

/** One browser tab. A user can have several, and Foundry does not tell them apart. */
export interface Tab {
  id: string;
  user: User.Implementation;
  /** When it was ready to take requests. */
  since: number;
}

interface Message {
  type: string;
  from: Omit<Tab, "user">;
  data: unknown;
}

const receivers = new Map<string, (data: never, from: Tab) => void>();
let own: Tab | undefined;

export function thisTab(): Tab {
  return (own ??= { id: foundry.utils.randomID(), user: game.user, since: Date.now() });
}

/** Defines a kind of message, and returns the function that sends one to every other tab. */
export function defineMessage<Data>(
  type: string,
  receive: (data: Data, from: Tab) => void,
): (data: Data) => void {
  receivers.set(type, receive);
  return (data) => {
    const { id, since } = thisTab();
    game.socket.emit(CHANNEL, { type, from: { id, since }, data } satisfies Message);
  };
}

/** `onHeard` is told of the sender of every message, before the message is handled. */
export function listen(onHeard: (from: Tab) => void): void {
  game.socket.on(CHANNEL, (message: Message | undefined, senderId: string) => {
    const user = game.users.get(senderId);
    if (!user || !message?.from || message.from.id === thisTab().id) return;
    const from = { ...message.from, user };
    onHeard(from);
    receivers.get(message.type)?.(message.data as never, from);
  });
}
