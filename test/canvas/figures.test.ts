import { describe, expect, it, vi } from "vitest";
import { drawnOn, openCrowd } from "../support/figures.ts";
import { at, cellOf, drawRegion, GRIDS, TRIPWIRE } from "../support/scenes.ts";
import { overlayOf } from "../support/skirmish.ts";

describe("figures as obstacles", () => {
  it.each([GRIDS.square, GRIDS.hex])(
    "a standing foe bars the way, and a fallen one does not (%o)",
    async (grid) => {
      const { player, mine, token, addFoe, label, overlay, notice, settle } = await openCrowd({
        grid,
      });
      const foe = await addFoe([5, 8]);
      expect(label([5, 10])).toBe("5 of 5 hexes · a foe is in the way");
      expect((await overlay()).shaded).not.toContain("5,8");
      await mine.drag([5, 10]);
      expect([cellOf(token), notice()]).toEqual([[5, 7], "Vala stops. Something is in the way."]);

      await settle(foe.actor.update({ "system.hp.value": 0 }));
      await vi.waitFor(() => expect(drawnOn(player).shaded).toContain("5,8"));
      await mine.drag([5, 8]);
      expect(cellOf(token)).toEqual([5, 8]);
    },
  );

  it("a friend can be passed, but no move ends on one", async () => {
    const { mine, token, addFriend, label, overlay, notice } = await openCrowd();
    for (const column of [7, 10]) await addFriend([5, column]);
    expect(
      [
        [5, 7],
        [5, 9],
        [5, 11],
      ].map((cell) => label(cell)),
    ).toEqual(["2 of 5 hexes · someone stands there", "4 of 5 hexes", "6 of 5 hexes · needs more actions"]);
    expect((await overlay()).shaded.filter((cell) => /^5,([6-9]|1\d)/.test(cell))).toEqual([
      "5,6",
      "5,8",
      "5,9",
    ]);
    await mine.drag([5, 7]);
    await mine.press({ dx: 1 });
    expect([cellOf(token), notice()]).toEqual([[5, 6], expect.stringContaining("cannot end where")]);
    await mine.drag([5, 11]);
    expect([cellOf(token), notice()]).toEqual([[5, 9], expect.stringContaining("allowance of 5 hexes")]);
  });

  it.each([false, true])(
    "a leg may end on a friend only if the move gets clear again (whole path: %s)",
    async (constrainsWholePath) => {
      const switches = { constrainsWholePath };
      const { scene, mine, token, addFriend, addFoe } = await openCrowd({ switches });
      await addFriend([5, 7]);
      await addFoe([4, 7]);
      await drawRegion(scene, [5, 7], [5, 7], TRIPWIRE);
      await mine.drag([5, 7], [3, 7]);
      expect([token.x, token.y]).toEqual([600, 500]);
      await mine.drag([5, 7], [7, 7]);
      expect([token.x, token.y]).toEqual([700, 700]);
    },
  );

  it("a hidden foe shows in no ruler or overlay, and ends a move beside it without a name", async () => {
    const { world, mine, token, addFoe, label, overlay, notice } = await openCrowd({
      ruleset: "hex",
    });
    const before = [label([5, 10]), await overlay()];
    await addFoe([5, 8], { hidden: true });
    expect([label([5, 10]), await overlay()]).toEqual(before);
    expect((await overlay(world.gm)).shaded).not.toContain("5,8");
    await mine.drag([5, 10]);
    expect([cellOf(token), notice()]).toEqual([[5, 7], "Vala stops. Something is in the way."]);
    expect(label([3, 7])).not.toMatch(/foe|engaged/);
  });

  it("no notice tells of a hidden foe that the move does not meet", async () => {
    const { world, mine, token, addFoe, addFriend, notice, settle, player } = await openCrowd();
    await addFriend([5, 10]);
    await addFoe([5, 11], { hidden: true });
    await mine.drag([5, 12]);
    expect([cellOf(token), notice()]).toEqual([[5, 9], expect.stringContaining("allowance of 5 hexes")]);
    await mine.undo();
    await addFoe([5, 6], { hidden: true });
    await settle(world.gm.game.settings.set("pack-and-pace", "movementLimit", "warn"));
    player.notifications.length = 0;
    await mine.drag([5, 7]);
    expect([cellOf(token), notice()]).toEqual([[5, 7], undefined]);
    await addFoe([6, 7]);
    await mine.drag([7, 7]);
    expect([cellOf(token), notice()]).toEqual([[7, 7], expect.stringContaining("against the rules")]);
  });

  it("large tokens bar, and are barred, with every cell", async () => {
    const large = { width: 2, height: 2 };
    const { mine, token, addFoe, overlay } = await openCrowd({ token: large });
    await addFoe([6, 9], large);
    expect((await overlay()).shaded).not.toContain("7,10");
    await mine.drag([5, 10]);
    expect(cellOf(token)).toEqual([5, 7]);
  });

  it("a rider shares its mount's cell, and a flier passes over a foe", async () => {
    const { scene, actor, mine, token, addFriend, addFoe, settle } = await openCrowd();
    const horse = await addFriend([5, 6], { actorLink: true });
    await horse.actor.update({ system: { baseMa: 8, abilities: { strength: 60 } } });
    await settle(actor.update({ "system.mountUuid": horse.actor.uuid }));
    await mine.drag([5, 6]);
    expect(cellOf(token)).toEqual([5, 6]);
    await addFoe([5, 8]);
    await mine.press({ dz: 1 });
    await settle(mine.token.move(at(scene, [5, 9])));
    expect(cellOf(token)).toEqual([5, 9]);
  });

  it("the GM's unconstrained tool, a push, and a move outside combat take no notice of figures", async () => {
    const { world, scene, combat, mine, gms, token, addFoe, settle } = await openCrowd();
    await addFoe([5, 7]);
    await gms.drag([5, 7]);
    expect(cellOf(token)).toEqual([5, 6]);
    world.gm.canvas.unconstrained.active = true;
    await gms.drag([5, 7]);
    expect(cellOf(token)).toEqual([5, 7]);
    await mine.drag([5, 8]);
    expect(cellOf(token)).toEqual([5, 8]);
    await settle(mine.token.move({ ...at(scene, [5, 7]), action: "displace" }));
    expect(cellOf(token)).toEqual([5, 7]);
    await settle(combat.delete());
    await mine.drag([5, 5], [5, 9]);
    expect(cellOf(token)).toEqual([5, 9]);
  });

  it("a blink passes a foe, but does not land on one", async () => {
    const { scene, mine, token, addFoe, settle } = await openCrowd();
    await addFoe([5, 7]);
    for (const [column, end] of [
      [7, 5],
      [9, 9],
    ]) {
      await settle(mine.token.move({ ...at(scene, [5, column]), action: "blink" }));
      expect(cellOf(token)).toEqual([5, end]);
    }
  });

  it("follows foes that move, are deleted and change sides", async () => {
    const { scene, addFoe, label, settle } = await openCrowd();
    const foe = await addFoe([5, 7]);
    const barred = () =>
      [
        [5, 9],
        [9, 5],
      ].map((cell) => label(cell).includes("foe"));
    expect(barred()).toEqual([true, false]);
    await settle(foe.update(at(scene, [7, 5])));
    expect(barred()).toEqual([false, true]);
    await settle(foe.update({ disposition: 0 }));
    expect([barred(), label([7, 5])]).toEqual([[false, false], expect.stringContaining("someone")]);
    await settle(foe.delete());
    expect(label([7, 5])).toBe("2 of 5 hexes");
  });

  it("two tokens of one update do not end in one cell", async () => {
    const { world, scene, combat, token, addFriend, settle } = await openCrowd({
      ruleset: "hex",
    });
    const friend = await addFriend([5, 11]);
    await settle(
      combat.createEmbeddedDocuments("Combatant", [
        { tokenId: friend.id, sceneId: scene.id, actorId: friend.actorId },
      ]),
    );
    const updates = [token, friend].map(({ id }) => ({ _id: id, ...at(scene, [5, 8]) }));
    await settle(world.gm.canvas.scene.updateEmbeddedDocuments("Token", updates));
    const columns = [token, friend].map((each) => cellOf(each)[1]);
    expect([
      [7, 8],
      [8, 9],
    ]).toContainEqual(columns);
  });

  it("if Foundry works out the moves of one update together, the second into one cell is refused", async () => {
    const switches = { movesWorkedOutTogether: true };
    const { world, scene, combat, token, addFriend, settle } = await openCrowd({ ruleset: "hex", switches });
    const friend = await addFriend([5, 11]);
    const combatant = { tokenId: friend.id, sceneId: scene.id, actorId: friend.actorId };
    await settle(combat.createEmbeddedDocuments("Combatant", [combatant]));
    const updates = [token, friend].map(({ id }) => ({ _id: id, ...at(scene, [5, 8]) }));
    await settle(world.gm.canvas.scene.updateEmbeddedDocuments("Token", updates));
    expect([token, friend].map((each) => cellOf(each)[1])).toEqual([8, 11]);
  });

  it("on a scene that is not in view, a move through a foe ends before it", async () => {
    const { world, player, scene, token, addFoe, notice, settle } = await openCrowd();
    await addFoe([5, 7]);
    const other = await settle(world.gm.Scene.create({ name: "Elsewhere" }));
    await player.game.scenes.get(other.id).view();
    await settle(
      player.game.scenes
        .get(scene.id)
        .tokens.get(token.id)
        .move(at(scene, [5, 9])),
    );
    expect([cellOf(token), notice()]).toEqual([[5, 6], "Vala stops. Something is in the way."]);
  });

  it.each(["spaces", "zones"])(
    "without a grid a move ends against a foe, and short of a friend (%s)",
    async (scale) => {
      const crowd = await openCrowd({ grid: GRIDS.gridless, scale });
      const { player, scene, mine, token, addFoe, addFriend, label, settle } = crowd;
      if (scale === "zones") await settle(drawRegion(scene, [2, 2], [9, 9], { type: "zone" }));
      await addFoe([5, 8]);
      await addFriend([7, 5]);
      expect([label([5, 9]), label([7, 5])]).toEqual([
        expect.stringContaining("a foe"),
        expect.stringContaining("someone"),
      ]);
      const [{ attributes }] = (await overlayOf(player, token)).shapes;
      await mine.drag([5, 9]);
      expect([token.x, token.y]).toEqual([700, 500]);
      expect(attributes.points.split(" ")[0]).toBe("750,550");
      await mine.undo();
      await mine.drag([7, 5]);
      expect([token.x, token.y]).toEqual([500, 600]);
      await mine.drag([8, 5]);
      expect([token.x, token.y]).toEqual([500, 800]);
    },
  );
});
