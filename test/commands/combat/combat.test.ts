import { describe, expect, test } from "vitest";
import { gear, HEAVY_PACK, idOf, openFight } from "../../support/combat.ts";

const MAIL = gear("Mail", "armor", "worn", { armorPenalty: -2, protection: 3 });
const skill = (name, system) => ({ _id: idOf(name), name, type: "skill", system });

describe("basic play", () => {
  const open = (items?, options?) => openFight(items, { started: false, ...options });

  test("AP applies to Dexterity, and to the skills that say so", async () => {
    const f = await open([
      MAIL,
      skill("Climb", { ability: "strength", level: 3, hampered: true }),
      skill("Lore", { ability: "wisdom", level: 1 }),
    ]);
    const calls = [
      () => f.hero.rollAbility("dexterity"),
      () => f.hero.rollAbility("wisdom", { modifier: -1 }),
      () => f.item("Climb").rollSkill(),
      () => f.item("Lore").rollSkill(),
    ];
    const successes = [];
    for (const call of calls) {
      f.player.queueDice([3, 3, 3]);
      successes.push((await call()).success);
    }
    expect(f.cards().map(({ content }) => /Needs (\d+)/.exec(content)[1])).toEqual(["8", "9", "9", "11"]);
    expect(successes).toEqual([false, true, true, true]);
    expect(await f.does(f.hero.rollAbility("luck"))).toBe("unknownAbility");
  });

  test("the GM's formulas can roll over a target, or have none", async () => {
    const f = await open([MAIL]);
    const { setFormulas } = f.gm.game.system.api;
    await f.does(
      setFormulas({ direction: "over", checkRoll: "1d20 + @score + @penalty", checkTarget: "20" }),
    );
    f.player.queueDice([10, 10, 10], 20);
    expect(await f.hero.rollAbility("dexterity")).toMatchObject({ total: 18, success: false });
    expect(await f.hero.rollAbility("dexterity", { modifier: 2 })).toMatchObject({
      total: 20,
      success: true,
    });
    await f.does(setFormulas({ checkTarget: "" }));
    expect(await f.hero.rollAbility("wisdom")).toMatchObject({ total: 20, success: null });
  });

  test.each([
    [{ checkRoll: "3d6 +" }, "Check: roll: “3d6 +” is not a formula"],
    [{ attackTarget: "@dex" }, "Attack: target: @dex is not a name"],
    [{ damageTaken: "@damage - 1d4" }, "has dice"],
    [{ initiative: " " }, "Initiative: The formula is empty."],
    [{ direction: "sideways" }, "The direction must be"],
    [{ saves: "1d20" }, "“saves” is not one of the formulas"],
  ])("the formulas %j are refused, and nothing changes", async (changes, message) => {
    const f = await open();
    const { setFormulas, activeFormulas } = f.gm.game.system.api;
    const before = activeFormulas();
    await f.does(setFormulas({ unarmed: "1d2", ...changes }));
    expect([f.gm.notifications.at(-1).message, activeFormulas()]).toEqual([
      expect.stringContaining(message),
      before,
    ]);
  });

  test("initiative follows its formula on every client", async () => {
    const f = await open([MAIL]);
    await f.does(f.gm.game.system.api.setFormulas({ initiative: "100 + @adjDex + @ap" }));
    await f.does(f.hero.rollInitiative({ rerollInitiative: true }));
    expect(f.combat.turns[0].initiative).toBe(106);
  });

  test("a shot uses up ammunition that is at hand, and no other", async () => {
    const arrows = (name, where, quantity) => gear(name, "gear", where, { ammunition: "Arrow", quantity });
    const f = await open([
      gear("Bow", "weapon", "hand", { ammunition: "arrow", attack: "2" }),
      HEAVY_PACK,
      arrows("Spare", "Pack", 20),
      gear("Quiver", "container", "back"),
      arrows("Ready", "Quiver", 1),
    ]);
    expect([await f.does(f.item("Bow").attack()), f.item("Ready")]).toEqual(["ok", undefined]);
    expect([await f.does(f.item("Bow").attack()), f.item("Spare").system.quantity]).toEqual([
      "noAmmunition",
      20,
    ]);
    expect(f.cards().map(({ content }) => content)).toEqual([expect.stringContaining("Needs 12 or less")]);
  });

  test("an attack needs its weapon in hand, and a turn pays for only one of two at once", async () => {
    const f = await open([gear("Sword", "weapon", "hand"), gear("Axe", "weapon", "belt")], { started: true });
    expect([
      await f.does(f.item("Axe").attack()),
      await f.does(f.item("Sword").attack({ thrown: true })),
    ]).toEqual(["notInHand", "notThrown"]);
    await f.does(Promise.all([f.item("Sword").attack(), f.item("Sword").attack()]));
    expect([f.cards().length, f.left]).toEqual([1, 1]);
  });

  test("damage is rolled by the weapon's formula, and a bad one is refused", async () => {
    const f = await open([
      gear("Sword", "weapon", "hand", { damage: "1d6 + @strength" }),
      gear("Stick", "weapon", "belt", { damage: "lots" }),
    ]);
    await f.does(f.gm.game.system.api.setFormulas({ damage: "2 * @weapon" }));
    f.player.queueDice([4]);
    expect(await f.item("Sword").rollDamage()).toMatchObject({ total: 24 });
    expect(await f.does(f.item("Stick").rollDamage())).toBe("formulaInvalid");
    await f.does(f.item("Sword").update({ "system.damage": "1d6 +" }));
    expect(f.item("Sword").system.damage).toBe("1d6 + @strength");
  });

  test("armor in use stops damage, and only an owner applies it", async () => {
    const f = await open([MAIL, gear("Shield", "armor", "back", { shield: true, protection: 1 })]);
    for (const [damage, options, hp] of [
      [5, {}, 8],
      [2, {}, 8],
      [2, { ignoreArmor: true }, 6],
      [-1, {}, 6],
      [NaN, {}, 6],
    ]) {
      await f.does(f.hero.applyDamage(damage, options));
      expect(f.hero.system.hp.value).toBe(hp);
    }
    expect(await f.does(f.player.game.actors.get(f.foe.id).applyDamage(1))).toBe("notYours");
    expect(f.tokens[0].getBarAttribute("bar1")).toMatchObject({ value: 6, max: 10 });
  });

  test("an item's effects apply only while it is worn or held", async () => {
    const effects = [{ name: "Swift", changes: [{ key: "system.modifiers.ma", mode: 2, value: "2" }] }];
    const f = await open([gear("Boots", "clothing", "back", {}, { effects })]);
    const mas = [];
    for (const place of ["worn", "belt", "hand", "ground"]) {
      await f.does(f.item("Boots").moveTo(place));
      mas.push(f.hero.system.derived.movement.ma);
    }
    expect(mas).toEqual([8, 6, 8, 6]);
  });

  test("the load state is among a token's icons, and is never stored", async () => {
    const f = await open([HEAVY_PACK]);
    const icons = () => f.hero.appliedEffects.map(({ name }) => name);
    expect(icons()).toEqual(["encumbered"]);
    await f.does(f.hero.update({ "system.abilities.strength": 1 }));
    expect([icons(), f.hero.effects.size]).toEqual([["overburdened"], 0]);
    await f.does(f.hero.dropPack());
    expect(icons()).toEqual([]);
  });

  test("a fault in the load's icon leaves a token its other icons", async () => {
    const f = await open();
    await f.does(f.hero.toggleStatusEffect("prone"));
    f.hero.system.derived = undefined;
    expect(f.hero.appliedEffects).toHaveLength(1);
    f.world.expectViolation(/load/);
  });

  test("a blind check tells its roller nothing", async () => {
    const f = await open();
    await f.setMode("blind");
    expect(await f.hero.rollAbility("wisdom")).toEqual({ ok: true, total: null, success: null });
    await f.world.settled();
    expect([
      f.cards()[0].isContentVisible,
      f.cards(f.gm)[0].isContentVisible,
      f.cards(f.world.players[1]),
    ]).toEqual([false, true, []]);
  });
});
