import { plainMessage } from "../../chat/card.ts";
import type { Message } from "../../chat/post.ts";
import { t } from "../../i18n.ts";
import { viewedSceneId } from "../../queries/actors.ts";
import { keyBearer, locksIn } from "../../queries/inventory/locks.ts";
import type { Seen } from "../../queries/seen.ts";
import { named } from "../../rules/inventory/inventory.ts";
import type { Operation } from "../../rules/inventory/operations.ts";
import { isHidden } from "../../rules/retrieval/route.ts";

/** A card for each lock that is turned with its key. The GM who unlocks without one is preparing, and not playing. */
export function unlockCards(operations: readonly Operation[], seen: Seen): Message[] {
  return locksIn(operations, seen).flatMap((lock) => {
    const bearer = keyBearer(lock, game.user, viewedSceneId(), seen);
    const card = { title: t("Lock.unlocks", named(lock.entry)), note: t("Lock.withKey") };
    return bearer ? plainMessage(bearer, { ...card, secret: isHidden(lock.entry) }) : [];
  });
}
