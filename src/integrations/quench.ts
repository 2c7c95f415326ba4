import { loadContract } from "./contract.ts";

/** Quench takes a batch at any time, but a batch must declare its tests at once, so the checks are loaded first. */
export function offerContract(): void {
  Hooks.once("quenchReady" as "ready", async (...[quench]: unknown[]) =>
    (await loadContract()).register(quench),
  );
}
