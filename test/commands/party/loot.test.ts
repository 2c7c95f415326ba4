import { describe, expect, test } from "vitest";
import {
  box,
  contentsOf,
  countOf,
  createActor,
  inside,
  lastMessage,
  seenBy,
  stored,
  thing,
} from "../../support/gear.ts";
import { dragToScene, gold } from "../../support/holders.ts";
import { createCombat, openScene, placeToken } from "../../support/scenes.ts";
import { openWorld } from "../../support/world.ts";

const KIT = [
  thing("Club", { mass: 1, place: "hand" }, "weapon"),
  box("Sack", { mass: 0.5 }),
  { ...gold(10), system: { ...gold(10).system, ...inside("Sack") } },
  thing("Bed", { place: "stored" }),
];

/** Vala stands at [5, 5], and three unlinked bandits lie in a row that starts beside her. */
async function openField(options = {}) {
  const world = await openWorld({ players: 2, ...options });
  const { gm, players } = world;
  const scene = await openScene(world);
  const vala = await createActor(world, "Vala", [], { owners: [players[0]] });
  const hero = await placeToken(scene, vala, [5, 5]);
  const bandit = await createActor(world, "Prince in hiding", KIT, { type: "creature" });
  const tokens = [];
  for (const column of [6, 7, 8]) {
    tokens.push(await dragToScene(scene, bandit, [5, column], { name: "Bandit" }));
    await tokens.at(-1).actor.toggleStatusEffect("dead");
  }
  await world.settled();
  const stashes = () => gm.game.actors.filter(({ type }) => type === "stash");
  async function take(token, name) {
    await world.settled();
    const outcome = await seenBy(players[0], token)
      .actor.items.getName(name)
      .giveTo(seenBy(players[0], vala));
    await world.settled();
    return outcome;
  }
  return {
    world,
    gm,
    api: gm.game.system.api,
    player: players[0],
    scene,
    vala,
    hero,
    bandit,
    tokens,
    stashes,
    take,
  };
}

describe("searching the fallen", () => {
  test("takes from a defeated figure beside the token, and from no other", async () => {
    const { vala, tokens, take, player } = await openField();
    expect(await take(tokens[0], "Gold")).toMatchObject({ ok: true });
    expect(player.game.messages.contents.at(-1).content).toContain("Vala took 10 × Gold from Bandit.");
    expect(await take(tokens[1], "Gold")).toMatchObject({ reason: "notYours" });
    expect(await take(tokens[0], "Bed")).toMatchObject({ reason: "notYours" });
    await tokens[0].update({ hidden: true });
    expect(await take(tokens[0], "Club")).toMatchObject({ reason: "notYours" });
    expect(lastMessage(player)).not.toMatch(/Bandit|Prince/);
    await tokens[0].update({ hidden: false });
    await tokens[0].actor.toggleStatusEffect("dead");
    expect(await take(tokens[0], "Club")).toMatchObject({ reason: "notYours" });
    expect(contentsOf(vala)).toEqual(["back: Gold ×10"]);
  });

  test("counts 0 hit points, and the tracker's mark, where the taker pays", async () => {
    const { world, hero, tokens, take, vala } = await openField();
    await tokens[0].actor.toggleStatusEffect("dead");
    await tokens[0].actor.applyDamage(99);
    expect(await take(tokens[0], "Gold")).toMatchObject({ ok: true });
    await tokens[0].actor.heal(200);
    const combat = await createCombat(world, [hero, tokens[0]]);
    await combat.startCombat();
    expect(await take(tokens[0], "Club")).toMatchObject({ reason: "notYours" });
    await combat.turns[1].update({ defeated: true });
    expect(await take(tokens[0], "Club")).toMatchObject({ ok: true });
    expect(countOf(vala, "Club")).toBe(1);
  });

  test("gets a gift back only once from a linked token and its unlinked twin", async () => {
    const { world, scene, vala, take } = await openField();
    const twin = await createActor(world, "Twin", [], { type: "creature" });
    await twin.toggleStatusEffect("dead");
    const linked = await placeToken(scene, twin, [4, 5]);
    const unlinked = await placeToken(scene, twin, [6, 5], { actorLink: false });
    await twin.addItems(stored([gold(100)]));
    await take(unlinked, "Gold");
    await take(linked, "Gold");
    expect(countOf(vala, "Gold")).toBe(100);
  });
});

describe("gathering loot", () => {
  test("puts what the fallen carry and have dropped into one open stash, and spares the rest", async () => {
    const { world, api, scene, bandit, tokens, stashes, player, vala } = await openField();
    await tokens[0].actor.items.getName("Club").moveTo("ground");
    await tokens[2].actor.toggleStatusEffect("dead");
    await vala.addItems(stored([thing("Hat")]));
    const { ok, stash } = await api.gatherLoot(scene.tokens);
    await world.settled();
    expect([ok, stashes()]).toEqual([true, [stash]]);
    expect(["Club", "Sack", "Gold", "Bed", "Hat"].map((name) => countOf(stash, name))).toEqual([
      2, 2, 20, 0, 0,
    ]);
    expect(tokens.map(({ actor }) => actor.items.size)).toEqual([1, 1, 4]);
    expect(bandit.items.size).toBe(4);
    expect(scene.tokens.getName("Loot")).toMatchObject({ x: tokens[0].x, y: tokens[0].y, actorLink: true });
    expect(await seenBy(player, vala).takeAll(seenBy(player, stash))).toMatchObject({ ok: true });
  });

  test("gathers once when two tabs ask at the same moment", async () => {
    const { world, api, stashes } = await openField();
    const second = await world.join("gm");
    const outcomes = await Promise.all([api.gatherLoot(), second.game.system.api.gatherLoot()]);
    await world.settled();
    expect(outcomes.flatMap(({ reason }) => reason ?? [])).toEqual(["nothingToLoot"]);
    expect(stashes().map((stash) => countOf(stash, "Gold"))).toEqual([30]);
  });
});

describe("gathering loot", () => {
  test("is all or nothing, whichever write fails", async () => {
    for (let failing = 0; failing < 3; failing++) {
      const { world, api, tokens, stashes } = await openField();
      let count = 0;
      world.setFault(({ documentName }) =>
        documentName === "Item" && count++ === failing ? { fail: "before" } : undefined,
      );
      const { ok } = await api.gatherLoot(tokens);
      await world.settled();
      expect(count).toBeGreaterThan(failing);
      const holders = [...tokens.map(({ actor }) => actor), ...stashes()];
      expect(holders.map((actor) => countOf(actor, "Gold"))).toEqual(ok ? [0, 0, 0, 30] : [10, 10, 10]);
    }
  });

  test("passes over hidden tokens unless they are named, and then keeps their stash hidden", async () => {
    const { world, api, scene, tokens, player } = await openField();
    await tokens[0].update({ hidden: true });
    expect(countOf((await api.gatherLoot()).stash, "Gold")).toBe(20);
    const { stash } = await api.gatherLoot([tokens[0].object]);
    await world.settled();
    expect(seenBy(player, stash).visible).toBe(false);
    expect(scene.tokens.find(({ actorId }) => actorId === stash.id).hidden).toBe(true);
    expect(player.game.messages.filter(({ visible }) => visible)).toEqual([]);
  });

  test("can be undone, stash and token and all, and refuses players and bad input", async () => {
    const { api, scene, tokens, player, bandit, stashes } = await openField();
    expect(await player.game.system.api.gatherLoot()).toMatchObject({ reason: "lootIsGms" });
    for (const bad of [null, 3, "Bandit", [undefined], [bandit], tokens[0]])
      expect(await api.gatherLoot(bad)).toMatchObject({ reason: "notTokens" });
    expect(await api.gatherLoot([])).toMatchObject({ reason: "nothingToLoot" });
    const { stash } = await api.gatherLoot(tokens);
    expect(await stash.undoInventory()).toMatchObject({ ok: true });
    expect(tokens.map(({ actor }) => actor.items.size)).toEqual([4, 4, 4]);
    expect([stashes(), scene.tokens.filter(({ actorId }) => actorId === stash.id)]).toEqual([[], []]);
  });
});
