import { describe, expect, it, vi } from "vitest";
import { drawnOn, LEFT, openCrowd, RIGHT } from "../support/figures.ts";
import { toActions } from "../support/phases.ts";
import { cellOf, GRIDS, placeToken } from "../support/scenes.ts";

/** Row 5 is shifted to the right, so a foe at [5, 8] that faces left has [5, 7], [4, 8] and [6, 8] in front. */
async function openFront(options = {}) {
  const crowd = await openCrowd({ ruleset: "hex", grid: GRIDS.hex, system: { baseMa: 10 }, ...options });
  const orc = await crowd.addFoe([5, 8]);
  return {
    ...crowd,
    orc,
    toAction: () => crowd.settle(toActions(crowd.combat, crowd.own)),
    disengage: async () => (await crowd.settle(crowd.player.game.system.api.disengage(crowd.own))).reason,
  };
}

describe("engagement", () => {
  it("ends a move in a foe's front, as the overlay and the ruler say, until that move is undone", async () => {
    const { mine, token, label, overlay, notice } = await openFront();
    expect((await overlay()).marked).toEqual(["4,8", "5,7", "6,8"]);
    expect([label([5, 7]), label([5, 7], [4, 7])]).toEqual([
      "2 of 10 hexes · ends engaged",
      "3 of 10 hexes · held by a foe",
    ]);
    await mine.drag([5, 7], [4, 7]);
    await mine.drag([4, 8]);
    expect([cellOf(token), notice()]).toEqual([[5, 7], expect.stringContaining("in front of an armed foe")]);
    expect(await overlay()).toEqual({ shaded: ["5,7"], marked: ["5,7"] });
    await mine.undo();
    await mine.drag([1, 5]);
    expect(cellOf(token)).toEqual([1, 5]);
  });

  it("needs a foe that is armed, standing, facing that way and not behind a wall", async () => {
    const { player, scene, orc, overlay, settle } = await openFront();
    await overlay();
    const marks = async (change, expected) => {
      await settle(change);
      await vi.waitFor(() => expect(drawnOn(player).marked).toEqual(expected));
    };
    const front = ["4,8", "5,7", "6,8"];
    await marks(orc.update({ rotation: RIGHT }), ["4,9", "5,9", "6,9"]);
    await marks(orc.update({ rotation: LEFT }), front);
    await marks(orc.actor.toggleStatusEffect("prone"), []);
    await marks(orc.actor.toggleStatusEffect("prone"), front);
    await marks(orc.actor.items.contents[0].update({ "system.place": "belt" }), []);
    await marks(
      orc.actor.createEmbeddedDocuments("Item", [
        { name: "Bite", type: "weapon", system: { natural: true } },
      ]),
      front,
    );
    const { x, y } = orc.getCenterPoint();
    const [door] = await scene.createEmbeddedDocuments("Wall", [
      { c: [x - 50, y - 29, x - 50, y + 29].map(Math.round), door: 1, sight: 0 },
    ]);
    await marks(null, ["4,8", "6,8"]);
    await marks(door.update({ ds: 1 }), front);
    await marks(orc.actor.update({ "system.hp.value": 0 }), []);
  });

  it("holds a rider by its mount's cells, on the overlay and the ruler alike", async () => {
    const { world, scene, actor, overlay, label, settle } = await openFront({ grid: GRIDS.square });
    const system = { abilities: { strength: 30 }, carryMultiplier: 10, baseMa: 10 };
    const horse = await world.gm.Actor.create({ name: "Horse", type: "creature", system });
    await placeToken(scene, horse, [5, 5], { width: 2, height: 2 });
    await settle(actor.update({ "system.mountUuid": horse.uuid }));
    expect((await overlay()).marked).toEqual(expect.arrayContaining(["3,6", "4,6", "5,6", "6,6"]));
    expect(label([5, 6])).toContain("ends engaged");
  });

  it("ends when the tracker marks the foe as defeated, which can then do nothing", async () => {
    const { world, combat, scene, orc, token, settle } = await openFront({ cell: [4, 8] });
    const { engagementOf } = world.gm.game.system.api;
    const data = { tokenId: orc.id, sceneId: scene.id, actorId: orc.actorId, initiative: 1 };
    const [combatant] = await combat.createEmbeddedDocuments("Combatant", [data]);
    expect(engagementOf(token).by).toEqual([orc]);
    await settle(combatant.update({ defeated: true }));
    expect([engagementOf(token), orc.actor.movementBudget().barred.reason]).toEqual([null, "unconscious"]);
  });

  it("lets a figure that starts engaged shift one hex, beside its foe", async () => {
    const { mine, token, label, overlay, notice } = await openFront({ cell: [4, 8] });
    expect(await overlay()).toEqual({ shaded: ["4,8", "4,9", "5,7"], marked: ["4,8", "5,7"] });
    expect(label([4, 7])).toBe("1 of 10 hexes · must stay beside the foe");
    await mine.drag([4, 7]);
    expect([cellOf(token), notice()]).toEqual([[4, 8], expect.stringContaining("must stay beside")]);
    await mine.drag([4, 9], [5, 9]);
    await mine.drag([4, 10]);
    expect(cellOf(token)).toEqual([4, 9]);
  });

  it("disengages by one hex, as the action of the action phase", async () => {
    const { mine, token, own, overlay, toAction, disengage, settle } = await openFront({
      cell: [5, 7],
    });
    expect(await disengage()).toBe("wrongPhase.act");
    await toAction();
    await mine.drag([5, 6]);
    expect(cellOf(token)).toEqual([5, 7]);
    expect([await disengage(), await disengage()]).toEqual([undefined, "disengaging"]);
    expect((await overlay()).shaded).toEqual(["4,7", "4,8", "5,6", "5,7", "6,7", "6,8"]);
    await mine.drag([5, 3]);
    await mine.drag([5, 3]);
    await settle(mine.token.update({ rotation: RIGHT }));
    expect([cellOf(token), token.rotation, own.turnStatus().left]).toEqual([[5, 6], RIGHT, 0]);
    expect([(await settle(own.takeBack())).reason, await disengage()]).toEqual(["movedSince", "notEngaged"]);
  });

  it("lets a figure that has run into a foe disengage, as it could attack", async () => {
    const { mine, toAction, disengage } = await openFront({ cell: [5, 3] });
    await mine.drag([5, 7]);
    await toAction();
    expect(await disengage()).toBeUndefined();
  });

  it("gives only one step for disengaging, also into another front hex", async () => {
    const { mine, token, toAction, disengage } = await openFront({ cell: [5, 7] });
    await toAction();
    await disengage();
    await mine.drag([4, 8]);
    await mine.drag([4, 7]);
    expect([cellOf(token), await disengage()]).toEqual([[4, 8], "actionSpent"]);
  });

  it("says who engages a token, and whether that began in this round", async () => {
    const { player, combat, mine, orc, settle } = await openFront();
    const engagement = () => {
      const found = player.game.system.api.engagementOf(mine.token);
      return found && [found.by.map(({ id }) => id), found.isNew];
    };
    await settle(combat.nextRound());
    expect(engagement()).toBeNull();
    await mine.drag([5, 7]);
    expect(engagement()).toEqual([[orc.id], true]);
    await settle(combat.nextRound());
    expect(engagement()).toEqual([[orc.id], false]);
    await settle(combat.previousRound());
    expect(engagement()).toEqual([[orc.id], true]);
    await settle(orc.update({ hidden: true }));
    expect(engagement()).toBeNull();
  });

  it("without a grid, ends a move half a cell before a foe, and small drags do not creep on", async () => {
    const { mine, token, overlay } = await openFront({ grid: GRIDS.gridless });
    expect((await overlay()).marked.length).toBeGreaterThan(0);
    await mine.drag([5, 10]);
    await mine.drag({ x: 640, y: 500 });
    expect([token.x, token.y]).toEqual([650, 500]);
  });
});
