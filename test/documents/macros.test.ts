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
  VALA,
} from "../support/gear.ts";
import { openScene, placeToken } from "../support/scenes.ts";
import { openWorld } from "../support/world.ts";

const KIT = [box("Pack", { mass: 2 }), thing("Torch", { mass: 1, quantity: 5, ...inside("Pack") })];

describe("macros", () => {
  async function open() {
    const world = await openWorld({ players: 1 });
    const [player] = world.players;
    const vala = seenBy(player, await createActor(world, "Vala", KIT, { owners: [player], system: VALA }));
    return { world, player, vala, torch: vala.items.getName("Torch"), pack: vala.items.getName("Pack") };
  }

  test("a wrong argument is refused, told of, and changes nothing", async () => {
    const { world, player, vala, torch } = await open();
    const { api } = player.game.system;
    const calls = [
      ["unknownPlace", () => torch.moveTo(vala.items.getName("Misspelled"))],
      ["unknownPlace", () => vala.moveItems([torch.id], 3)],
      ["actorMissing", () => torch.giveTo(undefined)],
      ["actorMissing", () => torch.giveTo("Bandit")],
      ["actorMissing", () => vala.takeAll(undefined)],
      ["actorMissing", () => vala.shareCoins([undefined])],
      ["actorMissing", () => vala.ride(undefined)],
      ["notAList", () => vala.addItems({ name: "Rope", type: "gear" })],
      ["notAList", () => vala.addItems([undefined])],
      ["notAList", () => vala.moveItems(torch.id, "belt")],
      ["notAList", () => vala.deleteItems(torch)],
      ["notAList", () => api.changeInventory({ kind: "merge" })],
      ["notAList", () => api.shareLoad([vala, undefined])],
    ];
    world.writes.length = 0;
    for (const [reason, call] of calls) expect((await call()).reason, String(call)).toBe(reason);
    expect(player.notifications).toHaveLength(calls.length);
    expect(world.writes).toEqual([]);
  });

  test("what is listed twice, or shares an id, is added twice", async () => {
    const { world, vala, torch, pack } = await open();
    const other = await createActor(world, "Other", [{ ...thing("Torch"), name: "Candle" }]);
    const mule = await createActor(world, "Mule");
    const rope = stored([thing("Rope")])[0];
    const [ownPack, ownTorch] = [pack, torch].map(({ id }) => seenBy(world.gm, vala).items.get(id));
    await mule.addItems([rope, rope, ownPack, ownTorch, ownPack, other.items.get(torch.id)]);
    expect(contentsOf(mule)).toEqual([
      "back: Candle ×1",
      "back: Pack > Torch ×5",
      "back: Pack > Torch ×5",
      "back: Pack ×1",
      "back: Pack ×1",
      "back: Rope ×2",
    ]);
  });

  test("another's container is not taken for one's own with the same id", async () => {
    const { world, player, torch, pack } = await open();
    const twin = seenBy(player, await createActor(world, "Twin", KIT, { owners: [player] }));
    expect((await torch.moveTo(twin.items.get(pack.id))).reason).toBe("containerMissing");
  });

  test("an effect may take a score past the bounds of its field", async () => {
    const { vala } = await open();
    const changes = [
      { key: "system.abilities.strength", mode: 2, value: "-10" },
      { key: "system.abilities.dexterity", mode: 1, value: "1.25" },
      { key: "system.sprintSkill", mode: 2, value: "-3" },
    ];
    await vala.createEmbeddedDocuments("ActiveEffect", [{ name: "Curse", changes }]);
    expect(vala.system.derived).toMatchObject({ load: { allowance: 1, state: "overburdened" }, adjDex: 9.5 });
    await vala.deleteItems(vala.items.map(({ id }) => id));
    const { walk, sprint } = vala.system.derived.movement;
    expect(sprint.meters).toBe(3 * walk.meters);
  });

  test("a plain update to the ground leaves the thing where the token stands", async () => {
    const { world, vala, pack } = await open();
    const token = await placeToken(await openScene(world), vala, [5, 5]);
    await world.settled();
    await pack.update({ "system.place": "ground" });
    expect(pack.system.ground).toMatchObject({ x: 550, y: 550 });
    await token.update({ x: 1500 });
    await world.settled();
    expect((await vala.pickUp()).reason).toBe("notBeside");
  });

  test("clearing an item's container puts it on the back", async () => {
    const { torch } = await open();
    await torch.update({ "system.containerId": null });
    expect(torch.system.place).toBe("back");
  });

  test("an actor cannot be created past the limits", async () => {
    const { world } = await open();
    const chain = Array.from({ length: 17 }, (_, depth) =>
      box(`Box${depth}`, depth ? inside(`Box${depth - 1}`) : {}),
    );
    expect(await createActor(world, "Deep", chain)).toBeUndefined();
    expect(lastMessage(world.gm)).toMatch(/16 deep/);
  });

  test("messages tell a stranger neither an actor's name nor what a closed stash holds", async () => {
    const { world, player, vala, torch } = await open();
    const scene = await openScene(world);
    const chest = await createActor(world, "Mimic", [], { type: "stash", system: { capacity: 3 } });
    const spy = await createActor(world, "Assassin", [thing("Anvil", { mass: 98 })]);
    await placeToken(scene, chest, [1, 1], { name: "Chest" });
    await placeToken(scene, spy, [1, 2], { name: "Beggar" });
    await chest.addItems([thing("Gem")].map(({ _id, ...item }) => item));
    await world.settled();
    expect(await torch.giveTo(seenBy(player, chest))).toEqual({ ok: false, reason: "noRoomThere" });
    await vala.takeAll(seenBy(player, chest));
    expect(lastMessage(player)).toBe("The GM has not opened Chest to players.");
    await torch.giveTo(seenBy(player, spy));
    expect(lastMessage(player)).toMatch(/^Beggar can carry no more/);
    expect(countOf(spy, "Torch")).toBe(5);
  });

  test("a stranger is not told that an actor has nothing, and a refusal is no proposal", async () => {
    const { world, player, vala } = await open();
    const chest = seenBy(player, await createActor(world, "Chest", [], { type: "stash" }));
    const other = seenBy(player, await createActor(world, "Other"));
    const { applyProposal } = player.game.system.api;
    const outcomes = [
      await vala.takeAll(chest),
      await other.dropPack(),
      await other.pickUp(),
      await applyProposal({ ok: false }),
    ];
    expect(outcomes.map(({ reason }) => reason)).toEqual([
      "stashClosed",
      "notYours",
      "notYours",
      "notAProposal",
    ]);
  });
});
