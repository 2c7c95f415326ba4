import { isItem } from "../data/adapter.ts";
import { activeRuleset } from "../data/ruleset-setting.ts";
import { SYSTEM_ID } from "../id.ts";
import type { Scores } from "../rules/creation/scores.ts";
import { FIGURE_DEFAULTS } from "../rules/figure/figure.ts";

declare module "fvtt-types/configuration" {
  interface FlagConfig {
    Actor: {
      "pack-and-pace": {
        created?: boolean;
        skippedCreation?: boolean;
        rolledScores?: Scores;
        /** The worth of the gear that it began with, less what it has lost by trade. That much is no treasure. */
        startingWorth?: number;
        /** What a beast or a cart of the compendium costs. */
        price?: number;
        /** The burdens that it has let go of, and that still name it. */
        released?: { id: string }[];
      };
    };
  }
}

/** A character of this world that nobody has begun to fill in, and whose creation has not been skipped. */
export function isBlankCharacter(actor: Actor.Implementation): boolean {
  if (actor.type !== "character" || !actor.isFigure() || actor.pack || actor.items.size > 0) return false;
  const isUntouched = Object.values(actor.system.abilities).every(
    (score) => score === FIGURE_DEFAULTS.ability,
  );
  return isUntouched && !actor.flags[SYSTEM_ID]?.created && !hasSkippedCreation(actor);
}

export function hasSkippedCreation(actor: Actor.Implementation): boolean {
  const { created, skippedCreation } = actor.flags[SYSTEM_ID] ?? {};
  return !!skippedCreation && !created;
}

/** The scores last rolled for a character. Null if there are none that the present ruleset could have given. */
export function rolledScoresOf(actor: Actor.Implementation): Scores | null {
  const { abilities, creation } = activeRuleset();
  const rolled = actor.flags[SYSTEM_ID]?.rolledScores;
  if (!creation.dice || !abilities.every((ability) => Number.isInteger(rolled?.[ability]))) return null;
  return Object.fromEntries(abilities.map((ability) => [ability, rolled?.[ability]]));
}

/** Whether a user is a player who has no character, and cannot make one. */
export function needsCharacter(user: User.Implementation): boolean {
  const isTheirs = (actor: Actor.Implementation): boolean =>
    actor.isFigure() && actor.testUserPermission(user, "OWNER");
  return !user.can("ACTOR_CREATE") && !game.actors.some(isTheirs);
}

/** The compendium's kits, without their contents; none if the GM has hidden it. */
export async function shippedKits(): Promise<Item.Implementation[]> {
  const pack = game.packs.get(`${SYSTEM_ID}.kits`);
  const items: unknown[] = pack?.visible ? await pack.getDocuments() : [];
  return items.filter(isItem).filter(({ system }) => "containerId" in system && !system.containerId);
}
