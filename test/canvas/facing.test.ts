import { setTimeout } from "node:timers/promises";
import { describe, expect, it } from "vitest";
import { toActions } from "../support/phases.ts";
import { at, GRIDS, placeToken } from "../support/scenes.ts";
import { openSkirmish } from "../support/skirmish.ts";

async function openHex(options = {}) {
  const skirmish = await openSkirmish({ ruleset: "hex", ...options });
  const { player, mine, world } = skirmish;
  const press = async (...actions) => {
    mine.token.object.control();
    for (const action of actions) player.game.keybindings.actions.get(`pack-and-pace.${action}`).onDown();
    await world.settled();
  };
  /** The way that the tip of the mark points, in degrees. */
  const mark = async () => {
    await setTimeout(5);
    const { added, w, h } = mine.token.object;
    const [x, y] = added.children[0]?.shapes[0]?.attributes.points.split(/[, ]/) ?? [];
    return x === undefined
      ? null
      : Math.round((Math.atan2(w / 2 - x, y - h / 2) * 180) / Math.PI + 360) % 360;
  };
  return { ...skirmish, press, mark };
}

describe("facing", () => {
  it.each([
    [GRIDS.hex, 270],
    [{ ...GRIDS.hex, type: 4 }, 300],
    [GRIDS.square, 270],
  ])("snaps to a cell's side after a drag, in the same write (%o)", async (grid, angle) => {
    const { world, mine, token, mark } = await openHex({ grid });
    await mine.drag([5, 6]);
    world.writes.length = 0;
    await mine.drag([6, 10]);
    expect([token.rotation, await mark(), world.writes.length]).toEqual([angle, angle, 1]);
  });

  it("turns by key until the move ends, and then only for the GM", async () => {
    const { mine, token, combat, own, settle, notice, press } = await openHex();
    await mine.drag([5, 7]);
    await press("turnRight", "turnRight", "turnLeft");
    expect(token.rotation).toBe(330);
    await settle(combat.nextTurn());
    await press("turnLeft");
    expect([token.rotation, notice()]).toEqual([330, expect.stringContaining("It is not Vala")]);
    await settle(toActions(combat, own));
    await settle(mine.token.update({ rotation: 90, x: token.x + 100 }));
    expect([token.rotation, notice()]).toEqual([330, expect.stringContaining("move has ended")]);
    await settle(token.update({ rotation: 90 }));
    expect(token.rotation).toBe(90);
  });
});

it("lets small turns of the wheel add up to a side", async () => {
  const { mine, settle, mark } = await openHex({ token: { rotation: 90 } });
  const marks = [];
  for (let notch = 0; notch < 3; notch++) {
    await settle(mine.token.update({ rotation: mine.token.rotation - 15 }));
    marks.push(await mark());
  }
  expect(marks).toEqual([90, 90, 30]);
});

it("marks no figure that is prone or down, and none without the stage", async () => {
  const { world, actor, mine, token, settle, mark } = await openHex({ token: { rotation: 90 } });
  const changes = [
    () => actor.toggleStatusEffect("prone"),
    () => actor.toggleStatusEffect("prone"),
    () => actor.update({ "system.hp": { value: 0, max: 5 } }),
    () => actor.update({ "system.hp.value": 1 }),
    () => world.gm.game.settings.set("pack-and-pace", "ruleset", "combined"),
  ];
  const marks = [];
  for (const change of changes) marks.push((await settle(change()), await mark()));
  expect(marks).toEqual([null, 90, null, 90, null]);
  await mine.drag([6, 8]);
  expect(token.rotation % 30).not.toBe(0);
});

describe("a move that ends beside a foe", () => {
  const [LEFT, RIGHT, UP] = [90, 270, 180];

  /** On squares, the player's token walks up the map, and stops with the foe on its left. */
  async function open() {
    const hex = await openHex({ grid: GRIDS.square, cell: [7, 5] });
    await hex.settle(hex.foe.update({ ...at(hex.scene, [5, 4]), disposition: -1, rotation: LEFT }));
    const walk = async () => (await hex.mine.drag([5, 5]), hex.token.rotation);
    return { ...hex, walk };
  }

  it("faces the only one in the move's own write, and the player can turn otherwise", async () => {
    const { world, mine, token, walk, press } = await open();
    await mine.press({ dy: -1 });
    world.writes.length = 0;
    expect([await walk(), world.writes.length]).toEqual([LEFT, 1]);
    await press("turnRight", "turnRight");
    expect(token.rotation).toBe(UP);
  });

  it.each([
    ["hidden", ({ foe }) => foe.update({ hidden: true })],
    ["fallen", ({ foe }) => foe.actor.update({ "system.hp": { value: 0, max: 5 } })],
    ["neutral", ({ foe }) => foe.update({ disposition: 0 })],
    [
      "behind a fence",
      ({ scene }) => scene.createEmbeddedDocuments("Wall", [{ c: [500, 0, 500, 900], sight: 0 }]),
    ],
    [
      "one of two",
      ({ scene, foe }) => placeToken(scene, foe.actor, [5, 6], { disposition: -1, rotation: RIGHT }),
    ],
  ])("does not face one that is %s", async (_, change) => {
    const hex = await open();
    await hex.settle(change(hex));
    expect(await hex.walk()).toBe(UP);
  });

  it("keeps the rotation that a macro gives", async () => {
    const { scene, mine, token, settle } = await open();
    await settle(mine.token.update({ ...at(scene, [5, 5]), rotation: RIGHT }));
    expect(token.rotation).toBe(RIGHT);
  });
});
