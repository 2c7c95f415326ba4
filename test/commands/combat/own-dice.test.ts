import { describe, expect, test } from "vitest";
import { gear } from "../../support/combat.ts";
import { openDuel, weapon } from "../../support/duel.ts";
import { toActions } from "../../support/phases.ts";
import { GRIDS } from "../../support/scenes.ts";

const ARMS = [weapon("Club", { attack: "1" }), weapon("Pistol", { range: 20 })];

describe("Hex", () => {
  /** The two face each other along a row, and the attacker's adjDX is 10. */
  async function open(items = [weapon("Club"), ARMS[1]], options = {}) {
    const duel = await openDuel(items, { ruleset: "hex", grid: GRIDS.hex, started: false, ...options });
    await duel.put(duel.own, [5, 5], { rotation: 270 });
    await duel.put(duel.target, [5, 6], { rotation: 90 });
    return duel;
  }

  test("attacks only into the front, at +2 from the side and +4 from the rear", async () => {
    const duel = await open();
    const needs = async (rotation) => {
      await duel.does(duel.target.update({ rotation }));
      await duel.strike("Club");
      return duel.said().match(/(\d+) or less/)[1];
    };
    const around = [];
    for (const rotation of [90, 150, 210, 270, 330, 30]) around.push(await needs(rotation));
    expect(around.join(" ")).toBe("10 10 12 14 12 10");
    await duel.does(duel.foe.toggleStatusEffect("prone"));
    expect(await needs(90)).toBe("14");
    expect(duel.said()).toContain("from the rear +4");
    await duel.does(duel.own.update({ rotation: 30 }));
    expect(await duel.strike("Club")).toBe("notInFront");
  });

  test("takes 1 off for each hex of a throw, and for each full 6 of a shot past the first", async () => {
    const duel = await open([weapon("Dart", { thrown: true }), ARMS[1]]);
    await duel.put(duel.target, [5, 11], { rotation: 90 });
    expect(await duel.strike("Pistol", [4, 3, 3])).toBe("hit");
    await duel.put(duel.target, [5, 12], { rotation: 90 });
    expect(await duel.strike("Pistol", [4, 3, 3])).toBe("miss");
    expect(await duel.strike("Dart", [2, 2, 1], { thrown: true })).toBe("hit");
    expect(duel.said()).toMatch(/3 or less \(range −7\).*These dice always hit/);
  });

  test("misses on a 17 at adjDX 17, and drops the weapon after its shot", async () => {
    const loaded = { ammunition: "bolt", magazine: { max: 1 }, loaded: { quantity: 1, mass: 0, round: "" } };
    const items = [weapon("Club"), weapon("Crossbow", loaded), weapon("Bite", { natural: true })];
    const duel = await open(items, { system: { abilities: { dexterity: 17 } } });
    expect(await duel.strike("Bite", [6, 6, 5])).toBe("miss");
    expect(duel.said()).not.toContain("dropped");
    expect(await duel.strike("Club", [6, 6, 5])).toBe("miss");
    expect(duel.said()).toContain("Club is dropped.");
    expect(await duel.strike("Crossbow", [6, 6, 6])).toBe("miss");
    expect(duel.said()).toContain("Crossbow breaks");
    expect(["Club", "Crossbow"].map((name) => duel.item(name).system.place)).toEqual(["ground", "ground"]);
    expect(duel.item("Crossbow").system.loaded).toBeNull();
  });

  test("allows an engaged figure one last shot, and then only blows and throws", async () => {
    const duel = await open([weapon("Dart", { thrown: true }), ARMS[1]]);
    await duel.does(duel.foe.createEmbeddedDocuments("Item", [weapon("Axe")]));
    const actsNext = async () => {
      await duel.nextRound();
      await duel.does(toActions(duel.combat, duel.hero));
    };
    await duel.put(duel.target, [5, 7]);
    await duel.does(duel.combat.startCombat());
    await actsNext();
    await duel.put(duel.target, [5, 6]);
    expect(await duel.strike("Pistol")).toBe("miss");
    await actsNext();
    expect(await duel.strike("Pistol")).toBe("shootsEngaged");
    expect(await duel.strike("Pistol", undefined, { client: duel.gm, waive: true })).toBe("miss");

    // A hidden foe engages nobody, or the refusal would give it away.
    for (const change of [{ hidden: true }, { hidden: false, rotation: 270 }]) {
      await duel.does(duel.target.update(change));
      expect(await duel.strike("Pistol")).toBe("miss");
      await actsNext();
    }
    await duel.does(duel.target.update({ rotation: 90 }));
    await actsNext();
    expect(await duel.strike("Pistol")).toBe("shootsEngaged");
    expect(await duel.strike("Dart", undefined, { thrown: true })).toBe("miss");
  });

  test("rolls four dice against a parry, for that round", async () => {
    const duel = await open();
    await duel.does(duel.combat.startCombat());
    await duel.does(duel.foe.spend("parry"));
    for (const [result, formula] of [
      ["miss", "4d6"],
      ["hit", "3d6"],
    ]) {
      await duel.does(toActions(duel.combat, duel.hero));
      expect(await duel.strike("Club", [3, 3, 3, 3])).toBe(result);
      expect(duel.cards().at(-1).rolls[0].formula).toBe(formula);
      await duel.nextRound();
    }
  });
});

describe("Barsoom", () => {
  const abilities = { strength: 15, dexterity: 18, wisdom: 7 };
  const mail = (where = "worn") => gear("Mail", "armor", where, { protection: 3, armorPenalty: -2 });
  async function open(items = ARMS, options = {}) {
    const duel = await openDuel(items, { ruleset: "barsoom", system: { abilities }, ...options });
    await duel.foe.update({ "system.abilities.dexterity": 12 });
    await duel.does(duel.foe.createEmbeddedDocuments("Item", [mail()]));
    const d20 = async (name, face, sides = 20) => [
      await duel.strike(name, [face], { sides }),
      duel.cards().at(-1).rolls[0].formula,
    ];
    return Object.assign(duel, { d20 });
  }

  test("rolls a d20 against a defense that counts the armor, which then stops no damage", async () => {
    const duel = await open(ARMS, { started: false });
    expect(await duel.d20("Club", 10)).toEqual(["miss", "1d20 + 2 + 1"]);
    expect(duel.said()).toContain("14 or more (Strength +2, weapon +1)");
    expect(await duel.d20("Club", 11)).toEqual(["hit", "1d20 + 2 + 1"]);
    expect(await duel.d20("Pistol", 11)).toEqual(["hit", "1d20 + 3"]);
    expect(await duel.foe.applyDamage(4)).toMatchObject({ taken: 4 });
    duel.aim(null);
    await duel.put(duel.target, [20, 20]);
    expect(await duel.d20("Club", 20)).toEqual(["judged", "1d20 + 2 + 1"]);
  });

  test("gives a parry +4 defense against melee, and a d12 for its own", async () => {
    const duel = await open();
    await duel.does(duel.foe.spend("parry"));
    await duel.does(duel.hero.spend("parry"));
    expect(await duel.d20("Club", 12, 12)).toEqual(["miss", "1d12 + 2 + 1"]);
    expect(duel.said()).toContain("18 or more (Strength +2, weapon +1, target parries: defense +4");
    await duel.does(duel.own.actor.setTurnLeft(3));
    expect(await duel.d20("Pistol", 11)).toEqual(["hit", "1d20 + 3"]);
  });

  test("does not roll initiative", async () => {
    const duel = await open([mail()], { started: false });
    await duel.does(duel.combat.rollInitiative(duel.combat.combatants.map(({ id }) => id)));
    expect(duel.combat.turns.map(({ initiative }) => initiative)).toEqual([18 - 2 - 2, 12 + 0 - 2]);
  });

  test("leaves checks to the GM, with AP against skills and Dexterity", async () => {
    const climb = { ...gear("Climb", "skill", "back"), system: { ability: "strength", level: 1 } };
    const duel = await open([mail(), climb]);
    const rolls = [
      () => duel.hero.rollAbility("strength"),
      () => duel.hero.rollAbility("wisdom", { modifier: 1 }),
      () => duel.hero.rollAbility("dexterity"),
      () => duel.item("Climb").rollSkill(),
    ];
    const outcomes = [];
    for (const roll of rolls) {
      duel.player.queueDice([10], 20);
      outcomes.push(await roll());
    }
    expect(outcomes).toEqual([12, 9, 11, 11].map((total) => ({ ok: true, total, success: null })));
  });
});

describe("a world's own formulas", () => {
  test("may ask about the target, and outlast a change of ruleset", async () => {
    const duel = await openDuel(ARMS, { started: false });
    const { api } = duel.gm.game.system;
    await duel.foe.update({ "system.size": 7, "system.abilities.wisdom": 18 });
    await duel.does(api.setFormulas({ attackTarget: "@target.size + @target.wisdomMod - @distance" }));
    await duel.does(api.setRuleset("barsoom"));
    expect([await duel.strike("Club", [3, 3, 3]), await duel.strike("Club", [4, 3, 3])]).toEqual([
      "hit",
      "miss",
    ]);
    expect(api.activeFormulas()).toMatchObject({
      checkRoll: "3d6",
      initiative: "@dexterity + @wisdomMod + @ap",
    });
  });

  test("are refused for a name that the target lacks, or that has no target", async () => {
    const { api } = (await openDuel()).gm.game.system;
    const faultOf = async (changes) => (await api.setFormulas(changes)).details.message;
    expect(await faultOf({ attackTarget: "@target.armor" })).toMatch(/@target\.armor.*@target\.protection/);
    expect(await faultOf({ initiative: "@target.size" })).toContain("@target.size");
  });
});
