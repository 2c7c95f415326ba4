import { describe, expect, test } from "vitest";
import { addLevel, GRIDS, handle, openScene, placeToken } from "../support/scenes.ts";
import { rocks } from "../support/skirmish.ts";
import { openWorld } from "../support/world.ts";

const marksOf = ({ canvas }) => canvas.controls.children.flatMap(({ children }) => children);
const labelsOf = (client) => marksOf(client).map(({ children: [, label] }) => label.text);
const click = (client) =>
  marksOf(client)[0].children[0].listeners.get("pointerdown")({ button: 0, stopPropagation() {} });

describe("things on the ground", () => {
  async function setUp(actorLink = true) {
    const world = await openWorld({ players: 1 });
    const [{ Actor }, [player]] = [world.gm, world.players];
    const scene = await openScene(world, GRIDS.square);
    const items = [rocks(1), { ...rocks(2), name: "Rope" }];
    const base = await Actor.create({ name: "Bandit", type: "character", items });
    const finder = await Actor.create({ name: "Vala", type: "character", ownership: { default: 3 } });
    const dropper = await placeToken(scene, base, [5, 5], { actorLink });
    const token = await placeToken(scene, finder, [5, 9]);
    await dropper.actor.moveItems(
      dropper.actor.items.map(({ id }) => id),
      "ground",
    );
    await expect.poll(() => labelsOf(player)).toEqual(["Rocks +1"]);
    return { world, player, scene, dropper, finder, mine: handle(world, player, token) };
  }

  test.each([true, false])(
    "are marked, and only a token beside them picks them up (linked: %s)",
    async (actorLink) => {
      const { player, finder, mine } = await setUp(actorLink);
      mine.token.object.control();
      click(player);
      expect(player.notifications.at(-1).message).toMatch(/beside Rocks \+1/);
      await mine.drag([5, 6]);
      click(player);
      await expect.poll(() => labelsOf(player)).toEqual([]);
      await expect.poll(() => finder.items.map(({ name }) => name)).toEqual(["Rocks", "Rope"]);
    },
  );

  test("stay with their scene, and do not give a hidden token away", async () => {
    const { world, player, scene, dropper } = await setUp();
    await openScene(world);
    await expect.poll(() => labelsOf(player)).toEqual([]);
    await scene.activate();
    await expect.poll(() => labelsOf(player)).toHaveLength(1);
    await dropper.update({ hidden: true });
    await expect.poll(() => [labelsOf(player).length, labelsOf(world.gm).length]).toEqual([0, 1]);
  });

  test("stay on the level where they were put down", async () => {
    const { world, scene, dropper } = await setUp();
    const { gm } = world;
    const { id: level } = await addLevel(scene);
    await dropper.update({ level });
    const [lamp] = await dropper.actor.createEmbeddedDocuments("Item", [{ ...rocks(1), name: "Lamp" }]);
    await lamp.moveTo("ground");
    await gm.canvas.draw(scene, level);
    await expect.poll(() => labelsOf(gm)).toEqual(["Lamp"]);
    await gm.canvas.draw(scene);
    await expect.poll(() => labelsOf(gm)).toEqual(["Rocks +1"]);
  });

  test.each([true, false])("become a stash when their token is deleted (linked: %s)", async (actorLink) => {
    const { player, scene, dropper } = await setUp(actorLink);
    await dropper.delete();
    await expect.poll(() => labelsOf(player)).toEqual([]);
    expect(scene.tokens.find(({ actor }) => actor.type === "stash").actor.items.size).toBe(2);
  });
});
