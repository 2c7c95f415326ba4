import { setting, type TreasureCount } from "../../data/settings.ts";
import { treasureOf, countWithout, type Gains, gainsIn } from "../../queries/growth.ts";
import { asWriter } from "../../writer/requests.ts";
import { storingSetting, type Write } from "../../writer/write.ts";

/** The write that stores a count, if there is one, and the gains that it writes off. An Undo needs those. */
export function counting(count: TreasureCount | null): { writes: Write[]; gains?: Gains } {
  return count ? { writes: [storingSetting("treasureCount", count)], gains: gainsIn(count) } : { writes: [] };
}

/** Takes a count back by its difference, since there may have been others after it. */
export function uncounting(gains?: Gains): Write[] {
  return gains ? [storingSetting("treasureCount", countWithout(gains))] : [];
}

/** An actor that is deleted takes its old gear out of the count, so that no haul is the smaller for it. */
export function forgetDeletedHolders(): void {
  Hooks.on("deleteActor", (actor) => {
    const id = actor.id ?? "";
    if (!game.user.isGM || actor.pack || !setting("treasureCount")[id]) return;
    void asWriter([], () => {
      // What it had handed on is still counted against the party.
      const worth = Math.max(0, -(gainsIn({ [id]: treasureOf(actor) })[id] ?? 0));
      return { ok: true, act: counting({ ...setting("treasureCount"), [id]: { worth, start: 0 } }).writes };
    });
  });
}
