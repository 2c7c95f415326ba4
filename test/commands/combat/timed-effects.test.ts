import { describe, expect, test } from "vitest";
import { gear, idOf, openFight } from "../../support/combat.ts";
import { toActions } from "../../support/phases.ts";
import { placeToken } from "../../support/scenes.ts";
import { openWorld } from "../../support/world.ts";

const haste = (duration, more = {}) => ({
  name: "Haste",
  transfer: false,
  duration,
  system: { changes: [{ key: "system.modifiers.ma", type: "add", value: 2 }] },
  ...more,
});
const MINUTE = { value: 60, units: "seconds" };
const rounds = (value, expiry = "turnStart") => ({ value, units: "rounds", expiry });
const potion = (...effects) =>
  gear(
    "Potion",
    "gear",
    "hand",
    { quantity: 5, activation: { activity: "drinkPotion", consumes: true } },
    { effects },
  );

async function open(items, options = { started: false }) {
  const fight = await openFight(items, options);
  const use = async (name = "Potion") => expect(await fight.does(fight.item(name).activate())).toBe("ok");
  const wait = (seconds) => fight.does(fight.gm.game.time.advance(seconds));
  const give = (actor, ...effects) => fight.does(actor.createEmbeddedDocuments("ActiveEffect", effects));
  return { fight, use, wait, give, bonus: () => fight.hero.system.modifiers.ma };
}

describe("by the clock", () => {
  test.each([MINUTE, { value: 1, units: "minutes", expiry: null }, { seconds: 60, startTime: 0 }])(
    "a potion's time starts as it is drunk, and its effect is then deleted (%o)",
    async (duration) => {
      const { fight, use, wait, bonus } = await open([potion(haste(duration))]);
      await wait(1000);
      await use();
      await wait(59);
      expect(bonus()).toBe(2);
      await wait(1);
      expect([bonus(), fight.hero.effects.size]).toEqual([0, 0]);
      expect(fight.item("Potion").effects.map((effect) => effect.duration.expired)).toEqual([false]);
    },
  );

  test("rounds pass outside combat too", async () => {
    const { fight, use, wait, bonus } = await open([potion(haste(rounds(3)))]);
    await use();
    await wait(3 * fight.gm.CONFIG.time.roundTime - 1);
    expect(bonus()).toBe(2);
    await wait(1);
    expect(fight.hero.effects.size).toBe(0);
  });

  test("unlinked tokens lose their own effects and those that they inherit, and keep the endless", async () => {
    const { fight, wait, give } = await open([]);
    await give(fight.foe, haste(MINUTE), haste({}, { name: "Curse" }));
    const token = await placeToken(fight.scene, fight.foe, [1, 1], { actorLink: false });
    await give(token.actor, haste({ value: 2, units: "minutes" }, { name: "Own" }));
    const names = () => token.actor.effects.map(({ name }) => name).sort();
    await wait(60);
    expect(names()).toEqual(["Curse", "Own"]);
    await wait(60);
    expect(names()).toEqual(["Curse"]);
  });

  test("a world of Foundry 13 opens without the effects that ran out, and times those that had no start", async () => {
    const { fight, wait } = await open([]);
    await wait(1000);
    const saved = JSON.parse(fight.world.save());
    const changes = [{ key: "system.modifiers.ma", mode: 2, value: "2" }];
    const durations = { Over: { startTime: 900 }, Running: { startTime: 990 }, Unstarted: {} };
    saved.Actor[0].effects = Object.entries(durations).map(([name, start]) => ({
      _id: idOf(name),
      name,
      changes,
      duration: { seconds: 60, ...start },
    }));
    const world = await openWorld({ saved: JSON.stringify(saved) });
    await world.settled();
    const { effects, system } = world.gm.game.actors.getName("Vala");
    expect(effects.map(({ name, start }) => `${name} ${start.time}`)).toEqual([
      "Running 990",
      "Unstarted 1000",
    ]);
    expect(system.modifiers.ma).toBe(4);
  });

  test("an old effect that is given a duration starts then", async () => {
    const { fight, wait, give, bonus } = await open([]);
    await give(fight.hero, haste({}));
    await wait(1000);
    await fight.does(fight.hero.effects.getName("Haste").update({ "duration.value": 60 }));
    await wait(59);
    expect(bonus()).toBe(2);
    await wait(1);
    expect(bonus()).toBe(0);
  });

  test("a worn effect runs only while it is worn, and neither it nor a given one leaves the item", async () => {
    const effects = [haste(MINUTE, { transfer: true }), haste({ ...MINUTE, expiry: "combatEnd" })];
    const { fight, wait, bonus } = await open([gear("Wand", "gear", "belt", {}, { effects })]);
    const put = (place) => fight.does(fight.item("Wand").update({ "system.place": place }));
    await fight.does(fight.item("Wand").effects.contents[1].update({ start: { time: 0 } }));
    for (let time = 0; time < 2; time++) {
      await wait(1000);
      await put("hand");
      await wait(59);
      expect(bonus()).toBe(2);
      await wait(1);
      expect([bonus(), ...fight.item("Wand").effects.map(({ duration }) => duration.expired)]).toEqual([
        0,
        true,
        false,
      ]);
      await put("belt");
    }
  });
});

describe("stacking", () => {
  test("three potions start the effect afresh, and Undo brings back the time that was left", async () => {
    const { fight, use, wait, bonus } = await open([potion(haste(MINUTE))]);
    const left = () => fight.hero.effects.map(({ duration }) => duration.remaining);
    await use();
    await use();
    await wait(40);
    await use();
    expect([bonus(), left()]).toEqual([2, [60]]);
    expect(await fight.does(fight.hero.undoInventory())).toBe("ok");
    expect([bonus(), left()]).toEqual([2, [20]]);
  });

  test("a spell adds to a potion, and so does another effect of a potion", async () => {
    const spell = {
      _id: idOf("Spell"),
      name: "Spell",
      type: "skill",
      system: { activation: { activity: "cast" } },
    };
    const brew = { ...potion(haste(MINUTE, { name: "Vigor" })), _id: idOf("Brew"), name: "Brew" };
    const { use, bonus } = await open([potion(haste(MINUTE)), brew, { ...spell, effects: [haste(MINUTE)] }]);
    for (const name of ["Potion", "Spell", "Brew", "Spell"]) await use(name);
    expect(bonus()).toBe(6);
  });
});

describe("in combat", () => {
  /** How many steps of the tracker pass until the foe has no effect. */
  async function stepsLeft(fight) {
    let steps = 0;
    for (; fight.foe.effects.size > 0 && steps < 20; steps++) await fight.nextTurn();
    return steps;
  }

  test.each([
    [rounds(1, "roundStart"), 1],
    [rounds(1), 2],
    [rounds(1, "turnEnd"), 3],
    [rounds(1, "roundEnd"), 3],
    [rounds(2, null), 4],
    [{ value: 3, units: "turns" }, 3],
  ])("%o, begun in the last turn of a round, lasts %i turns", async (duration, steps) => {
    const { fight, give } = await open([], {});
    await fight.nextTurn();
    await give(fight.foe, haste(duration));
    expect(await stepsLeft(fight)).toBe(steps);
  });

  test("in phases a round is a whole one, from the movement phase and from an action", async () => {
    const { fight, give } = await open([], { ruleset: "hex" });
    await give(fight.foe, haste(rounds(1)));
    await stepsLeft(fight);
    expect([fight.combat.round, fight.combat.turn]).toEqual([2, null]);
    await fight.does(toActions(fight.combat));
    await give(fight.foe, haste(rounds(1)));
    await stepsLeft(fight);
    expect([fight.combat.round, fight.combat.turn]).toEqual([3, 0]);
  });

  test("seconds end in phases, where nobody was up as they began", async () => {
    const { fight, give } = await open([], { ruleset: "hex" });
    await give(fight.foe, haste({ value: 2 * fight.gm.CONFIG.time.roundTime }));
    await stepsLeft(fight);
    expect([fight.combat.round, fight.combat.turn]).toEqual([3, null]);
  });

  test("the rounds that a combat leaves go by the clock, and what Foundry expires is deleted too", async () => {
    const { fight, use, wait, give, bonus } = await open([potion(haste(rounds(3)))], {});
    await use();
    await give(fight.foe, haste({ expiry: "combatEnd" }));
    await fight.nextRound();
    expect(fight.foe.effects.size).toBe(1);
    await fight.does(fight.combat.delete());
    expect([bonus(), fight.foe.effects.size]).toEqual([2, 0]);
    await wait(2 * fight.gm.CONFIG.time.roundTime);
    expect(bonus()).toBe(0);
  });

  test("two tabs of the GM delete an effect once", async () => {
    const { fight, use, wait } = await open([potion(haste(rounds(3)))], {});
    await use();
    await fight.world.join("gm");
    fight.world.writes.length = 0;
    await wait(3600);
    await expect.poll(() => fight.hero.effects.size).toBe(0);
    await fight.world.settled();
    expect(fight.world.writes.filter(({ documentName }) => documentName === "ActiveEffect")).toHaveLength(1);
  });
});
