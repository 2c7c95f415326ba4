import type { Connect, Source, ToClient, ToStore, Write } from "../store/protocol.ts";
import { game, host } from "./globals.ts";
import { reportError, violation } from "./violations.ts";

type Listener = (data: never, senderId: string) => unknown;
type Welcome = Extract<ToClient, { type: "welcome" }>;

interface Handlers {
  written: (write: Write) => Promise<unknown>;
  presence(userId: string, active: boolean): void;
}

const listeners = new Map<string, Listener[]>();
const requests = new Map<number, { resolve(result: unknown): void; reject(error: Error): void }>();
let lastRequestId = 0;
let transmit: (message: string) => void;
let handlers: Handlers | undefined;
const early: ToClient[] = [];

const send = (message: ToStore): void => transmit(JSON.stringify(message));

function handle(message: ToClient): void {
  if (!handlers) return void early.push(message);
  if (message.type === "presence") handlers.presence(message.userId, message.active);
  else if (message.type === "welcome") {
    // The connection is back. Nothing that was written meanwhile is sent again.
    for (const { id } of game.users) handlers.presence(id, message.activeUserIds.includes(id));
    for (const listener of listeners.get("connect") ?? []) listener(undefined as never, "");
  } else if (message.type === "socket") {
    if (host.switches.socketSkipsOwnTabs && message.senderId === host.userId) return;
    for (const listener of listeners.get(message.channel) ?? [])
      listener(message.data as never, message.senderId);
  } else {
    const request = requests.get(message.requestId ?? 0);
    requests.delete(message.requestId ?? 0);
    if (message.type === "refused") return request?.reject(new Error(message.reason));
    if (message.type === "found") return request?.resolve(message.sources);
    const applied = Promise.all(message.writes.map(handlers.written));
    applied.catch((error: unknown) => reportError("Applying a write", error));
    request?.resolve(applied);
  }
}

/** Opens the line. What follows the welcome waits for `startListening`. */
export function openLine(connect: Connect): Promise<Welcome> {
  return new Promise((resolve) => {
    transmit = connect((text) => {
      const message = JSON.parse(text) as ToClient;
      if (message.type === "welcome" && !handlers) resolve(message);
      else handle(message);
    });
  });
}

export function startListening(given: Handlers): void {
  handlers = given;
  for (const message of early.splice(0)) handle(message);
}

function request(message: (requestId: number) => ToStore): Promise<unknown> {
  return new Promise((resolve, reject) => {
    requests.set(++lastRequestId, { resolve, reject });
    send(message(lastRequestId));
  });
}

/** Sends writes as one message, and resolves with what the `written` handler made of each that was answered. */
export function requestWrites(type: "write" | "batch", writes: Write[]): Promise<unknown[]> {
  return request((requestId) => ({ type, requestId, writes })) as Promise<unknown[]>;
}

/** The stored documents of one kind, or the one with an id. */
export function requestSources(documentName: string, id?: string): Promise<Source[]> {
  return request((requestId) => ({ type: "get", requestId, documentName, id })) as Promise<Source[]>;
}

export const socket = {
  on(channel: string, listener: Listener): void {
    listeners.set(channel, [...(listeners.get(channel) ?? []), listener]);
  },
  off(channel: string, listener?: Listener): void {
    listeners.set(channel, listeners.get(channel)?.filter((each) => listener && each !== listener) ?? []);
  },
  emit(channel: string, data: unknown, options?: { recipients?: string[] }): void {
    const isOpen = channel === `system.${game.system.id}` ? game.system.socket : channel.startsWith("core.");
    if (!isOpen) return violation("api", `the socket channel ${channel} is not open`);
    const everyone = host.switches.socketEchoes ? game.users.map((user) => user.id) : undefined;
    send({ type: "socket", channel, data, recipients: options?.recipients ?? everyone });
  },
};
