import { describe, expect, test } from "vitest";
import { sheetOf } from "../support/buttons.ts";
import { gear } from "../support/combat.ts";
import { openDuel, weapon } from "../support/duel.ts";
import { toActions } from "../support/phases.ts";
import { GRIDS, handle, openScene, placeToken } from "../support/scenes.ts";
import { openWorld } from "../support/world.ts";

async function open(items = [weapon("Sword")], options = {}) {
  const f = await openDuel(items, options);
  await f.does(f.target.update({ disposition: -1 }));
  const notice = () => f.player.notifications.at(-1)?.message;
  return { f, notice, ...sheetOf(f.player, f.hero), mine: handle(f.world, f.player, f.own) };
}

test("in a fight, loose coins have no buttons to draw them", async () => {
  const { f, buttons } = await open([weapon("Sword", { place: "belt" }), gear("Silver", "coin", "belt")]);
  const drawn = buttons().filter(({ action }) => action.endsWith("Retrieval"));
  expect(new Set(drawn.map(({ itemId }) => f.hero.items.get(itemId).name))).toEqual(new Set(["Sword"]));
});

test("Hex offers nothing that only Barsoom has", async () => {
  const { api } = (await openWorld()).gm.game.system;
  await api.setRuleset("hex");
  expect(api.activeRuleset().turn.activities.map(({ id }) => id)).not.toContain("answer");
});

describe("the sheet's Attack button", () => {
  test.each(["attack", "attackUnarmed"])(
    "refuses as the key does with the foe out of reach: %s",
    async (action) => {
      const { f, button, notice, mine } = await open();
      await f.put(f.target, [5, 9]);
      expect(button(action)).toMatchObject({ text: "Attack", isLive: false });
      mine.token.object.control();
      f.player.game.keybindings.actions.get("pack-and-pace.attack").onDown({});
      const [byKey, { left }] = [f.player.notifications.pop().message, f];
      await f.does(button(action).press());
      expect([notice(), f.cards(), f.left]).toEqual([byKey, [], left]);
    },
  );

  test("rolls with no foe in view, and a macro's attack needs no target", async () => {
    const { f, button } = await open();
    await f.put(f.target, [5, 9]);
    expect(await f.does(f.item("Sword").attack())).toBe("ok");
    await f.nextRound();
    await f.does(f.target.update({ hidden: true }));
    expect(button("attack")).toMatchObject({ text: expect.stringContaining("%"), isLive: true });
    await f.does(button("attack").press());
    expect(f.cards()).toHaveLength(2);
  });

  test("says that the figure faces away while it can still turn", async () => {
    const { f, button } = await open(undefined, { ruleset: "hex", grid: GRIDS.hex });
    await f.put(f.own, [5, 5], { rotation: 90 });
    expect(button("attack").label).toContain("Bandit is not in front");
    f.player.canvas.tokens.get(f.target.id).setTarget(true);
    expect(button("attack").label).toContain("Bandit is not in front");
  });
});

test("under Hex, a failed draw leaves only its ending, and a move of 3 nothing", async () => {
  const { f, view, button, mine } = await open([gear("Sword", "weapon", "belt")], {
    ruleset: "hex",
    grid: GRIDS.hex,
  });
  await f.put(f.target, [0, 0]);
  f.player.queueDice([6, 6, 6]);
  await f.does(button("rollRetrieval").press());
  await mine.drag([5, 7]);
  expect(view("turn").situation).toBe("moving; then may finish the draw or put it back");
  expect(mine.hover([5, 8]).labels.at(-1).cost.total).toContain("leaves no action");
  await mine.drag([5, 8]);
  expect(view("turn").situation).toBe("moved too far to act");
  await f.does(toActions(f.combat, f.hero));
  expect(button("finish")).toMatchObject({
    isLive: false,
    label: expect.stringContaining("at most 2 hexes"),
  });
});

test("an activity that would change nothing is not offered", async () => {
  const { f, button, view } = await open();
  const offered = () => ["Parry", "Dodge", "Drop prone", "Stand up"].filter(button);
  expect(offered()).toEqual(["Parry", "Dodge", "Drop prone"]);
  for (const name of ["Parry", "Drop prone"]) await f.does(button(name).press());
  expect(offered()).toEqual(["Dodge", "Stand up"]);
  await f.nextRound();
  expect(offered()).toEqual(["Parry", "Dodge", "Stand up"]);

  const offersMount = () =>
    view("actions").groups.some(({ buttons }) => buttons.some(({ activity }) => activity === "mount"));
  const horse = await f.gm.Actor.create({ name: "Horse", type: "creature" });
  expect(offersMount()).toBe(true);
  await f.does(f.gm.game.actors.get(f.hero.id).ride(horse));
  expect(offersMount()).toBe(false);
});

test("the Mount activity offers no foe, and of the creatures with no token only the players'", async () => {
  const world = await openWorld({ players: 1 });
  const [{ Actor, CONFIG }, scene] = [world.gm, await openScene(world)];
  const creature = (name, data = {}) => Actor.create({ name, type: "creature", ...data });
  const ann = await Actor.create({ name: "Ann", type: "character" });
  await placeToken(scene, ann, [5, 5], { disposition: 1 });
  await placeToken(scene, await creature("Pony"), [5, 6], { disposition: 0 });
  await placeToken(scene, await creature("Wolf"), [5, 4], { disposition: -1 });
  await creature("Dobbin", { ownership: { default: 2 } });
  await creature("Dragon");
  const { activityMenus } = CONFIG.PACKPACE.sheetFeatures.find((feature) => feature.activityMenus?.mount);
  expect(activityMenus.mount(ann).map(({ label }) => label)).toEqual(["Mount Pony", "Mount Dobbin"]);
});
