import { levelOf } from "../../compat.ts";
import { t } from "../../i18n.ts";
import { report } from "../../notify.ts";
import { field, type Spot } from "../../rules/figure/item.ts";
import { Inventory } from "../../rules/inventory/inventory.ts";
import { type Outcome, refuse } from "../../rules/refusal.ts";
import { findActor, owns } from "../find.ts";
import { defineRequest } from "../requests/requests.ts";
import { carryOut } from "./change.ts";
import { moving } from "./gestures.ts";
import { getOrAdd } from "../../rules/get-or-add.ts";

/** What one actor has lying at one spot. */
export interface Pile {
  spot: Spot;
  itemIds: string[];
}

export function pilesOf(actor: Actor.Implementation): Pile[] {
  if (!actor.figure.items?.some((item) => item.system?.ground)) return [];
  const piles = new Map<string, Pile>();
  for (const { id, item } of new Inventory(actor.figure).at("ground")) {
    const spot = field(item, "ground");
    if (!spot) continue;
    const key = [spot.sceneId, spot.tokenId, spot.x, spot.y].join();
    getOrAdd(piles, key, { spot, itemIds: [] }).itemIds.push(id);
  }
  return [...piles.values()];
}

/** An unlinked actor ends with its token, so all its piles are left behind, whichever token dropped them. */
function pilesLeftBy(actor: Actor.Implementation, tokenId: string): Pile[] {
  return pilesOf(actor).filter(({ spot }) => actor.isToken || spot.tokenId === tokenId);
}

async function turnIntoStash(actor: Actor.Implementation, { spot, itemIds }: Pile): Promise<Outcome> {
  const name = t("Ground.stashName", { name: actor.name });
  const stash = await Actor.implementation.create({
    name,
    type: "stash",
    system: { lootable: true },
    prototypeToken: { actorLink: true },
  });
  if (!stash) return refuse("writeFailed");
  const moved = await carryOut(
    { operations: [moving(actor, itemIds, stash)], sceneId: spot.sceneId, waive: true },
    game.user,
  );
  if (!moved.ok && stash.items.size === 0) await stash.delete();
  const scene = game.scenes.get(spot.sceneId);
  if (!moved.ok || !scene) return moved;
  const position = {
    x: Math.round(spot.x - scene.grid.sizeX / 2),
    y: Math.round(spot.y - scene.grid.sizeY / 2),
  };
  const token = await stash.getTokenDocument({
    ...position,
    elevation: spot.elevation,
    ...levelOf(scene.tokens.get(spot.tokenId)),
  });
  await scene.createEmbeddedDocuments("Token", [token.toObject()]);
  return moved;
}

const requestStashes = defineRequest<{ uuid: string; tokenId: string }>("leavePiles", {
  actors: ({ uuid }) => [uuid],
  handle: async ({ uuid, tokenId }, user) => {
    const actor = findActor(uuid);
    if (!actor || !owns(user, actor)) return refuse("actorMissing");
    if (!game.user.isGM) return refuse("noGm");
    for (const pile of pilesLeftBy(actor, tokenId)) {
      const outcome = await turnIntoStash(actor, pile);
      if (!outcome.ok) return outcome;
    }
    return { ok: true };
  },
});

/** Before a token is deleted, turns what it put on the ground into stashes. False if deleting it would lose them. */
export async function leavePiles({ actor, id }: TokenDocument.Implementation): Promise<boolean> {
  if (!actor || !id || pilesLeftBy(actor, id).length === 0) return true;
  return report(await requestStashes({ uuid: actor.uuid, tokenId: id })).ok || !actor.isToken;
}
