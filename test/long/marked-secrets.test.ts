import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { cellOf, handle } from "../support/scenes.ts";
import { act, CAST, giveTurn, learnedBy, marksIn, PLAY, setStage } from "../support/secrets.ts";
import { openWorld } from "../support/world.ts";

/** All the text and numbers in a value. Foundry sends every document to every client, so only an Item's name counts. */
function textOf(value, seen = new Set()): string {
  if (typeof value === "string" || typeof value === "number") return String(value);
  if (!value || typeof value !== "object" || seen.has(value)) return "";
  seen.add(value);
  if (value.documentName) return value.documentName === "Item" ? value.name : "";
  const parts = value[Symbol.iterator] ? [...value] : Object.values({ ...value, x: 0, y: 0 });
  return parts.map((part) => textOf(part, seen)).join(" ");
}

const actorsOf = ({ game }) => [
  ...new Set([...game.actors, ...game.scenes.active.tokens.map(({ actor }) => actor)]),
];

/** What a player's client shows, and the answers that change with each step, by where they were found. */
function glance(world, client, { who }) {
  const { game, canvas } = client;
  const visible = game.scenes.active.tokens.filter(({ hidden }) => !hidden);
  const messages = game.messages.filter((message) => message.visible && message.isContentVisible);
  const moved = visible.find(({ id }) => id === who);
  return {
    chat: messages.map(({ alias, flavor, content, rolls }) => [alias, flavor, content, rolls[0]?.total]),
    sidebar: game.actors.filter((actor) => actor.visible).map(({ name }) => name),
    tokens: visible.map(({ name }) => name),
    groundMarks: canvas.controls.children.flatMap(({ children }) =>
      children.map((mark) => mark.children[1].text),
    ),
    ruler:
      moved &&
      handle(world, client, moved)
        .hover([5, 9])
        .labels.map(({ cost }) => cost),
    turnStatus: actorsOf(client).map((actor) => actor.turnStatus()),
    movementBudget: actorsOf(client).map((actor) => actor.movementBudget()),
    notifications: client.notifications.splice(0),
  };
}

/** The API's other questions, asked of every actor, as a macro that loops over the world would. */
async function inquire(client, player) {
  const { api } = client.game.system;
  const own = client.game.actors.get(CAST[player].actor._id);
  const ask = (question) => actorsOf(client).map(question);
  const preview = (holder, item, operation) =>
    item && api.previewInventory([{ holder: holder.uuid, itemIds: [item.id], ...operation }]);
  const hoards = [null, ...actorsOf(client).filter(({ type }) => type === "stash")];
  return {
    exportGear: [api.exportGear(), ask((actor) => actor.exportGear())],
    explain: ask((actor) => actor.explain()),
    purse: ask((actor) => actor.purse),
    previewLoadout: ask((actor) => actor.previewLoadout("Travel")),
    previewGift: ask(({ uuid }) => preview(own, own.items.getName("Silver"), { kind: "move", to: uuid })),
    previewTaking: ask((actor) =>
      actor.items.map((item) => preview(actor, item, { kind: "move", to: own.uuid })),
    ),
    previewOpening: ask((actor) =>
      actor.items.map((item) => preview(actor, item, { kind: "setState", state: { opened: true } })),
    ),
    proposeSharing: await Promise.all(
      hoards.map((hoard) => api.proposeSharing(api.partyMembers(), { hoard })),
    ),
  };
}

/** Runs into the limit of a Sprint, and is put back. Where the token stops is no secret, but the notice must not count it. */
async function overrun(world, client, id) {
  const mine = handle(world, client, { id });
  const [{ x, y }, [row]] = [mine.token, cellOf(mine.token)];
  await mine.drag([row, 175]);
  await world.gm.game.scenes.active.tokens
    .get(id)
    .update({ x, y }, { constrainOptions: { ignoreCost: true } });
  await giveTurn(world.gm, { who: id });
  await world.settled();
}

/** Each leak once, as "where: mark", with the first step after which it showed. */
async function leaksIn(steps) {
  const world = await openWorld({ players: 2 });
  await setStage(world.gm, CAST);
  const leaks = new Map();
  const learned = [new Set(), new Set()];
  function search(player, places, step) {
    for (const mark of learnedBy(world.gm, player)) learned[player].add(mark);
    for (const [where, value] of Object.entries(places))
      for (const mark of marksIn(textOf(value), player, learned[player]))
        if (!leaks.has(`${where}: ${mark}`)) leaks.set(`${where}: ${mark}`, Object.values(step).join(" "));
  }

  for (const [index, step] of steps.entries()) {
    await giveTurn(world.gm, step);
    await world.settled();
    const client = world.players[step.player] ?? world.gm;
    const outcome = await act(client, step);
    await world.settled();
    if (step.player !== null) search(step.player, { [step.deed]: outcome }, step);
    for (const [player, each] of world.players.entries()) {
      search(player, glance(world, each, step), step);
      if (index % 25 === 0) search(player, await inquire(each, player), step);
    }
    if (step.deed === "sprint" && outcome?.ok) {
      await overrun(world, client, step.who);
      search(step.player, { stopNotice: client.notifications.splice(0) }, step);
    }
  }
  for (const client of [world.gm, ...world.players]) client.disconnect();
  return [...leaks].map(([leak, step]) => `${leak} after ${step}`);
}

describe("secrets", () => {
  test("no marked name or number is in what a player's client shows or returns", async () => {
    const seed = fc.readConfigureGlobal().seed;
    await fc.assert(
      fc.asyncProperty(PLAY, async (steps) => {
        expect(await leaksIn(steps)).toEqual([]);
      }),
      { seed, numRuns: 4, endOnFailure: true, unbiased: true },
    );
  });
});
