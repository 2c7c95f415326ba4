import { readFileSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { idOf } from "../support/gear.ts";
import { openWorld } from "../support/world.ts";

/** A world of an older format. Foundry stored every field of a token, also those left at their defaults. */
function saved(format, edit = (_world) => {}) {
  const data = JSON.parse(
    readFileSync(new URL(`../fixtures/format-${format}.json`, import.meta.url), "utf8"),
  );
  for (const { prototypeToken } of data.Actor) prototypeToken.bar2 = { attribute: null };
  const actor = (name) => data.Actor.find((each) => each.name === name);
  const place = (name, of, more = {}) => {
    const { _id: actorId, prototypeToken } = actor(of);
    data.Scene[0].tokens.push({ ...prototypeToken, _id: idOf(name), name, actorId, ...more });
  };
  edit({ data, actor, place });
  return JSON.stringify(data);
}

const looks = ({ sight, disposition, lockRotation, bar2 }) => [
  sight.enabled ? "sees" : "blind",
  { "-1": "hostile", 0: "neutral", 1: "friendly" }[disposition],
  lockRotation ? "upright" : "turns",
  bar2.attribute,
];
const prototypeOf = ({ gm }, name) => looks(gm.game.actors.getName(name).prototypeToken);
const placed = ({ gm }, name) => looks(gm.game.scenes.contents[0].tokens.getName(name));
const HERO = ["sees", "friendly", "upright", "pool"];
const BEAST = ["blind", "hostile", "upright", "pool"];

test.each([1, 2])("the figures of a format %d world get the tokens of new ones", async (format) => {
  const world = await openWorld({ saved: saved(format) });
  expect([prototypeOf(world, "Vala"), placed(world, "Vala")]).toEqual([HERO, HERO]);
  expect([prototypeOf(world, "Goblin"), placed(world, "Chief")]).toEqual([BEAST, BEAST]);
  expect(prototypeOf(world, "Chest")).toEqual(["blind", "hostile", "turns", null]);
  expect((await openWorld({ saved: world.save() })).writes).toEqual([]);
});

test("what the GM chose stays, on a prototype and on a placed token", async () => {
  const chosen = { sight: { enabled: false, range: 10 }, disposition: 0, bar2: { attribute: "hp" } };
  const world = await openWorld({
    saved: saved(2, ({ actor, place }) => {
      place("Own choice", "Vala", chosen);
      Object.assign(actor("Rider").prototypeToken, chosen, { rotation: 90 });
      const seeing = { sight: { enabled: true, range: 0 }, disposition: 1, lockRotation: true };
      place("Exception", "Porter");
      Object.assign(actor("Porter").prototypeToken, seeing);
    }),
  });
  expect(placed(world, "Own choice")).toEqual(["blind", "neutral", "upright", "hp"]);
  expect(prototypeOf(world, "Rider")).toEqual(["blind", "neutral", "turns", "hp"]);
  expect(placed(world, "Exception")).toEqual(["blind", "hostile", "turns", "pool"]);
});

test("a character of the GM's that is on a map as an enemy keeps its side", async () => {
  const world = await openWorld({
    saved: saved(2, ({ data, actor, place }) => {
      for (const name of ["Villain", "Spare"])
        data.Actor.push({ ...actor("Vala"), _id: idOf(name), name, ownership: {}, items: [] });
      place("Villain", "Villain");
    }),
  });
  const enemy = HERO.with(1, "hostile");
  expect([prototypeOf(world, "Villain"), placed(world, "Villain")]).toEqual([enemy, enemy]);
  expect(prototypeOf(world, "Spare")).toEqual(HERO);
});

test("placed tokens that could not be written are migrated at the next start", async () => {
  vi.spyOn(console, "warn").mockImplementation(() => {});
  const world = await openWorld({ saved: saved(2), gm: false });
  world.setFault(({ documentName }) => (documentName === "Token" ? { fail: "before" } : undefined));
  const gm = await world.join("gm");
  await world.settled();
  expect(gm.game.settings.get("pack-and-pace", "format")).toBe(2);
  expect(placed(await openWorld({ saved: world.save() }), "Vala")).toEqual(HERO);
});

test("new figures and those of the compendia have the same tokens, and given values win", async () => {
  const { Actor, game } = (await openWorld()).gm;
  const made = async (type, prototypeToken?) =>
    looks(
      (await Actor.create({ name: "New", type, ...(prototypeToken && { prototypeToken }) })).prototypeToken,
    );
  expect([await made("character"), await made("creature")]).toEqual([HERO, BEAST]);
  expect(await made("character", { sight: { range: 4 } })).toEqual(HERO);
  const given = { sight: { enabled: false }, disposition: 0, lockRotation: false };
  expect(await made("character", given)).toEqual(["blind", "neutral", "turns", "pool"]);

  const shipped = (name) => game.packs.get(`pack-and-pace.${name}`).getDocuments();
  const figures = (await shipped("actors")).filter(({ type }) => type !== "stash");
  const tokens = (await shipped("scenes")).flatMap((scene) => scene.tokens.contents);
  expect(figures.some(({ type }) => type === "character")).toBe(true);
  for (const { id, type, prototypeToken } of figures) {
    const side = prototypeToken.actorLink ? "friendly" : "hostile";
    for (const token of [prototypeToken, ...tokens.filter(({ actorId }) => actorId === id)])
      expect(looks(token)).toEqual((type === "character" ? HERO : BEAST).with(1, side));
  }
});
