import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import sirv from "sirv";
import { PREVIEW_DIR, SYSTEM_DIR } from "./paths.ts";

const HOST = "127.0.0.1";
const DEFAULT_PORT = 30_013;
/** Where Foundry serves the system's folder. */
const SYSTEM_ROUTE = "/systems/pack-and-pace/";

/** Reads the value of `PORT`. Zero asks for any free port. */
export function parsePort(text: string | undefined): number {
  if (!text) return DEFAULT_PORT;
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new Error(`PORT must be a whole number from 0 to 65535, not "${text}".`);
}

/** Serves the built preview and system to this machine alone. */
export function serve(port: number): Promise<{ server: Server; url: string }> {
  const preview = sirv(PREVIEW_DIR, { dev: true });
  const system = sirv(SYSTEM_DIR, { dev: true });
  const server = createServer((request, response) => {
    if (!request.url?.startsWith(SYSTEM_ROUTE)) return preview(request, response);
    request.url = request.url.slice(SYSTEM_ROUTE.length - 1);
    return system(request, response);
  });
  return new Promise((resolve, reject) => {
    server.once("error", ({ code, message }: NodeJS.ErrnoException) => {
      const cause = code === "EADDRINUSE" ? "is already in use" : `cannot be opened (${message})`;
      reject(new Error(`Port ${port} ${cause}. Set PORT to another.`));
    });
    server.listen(port, HOST, () =>
      resolve({ server, url: `http://${HOST}:${(server.address() as AddressInfo).port}/` }),
    );
  });
}
