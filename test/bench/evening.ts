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
  {
    name: "Blast",
    type: "skill",
    system: {
      activation: { activity: "cast", formula: "1", result: "damage", range: 9, radius: 2, save: "strength" },
    },
  },
];

/** Four characters, a foe, a horse, a fallen friend and a shop, each with about `size` items. */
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
    { name: "Horse", type: "creature", system, ownership: { default: 3 }, items: items() },
    {
      name: "Body",
      type: "character",
      system: { hp: { value: 0 } },
      ownership: { default: 3 },
      items: items(),
    },
    { name: "Shop", type: "stash", system: { lootable: true, shop: { endless: true } }, items: wares },
  ];
}

/** Runs as the GM. */
export async function setStage({ game, Actor, Scene }, cast) {
  const actors = await Actor.createDocuments(cast);
  const scene = await Scene.create({ name: "Field", grid: { type: 1, distance: 2, units: "m" } });
  await scene.activate();
  const cells = [
    ...[0, 1, 2, 3, -1].map((column) => ({ x: 1500 + column * 100, y: 1500 })),
    ...[1800, 1600].map((x) => ({ x, y: 1600 })),
  ];
  await scene.createEmbeddedDocuments(
    "Token",
    actors.slice(0, 7).map(({ id, name }, index) => ({
      name,
      actorId: id,
      actorLink: name !== "Foe",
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
  const names = ["Hero", "Friend", "Cook", "Horse", "Body", "Shop"];
  const [hero, friend, cook, horse, body, shop] = names.map((name) => game.actors.getName(name));
  const lastCard = () => game.messages.contents.at(-1);
  const route = [
    { km: 40, forage: true },
    { km: 30, terrain: "rough", water: true },
  ];
  const blocks = "Marsh lurker: AC 5, HD 3+1, Att 2 × claw (1d4), MV 90' (30')\n".repeat(6);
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
    "Cast a spell on an area": () => hero.items.getName("Blast").activate({ target: foe.actor }),
    "GM: ask four for a check": () => api.askCheck(party, { ability: "dexterity", damage: "1" }),
    "Answer it": () => api.answerCheck(lastCard(), [hero]),
    "Lift the fallen": () => friend.carry(body),
    "Put them down": () => friend.putDown(),
    Mount: () => cook.ride(horse),
    Dismount: () => cook.dismount(),
    "GM: pass an hour": () => api.passTime(60),
    "GM: award experience": () => api.awardExperience(party, 80_000, { treasure: true }),
    "Gain a level": () => friend.levelUp({ ability: "dexterity" }),
    "GM: import six stat blocks": () => api.importFigures(blocks),
    "Import 40 lines": () => hero.importGear(list),
    Export: () => hero.exportGear(),
    "GM: pay four wages": () => api.payEach(party, { gp: 1 }),
    "GM: charge four": () => api.chargeEach(party, 2.5),
    "GM: buy a mule": () => api.buyCarrier("Pack mule"),
    "GM: undo that": () =>
      party.find(({ uuid }) => uuid === lastCard().getFlag("pack-and-pace", "card").uuid).undoInventory(),
    "GM: share the load": () => api.shareLoad(party),
    "GM: give it back": () => api.returnToOwners(party),
    "GM: travel for five days": () => api.travel({ days: 5 }),
    "GM: undo the journey": () => api.undoJourney(lastCard()),
    "Plan provisions": () => api.proposeProvisions({ members: party, route }),
    "GM: travel a route": () => api.travel({ route }),
    "GM: rest": () => api.rest({ days: 1 }),
  };
}
