import { expect, test, vi } from "vitest";
import { openWorld } from "../support/world.ts";

test.each([
  [{}, ["gm"]],
  [{ socketEchoes: true }, ["gm", "player"]],
])("with switches %o, a socket message tells %o who sent it", async (switches, hearers) => {
  const world = await openWorld({ players: 1, switches });
  const [player] = world.players;
  const heard = [];
  for (const [name, { game }] of Object.entries({ gm: world.gm, player })) {
    game.socket.on("core.test", (data, senderId) => heard.push([name, data, senderId]));
  }
  player.game.socket.emit("core.test", "hello");
  await world.settled();
  expect(heard).toEqual(hearers.map((name) => [name, "hello", player.game.user.id]));
});

test("a client's writes keep their order, however they are delayed", async () => {
  const world = await openWorld();
  const delays = [20, 0];
  world.setFault(() => ({ delay: delays.shift() }));
  await Promise.all(["First", "Second"].map((name) => world.gm.Macro.create({ name })));
  expect(world.gm.game.macros.map(({ name }) => name)).toEqual(["First", "Second"]);
});

test("a GM who is away is not active, and can write nothing", async () => {
  const world = await openWorld({ players: 1 });
  const { users } = world.players[0].game;
  world.gm.disconnect();
  void world.gm.Macro.create({ name: "Late" });
  await world.settled();
  expect([users.activeGM, world.players[0].game.macros.size]).toEqual([null, 0]);
  await world.gm.reload();
  expect(users.activeGM.name).toBe("Gamemaster");
});

test("a world setting reaches every client and a saved world, and only the GM may set it", async () => {
  const changes = [];
  const beforeInit = ({ game }) =>
    game.settings.register("world", "pace", {
      scope: "world",
      type: Number,
      default: 1,
      onChange: (value) => changes.push(value),
    });
  const world = await openWorld({ players: 1, beforeInit });
  await world.gm.game.settings.set("world", "pace", 2);
  await expect(world.players[0].game.settings.set("world", "pace", 3)).rejects.toThrow("permission");
  world.expectViolation(/permission/);
  await world.settled();
  expect(changes).toEqual([2, 2]);
  const { gm } = await openWorld({ saved: world.save(), beforeInit });
  expect(gm.game.settings.get("world", "pace")).toBe(2);
});

test("a batch of items is one write and one preparation", async () => {
  const world = await openWorld();
  const actor = await world.gm.Actor.create({ name: "Chest", type: "stash" });
  const prepare = vi.spyOn(actor, "prepareDerivedData");
  world.writes.length = 0;
  await actor.createEmbeddedDocuments(
    "Item",
    Array.from({ length: 2000 }, () => ({ name: "Nail", type: "gear" })),
  );
  expect([actor.items.size, world.writes.length, prepare.mock.calls.length]).toEqual([2000, 1, 1]);
});

test("text in a chat message is rolled, even with its brackets written as entities", async () => {
  const { gm } = await openWorld();
  gm.queueDice([4]);
  const { content } = await gm.ChatMessage.create({ content: "<p>&#91;&#91;1d6]]</p>" });
  expect(content).toMatch(/inline-result.*>4</);
});

test("a missing language key, helper or template is a violation", async () => {
  const world = await openWorld();
  const { game, foundry, Handlebars } = world.gm;
  expect(game.i18n.localize("PACKPACE.Nothing")).toBe("PACKPACE.Nothing");
  world.expectViolation(/language/);
  await expect(foundry.applications.handlebars.renderTemplate("nothing.hbs")).rejects.toThrow();
  world.expectViolation(/template/);
  expect(() => Handlebars.compile("{{add 1 2}}")({})).toThrow("Missing helper");
});

test("markup that Foundry strips from a chat message is a violation", async () => {
  const world = await openWorld();
  await world.gm.ChatMessage.create({ content: '<p class="a b" onclick="go()"><svg></svg></p>' });
  expect(world.expectViolation(/strips (onclick|<svg>)/)).toHaveLength(2);
});

test("a compendium's folder lists index entries, which load as documents", async () => {
  const { game, fromUuid, Item } = (await openWorld()).gm;
  const [{ uuid }] = game.packs.get("pack-and-pace.gear").folders;
  const folder = await fromUuid(uuid);
  const item = await fromUuid(folder.contents[0].uuid);
  expect(folder.contents[0]).not.toBeInstanceOf(Item);
  expect(item.folder).toBe(folder);
});
