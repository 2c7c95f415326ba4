import { postCard } from "../../chat/card.ts";
import { asFigureItem } from "../../data/adapter.ts";
import { t } from "../../i18n.ts";
import { isListOfObjects, viewedSceneId } from "../../queries/actors.ts";
import { keyBearer, locksIn } from "../../queries/inventory/locks.ts";
import { isLocked, named } from "../../rules/inventory/inventory.ts";
import type { Operation } from "../../rules/inventory/operations.ts";
import { isHidden } from "../../rules/retrieval/route.ts";

/** Call it before a change, and the function that it returns after. That posts a card for each lock that was turned. */
export function watchLocks(operations: readonly Operation[]): () => Promise<void> {
  const sceneId = viewedSceneId();
  const locks = isListOfObjects(operations) ? locksIn(operations) : [];
  const bearers = locks.map((lock) => keyBearer(lock, game.user, sceneId));
  return async () => {
    for (const [index, { holder, entry }] of locks.entries()) {
      const bearer = bearers[index];
      const now = holder.items.get(entry.id);
      // Post no card when the GM unlocks without a key, which is preparation and not play, or while a long task is
      // unfinished.
      if (!bearer || isLocked(now ? asFigureItem(now) : entry.item)) continue;
      const card = { title: t("Lock.unlocks", named(entry)), note: t("Lock.withKey") };
      await postCard(bearer, { ...card, secret: isHidden(entry) });
    }
  };
}
