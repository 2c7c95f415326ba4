import { describe, expect, test, vi } from "vitest";
import { contentsOf, countOf, createActor, seenBy, thing } from "../../support/gear.ts";
import { dragToScene, duplicate, gold, paste } from "../../support/holders.ts";
import { openScene } from "../../support/scenes.ts";
import { openWorld } from "../../support/world.ts";

const gear = (name) => ({ name, type: "gear" });

async function openTable() {
  const world = await openWorld({ players: 1 });
  const [player] = world.players;
  const scene = await openScene(world);
  const vala = await createActor(world, "Vala", [thing("Apple")], { owners: [player] });
  return {
    world,
    player,
    scene,
    vala,
    owned: { ownership: { [player.game.user.id]: 3 } },
    create: (type, data = {}) => createActor(world, "Hoard", [gold(100)], { type, ...data }),
    /** The player takes all from each token or actor in turn. Gives the reasons, or "ok". */
    loot: async (...sources) => {
      const reasons = [];
      for (const source of sources) {
        await world.settled();
        const seen = seenBy(player, source);
        reasons.push((await seenBy(player, vala).takeAll(seen.actor ?? seen)).reason ?? "ok");
      }
      await world.settled();
      return reasons;
    },
  };
}

const TRIGGERS = {
  "a player owns it": ({ owned }, mule) => mule.update(owned),
  "everyone owns it": (_table, mule) => mule.update({ "ownership.default": 3 }),
  "it joins the party": ({ world, vala }, mule) => world.gm.game.system.api.setPartyMembers([vala, mule]),
  "a player rides it": ({ player, vala }, mule) => seenBy(player, vala).ride(seenBy(player, mule)),
  "a macro seats a rider": ({ vala }, mule) => vala.update({ "system.mountUuid": mule.uuid }),
  "a figure gives to it": ({ player, vala }, mule) =>
    seenBy(player, vala).items.getName("Apple").giveTo(seenBy(player, mule)),
};

test("a new stash is one chest, also when its token is copied or its scene duplicated", async () => {
  const { world, scene, vala, create, loot } = await openTable();
  const chest = await create("stash", { prototypeToken: { actorLink: false } });
  await chest.update({ "system.lootable": true });
  const token = await dragToScene(scene, chest, [1, 1]);
  const copies = [await paste(world.gm, token, scene, [2, 2]), ...(await duplicate(scene)).tokens];
  expect(await loot(token, chest, ...copies)).toEqual(["ok", ...Array(4).fill("stashEmpty")]);
  expect(countOf(vala, "Gold")).toBe(100);
});

describe.each(Object.keys(TRIGGERS))("a creature becomes one holder once %s", (trigger) => {
  test("with all that its token had", async () => {
    const table = await openTable();
    const mule = await table.create("creature", { ownership: { default: 2 } });
    await mule.addItems([gear("Saddle"), gear("Bell")]);
    const token = await dragToScene(table.scene, mule, [1, 1]);
    const { actor } = token;
    await actor.update({ name: "Bess", "system.hp.value": 4, "flags.world.mood": "sour" });
    await actor.items.getName("Gold").setQuantity(60);
    await actor.items.getName("Bell").delete();
    await actor.addItems([gear("Oats")]);
    await actor.toggleStatusEffect(table.world.gm.CONFIG.statusEffects[0].id);
    const before = contentsOf(actor);
    await table.world.settled();
    await TRIGGERS[trigger](table, mule);
    await table.world.settled();
    expect(token.actor).toBe(mule);
    expect(contentsOf(mule).filter((line) => !line.includes("Apple"))).toEqual(before);
    expect([mule.name, mule.system.hp.value, mule.flags.world.mood, mule.effects.size]).toEqual([
      "Bess",
      4,
      "sour",
      1,
    ]);
  });

  test("and so is a token that is placed later", async () => {
    const table = await openTable();
    const mule = await table.create("creature", { ownership: { default: 2 } });
    await TRIGGERS[trigger](table, mule);
    await table.world.settled();
    expect((await dragToScene(table.scene, mule, [1, 1])).actor).toBe(mule);
  });
});

test.each([0, 1, 2, 3, 4, 5, 6])(
  "linking whose write %d fails loses and doubles nothing",
  async (failing) => {
    const { world, scene, vala, owned, create, loot } = await openTable();
    const mule = await create("creature");
    const token = await dragToScene(scene, mule, [1, 1]);
    await token.actor.items.getName("Gold").setQuantity(60);
    vi.spyOn(console, "warn").mockImplementation(() => {});
    let writes = -1;
    world.setFault(() => (writes++ === failing ? { fail: "before" } : undefined));
    await mule.update(owned);
    world.setFault();
    await loot(token, mule);
    expect(countOf(vala, "Gold")).toBe(60);
  },
);

test("a creature with no token is its owner's to use with the one write that gives it", async () => {
  const { world, owned, create, loot } = await openTable();
  const mule = await create("creature", { prototypeToken: { name: "Bess" } });
  world.writes.length = 0;
  await mule.update(owned, { diff: false, recursive: false });
  expect([world.writes.length, mule.prototypeToken.name, await loot(mule)]).toEqual([1, "Bess", ["ok"]]);
});

test("riding a creature's only token links it, and the party lists it once", async () => {
  const { world, scene, vala, create } = await openTable();
  const horse = await create("creature");
  await vala.ride((await dragToScene(scene, horse, [1, 1])).actor);
  await world.settled();
  expect([vala.system.mountUuid, horse.system.derived.load.mass]).toEqual([horse.uuid, 126]);
  expect(world.gm.game.system.api.partyMembers()).toEqual([vala, horse]);
});

test("a mount that is ridden with no GM connected is linked when one joins", async () => {
  const table = await openTable();
  const horse = await table.create("creature", { ownership: { default: 2 } });
  const token = await dragToScene(table.scene, horse, [1, 1]);
  table.world.gm.disconnect();
  await table.world.settled();
  expect((await TRIGGERS["a player rides it"](table, horse)).ok).toBe(true);
  const seen = seenBy(table.player, token);
  expect(seen.actorLink).toBe(false);
  await table.world.join("gm");
  await expect.poll(() => seen.actorLink).toBe(true);
});

test("the original of several tokens is the GM's alone, also once they are deleted", async () => {
  const { world, player, scene, vala, owned, create, loot } = await openTable();
  const wolf = await create("creature");
  const tokens = [await dragToScene(scene, wolf, [1, 1]), await dragToScene(scene, wolf, [1, 2])];
  await wolf.update(owned);
  expect(await loot(wolf, ...tokens)).toEqual(["isTemplate", "ok", "ok"]);
  const seen = seenBy(player, wolf);
  const { api } = world.gm.game.system;
  const refused = [
    await seen.addItems([gear("Gem")]),
    await seenBy(player, vala).ride(seen),
    await vala.takeAll(wolf),
    await vala.items.getName("Apple").giveTo(wolf),
  ];
  expect(refused.map(({ reason }) => reason)).toEqual(Array(4).fill("isTemplate"));
  for (const member of [wolf, tokens[0].actor])
    expect((await api.setPartyMembers([member])).reason).toBe("partyNeedsOne");
  world.writes.length = 0;
  await seen.update({ name: "Mine" });
  await seen.items.getName("Gold").update({ "system.quantity": 999 });
  await seen.createEmbeddedDocuments("Item", [{ name: "Gem", type: "gear" }]);
  expect([world.writes, api.partyMembers()]).toEqual([[], [vala]]);
  expect((await wolf.addItems([gear("Collar")])).ok).toBe(true);
  for (const token of tokens) await token.delete();
  expect([await loot(wolf), countOf(vala, "Gold")]).toEqual([["isTemplate"], 200]);
});

test("an unlinked token never shows a player the same goods as its actor", async () => {
  const { player, scene, vala, create, loot } = await openTable();
  const chest = await create("stash", { system: { lootable: true } });
  const token = await dragToScene(scene, chest, [1, 1]);
  await token.update({ actorLink: false });
  expect(await loot(token, chest)).toEqual(["ok", "isTemplate"]);
  await token.update({ actorLink: true });
  expect(await loot(token, chest)).toEqual(["stashEmpty", "stashEmpty"]);

  const [own, image] = [
    await dragToScene(scene, vala, [2, 2]),
    await dragToScene(scene, vala, [2, 3], { actorLink: false }),
  ];
  expect(await loot(image)).toEqual(["isCopy"]);
  await seenBy(player, own).update({ actorLink: false });
  await seenBy(player, vala).update({ "prototypeToken.actorLink": false });
  expect([own.actorLink, vala.prototypeToken.actorLink, countOf(vala, "Gold")]).toEqual([true, true, 100]);
});

test.each(["token", "scene"])(
  "a looted token's goods do not come back when its %s is deleted",
  async (kind) => {
    const { scene, create, loot } = await openTable();
    const chest = await create("stash", { system: { lootable: true } });
    const token = await dragToScene(scene, chest, [1, 1], { actorLink: false });
    expect(await loot(token)).toEqual(["ok"]);
    await { token, scene }[kind].delete();
    expect(await loot(chest)).toEqual(["isTemplate"]);
    await chest.update({ "prototypeToken.actorLink": true });
    expect(await loot(chest)).toEqual(["ok"]);
  },
);

test("a gift to a linked token cannot be taken back from its unlinked twins", async () => {
  const { world, player, scene, vala, create } = await openTable();
  const barrel = await create("stash");
  await dragToScene(scene, barrel, [1, 1]);
  const twin = await dragToScene(scene, barrel, [1, 2], { actorLink: false });
  await twin.actor.update({ "system.lootable": true });
  await world.settled();
  const given = await seenBy(player, vala).items.getName("Apple").giveTo(seenBy(player, barrel));
  expect([given.ok, countOf(twin.actor, "Apple")]).toEqual([false, 0]);
});

test("one of several unlinked tokens cannot be linked, whether its gear has changed or not", async () => {
  const { world, scene, vala, create } = await openTable();
  const goblin = await create("creature");
  const tokens = [await dragToScene(scene, goblin, [1, 1]), await dragToScene(scene, goblin, [1, 2])];
  await vala.takeAll(tokens[0].actor);
  for (const token of tokens) {
    await token.update({ actorLink: true });
    expect([token.actorLink, world.gm.notifications.pop().message]).toEqual([
      false,
      expect.stringContaining("shares its actor"),
    ]);
  }
});

test("nothing passes to or from a linked foe while several unlinked ones show its gear", async () => {
  const { scene, vala, create } = await openTable();
  const goblin = await create("creature");
  const other = await dragToScene(scene, goblin, [1, 1]);
  await dragToScene(scene, goblin, [1, 2]);
  const boss = await dragToScene(scene, goblin, [1, 3], { actorLink: true });
  await vala.items.getName("Apple").giveTo(boss.actor);
  await vala.takeAll(boss.actor);
  expect(contentsOf(other.actor)).toEqual(["back: Gold ×100"]);
  await other.delete();
  expect((await vala.takeAll(boss.actor)).ok).toBe(true);
});

test("a token that is placed beside one linked by hand is the same holder", async () => {
  const { scene, create } = await openTable();
  const ogre = await create("creature");
  await (await dragToScene(scene, ogre, [1, 1])).update({ actorLink: true });
  expect((await dragToScene(scene, ogre, [1, 2])).actor).toBe(ogre);
});

test("a player's creature that is linked by hand stays theirs once its token is deleted", async () => {
  const { scene, owned, create, loot } = await openTable();
  const wolf = await create("creature");
  const [kept, other] = [await dragToScene(scene, wolf, [1, 1]), await dragToScene(scene, wolf, [1, 2])];
  await wolf.update(owned);
  await other.delete();
  await kept.update({ actorLink: true });
  await kept.delete();
  expect(await loot(wolf)).toEqual(["ok"]);
});

test("a character is linked though its data has a prototype token, and an ordinary creature is not", async () => {
  const { scene, create, owned } = await openTable();
  const prototypeToken = { name: "Masked" };
  const actors = [
    await create("character", { prototypeToken }),
    await create("creature", { ...owned, prototypeToken }),
    await create("creature"),
  ];
  const tokens = await Promise.all(actors.map((actor) => dragToScene(scene, actor, [1, 1])));
  expect(tokens.map(({ actorLink }) => actorLink)).toEqual([true, true, false]);
});

test("a stash that a player may not see cannot be looted by macro, nor can its duplicate", async () => {
  const { player, vala, create, loot } = await openTable();
  const chest = await create("stash", { system: { lootable: true } });
  await chest.update({ "ownership.default": 0 });
  expect(await loot(chest, await duplicate(chest))).toEqual(["stashClosed", "stashClosed"]);
  expect((await seenBy(player, chest).shareCoins([seenBy(player, vala)])).reason).toBe("stashClosed");
});

test("default artwork is Foundry's for no type, or one of a module's", async () => {
  const { Actor } = (await openWorld()).gm;
  const images = [undefined, { type: "module.ship" }, { type: "stash" }].map(
    (data) => Actor.implementation.getDefaultArtwork(data).img,
  );
  expect(images).toEqual([Actor.DEFAULT_ICON, Actor.DEFAULT_ICON, expect.stringContaining("stash.svg")]);
});
