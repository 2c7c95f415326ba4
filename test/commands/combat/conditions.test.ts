import { expect, test } from "vitest";
import { openFight } from "../../support/combat.ts";
import { placeToken } from "../../support/scenes.ts";

const icons = (actor) => actor.appliedEffects.flatMap(({ statuses }) => [...statuses]);

test("at 0 hit points a figure is unconscious and defeated, until it is healed", async () => {
  const fight = await openFight([]);
  const state = () => [fight.hero.statuses.has("unconscious"), fight.combat.combatant.isDefeated];
  await fight.does(fight.hero.applyDamage(9));
  expect(state()).toEqual([false, false]);
  await fight.does(fight.hero.update({ "system.hp.value": -2 }));
  expect(state()).toEqual([true, true]);
  expect(icons(fight.hero)).toEqual(["unconscious"]);
  expect(await fight.does(fight.hero.spend("dodge"))).toBe("unconscious");
  expect(fight.hero.movementBudget().barred.reason).toBe("unconscious");
  await fight.does(fight.hero.heal(2));
  expect(state()).toEqual([true, true]);

  await fight.does(fight.hero.toggleStatusEffect("unconscious"));
  await fight.does(fight.combat.combatant.update({ defeated: true }));
  expect(icons(fight.hero)).toEqual(["unconscious"]);
  expect(await fight.hero.heal(50)).toEqual({ ok: true, healed: 10 });
  await fight.world.settled();
  expect(state()).toEqual([false, false]);
  expect(icons(fight.hero)).toEqual([]);
});

test("one unlinked token falls alone, and a figure without hit points never does", async () => {
  const fight = await openFight();
  const rat = await fight.gm.Actor.create({ name: "Rat", type: "creature" });
  const rats = [
    await placeToken(fight.scene, rat, [1, 1], { actorLink: false }),
    await placeToken(fight.scene, rat, [1, 2], { actorLink: false }),
  ];
  await rats[0].actor.applyDamage(10);
  expect(rats.map(({ actor }) => actor.statuses.has("unconscious"))).toEqual([true, false]);
  await fight.foe.update({ "system.hp": { value: 0, max: 0 } });
  expect(fight.foe.statuses.size).toBe(0);
});

test("healing is for owners, takes only an amount, and leaves a sleeper asleep", async () => {
  const fight = await openFight([], { system: { hp: { value: 4, max: 10 } } });
  for (const amount of [-1, NaN, "3", undefined])
    expect(await fight.does(fight.hero.heal(amount))).toBe("badHealing");
  expect(await fight.does(fight.player.game.actors.get(fight.foe.id).heal(1))).toBe("notYours");
  await fight.does(fight.hero.toggleStatusEffect("unconscious"));
  await fight.does(fight.hero.heal(2.9));
  expect([fight.hero.system.hp.value, fight.hero.statuses.has("unconscious")]).toEqual([6, true]);
});

test("a stunned figure has 2 less adjDX and no partial action to spare", async () => {
  const fight = await openFight();
  const { adjDex } = fight.hero.system.derived;
  expect(fight.left).toBe(4);
  await fight.does(fight.hero.toggleStatusEffect("stun"));
  expect([fight.hero.system.derived.adjDex, fight.left]).toEqual([adjDex - 2, 3]);
  expect(fight.hero.explain().adjDex.at(-1)).toMatchObject({ code: "stunned", result: adjDex - 2 });
  await fight.does(fight.hero.toggleStatusEffect("stun"));
  expect([fight.hero.system.derived.adjDex, fight.left]).toEqual([adjDex, 4]);
});

test("a stun effect that holds nothing but its status, as earlier formats stored it, stuns", async () => {
  const fight = await openFight();
  const { adjDex } = fight.hero.system.derived;
  await fight.does(
    fight.hero.createEmbeddedDocuments("ActiveEffect", [{ name: "Dazed", statuses: ["stun"] }]),
  );
  expect([fight.hero.system.derived.adjDex, fight.left]).toEqual([adjDex - 2, 3]);
});

test("a prone figure crawls 2 cells, or what the house rules say, and can buy no more", async () => {
  const fight = await openFight();
  const { allowance } = fight.hero.movementBudget();
  await fight.does(fight.hero.spend("dropProne"));
  expect(fight.hero.movementBudget()).toMatchObject({ allowance: 2, most: 2 });
  expect(await fight.does(fight.hero.moveAgain())).toBe("prone");
  expect(await fight.does(fight.hero.sprint())).toBe("prone");
  const { api } = fight.gm.game.system;
  await fight.does(
    api.setRuleset({ ...api.activeRuleset(), conditions: { crawlCells: 1, stunDexPenalty: 0 } }),
  );
  expect(fight.hero.movementBudget().most).toBe(1);
  await fight.does(fight.hero.spend("standUp"));
  expect(fight.hero.movementBudget().allowance).toBe(allowance);
});
