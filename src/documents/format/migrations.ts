import { roster } from "../../data/party-setting.ts";
import { hasSeat } from "../link-triggers.ts";
import { linkActor } from "../linking.ts";
import { isOpenToPlayers, withTokenActors } from "../templates.ts";
import { settleFormat1Transfers } from "./arrivals.ts";
import { type Migration, migration } from "./migrate.ts";

function isInPlay(actor: Actor.Implementation): boolean {
  return (
    withTokenActors(actor).some(isOpenToPlayers) || roster().added.includes(actor.id ?? "") || hasSeat(actor)
  );
}

/** Format 1 left stashes and creatures unlinked. Its other differences are fields that have a default. */
async function linkHolders(actor: Actor.Implementation): Promise<boolean> {
  return (actor.type !== "stash" && !isInPlay(actor)) || (await linkActor(actor)).ok;
}

/** In order. The first leads from format 1 to format 2, and the last to `FORMAT`. */
export const MIGRATIONS: readonly Migration[] = [
  migration({ first: settleFormat1Transfers, eachActor: linkHolders }),
];
