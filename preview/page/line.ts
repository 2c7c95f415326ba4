import { randomID } from "../core/utils.ts";
import { type Connect, userIdOf } from "../store/protocol.ts";
import type { Control } from "../store/worker.ts";
// oxlint-disable-next-line import/default -- Vite makes this export.
import workerUrl from "../store/worker.ts?worker&url";
import { address } from "./address.ts";

const name = `world-14-${address.example}`;
const options = { name, type: "module" } as const;

export const port: MessagePort | Worker =
  typeof SharedWorker === "function"
    ? new SharedWorker(workerUrl, options).port
    : new Worker(workerUrl, options);

export const control = (message: Control): void => port.postMessage(message);

export const connect: Connect = (receive) => {
  port.onmessage = ({ data }: MessageEvent<string | Control>) =>
    typeof data === "string" ? receive(data) : location.reload();
  const lock = randomID();
  void navigator.locks.request(
    lock,
    () => new Promise(() => control({ join: userIdOf(address.user), lock })),
  );
  return (message) => port.postMessage(message);
};
