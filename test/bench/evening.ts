// One evening at a table, as a list of deeds. Each function here also runs in a page, so it uses nothing around it.
import { makeItems } from "./inventories.ts";

const thing = (name, system, type = "gear") => ({ name, type, system: { place: "belt", ...system } });

const KIT = [
  thing("Sword", { place: "hand", damage: "1d2" }, "weapon"),
  thing("Gold coin", { value: 10, quantity: 900, mass: 0.01 }, "coin"),
  thing("Chalk", { quantity: 99 }),
  thing("Rations", { mass: 1.5, quantity: 99, supply: "food" }),
  thing("Skin", { quantity: 99, supply: "water", uses: { value: 4, max: 4, mass: 1, refillable: true } }),
  thing("Torch", { quantity: 99, light: { bright: 6, dim: 12, minutes: 60 } }),
  thing("Potion", {
    quantity: 99,
    activation: { activity: "drinkPotion", formula: "1", result: "heal", consumes: true },
  }),
];

/** Four characters, a shop and a foe, each with about `size` items. */
export function castOf(size: number, random: () => number) {
  const items = () => makeItems(size - KIT.length, random);
  const system = {
    abilities: { strength: 400, dexterity: 18 },
    carryMultiplier: size / 30,
    hp: { value: 500, max: 999 },
  };
  const wares = Array.from({ length: size }, (_, index) =>
    thing(`Ware ${index}`, { place: "stored", value: 0.3 + (index % 7), mass: 0.1, quantity: 99 }),
  );
  return [
    ...["Hero", "Friend", "Guide", "Cook"].map((name) => ({
      name,
      type: "character",
      system,
      ownership: { default: 3 },
      items: [...items(), ...KIT],
    })),
    { name: "Foe", type: "creature", system, items: items() },
    { name: "Shop", type: "stash", system: { lootable: true, shop: { endless: true } }, items: wares },
  ];
}

/** Runs as the GM. */
export async function setStage({ game, Actor, Scene }, cast) {
  const actors = await Actor.createDocuments(cast);
  const scene = await Scene.create({ name: "Field", grid: { type: 1, distance: 2, units: "m" } });
  await scene.activate();
  const cells = [0, 1, 2, 3, -1, -2].map((column) => ({ x: 1500 + column * 100, y: 1500 }));
  await scene.createEmbeddedDocuments(
    "Token",
    actors.slice(0, 5).map(({ id, name, type }, index) => ({
      name,
      actorId: id,
      actorLink: type === "character",
      ...cells[index],
    })),
  );
  // The first is slowed by the load, so that there is something to share.
  const { carryMultiplier, derived } = actors[0].system;
  const filled = derived.load.mass / derived.load.allowance;
  await actors[0].update({ "system.carryMultiplier": (carryMultiplier * filled) / 0.7 });
  await game.system.api.setPartyMembers(actors.slice(0, 4));
}

/** By name, what a user does, in an order that can be repeated. Those of the GM say so. */
export function deedsOf({ game }) {
  const { api } = game.system;
  const [hero, friend, shop] = ["Hero", "Friend", "Shop"].map((name) => game.actors.getName(name));
  const party = api.partyMembers();
  const foe = game.scenes.active.tokens.getName("Foe");
  const stacks = (name) => hero.items.filter((item) => item.name === name);
  const most = (name) => stacks(name).sort((a, b) => b.system.quantity - a.system.quantity)[0];
  const wares = () => shop.itemTypes.gear.slice(0, 3).map(({ id }) => ({ itemId: id }));
  const list = Array.from({ length: 40 }, (_, index) => `2 x Nail ${index}, 1 oz`).join("\n");
  return {
    "Buy three things": () => hero.trade(shop, { buy: wares() }),
    "Give a stack": () => hero.items.getName("Ware 0").giveTo(friend),
    "Give part of a stack": () => most("Chalk").giveTo(friend, { quantity: 1 }),
    "Undo a gift": () => hero.undoInventory(),
    "Drink a potion": () => most("Potion").activate(),
    "Drink from one skin of many": () => most("Skin").use(),
    "Refill it": () =>
      stacks("Skin")
        .find(({ system }) => system.uses.value < 4)
        .refill(),
    "Light one torch of many": () => most("Torch").light(),
    "Put it out": () =>
      stacks("Torch")
        .find(({ system }) => system.litAt !== null)
        .extinguish(),
    "Stow it": () =>
      stacks("Torch")
        .find(({ system }) => system.place === "hand")
        .moveTo("back"),
    "Attack, with damage": () => most("Sword").attack({ target: foe, damage: true, modifier: 9 }),
    "Import 40 lines": () => hero.importGear(list),
    Export: () => hero.exportGear(),
    "GM: pay four wages": () => api.payEach(party, { gp: 1 }),
    "GM: charge four": () => api.chargeEach(party, 2.5),
    "GM: share the load": () => api.shareLoad(party),
    "GM: give it back": () => api.returnToOwners(party),
    "GM: travel for five days": () => api.travel({ days: 5 }),
    "GM: undo the journey": () => api.undoJourney(game.messages.contents.at(-1)),
    "GM: rest": () => api.rest({ days: 1 }),
  };
}
