import type { Connect, ToClient, ToStore, Write } from "../store/protocol.ts";
import { game, host } from "./globals.ts";
import { reportError, violation } from "./violations.ts";

type Listener = (data: never, senderId: string) => unknown;
type Welcome = Extract<ToClient, { type: "welcome" }>;

interface Handlers {
  written(write: Write): Promise<unknown>;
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
  else if (message.type === "socket") {
    if (host.switches.socketSkipsOwnTabs && message.senderId === host.userId) return;
    for (const listener of listeners.get(message.channel) ?? [])
      listener(message.data as never, message.senderId);
  } else if (message.type !== "welcome") {
    const request = requests.get(message.requestId ?? 0);
    requests.delete(message.requestId ?? 0);
    if (message.type === "refused") return request?.reject(new Error(message.reason));
    const applied = handlers.written(message.write);
    applied.catch((error: unknown) => reportError("Applying a write", error));
    request?.resolve(applied);
  }
}

/** Opens the line. What follows the welcome waits for `startListening`. */
export function openLine(connect: Connect): Promise<Welcome> {
  return new Promise((resolve) => {
    transmit = connect((text) => {
      const message = JSON.parse(text) as ToClient;
      if (message.type === "welcome") resolve(message);
      else handle(message);
    });
  });
}

export function startListening(given: Handlers): void {
  handlers = given;
  for (const message of early.splice(0)) handle(message);
}

/** Sends a write, and resolves with what the `written` handler made of it. */
export function requestWrite(write: Write): Promise<unknown> {
  return new Promise((resolve, reject) => {
    requests.set(++lastRequestId, { resolve, reject });
    send({ type: "write", requestId: lastRequestId, write });
  });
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
