// An unlinked token's items are those of its sidebar actor, overlaid with its own. Foundry joins the two only after
// a write, so they are put right afterwards too.
import { asFigureItem, asFigureItems, isItem } from "../../data/adapter.ts";
import { awaitOrSkip } from "../../fallback.ts";
import { onEach } from "../../hooks.ts";
import { findActor, owns } from "../../queries/actors.ts";
import { tokensFrom } from "../../queries/template-actors.ts";
import { mayNeedRepair } from "../../rules/inventory/repair.ts";
import { refuse } from "../../rules/refusal.ts";
import type { ActOptions } from "../../writer/batch.ts";
import { defineRequest } from "../../writer/requests.ts";
import { needsRepair, repairing } from "./repair.ts";

/**
 * An unlinked token inherits each change to the items of its sidebar actor, on top of its own. So a suit that is put
 * on the original can be the token's second. Resolves as the write does, once such tokens have been put right.
 */
export async function thenRepairTokens<Written extends object>(
  write: Promise<Written[]>,
): Promise<Written[]> {
  const written = await write;
  await awaitOrSkip("Item repair", () => repairTokens(written));
  return written;
}

async function repairTokens(written: readonly object[]): Promise<void> {
  const [first] = written;
  if (
    !isItem(first) ||
    !first.actor ||
    !asFigureItems(written.flatMap((each) => (isItem(each) ? [each] : []))).some(mayNeedRepair)
  )
    return;
  for (const { actor } of tokensFrom(first.actor).unlinked)
    if (actor?.isOwner && needsRepair(actor)) await requestRepair({ uuid: actor.uuid });
}

/** A hook runs in every tab of a user. The writer takes their requests in turn, and only the first finds any work. */
const requestRepair = defineRequest<{ uuid: string }>("repairItems", {
  actors: ({ uuid }) => [uuid],
  plan({ uuid }, user) {
    const actor = findActor(uuid);
    if (!actor || !owns(user, actor)) return refuse("actorMissing");
    return { ok: true, act: repairing(actor) };
  },
});

function check(tokens: Iterable<TokenDocument.Implementation>, userId: string): void {
  if (userId !== game.user.id) return;
  for (const { actorLink, actor, pack } of tokens)
    if (!actorLink && !pack && actor && needsRepair(actor)) void requestRepair({ uuid: actor.uuid });
}

const due = new Map<Actor.Implementation, string>();

function checkOriginals(): void {
  for (const [actor, userId] of due) check(tokensFrom(actor).unlinked, userId);
  due.clear();
}

/** For items that are written as part of a token or of a scene, which runs no method of the Item or Actor class. */
export function repairArrivingTokens(): void {
  // An act's batch passes the Item class's own `createDocuments` and `updateDocuments` by.
  onEach(["createItem", "updateItem"], (item: Item.Implementation, ...rest) => {
    const [options, userId] = rest.slice(-2) as [ActOptions, string];
    if (!options.packAndPaceAct || !item.actor || !mayNeedRepair(asFigureItem(item))) return;
    if (due.size === 0) queueMicrotask(checkOriginals);
    due.set(item.actor, userId);
  });
  Hooks.on("createToken", (token, _options, userId) => check([token], userId));
  Hooks.on("updateToken", (token, changes, _options, userId) => {
    if ("delta" in changes || "actorId" in changes) check([token], userId);
  });
  Hooks.on("createScene", ({ tokens }, _options, userId) => check(tokens, userId));
  Hooks.on("updateScene", ({ tokens }, changes, _options, userId) => {
    if ("tokens" in changes) check(tokens, userId);
  });
}
