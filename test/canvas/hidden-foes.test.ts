import { describe, expect, test } from "vitest";
import { buildWorld } from "../checks/worlds.ts";
import { at, cellOf, GRIDS, handle } from "../support/scenes.ts";
import { openSkirmish } from "../support/skirmish.ts";

describe("a hidden token's row in the tracker", () => {
  async function open() {
    const skirmish = await openSkirmish();
    const { player, combat, foe } = skirmish;
    const isShown = () =>
      player.game.combats.get(combat.id).turns.find(({ tokenId }) => tokenId === foe.id).visible;
    const hide = (document, hidden) => skirmish.settle(document.update({ hidden }));
    return { ...skirmish, isShown, hide };
  }

  test("is hidden and shown with the token, unless the GM hid it by hand", async () => {
    const { foe, isShown, hide } = await open();
    await hide(foe, true);
    expect(isShown()).toBe(false);
    await hide(foe, false);
    expect(isShown()).toBe(true);
    await hide(foe.combatant, true);
    await hide(foe, true);
    await hide(foe, false);
    expect(isShown()).toBe(false);
  });

  test("shows once a token that joined the fight hidden is revealed", async () => {
    const { foe, isShown, hide, settle } = await open();
    await foe.toggleCombatant();
    await foe.update({ hidden: true });
    await settle(foe.toggleCombatant());
    expect(isShown()).toBe(false);
    await hide(foe, false);
    expect(isShown()).toBe(true);
  });
});

describe("a move that meets a foe", () => {
  async function open(hidden) {
    const skirmish = await openSkirmish({ grid: GRIDS.square });
    const { scene, foe, settle } = skirmish;
    await foe.move({ ...at(scene, [5, 8]), action: "displace" });
    await settle(foe.update({ hidden, disposition: -1 }));
    return skirmish;
  }

  test.each([
    [true, [5, 7]],
    [false, [5, 5]],
  ])("can be undone only if the foe was in view (hidden: %s)", async (hidden, cell) => {
    const { mine, token } = await open(hidden);
    await mine.drag([5, 10]);
    expect(cellOf(token)).toEqual([5, 7]);
    await mine.undo();
    expect(cellOf(token)).toEqual(cell);
  });

  test("stands also if it only led up to the step that the hidden foe barred, and later ones do not", async () => {
    const { mine, token } = await open(true);
    await mine.drag([5, 7]);
    await mine.drag([5, 8]);
    await mine.drag([4, 7]);
    await mine.undo();
    await mine.undo();
    expect(cellOf(token)).toEqual([5, 7]);
  });

  test("can be undone if it ran out before a hidden foe", async () => {
    const { scene, foe, settle, mine, token } = await open(true);
    await settle(foe.move({ ...at(scene, [5, 30]), action: "displace" }));
    await mine.drag([5, 35]);
    await mine.undo();
    expect(cellOf(token)).toEqual([5, 5]);
  });
});

test("a rider that is dragged in legs without its large mount is held where the ruler says", async () => {
  const features = { rider: "Ann", large: "Horse" };
  const { world, scene, tokens, combat } = await buildWorld({ grid: "square", combat: true, features });
  const { api } = world.gm.game.system;
  const rules = api.activeRuleset();
  await api.setRuleset({ ...rules, combat: { ...rules.combat, engagement: true, facing: null } });
  await tokens.Horse.actor.update({ "system.baseMa": 40 });
  await tokens.Orc.move({ ...at(scene, [7, 12]), action: "displace" });
  await tokens.Orc.update({ disposition: -1 });
  await combat.nextRound();
  await world.settled();
  const ann = handle(world, world.players[0], tokens.Ann);
  const legs = [
    [5, 8],
    [5, 15],
  ];
  expect(ann.hover(...legs).labels.at(-1).cost.total).toMatch(/foe/);
  await ann.drag(...legs);
  expect(cellOf(tokens.Ann)).toEqual([5, 10]);
});
