import { report } from "../notify.ts";
import { type Outcome, type Refusal, refuse } from "../rules/refusal.ts";

/** A browser names the script that it could not fetch in its error. */
const ADDRESS = /https?:\/\/\S+?\.mjs/;

/**
 * Makes a function that fetches a chunk of the script when it is first called, and then runs one of the chunk's own.
 * If the chunk does not arrive, the user is told, and the next call tries again.
 */
export function fromChunk<Chunk extends object>(
  load: () => Promise<Chunk>,
): <Result>(use: (chunk: Chunk) => Promise<Result>) => Promise<Result | Refusal> {
  let loading: Promise<Outcome<{ chunk: Chunk }>> | undefined;
  let failedAddress: string | undefined;
  let tries = 0;

  async function fetchChunk(): Promise<Outcome<{ chunk: Chunk }>> {
    try {
      // A browser may remember a failed import until the page is reloaded, but not under another address.
      const retry = failedAddress && `${failedAddress}?try=${++tries}`;
      return {
        ok: true,
        chunk: await (retry ? (import(/* @vite-ignore */ retry) as Promise<Chunk>) : load()),
      };
    } catch (error) {
      console.warn(error);
      failedAddress ??= ADDRESS.exec(String(error))?.[0];
      return report(refuse("windowMissing"));
    }
  }

  return async (use) => {
    const loaded = await (loading ??= fetchChunk());
    if (loaded.ok) return use(loaded.chunk);
    loading = undefined;
    return loaded;
  };
}
