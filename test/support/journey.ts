import { createActor, thing, VALA } from "./gear.ts";

export const DAY = 86_400;

export const rations = (quantity) => thing("Rations", { mass: 1.5, quantity, supply: "food" });
export const skins = (quantity, value = 2) =>
  thing("Skin", { mass: 0.5, quantity, supply: "water", uses: { value, max: 3, mass: 2, refillable: true } });
export const torch = () =>
  thing("Torch", { mass: 1, place: "hand", light: { bright: 6, dim: 12, minutes: 60 }, litAt: 0 });

/** The Vala of the manual's table, with 3 of her 10 hit points. */
export const createVala = (world, options = {}, items = [thing("Gear", { mass: 9 }), rations(4)]) =>
  createActor(world, "Vala", items, { system: { ...VALA, baseMovement: 14, hp: { value: 3 } }, ...options });

/** All that a journey can change. The ids of stacks are left out, since a split makes new ones. */
export const stateOf = ({ game }, actors) => ({
  time: game.time.worldTime,
  members: actors.map(({ items, effects, system }) => ({
    hp: system.hp.value,
    hunger: system.modifiers.hunger,
    effects: effects.map(({ name }) => name),
    // Empty stacks are what a failed tidy-up leaves for the next change to delete.
    items: items
      .filter(({ system }) => system.quantity > 0)
      .map(({ name, system: s }) => [name, s.quantity, s.place, s.uses?.value, s.litAt].join())
      .sort(),
  })),
});

export const cardLines = ({ game }) =>
  [...game.messages.contents.at(-1).content.matchAll(/<p[^>]*>(.*?)<\/p>/g)].map(([, line]) => line);
