import { describe, expect, test } from "vitest";
import { at, cellOf, placeToken } from "../support/scenes.ts";
import { openSkirmish, rocks } from "../support/skirmish.ts";

describe("what movement keeps secret", () => {
  test.each(["enforce", "warn"])("the total of a blind Sprint (limit %s)", async (limit) => {
    const { world, player, scene, actor, token, own, mine, settle, budget } = await openSkirmish({
      system: { baseMa: 3 },
    });
    await settle(world.gm.game.settings.set("pack-and-pace", "movementLimit", limit));
    await player.game.settings.set("core", "messageMode", "blind");
    player.queueDice([6, 6, 5]);
    const shown = [await settle(own.sprint()), budget(), mine.hover([5, 35]).labels.at(-1).cost];
    await settle(mine.token.move(at(scene, [5, 35]), { constrainOptions: { ignoreCost: true } }));
    await mine.drag([5, 35]);

    expect(cellOf(token)).toEqual([5, limit === "enforce" ? 22 : 35]);
    expect(player.notifications.at(-1).message).toMatch(/the allowance\./);
    expect(JSON.stringify([shown, player.notifications])).not.toMatch(/\b17\b/);
    expect([budget().allowance, budget().most]).toEqual([null, null]);
    expect(actor.movementBudget().allowance).toBe(17);
  });

  test.each([
    ["public", true, true],
    ["gm", true, false],
    ["self", true, false],
    ["blind", false, false],
  ])("a %s Sprint, from who did not see it, and no undo tries it out", async (mode, ownerSees, otherSees) => {
    const { world, player, actor, token, own, mine, settle, budget } = await openSkirmish({
      system: { baseMa: 3 },
      players: 2,
    });
    await settle(actor.update({ "ownership.default": 2 }));
    const [, other] = world.players;
    await player.game.settings.set("core", "messageMode", mode);
    player.queueDice([6, 6, 5]);
    await settle(own.sprint());
    const known = [budget(), other.game.actors.get(actor.id).movementBudget()];
    expect(known.map(({ allowance }) => allowance)).toEqual([ownerSees ? 17 : null, otherSees ? 17 : null]);
    await mine.drag([5, 15]);
    await mine.undo();
    expect(cellOf(token)).toEqual([5, ownerSees ? 5 : 15]);
  });

  test("the budget of a figure that the player may not observe", async () => {
    const { player, foe } = await openSkirmish();
    expect(player.game.actors.get(foe.actorId).movementBudget()).toBeNull();
    expect(foe.actor.movementBudget().allowance).toBeGreaterThan(0);
  });

  test("the total of a hidden token's Sprint, from a player who observes its figure", async () => {
    const { world, player, foe, combat, settle } = await openSkirmish();
    await foe.actor.update({ "ownership.default": 2 });
    await foe.update({ hidden: true });
    await settle(combat.nextTurn());
    await settle(foe.actor.sprint());
    const seen = player.game.actors.get(foe.actorId);
    expect([seen.movementBudget().allowance, seen.turnStatus().spends[0].rolled]).toEqual([null, null]);
    expect(foe.actor.movementBudget().allowance).toBe(world.gm.game.messages.contents[0].rolls[0].total);
  });

  test.each([
    [false, "Gray mare"],
    [true, "Someone"],
  ])("the real name of a mount (hidden: %s)", async (hidden, name) => {
    const { world, scene, actor, own, mine, settle, notice } = await openSkirmish();
    const system = { abilities: { strength: 30 }, size: 8 };
    const mount = await world.gm.Actor.create({ name: "Kelpie", type: "creature", system });
    await placeToken(scene, mount, [5, 6], { name: "Gray mare", hidden });
    await actor.ride(mount);
    await settle(mount.update({ items: [rocks(900)] }));
    await mine.drag([5, 9]);
    expect(notice()).toMatch(new RegExp(`^${name} is overburdened`));
    expect((await own.moveAgain()).details.name).toBe(name);
  });
});
