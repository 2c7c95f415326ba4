import { foesAmong, gatherLoot } from "../../commands/party/loot.ts";
import { unlessBusy } from "../clicks.ts";
import { openSharing } from "../on-demand.ts";

/**
 * Gathers from the selected foes, or else from all the fallen, and goes on to Share the load. Each turn selects its
 * token, so a lone selection is taken as meant only from that token's HUD.
 */
export function gatherAndShare(from: "hud" | "sidebar"): Promise<unknown> {
  return unlessBusy("gatherLoot", async () => {
    const selected = canvas.tokens?.controlled.map(({ document }) => document) ?? [];
    const foes = from === "hud" || selected.length > 1 ? foesAmong(selected) : [];
    const outcome = await gatherLoot(foes.length > 0 ? foes : undefined);
    if (outcome.ok) await openSharing(outcome.stash);
  });
}
