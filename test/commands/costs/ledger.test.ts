import { describe, expect, test } from "vitest";
import { gear, HEAVY_PACK, openFight } from "../../support/combat.ts";
import { GRIDS, handle, placeToken } from "../../support/scenes.ts";
import { toActions } from "../../support/phases.ts";

describe("the turn ledger", () => {
  const open = (items?, options?) => openFight(items, { ...options });

  test("charges activities, says why it cannot, and refills when the turn starts", async () => {
    const f = await open([HEAVY_PACK]);
    expect([f.left, f.foe.turnStatus().left]).toEqual([3, 4]);
    await f.does(f.hero.spend("door"));
    expect(await f.does(f.hero.spend("attack"))).toBe("tooFewThirds");
    expect(f.player.notifications.at(-1).message).toBe(
      "That takes 1 action, and this turn has 2 partial actions left.",
    );
    await f.nextTurn();
    expect([await f.does(f.hero.spend("door")), await f.does(f.hero.spend("parry")), f.left]).toEqual([
      "offTurn",
      "ok",
      1,
    ]);
    await f.nextTurn();
    expect(f.left).toBe(3);
  });

  test("charges nothing outside combat, and refuses what is no activity", async () => {
    const f = await open([], { started: false });
    expect([await f.does(f.hero.spend("attack")), f.hero.turnStatus()]).toEqual(["ok", null]);
    expect(await f.does(f.hero.spend("juggle"))).toBe("unknownActivity");
  });

  test("charges a table's own activities and thirds", async () => {
    const f = await open();
    const { RULESETS, setRuleset } = f.gm.game.system.api;
    const { turn } = RULESETS.combined;
    const activities = [...turn.activities, { id: "juggle", name: "Juggle", cost: "action" }];
    await f.does(
      setRuleset({
        ...RULESETS.combined,
        turn: { ...turn, activities, thirds: { unencumbered: 6, other: 3 } },
      }),
    );
    await f.does(f.hero.spend("juggle"));
    expect(f.hero.turnStatus()).toMatchObject({ left: 3, spends: [{ name: "Juggle" }] });
  });

  test("lets a further move be taken back only until the token has moved on", async () => {
    const f = await open([], { grid: GRIDS.hex });
    const token = handle(f.world, f.player, f.tokens[0]);
    await token.drag([5, 3]);
    await f.does(f.hero.moveAgain());
    await token.drag([5, 2]);
    expect([await f.does(f.hero.takeBack()), f.left]).toEqual(["movedSince", 2]);
    await token.undo();
    expect([await f.does(f.hero.takeBack()), f.left]).toEqual(["ok", 3]);
  });

  test("spends once for two users at once", async () => {
    const f = await open();
    const asGm = f.gm.game.actors.get(f.hero.id);
    await f.does(Promise.all([f.hero.spend("door"), asGm.spend("door")]));
    expect(f.left).toBe(3);
  });

  test("lets nobody but an owner spend", async () => {
    const f = await open();
    expect(await f.does(f.world.players[1].game.actors.get(f.hero.id).spend("door"))).toBe("notYours");
  });

  test("lets an unconscious figure do nothing", async () => {
    const f = await open([gear("Sword", "weapon", "hand"), gear("Dagger", "weapon", "belt")]);
    await f.does(f.hero.toggleStatusEffect("unconscious"));
    const calls = [
      f.hero.spend("useShield"),
      f.hero.rollAbility("wisdom"),
      f.item("Sword").attack(),
      f.item("Sword").moveTo("ground"),
      f.item("Dagger").retrieve(),
    ];
    expect((await Promise.all(calls)).map(({ reason }) => reason)).toEqual(Array(5).fill("unconscious"));
  });

  test("lets the owner take back a spend but not a roll, and the GM set anything", async () => {
    const f = await open([gear("Sword", "weapon", "hand")]);
    await f.does(f.hero.spend("dropProne"));
    expect(f.hero.statuses.has("prone")).toBe(true);
    await f.does(f.hero.takeBack());
    expect([f.left, f.hero.statuses.has("prone")]).toEqual([4, false]);
    await f.does(f.item("Sword").attack());
    expect([await f.does(f.hero.takeBack()), await f.does(f.hero.setTurnLeft(4))]).toEqual([
      "cannotTakeBack",
      "gmOnly",
    ]);
    const asGm = f.gm.game.actors.get(f.hero.id);
    await f.does(asGm.takeBack());
    expect(f.left).toBe(4);
    await f.does(asGm.setTurnLeft(7));
    expect([f.left, await f.does(asGm.setTurnLeft(-1))]).toEqual([7, "badCount"]);
    await f.does(asGm.resetTurn());
    expect(f.left).toBe(4);
  });

  test("keeps each turn as it was left through a rewind and a reload", async () => {
    const f = await open();
    await f.does(f.hero.spend("attack"));
    await f.nextRound();
    await f.does(f.hero.spend("door"));
    await f.does(f.combat.previousTurn());
    expect(f.left).toBe(1);
    await f.nextTurn();
    await f.player.reload();
    expect(f.left).toBe(3);
  });

  test("does not refund a move when the combat is wound back past a turn's start", async () => {
    const f = await open([], { grid: GRIDS.hex });
    const token = handle(f.world, f.player, f.tokens[0]);
    await token.drag([5, 1]);
    await f.nextRound();
    expect(f.left).toBe(4);
    await f.does(f.combat.update({ round: 1, turn: 0 }));
    expect([f.left, f.hero.movementBudget().covered]).toEqual([3, 4]);
  });

  test("gives no second turn when initiative changes, and starts a restarted combat full", async () => {
    const f = await open();
    await f.does(f.hero.spend("attack"));
    await f.nextTurn();
    await f.does(f.combat.setInitiative(f.combat.turns[0].id, 1));
    await f.nextTurn();
    expect(f.hero.turnStatus()).toMatchObject({ active: true, left: 1 });
    await f.does(f.combat.update({ round: 0, turn: null }));
    await f.does(f.combat.startCombat());
    await f.nextTurn();
    expect(f.hero.turnStatus()).toMatchObject({ active: true, left: 4 });
  });

  test("works and refills with no GM connected", async () => {
    const f = await open();
    const combat = f.player.game.combats.get(f.combat.id);
    await f.does(f.gm.disconnect());
    await f.does(f.hero.spend("attack"));
    expect(f.left).toBe(1);
    await f.does(combat.nextRound());
    expect(f.left).toBe(4);
  });

  test("keeps apart the turns of unlinked tokens of one actor", async () => {
    const f = await open();
    const base = await f.gm.Actor.create({ name: "Goblin", type: "creature" });
    const [a, b] = [
      await placeToken(f.scene, base, [1, 1], { actorLink: false }),
      await placeToken(f.scene, base, [1, 2], { actorLink: false }),
    ];
    for (const token of [a, b]) await token.toggleCombatant();
    await f.does(a.actor.spend("parry"));
    expect([a.actor.turnStatus().left, b.actor.turnStatus().left, base.turnStatus()]).toEqual([3, 4, null]);
  });

  test("says so, and spends nothing, when the write fails", async () => {
    const f = await open();
    f.world.setFault(() => ({ fail: "before" }));
    expect([await f.does(f.hero.spend("attack")), f.left]).toEqual(["writeFailed", 4]);
  });

  test("limits the action by the hexes moved under the hex rules", async () => {
    const f = await open(
      [
        gear("Bow", "weapon", "hand", { ammunition: "arrow" }),
        gear("Arrow", "gear", "belt", { ammunition: "arrow" }),
      ],
      { ruleset: "hex", grid: GRIDS.hex },
    );
    const token = handle(f.world, f.player, f.tokens[0]);
    await token.drag([5, 2]);
    await f.does(toActions(f.combat, f.hero));
    expect([await f.does(f.item("Bow").attack()), await f.does(f.hero.spend("door"))]).toEqual([
      "tooFar.shoot",
      "tooFar.ready",
    ]);
    expect([await f.does(f.hero.attackUnarmed()), f.left]).toEqual(["ok", 0]);
    const { x } = token.token;
    await token.drag([5, 1]);
    expect(token.token.x).toBe(x);
  });

  test("carries a long task across rounds, suspends it on an attack, and resumes it", async () => {
    const f = await open();
    expect([await f.does(f.hero.startTask(" ", 3)), await f.does(f.hero.startTask("Ritual", 0.5))]).toEqual([
      "taskUnnamed",
      "badCount",
    ]);
    await f.does(f.hero.startTask("Ritual", 3));
    expect(await f.does(f.hero.continueTask())).toBe("tooFewThirds");
    await f.nextTurn();
    f.gm.canvas.tokens.get(f.tokens[0].id).setTarget(true);
    f.gm.queueDice([6, 6, 6]);
    await f.does(f.foe.attackUnarmed());
    expect(f.hero.turnStatus().tasks).toMatchObject([{ name: "Ritual", done: 1, suspended: true }]);
    await f.nextTurn();
    await f.does(f.hero.continueTask());
    expect(f.hero.turnStatus().tasks).toMatchObject([{ done: 2, suspended: false }]);
    await f.does(f.hero.takeBack());
    expect(f.hero.turnStatus()).toMatchObject({ left: 4, tasks: [{ done: 1 }] });
    for (let round = 0; round < 2; round++) {
      await f.does(f.hero.continueTask());
      await f.nextRound();
    }
    expect([f.hero.turnStatus().tasks, f.cards().at(-1).content]).toEqual([
      [],
      expect.stringContaining("Ritual"),
    ]);
  });
});
