import { describe, expect, test } from "vitest";
import { openWorld } from "../support/world.ts";

describe("documents", () => {
  async function open(options = {}) {
    const world = await openWorld({ players: 1, ...options });
    const actor = await world.gm.Actor.create({
      name: "Vala",
      type: "character",
      items: [{ name: "Rope", type: "gear" }],
    });
    await world.settled();
    return { world, actor, seen: world.players[0].game.actors.get(actor.id) };
  }

  test("a write reaches every client, and survives a reload", async () => {
    const { world, actor, seen } = await open();
    await actor.items.getName("Rope").update({ name: "Cord", "flags.world.length": 10 });
    await world.settled();
    expect(seen.items.map((item) => item.name)).toEqual(["Cord"]);
    const { game } = await world.gm.reload();
    expect(game.actors.get(actor.id).toObject()).toEqual(actor.toObject());
  });

  test("a write without permission is refused", async () => {
    const { world, actor, seen } = await open();
    await expect(seen.update({ name: "Mine" })).rejects.toThrow("lacks permission");
    world.expectViolation(/permission/);
    expect(actor.name).toBe("Vala");
  });

  test("an invalid update resolves with nothing, or throws under the switch", async () => {
    const quiet = await open({ switches: {} });
    expect(await quiet.actor.update({ name: "" })).toBeUndefined();
    const loud = await open({ switches: { invalidWriteThrows: true } });
    await expect(loud.actor.update({ name: "" })).rejects.toThrow("blank");
    expect(loud.world.expectViolation(/data/)).toHaveLength(2);
  });

  test.each([
    ["before", "Vala"],
    ["after", "Tan"],
  ])("a write that fails %s it is applied rejects", async (fail, name) => {
    const { world, actor, seen } = await open();
    world.setFault(() => ({ delay: 2, fail }));
    await expect(actor.update({ name: "Tan" })).rejects.toThrow("write");
    await world.settled();
    expect([actor.name, seen.name]).toEqual([name, name]);
  });

  test("an unlinked token keeps its changes apart from its base actor, and follows the rest", async () => {
    const { world, actor } = await open();
    const scene = await world.gm.Scene.create({ name: "Yard", tokens: [{ actorId: actor.id }] });
    const [token] = scene.tokens;
    await token.actor.createEmbeddedDocuments("Item", [{ name: "Torch", type: "gear" }]);
    await token.actor.items.getName("Rope").delete();
    await token.actor.update({ name: "Twin" });
    await actor.createEmbeddedDocuments("Item", [{ name: "Flint", type: "gear" }]);
    const { fromUuidSync } = await world.players[0].reload();
    for (const twin of [token.actor, fromUuidSync(token.actor.uuid)]) {
      expect([twin.name, ...twin.items.map((item) => item.name)]).toEqual(["Twin", "Flint", "Torch"]);
    }
    expect([actor.name, ...actor.items.map((item) => item.name)]).toEqual(["Vala", "Rope", "Flint"]);
  });

  test("an effect saved by Foundry 13 changes prepared data alone", async () => {
    const { actor } = await open();
    const changes = [{ key: "name", mode: 5, value: "Masked" }];
    const [effect] = await actor.createEmbeddedDocuments("ActiveEffect", [{ name: "Mask", changes }]);
    expect([actor.name, actor._source.name]).toEqual(["Masked", "Vala"]);
    await effect.update({ disabled: true });
    expect(actor.name).toBe("Vala");
  });

  test("turn events run on the GM's client alone", async () => {
    const { world, actor } = await open({ switches: {} });
    const combat = await world.gm.Combat.create({ combatants: [{ actorId: actor.id }] });
    await world.settled();
    const started = [];
    for (const { game } of [world.gm, ...world.players]) {
      game.combat._onStartTurn = async (_, { round }) => started.push([game.user.name, round]);
    }
    await combat.startCombat();
    await combat.nextTurn();
    await combat.previousTurn();
    await world.settled();
    expect(started).toEqual([
      ["Gamemaster", 1],
      ["Gamemaster", 2],
    ]);
  });

  test("a roll takes queued dice, and a blind one is hidden from its author", async () => {
    const { world } = await open();
    const [player] = world.players;
    player.queueDice([1, 6, 3, 4]);
    const roll = new player.Roll("3d6kh2 + floor(@bonus / 2) - (1)d6", { bonus: 5 });
    const message = await roll.toMessage({}, { messageMode: "blind" });
    await world.settled();
    const seen = world.gm.game.messages.get(message.id);
    expect([seen.rolls[0].total, seen.isContentVisible, message.isContentVisible]).toEqual([7, true, false]);
    expect(["2d6 +", "sword"].map((formula) => player.Roll.validate(formula))).toEqual([false, false]);
  });

  test("a name that Foundry 14 has retired is a violation", async () => {
    const { world } = await open();
    expect(world.gm.foundry.utils.objectsEqual).toBeUndefined();
    world.expectViolation(/api: foundry.utils/);
  });
});
