import { isItem } from "../data/adapter.ts";
import { SYSTEM_ID } from "../id.ts";
import { FIGURE_DEFAULTS } from "../rules/figure/figure.ts";

declare module "fvtt-types/configuration" {
  interface FlagConfig {
    Actor: { "pack-and-pace": { created?: boolean } };
  }
}

/** A character of this world that nobody has begun to fill in, and whose creation has not been skipped. */
export function isBlankCharacter(actor: Actor.Implementation): boolean {
  if (actor.type !== "character" || !actor.isFigure() || actor.pack || actor.items.size > 0) return false;
  const isUntouched = Object.values(actor.system.abilities).every(
    (score) => score === FIGURE_DEFAULTS.ability,
  );
  return isUntouched && !actor.flags[SYSTEM_ID]?.created;
}

/** The compendium's kits, without their contents; none if the GM has hidden it. */
export async function shippedKits(): Promise<Item.Implementation[]> {
  const pack = game.packs.get(`${SYSTEM_ID}.kits`);
  const items: unknown[] = pack?.visible ? await pack.getDocuments() : [];
  return items.filter(isItem).filter(({ system }) => "containerId" in system && !system.containerId);
}
