import { createActor, seenBy, thing } from "./gear.ts";
import { openWorld } from "./world.ts";

export const coin = (name, value, quantity, system = {}) =>
  thing(name, { value, quantity, mass: 0.01, ...system }, "coin");
export const gp = (quantity, system?) => coin("Gold coin", 10, quantity, system);
export const sp = (quantity, system?) => coin("Silver coin", 1, quantity, system);
export const cp = (quantity, system?) => coin("Copper coin", 0.1, quantity, system);

export function createShop(world, stock, terms = {}) {
  const items = stock.map((item) => ({ ...item, system: { place: "stored", ...item.system } }));
  return createActor(world, "Store", items, { type: "stash", system: { lootable: true, shop: terms } });
}

/** A shop and a player's character. `own` and `counter` are the two as the player's client has them. */
export async function openShop(stock, carried, terms = {}, options = {}) {
  const world = await openWorld({ players: 1, ...options });
  const [player] = world.players;
  const shop = await createShop(world, stock, terms);
  const buyer = await createActor(world, "Vala", carried, { owners: [player] });
  return { world, player, shop, buyer, own: seenBy(player, buyer), counter: seenBy(player, shop) };
}

export const line = (actor, name, quantity = 1) => ({ itemId: actor.items.getName(name).id, quantity });
