import { describe, expect, test } from "vitest";
import { cellOf, createCombat, GRIDS, openScene, placeToken } from "../support/scenes.ts";
import { openSkirmish } from "../support/skirmish.ts";

describe("buying movement", () => {
  const open = (options) => openSkirmish({ ...options });

  test("two moves at MA 5.5 cover 10 hexes, and the thirds run out after four", async () => {
    const { token, own, mine, settle, budget } = await open({ system: { baseMa: 5.5 } });
    await mine.drag([5, 35]);
    await settle(own.moveAgain());
    await mine.drag([5, 35]);
    expect(cellOf(token)).toEqual([5, 15]);
    const outcomes = [];
    for (let again = 0; again < 3; again++) outcomes.push((await settle(own.moveAgain())).reason);
    expect(outcomes).toEqual([undefined, undefined, "tooFewThirds"]);
    expect(budget().allowance).toBe(20);
  });

  test("two moves of 9.75 m give 9 Spaces, and the gain is shown first", async () => {
    const { own, mine, settle, budget } = await open({
      grid: GRIDS.square,
      system: { baseMovement: 13 },
      load: 15,
    });
    await mine.drag([5, 35]);
    expect(budget().move.gain).toBe(5);
    await settle(own.moveAgain());
    expect(budget().allowance).toBe(9);
  });

  test("two calls at once pay for one Sprint, and roll one into chat", async () => {
    const { world, player, token, own, mine, settle } = await open({ system: { baseMa: 3.5 } });
    await mine.drag([5, 35]);
    player.queueDice([2, 3, 4, 6, 6, 6]);
    const outcomes = await settle(Promise.all([own.sprint(), own.sprint()]));
    expect(outcomes.map(({ ok }) => ok)).toEqual([true, false]);
    const rolls = world.gm.game.messages.map(({ rolls: [roll] }) => roll);
    expect(rolls.map(({ formula }) => formula)).toEqual(["3d6"]);
    await mine.drag([5, 35]);
    expect(cellOf(token)).toEqual([5, 5 + 3 + rolls[0].total]);
  });

  test("an encumbered figure turns its move into the Sprint, and a low roll ends its movement", async () => {
    const { player, token, own, mine, settle, budget, notice } = await open({
      system: { baseMa: 4, sprintDie: 8 },
      load: 15,
    });
    await mine.drag([5, 9]);
    expect(budget().sprint).toMatchObject({ charge: { replacesMove: true }, dice: { count: 4, die: 8 } });
    player.queueDice([1, 1, 1, 1], 8);
    await settle(own.sprint());
    await mine.drag([5, 35]);
    expect([cellOf(token), notice()]).toEqual([[5, 9], expect.stringMatching(/no more movement/)]);
  });

  test("a rolled Sprint stands when the load changes", async () => {
    const { player, actor, own, settle, budget } = await open({ system: { baseMa: 2 }, load: 15 });
    player.queueDice([6, 5]);
    await settle(own.sprint());
    await settle(actor.items.contents[0].update({ "system.mass": 40 }));
    expect(budget().allowance).toBe(11);
  });

  test.each([
    ["moveAgain", 1, "That takes 2 partial actions, and this turn has 1 partial action left."],
    ["sprint", 2, "That takes 1 action, and this turn has 2 partial actions left."],
  ])("before the first step, a refusal of %s counts as the pips do", async (purchase, left, message) => {
    const { actor, own, settle, notice } = await open();
    await settle(actor.setTurnLeft(left));
    await own[purchase]();
    expect([own.turnStatus().left, notice()]).toEqual([left, message]);
  });

  test("a Sprint at MA 1,000 rolls all its dice", async () => {
    const { world, own, settle, budget } = await open({ system: { baseMa: 1000 } });
    expect((await settle(own.sprint())).ok).toBe(true);
    const [{ formula, total }] = world.gm.game.messages.contents[0].rolls;
    expect([formula, budget().allowance]).toEqual(["999d6 + 1d6", total]);
  });

  test.each([
    ["sprintDie", -10, /a die of −4 sides/],
    ["sprintDie", -6, /a die of 0 sides/],
    ["modifiers.ma", 1e6, /would take 1,000,006 dice/],
  ])("a Sprint is refused, for nothing, when an effect on %s adds %d", async (key, value, message) => {
    const { actor, combat, own, settle, notice } = await open();
    const changes = [{ key: `system.${key}`, mode: 2, value: String(value) }];
    await settle(actor.createEmbeddedDocuments("ActiveEffect", [{ name: "Odd", changes }]));
    expect((await own.sprint()).ok).toBe(false);
    expect([notice(), combat.combatant.flags]).toEqual([expect.stringMatching(message), {}]);
  });

  test("with a combat left running on another scene, they are paid in this one", async () => {
    const { world, actor, combat, own, settle, budget } = await open();
    const token = await placeToken(await openScene(world, GRIDS.square), actor, [5, 5]);
    await world.settled();
    expect((await own.moveAgain()).reason).toBe("nothingToBuy");
    const here = await createCombat(world, [token]);
    await settle(here.startCombat());
    await settle(combat.update({ active: true }));
    expect([(await settle(own.sprint())).ok, (await settle(own.moveAgain())).ok]).toEqual([true, true]);
    const spends = ({ combatant }) => combatant.flags["pack-and-pace"]?.spends?.length ?? 0;
    expect([spends(combat), spends(here), budget().scale]).toEqual([0, 2, "spaces"]);
  });

  test("undoing the first step refunds its third", async () => {
    const { mine, budget } = await open({ load: 15 });
    const forfeits = () => mine.hover([5, 6]).labels.at(-1).cost.total.includes("leaves no action");
    expect(forfeits()).toBe(true);
    await mine.drag([5, 7]);
    expect(forfeits()).toBe(false);
    await mine.undo();
    expect([forfeits(), budget().covered]).toEqual([true, 0]);
  });

  test("hex: one move of 10 and no Sprint", async () => {
    const { token, own, mine } = await open({ ruleset: "hex", grid: GRIDS.square });
    expect(mine.hover([5, 11]).labels.at(-1).cost.total).toBe("6 of 10 hexes · leaves no action");
    await mine.drag([5, 35]);
    expect(cellOf(token)).toEqual([5, 15]);
    expect([(await own.moveAgain()).reason, (await own.sprint()).reason]).toEqual(["oneMove", "noSprint"]);
  });

  test("barsoom: penalties one for one, on any grid", async () => {
    const { token, mine } = await open({ ruleset: "barsoom", grid: GRIDS.gridless, load: 30 });
    await mine.drag([5, 35]);
    expect(cellOf(token)).toEqual([5, 8]);
  });

  test("metric: Spaces on a hex grid, and a Sprint replaces the move", async () => {
    const { token, own, mine, settle } = await open({ ruleset: "metric", system: { baseMovement: 8 } });
    await mine.drag([5, 35]);
    expect((await own.moveAgain()).reason).toBe("oneMove");
    await settle(own.sprint());
    await mine.drag([5, 35]);
    expect(cellOf(token)).toEqual([5, 17]);
  });

  test("outside combat a Sprint is still rolled, and nothing is paid", async () => {
    const { world, combat, own, settle } = await open();
    await settle(combat.delete());
    expect(await settle(own.sprint())).toEqual({ ok: true });
    expect(world.gm.game.messages.contents[0].rolls[0].formula).toBe("6d6");
    expect((await own.moveAgain()).reason).toBe("nothingToBuy");
  });

  test("nothing is bought for another's figure, off turn, or with no movement to gain", async () => {
    const { player, foe, actor, combat, own, settle } = await open();
    expect((await player.game.actors.get(foe.actorId).sprint()).reason).toBe("notYours");
    expect((await foe.actor.moveAgain()).reason).toBe("offTurn");
    await settle(actor.update({ "system.baseMa": 0.5 }));
    expect((await own.sprint()).reason).toBe("noMovement");
    expect(combat.combatant.flags).toEqual({});
  });
});
