import { owns } from "../queries/actors.ts";
import { type Tab, thisTab } from "./socket.ts";
import { callTabs, openTabs } from "./tabs.ts";

// Which tab makes the changes. If two tabs both take themselves for the writer, the baton keeps the goods safe.

/** A tab that says nothing for this long is passed over. */
export const SILENCE_MS = 3000;
/** How long a request waits for a GM who is connected but not heard from, if it can do without one and if it cannot. */
export const GM_PATIENCE_MS = { short: 1000, long: 10_000 };

/** Oldest first, so that opening another tab, or a second GM logging in, changes nothing. */
function gmTab(): Tab | undefined {
  return openTabs().find(({ user }) => user.isGM);
}

function ownsAll(user: User.Implementation, actors: readonly Actor.Implementation[]): boolean {
  return actors.every((actor) => owns(user, actor));
}

/** The tab that takes this user's requests: a GM's, or else their own oldest if they own all the actors. */
export function knownWriter(actors: readonly Actor.Implementation[]): Tab | undefined {
  return gmTab() ?? (ownsAll(game.user, actors) ? openTabs().find(({ user }) => user.isSelf) : undefined);
}

/** A GM who is connected but not heard from is still loading the world, or has a frozen tab. */
export async function findWriter(
  actors: readonly Actor.Implementation[],
  patience: number = GM_PATIENCE_MS[knownWriter(actors) ? "short" : "long"],
): Promise<Tab | undefined> {
  if (game.users.activeGM && !gmTab()) await callTabs(({ user }) => user.isGM, patience);
  return knownWriter(actors);
}

/** True in one tab alone. Use it for work that must be done once in answer to a hook that every tab gets. */
export async function isWriter(actors: readonly Actor.Implementation[] = []): Promise<boolean> {
  if (!game.user.isGM && (game.users.activeGM || !ownsAll(game.user, actors))) return false;
  for (;;) {
    const first = gmTab() ?? openTabs().find(({ user }) => ownsAll(user, actors));
    if (!first || first === thisTab()) return !!first;
    if (await callTabs(({ id }) => id === first.id, SILENCE_MS)) return false;
  }
}
