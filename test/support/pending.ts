/** A player with two sheets open, whose writes a test can hold back and let through one by one. */
import { expect } from "vitest";
import { openTable } from "./browser.ts";
import { box, inside, thing, VALA } from "./gear.ts";
import { createActor, openSheet } from "./sheets.ts";

export const GEAR = [
  thing("Rope", { mass: 4, place: "belt" }),
  thing("Arrow", { mass: 0.1, quantity: 10, place: "belt" }),
  box("Pack", { mass: 2, place: "back" }),
  thing("Tent", { mass: 20, ...inside("Pack") }),
];

export const MARKS = ".pp-pending, .pp-saving:not(:empty)";

/** Runs in the page. `sight()` is what the sheets show, and `sights` each different one that they have shown. */
function watchSheets(ids) {
  const sightOf = (id) => {
    const { element } = game.actors.get(id).sheet;
    if (!element) return { rows: [], figures: "" };
    const rows = [...element.querySelectorAll(".pp-item")].map((row) => {
      const quantity = row.querySelector(".pp-quantity");
      const count = quantity.defaultValue ?? quantity.textContent.slice(2);
      return `${row.closest("[data-place]").dataset.place}: ${row.querySelector(".pp-item-name").textContent} ×${count}`;
    });
    const figures = element.querySelectorAll(
      "[data-topic] strong, .pp-turn strong, [data-part=gauges] .pp-fullness",
    );
    return { rows: rows.sort(), figures: [...figures].map(({ textContent }) => textContent).join(" | ") };
  };
  globalThis.sight = () => ids.map(sightOf);
  globalThis.sights = [sight()];
  // A frame is never painted between two microtasks, so only the state at the end of a task can be seen.
  const note = () => JSON.stringify(sight()) === JSON.stringify(sights.at(-1)) || sights.push(sight());
  Hooks.on("renderApplicationV2", () => void setTimeout(note));
}

export async function setTable({ combat = false, items = GEAR } = {}) {
  const table = await openTable({ players: 1 });
  const { gm } = table;
  const [player] = table.players;
  const ownership = { [await player.evaluate(() => game.user.id)]: 3 };
  const ids = [
    await createActor(gm, "Vala", items, { system: VALA, ownership }),
    await createActor(gm, "Chest", [thing("Gem", { mass: 1, quantity: 3 })], {
      type: "stash",
      system: { lootable: true },
    }),
  ];
  if (combat)
    await gm.evaluate(async (actorId) => {
      await (await Combat.create({ active: true, combatants: [{ actorId }] })).startCombat();
    }, ids[0]);
  const vala = await openSheet(player, ids[0]);
  const chest = await openSheet(player, ids[1], { left: 740, top: 50 });
  if (combat) await vala.locator(".pp-turn").waitFor();
  await player.evaluate(watchSheets, ids);
  await player.evaluate(() => {
    globalThis.unanswered = 0;
    const { emit } = game.socket;
    game.socket.emit = (channel, message) => {
      unanswered += message.type === "call";
      return emit.call(game.socket, channel, message);
    };
    game.socket.on("system.pack-and-pace", ({ type }) => void (unanswered -= type === "answer"));
  });
  const allow = (allowWrites) => player.evaluate((given) => standIn.control(given), { allowWrites });
  return {
    ...table,
    player,
    vala,
    chest,
    hold: () => allow(0),
    allow,
    /** Lets every write through, and waits for the writer's answers. */
    async release() {
      await allow(Infinity);
      await expect.poll(() => player.evaluate(() => unanswered), { timeout: 20_000 }).toBe(0);
      await player.evaluate(() => new Promise((resolve) => setTimeout(() => setTimeout(resolve))));
    },
    sight: () => player.evaluate(() => sight()),
    rows: async (index = 0) => (await player.evaluate(() => sight()))[index].rows,
    sights: () => player.evaluate(() => sights),
  };
}

/** The rows that the documents call for, on any client. */
export const written = (page, name = "Vala") =>
  page.evaluate((given) => {
    const { items } = game.actors.getName(given);
    const placeOf = ({ system }) =>
      system.containerId ? placeOf(items.get(system.containerId)) : system.place;
    const place = (item) => (item.actor.type === "stash" ? "stored" : placeOf(item));
    return items.map((item) => `${place(item)}: ${item.name} ×${item.system.quantity}`).sort();
  }, name);
