import { describe, expect, test } from "vitest";
import { cellOf } from "../support/scenes.ts";
import { openSkirmish } from "../support/skirmish.ts";

const DEEDS = {
  "a paid action": ({ own }) => own.spend("attack"),
  "a free roll": async ({ player, own }) => {
    const roll = await new player.Roll("3d6").evaluate();
    await roll.toMessage({ speaker: player.ChatMessage.getSpeaker({ actor: own }) });
  },
  "a rolled Sprint": ({ own }) => own.sprint(),
  "putting something down": ({ own }) => own.items.getName("Torch").moveTo("ground"),
};

describe("undoing a move", () => {
  async function open() {
    const skirmish = await openSkirmish();
    const torch = { name: "Torch", type: "gear", system: { mass: 1, place: "hand" } };
    await skirmish.settle(skirmish.actor.createEmbeddedDocuments("Item", [torch]));
    return { ...skirmish, state: () => [cellOf(skirmish.token), skirmish.budget().covered] };
  }

  test.each(Object.keys(DEEDS))(
    "after %s, a player can undo only later moves, and the GM all",
    async (deed) => {
      const skirmish = await open();
      const { token, mine, settle, notice, state } = skirmish;
      await mine.drag([5, 7]);
      await settle(DEEDS[deed](skirmish));
      await mine.drag([5, 8]);
      expect(state()).toEqual([[5, 8], 3]);
      await settle(mine.token.revertRecordedMovement());
      expect(state()).toEqual([[5, 8], 3]);
      await mine.undo();
      expect(state()).toEqual([[5, 7], 2]);
      await mine.undo();
      expect(state()).toEqual([[5, 7], 2]);
      expect(notice()).toMatch(/Vala has rolled, acted or put something down/);
      await settle(token.revertRecordedMovement());
      expect(state()).toEqual([[5, 5], 0]);
    },
  );

  test("putting something down counts also when it joins a stack that lies there", async () => {
    const { actor, own, mine, settle, state } = await open();
    await settle(own.items.getName("Torch").moveTo("ground"));
    const torch = { name: "Torch", type: "gear", system: { mass: 1, place: "hand" } };
    const [{ id }] = await settle(actor.createEmbeddedDocuments("Item", [torch]));
    await mine.drag([5, 7]);
    await mine.drag([5, 5]);
    await settle(own.items.get(id).moveTo("ground"));
    expect(actor.items.map(({ system }) => system.quantity)).toEqual([2]);
    await mine.undo();
    expect(state()).toEqual([[5, 5], 4]);
  });

  test("buying another move, or a deed before the first step, leaves the moves open", async () => {
    const skirmish = await open();
    const { world, own, mine, settle, state } = skirmish;
    world.writes.length = 0;
    await settle(DEEDS["a free roll"](skirmish));
    expect(world.writes.map(({ documentName }) => documentName)).toEqual(["ChatMessage"]);
    await mine.drag([5, 7]);
    await settle(own.moveAgain());
    await mine.undo();
    expect(state()).toEqual([[5, 5], 0]);
  });

  test("on another's turn only the GM can", async () => {
    const { combat, mine, gms, settle, notice, state } = await open();
    await mine.drag([5, 7]);
    await gms.drag([5, 8]);
    await settle(combat.nextTurn());
    await gms.undo();
    await mine.undo();
    expect([state(), notice()]).toEqual([[[5, 7], 2], expect.stringMatching(/only the GM can undo/)]);
  });

  test("a move of an earlier turn stays, also when no GM cleared the history", async () => {
    const { world, player, combat, mine, settle } = await open();
    world.gm.disconnect();
    await mine.drag([5, 7]);
    await settle(player.game.combats.get(combat.id).update({ round: 2 }));
    await mine.drag([5, 9]);
    await mine.undo();
    await mine.undo();
    expect(cellOf(mine.token)).toEqual([5, 7]);
  });

  test("a move from before the combat is no free teleport, and is open again after it", async () => {
    const { combat, mine, settle, token } = await open();
    await settle(combat.update({ round: 0, turn: null }));
    await mine.drag([5, 20]);
    await mine.drag([5, 30]);
    await settle(combat.startCombat());
    await mine.undo();
    expect(cellOf(token)).toEqual([5, 30]);
    await settle(combat.delete());
    await mine.undo();
    expect(cellOf(token)).toEqual([5, 5]);
  });

  test("undoing a change that is no move is left alone", async () => {
    const { combat, mine, settle, token } = await open();
    await mine.drag([5, 7]);
    await settle(combat.nextTurn());
    await settle(mine.token.update({ name: "Stranger", x: token.x }, { isUndo: true }));
    expect(token.name).toBe("Stranger");
  });

  test.each([
    ["warn", /has taken back a move/],
    ["off", /^$/],
  ])("with the limit set to %s, it goes through", async (limit, message) => {
    const { world, own, mine, settle, notice, state } = await open();
    await settle(world.gm.game.settings.set("pack-and-pace", "movementLimit", limit));
    await mine.drag([5, 7]);
    await settle(own.spend("attack"));
    await mine.undo();
    expect([state(), notice() ?? ""]).toEqual([[[5, 5], 0], expect.stringMatching(message)]);
  });
});
