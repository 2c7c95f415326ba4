/** Item data for tests. An item's name is its id too, unless it is to be stored by Foundry. */
export const thing = (name, system = {}, type = "gear") => ({ _id: name, name, type, system });
export const box = (name, system = {}) => thing(name, system, "container");
export const inside = (containerId) => ({ place: "container", containerId });

/** Strength 8 and Size 3 give a WA of 25. */
export const VALA = { abilities: { strength: 8 }, size: 3 };

export const VALAS_GEAR = [
  thing("Furs", { mass: 5, place: "worn" }, "armor"),
  thing("Short-sword", { mass: 2, place: "belt" }, "weapon"),
  thing("Dagger", { mass: 1, place: "belt" }, "weapon"),
  thing("Radium pistol", { mass: 3, place: "belt" }, "weapon"),
  thing("Magnifying glass", { mass: 0.5, place: "belt" }),
  thing("Lock pick kit", { mass: 0.5, place: "hidden" }),
];

/** Foundry wants ids of 16 letters or digits. */
export const idOf = (name) =>
  name
    .replace(/[^a-z0-9]/gi, "")
    .padEnd(16, "x")
    .slice(-16);

export const stored = (items) =>
  items.map(({ _id, system, ...item }) => ({
    ...item,
    _id: idOf(_id),
    system: system.containerId ? { ...system, containerId: idOf(system.containerId) } : system,
  }));

/** Makes an actor on the stand-in, owned by the given clients' users. */
export async function createActor(world, name, items = [], { owners = [], ...data } = {}) {
  const ownership = Object.fromEntries(owners.map(({ game }) => [game.user.id, 3]));
  const actor = await world.gm.Actor.create({
    name,
    type: "character",
    ownership,
    items: stored(items),
    ...data,
  });
  await world.settled();
  return actor;
}

/** The same actor, on another client. */
export const seenBy = (client, actor) => client.fromUuidSync(actor.uuid);

/** An inventory as sorted lines such as `Pack > Rope ×2`, each starting with the outermost place. */
export function contentsOf(actor) {
  const pathOf = (item) =>
    item.system.place === "container"
      ? `${pathOf(actor.items.get(item.system.containerId))} > ${item.name}`
      : `${item.system.place}: ${item.name}`;
  return actor.items.map((item) => `${pathOf(item)} ×${item.system.quantity}`).sort();
}

export const countOf = (actor, name) =>
  actor.items.filter((item) => item.name === name).reduce((sum, item) => sum + item.system.quantity, 0);

export const lastMessage = (client) => client.notifications.at(-1)?.message;
