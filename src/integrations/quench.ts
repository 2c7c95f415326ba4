import { SYSTEM_ID } from "../id.ts";

interface Contract {
  register: (quench: unknown) => void;
}

/**
 * Offers the checks of test/contract to Quench. They are a script of their own, so that play never loads them.
 * Quench takes a batch at any time, but a batch must declare its tests at once, so the script is loaded first.
 */
export function offerContract(): void {
  Hooks.once("quenchReady" as "ready", async (...[quench]: unknown[]) => {
    const address = foundry.utils.getRoute(`systems/${SYSTEM_ID}/contract.mjs`);
    ((await import(/* @vite-ignore */ address)) as Contract).register(quench);
  });
}
