import { defineMessage, listen, type Tab, thisTab } from "./socket.ts";

/** The other tabs that have the world open, as far as this one knows. */
const others = new Map<string, Tab>();
const listeners = new Set<(heard: Tab) => void>();

function forget(isGone: (tab: Tab) => boolean): void {
  const gone = [...others.values()].filter(isGone);
  for (const { id } of gone) others.delete(id);
  if (gone.length > 0) Hooks.callAll("packAndPace.tabsChanged");
}

function hear(tab: Tab): void {
  // A message can arrive after the news that its sender has left.
  if (!tab.user.active) return;
  const isNew = !others.has(tab.id);
  others.set(tab.id, tab);
  if (isNew) Hooks.callAll("packAndPace.tabsChanged");
  for (const listener of listeners) listener(tab);
}

const sayHere = defineMessage<null>("here", () => {});
const askWhoIsHere = defineMessage<null>("whoIsHere", () => sayHere(null));
const sayGoodbye = defineMessage<null>("goodbye", (_, from) => forget(({ id }) => id === from.id));

/** Oldest first, this one included. Every tab sorts them the same way. */
export function openTabs(): Tab[] {
  return [thisTab(), ...others.values()]
    .filter(({ user }) => user.active)
    .sort((a, b) => a.since - b.since || (a.id < b.id ? -1 : 1));
}

export function isTabOpen({ id }: Tab): boolean {
  return id === thisTab().id || others.has(id);
}

/**
 * Asks every tab to answer, and resolves with true as soon as a wanted one does, or with false after `patience` ms.
 * Foundry reports only a user's last tab closing, so the tabs that stay silent for that long are taken to be closed.
 * One that was only slow counts again with its next message.
 */
export function callTabs(isWanted: (tab: Tab) => boolean, patience: number): Promise<boolean> {
  const silent = new Set(others.keys());
  return new Promise((resolve) => {
    const listener = (tab: Tab): void => {
      silent.delete(tab.id);
      if (isWanted(tab)) resolve(true);
    };
    listeners.add(listener);
    setTimeout(() => {
      listeners.delete(listener);
      forget(({ id }) => silent.has(id));
      resolve(false);
    }, patience);
    askWhoIsHere(null);
  });
}

/** Makes this tab known to the others, and keeps track of them. */
export function joinTabs(): void {
  listen(hear);
  askWhoIsHere(null);
  // Messages are lost while the connection is down, so whoever waits for this tab must ask again.
  game.socket.on("connect", () => {
    sayGoodbye(null);
    askWhoIsHere(null);
  });
  Hooks.on("userConnected", (user, connected) => {
    if (!connected) forget((tab) => tab.user === user);
  });
  globalThis.addEventListener?.("pagehide", () => sayGoodbye(null));
}
