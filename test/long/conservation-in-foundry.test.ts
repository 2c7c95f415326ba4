import fc from "fast-check";
import { afterEach, expect, test, vi } from "vitest";
import { GESTURES_AT_REST, GESTURES_IN_HASTE, GESTURES_IN_PLAY } from "../support/gm-gestures.ts";
import { dragToScene } from "../support/holders.ts";
import { goodsIn, isOnMap, isOpen, Ledger } from "../support/ledger.ts";
import { openScene } from "../support/scenes.ts";
import { fakeTime, pass } from "../support/time.ts";
import { openWorld } from "../support/world.ts";

const EPISODES = Number(process.env.EPISODES ?? 32);
const TURNS = 20;
const USERS = ["gm", "gm2", "player1", "player2"];
const MISHAPS = [{ fail: "before" }, { fail: "after" }, { delay: 100 }, { delay: 4000 }, { delay: 25_000 }];
const OPENING = ["creates an actor", "places a token"].flatMap((name) => Array(3).fill(name));
/** An episode keeps to a few gestures, so that they meet on one actor often. */
const GESTURES_AN_EPISODE = 6;

/** Every way to get hold of an actor. Tokens come first, since they also show what is taken from their original. */
const handlesOf = ({ game }) => [
  ...new Set([
    ...game.scenes.contents.flatMap(({ tokens }) => tokens.contents.flatMap(({ actor }) => actor ?? [])),
    ...game.actors,
  ]),
];

const PLAYERS_MOVES = {
  "takes all": ({ own, other }) => own.takeAll(other),
  takes: ({ own, other, pick }) =>
    pick(other.items.contents)?.giveTo(own, { quantity: pick([1, undefined]) }),
  gives: ({ own, other, pick }) =>
    pick(own.items.contents)?.giveTo(other, { quantity: pick([1, undefined]) }),
  drops: ({ own, pick }) => pick(own.items.contents)?.moveTo("ground"),
  "picks up": ({ own }) => own.pickUp(),
  "picks up another's": ({ own, other, pick }) => pick(other.items.filter(isOnMap))?.giveTo(own),
  undoes: ({ own, other, pick }) => pick([own, own, other]).undoInventory(),
  rides: ({ own, other }) => own.ride(other),
};

/** One world, and the tabs that have it open. `story` tells what has happened, for when the count is wrong. */
class Episode {
  ledger = new Ledger();
  story = [];
  marks = 0;

  constructor(world, pick, seen) {
    Object.assign(this, { world, pick, seen, tabs: [world.gm, ...world.players] });
  }

  tabsOf = (isGM) => this.tabs.filter(({ game }) => game.user.isGM === isGM);

  async join(user) {
    this.story.push(`${user} opens a tab`);
    this.tabs.push(await this.world.join(user));
    return this.tabs.at(-1);
  }

  /** Lets time pass until a gesture has ended. */
  async finish(promise) {
    let isOver = false;
    const ended = Promise.resolve(promise).finally(() => (isOver = true));
    ended.catch(() => {});
    for (let seconds = 0; seconds < 200; seconds++) {
      await pass(this.world, seconds && 1000);
      if (isOver) return ended;
    }
    throw new Error(`A gesture never ended:\n${this.story.join("\n")}`);
  }

  expectAllThere(gm) {
    expect(this.ledger.errors(gm), `too many or too few, after:\n${this.story.join("\n")}\n`).toEqual({});
  }

  /** Lets every write land and every broken change be settled, and counts. Gives a GM's tab. */
  async rest() {
    this.world.setFault();
    const gm = this.pick(this.tabsOf(true)) ?? (await this.join("gm"));
    while (this.world.store.pending > 0) await pass(this.world, 30_000);
    await pass(this.world, 30_000);
    this.ledger.keepLeftovers(gm);
    this.expectAllThere(gm);
    return gm;
  }

  gesture(gestures, name, gm) {
    const mark = `#${this.marks++}`;
    this.story.push(`${mark}: the GM ${name}`);
    this.seen.add(name);
    return gestures[name]({ gm, mark, ledger: this.ledger, pick: (list) => this.pickAloud(list) });
  }

  /** Notes in the story which document was drawn. */
  pickAloud(list) {
    const picked = this.pick(list);
    const { name, documentName, actorLink, isToken, parent } = picked ?? {};
    const detail = documentName === "Item" ? ` of ${parent.name}` : isToken ? ` (token ${parent.id})` : "";
    const link = documentName === "Token" ? ` (${actorLink ? "linked" : "unlinked"} ${picked.id})` : "";
    if (documentName) this.story.push(`${this.story.pop()}, ${name}${detail}${link}`);
    return picked;
  }

  movePlayer(tab) {
    const name = this.pick(Object.keys(PLAYERS_MOVES));
    const handles = handlesOf(tab);
    this.story.push(`${tab.game.user.name} ${name}`);
    const pick = (list) => this.pickAloud(list);
    const own = pick(handles.filter(({ isOwner }) => isOwner));
    const other = pick(this.pick([handles, handles.filter(isOpen)]));
    const line = this.story.length - 1;
    void (own && other && PLAYERS_MOVES[name]({ own, other, pick }))?.then(
      ({ reason = "ok" }) => {
        this.story[line] += `: ${reason}`;
        this.seen.add(`${name}: ${reason}`).add(reason);
      },
      () => {},
    );
  }

  /** Nobody waits for anybody, tabs come and go, and writes fail or land late. */
  async play(steps) {
    const { world, pick } = this;
    const mishaps = pick([[], [...MISHAPS, ...Array(15)]]);
    world.setFault(() => pick(mishaps));
    for (let step = 0; step < steps; step++) {
      const event = pick(["join", "leave", "gm", "gm", "gm", "gm", ...Array(10).fill("player")]);
      const tab = pick(event === "leave" ? this.tabs : this.tabsOf(event === "gm"));
      if (event === "join" || !tab) {
        if (this.tabs.length < 5) await this.join(pick(USERS));
      } else if (event === "leave") {
        const leaving = pick([tab, this.tabsOf(true)[0] ?? tab]);
        this.story.push(`${leaving.game.user.name} closes a tab`);
        leaving.disconnect();
        this.tabs = this.tabs.filter((each) => each !== leaving);
      } else if (event === "gm")
        this.gesture(GESTURES_IN_PLAY, pick(Object.keys(GESTURES_IN_PLAY)), tab)?.catch(() => {});
      else this.movePlayer(tab);
      await pass(world, pick([0, 0, 50, 1000, 5000]));
    }
    world.setFault();
    const [gm, name] = [pick(this.tabsOf(true)), pick([...Object.keys(GESTURES_IN_HASTE), null])];
    if (gm && name && world.store.pending > 0) await this.finish(this.gesture(GESTURES_IN_HASTE, name, gm));
  }

  /** Each player puts all that they can get, by every handle, in a cart. */
  async plunder() {
    const gm = await this.rest();
    const { id } = await gm.Actor.create({ name: "Cart", type: "stash", ownership: { default: 3 } });
    // With a token on each scene, this figure reaches every stash of the scene in view.
    const porter = await gm.Actor.create({ name: "Porter", type: "character", ownership: { default: 3 } });
    for (const token of gm.game.scenes.contents.flatMap(({ tokens }) => tokens.contents))
      if (token.hidden && token.actor?.type === "stash") await token.update({ hidden: false });
    for (const scene of gm.game.scenes)
      for (const actor of [gm.game.actors.get(id), porter])
        await dragToScene(scene, actor, [1, 1], { actorLink: true });
    for (const user of ["player1", "player2"]) {
      const player = await this.join(user);
      const cart = player.game.actors.get(id);
      const take = async (actor, attempt) => {
        if ((await this.finish(attempt)).ok) this.story.push(`${user} empties ${actor.name}, ${actor.uuid}`);
      };
      for (const actor of handlesOf(player).filter((each) => each !== cart)) {
        for (const item of actor.items.filter(({ system }) => system.ground)) {
          await player.game.scenes.get(item.system.ground.sceneId).view();
          await take(actor, item.giveTo(cart));
        }
        await player.game.scenes.find(({ tokens }) => tokens.some((each) => each.actor === actor))?.view();
        await take(actor, cart.takeAll(actor));
      }
    }
    await this.rest();
    const left = this.ledger.holders(gm).filter((actor) => actor.id !== id && isOpen(actor));
    const stuck = goodsIn(left.flatMap(({ items }) => items.contents));
    expect(stuck, `out of the players' reach, after:\n${this.story.join("\n")}\n`).toEqual({});
  }
}

/** Ids decide which of two tabs or changes goes first, so they are seeded too. */
function seedIds(state) {
  vi.spyOn(Math, "random").mockImplementation(
    () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647,
  );
}

afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

test("players can get all the goods that a GM made on purpose, and no more", async () => {
  vi.spyOn(console, "warn").mockImplementation(() => {});
  fakeTime();
  const seen = new Set();
  const streams = fc.sample(fc.infiniteStream(fc.noBias(fc.nat(9999))), EPISODES);
  const gestures = Object.keys(GESTURES_AT_REST);

  for (const rolls of streams) {
    const pick = (list) => list[rolls.next().value % list.length];
    seedIds(1 + rolls.next().value);
    const world = await openWorld({ players: 2, gms: 2 });
    await world.gm.Scene.create({ name: "Cave" });
    await openScene(world);
    const episode = new Episode(world, pick, seen);
    const draw = (length, list) => Array.from({ length }, () => pick(list));
    const favorites = [...draw(GESTURES_AN_EPISODE, gestures), "places a token"];
    for (const name of [...OPENING, ...draw(TURNS, favorites)]) {
      await episode.finish(episode.gesture(GESTURES_AT_REST, name, await episode.rest()));
      await episode.rest();
      await episode.play(pick([0, 2, 8]));
    }
    await episode.plunder();
    for (const tab of episode.tabs) tab.disconnect();
  }

  const moves = Object.keys(PLAYERS_MOVES).map((name) => `${name}: ok`);
  // Any one seed may miss a rare gesture, but a run that misses many has tested little.
  const missed = [...gestures, ...moves, "writeFailed", "noGm"].filter((name) => !seen.has(name));
  expect(missed.length, missed.join(", ")).toBeLessThan(4);
  expect(seen).not.toContain("unexpected");
});
