import { foesAmong, gatherLoot } from "../../commands/party/loot.ts";
import { unlessBusy } from "../combat/clicks.ts";
import { openSharing } from "../on-demand.ts";

/** Gathers from the selected foes, or else from all the fallen, and goes on to Share the load. */
export function gatherAndShare(): Promise<unknown> {
  return unlessBusy("gatherLoot", async () => {
    const selected = foesAmong(canvas.tokens?.controlled.map(({ document }) => document) ?? []);
    const outcome = await gatherLoot(selected.length > 0 ? selected : undefined);
    if (outcome.ok) await openSharing(outcome.stash);
  });
}
