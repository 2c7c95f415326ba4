import { owns } from "../queries/actors.ts";
import { type Tab, thisTab } from "./socket.ts";
import { callTabs, openTabs } from "./tabs.ts";

// Which tab makes the changes. Every tab gives the same answer once it has heard from the others. For the moments in
// which two disagree, `items/transaction.ts` and `items/stale-writes.ts` keep the goods safe.

/** How long a user's gesture waits for a tab to answer before it passes that tab over. */
const GESTURE_PATIENCE_MS = 3000;
/** How long to wait when no user is waiting, or when there is no other tab to turn to. */
export const LONG_PATIENCE_MS = 10_000;

/** The GMs; or, with none connected, the owner of all these actors who has the lowest id. */
function writingUsers(actors: readonly Actor.Implementation[]): User.Implementation[] {
  const connected = game.users.filter((user) => user.active);
  const gms = connected.filter((user) => user.isGM);
  if (gms.length > 0) return gms;
  const owners = connected.filter((user) => actors.every((actor) => owns(user, actor)));
  return owners.sort((a, b) => (a.id < b.id ? -1 : 1)).slice(0, 1);
}

/** The oldest tab of those users, so that opening another tab, or a second GM logging in, changes nothing. */
export function knownWriter(actors: readonly Actor.Implementation[]): Tab | undefined {
  const users = writingUsers(actors);
  return openTabs().find(({ user }) => users.includes(user));
}

/** Foundry tells everyone when a user's only tab closes. Of several tabs, one may have closed unnoticed. */
export function mayCloseUnnoticed(tab: Tab): boolean {
  return openTabs().some(({ id, user }) => user === tab.user && id !== tab.id);
}

/** The writer, once it is known to be there. Undefined if nobody who may write answers. */
export async function findWriter(
  actors: readonly Actor.Implementation[],
  patience: number = GESTURE_PATIENCE_MS,
): Promise<Tab | undefined> {
  while (writingUsers(actors).length > 0) {
    const writer = knownWriter(actors);
    if (!writer) {
      // The tab that should write is still loading the world, or this tab has only just loaded it.
      if (!(await callTabs(() => !!knownWriter(actors), LONG_PATIENCE_MS))) return knownWriter(actors);
    } else if (writer === thisTab() || !mayCloseUnnoticed(writer)) return writer;
    else if (await callTabs(({ id }) => id === writer.id, patience)) return writer;
  }
  return undefined;
}

/** True in one tab alone. Use it for work that must be done once in answer to a hook that every tab gets. */
export async function isWriter(actors: readonly Actor.Implementation[] = []): Promise<boolean> {
  if (!writingUsers(actors).includes(game.user)) return false;
  return (await findWriter(actors, LONG_PATIENCE_MS)) === thisTab();
}
