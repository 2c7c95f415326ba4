import { roster, saveSetting } from "../../data/settings.ts";
import { giveUsualReach } from "../../exchange/usual-reach.ts";
import { SYSTEM_ID } from "../../id.ts";
import { inOrder, type Migration, migration } from "../../migrations/migrate.ts";
import { countTreasure } from "../../queries/growth.ts";
import { isOpenToPlayers, withTokenActors } from "../../queries/template-actors.ts";
import { shutting } from "../../rules/inventory/keys.ts";
import { writeNow } from "../../writer/carry-out.ts";
import { deleting } from "../../writer/write.ts";
import { hasSeat } from "../holders/link-triggers.ts";
import { linkActor } from "../holders/linking.ts";
import { adoptWorldCoins } from "../inventory/denominations.ts";
import { repairStoredItems } from "../plain-writes/repair.ts";
import { endFormat1Transfers } from "./format-1-transfers.ts";
import { dropBookkeeping, endFormat2Changes } from "./format-2-changes.ts";
import { updatePlacedTokens, updatePrototypeToken } from "./format-2-tokens.ts";
import { forgetFormat1Defaults } from "./formulas.ts";

function isInPlay(actor: Actor.Implementation): boolean {
  return (
    withTokenActors(actor).some(isOpenToPlayers) || roster().added.includes(actor.id ?? "") || hasSeat(actor)
  );
}

/** Each token is repaired from the gear that it has, so it must not also inherit a stack that is split off here. */
async function repairWithTokens(actor: Actor.Implementation): Promise<boolean> {
  const [, ...tokenActors] = withTokenActors(actor);
  for (const each of tokenActors) await repairStoredItems(each);
  const before = new Set(actor.items.keys());
  await repairStoredItems(actor);
  const splitOff = tokenActors.flatMap(({ items }) =>
    items.filter(({ id }) => actor.items.has(id ?? "") && !before.has(id ?? "")),
  );
  return splitOff.length === 0 || writeNow(splitOff.map(deleting));
}

/** Marks each combat that is under way, so that it ends by the rules that it began with. */
function keepingRules(flag: "plainRules" | "format2Rules"): (combat: Combat) => Promise<boolean> {
  return async (combat) =>
    !combat.started || !!(await combat.update({ flags: { [SYSTEM_ID]: { [flag]: true } } }, { diff: false }));
}

/**
 * Format 1 left stashes and creatures unlinked, allowed filled stacks and overfull hands, and made change in the coins
 * of the sidebar. Its combats had none of the stages of `CombatRules`, and its weapons no reach or range.
 * The fields that format 2 adds all have a default.
 */
const toFormat2 = migration({
  item: giveUsualReach,
  async first() {
    await adoptWorldCoins();
    await forgetFormat1Defaults();
    return endFormat1Transfers();
  },
  async eachActor(actor) {
    const mustLink = actor.type === "stash" || isInPlay(actor);
    return (!mustLink || (await linkActor(actor)).ok) && repairWithTokens(actor);
  },
  eachItemList: (pack) => repairStoredItems(null, pack),
  eachCombat: keepingRules("plainRules"),
});

/** Format 2 let Locked be ticked on a container with no closure, where it did nothing. */
function shutOpenLock(system: Record<string, unknown>): void {
  if (system.locked && system.closure === "open") Object.assign(system, shutting("open"));
}

const toFormat3 = inOrder(
  migration({ first: endFormat2Changes, eachActor: dropBookkeeping }),
  migration({ item: shutOpenLock, eachCombat: keepingRules("format2Rules") }),
  // Placed tokens are compared with their prototypes, so those change last.
  migration({ eachScene: updatePlacedTokens }),
  migration({ eachActor: updatePrototypeToken }),
  // What the party owned before treasure gave experience is not new.
  migration({ first: async () => (await saveSetting("treasureCount", countTreasure())).ok }),
);

/** In order. The first leads from format 1 to format 2, and the last to `FORMAT`. */
export const MIGRATIONS: readonly Migration[] = [toFormat2, toFormat3];
