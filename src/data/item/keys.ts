import type { ItemSystem } from "../../rules/figure/item.ts";

// A lock names its key, and players can name things as they like. So an item remembers what the GM called it.

export type Naming = Pick<ItemSystem, "gmName" | "homemade">;

interface Named {
  name?: string;
  system?: Partial<Naming>;
}

/** Of whatever a player makes, be it a copy of a key. */
export const HOMEMADE: Readonly<Naming> = { gmName: "", homemade: true };

/** What an item must remember once this user has given it a name, which may be the one that it has. */
export function namingAfter({ name: old = "", system }: Named, name: string = old): Partial<Naming> {
  if (game.user.isGM) return name === old ? {} : { gmName: "", homemade: false };
  const gmName = system?.gmName || old;
  return system?.homemade ? HOMEMADE : { gmName: gmName === name ? "" : gmName, homemade: false };
}
