import { describe, expect, test } from "vitest";
import { openDuel, weapon } from "../../support/duel.ts";
import { placeToken } from "../../support/scenes.ts";

const ARMS = [weapon("Club"), weapon("Pistol", { range: 9 })];

/** The icons that a token was last told to draw, on one client. */
function watchIcons({ canvas }, { id }) {
  const token = canvas.tokens.get(id);
  const read = () => token.actor.appliedEffects.map(({ name }) => name);
  let shown = read();
  const set = ({ redrawEffects }) => redrawEffects && void Promise.resolve().then(() => (shown = read()));
  Object.defineProperty(token, "renderFlags", { value: { set } });
  return () => shown;
}

test("a parry is −2 to melee and a dodge to shots, until the figure's next turn", async () => {
  const duel = await openDuel(ARMS);
  const tens = async () => {
    const results = [];
    for (const name of ["Club", "Pistol"]) {
      await duel.does(duel.own.actor.resetTurn());
      results.push(await duel.strike(name, [4, 3, 3]));
    }
    return results;
  };
  await duel.does(duel.foe.spend("parry"));
  expect(await tens()).toEqual(["miss", "hit"]);
  await duel.does(duel.foe.spend("dodge"));
  expect(await tens()).toEqual(["miss", "miss"]);
  expect(duel.said()).toContain("8 or less (target dodges −2)");
  await duel.nextTurn();
  await duel.does(duel.foe.spend("dodge"));
  await duel.nextTurn();
  expect(await tens()).toEqual(["hit", "miss"]);
});

describe("a token", () => {
  test("shows a dodge or parry for as long as it lasts", async () => {
    const duel = await openDuel(ARMS);
    const icons = watchIcons(duel.world.players[1], duel.target);
    const parry = async () => {
      await duel.does(duel.foe.spend("parry"));
      expect(icons()).toEqual(["Parrying"]);
    };
    const endings = [
      () => duel.foe.takeBack(),
      () => duel.combat.nextTurn(),
      () => duel.combat.nextRound().then(() => duel.combat.nextTurn()),
      () => duel.target.combatant.delete(),
    ];
    for (const end of endings) {
      await parry();
      await duel.does(end());
      expect(icons(), String(end)).toEqual([]);
    }
  });

  test("that is unlinked dodges alone, and stops as it falls or the combat ends", async () => {
    const duel = await openDuel(ARMS);
    const rat = await duel.gm.Actor.create({ name: "Rat", type: "creature" });
    const rats = [];
    for (const column of [4, 5])
      rats.push(await placeToken(duel.scene, rat, [4, column], { actorLink: false }));
    for (const token of rats) await duel.does(token.toggleCombatant());
    const watched = rats.map((token) => watchIcons(duel.player, token));
    const icons = () => watched.map((shown) => shown().join());
    await duel.does(rats[0].actor.spend("dodge"));
    expect(icons()).toEqual(["Dodging", ""]);
    for (const [index, result] of ["miss", "hit"].entries()) {
      await duel.does(duel.own.actor.resetTurn());
      duel.aim(rats[index]);
      expect(await duel.strike("Pistol", [4, 3, 3])).toBe(result);
    }
    await duel.does(rats[1].actor.spend("dodge"));
    await duel.does(rats[1].actor.applyDamage(50));
    expect(icons()).toEqual(["Dodging", "Unconscious"]);
    await duel.does(duel.combat.delete());
    expect(icons()).toEqual(["", "Unconscious"]);
  });
});

test("rules without the stage charge for a parry, and leave it at that", async () => {
  const duel = await openDuel(ARMS);
  const icons = watchIcons(duel.player, duel.target);
  await duel.does(duel.foe.spend("parry"));
  const { api } = duel.gm.game.system;
  const { combat: _stages, ...stored } = api.activeRuleset();
  await duel.does(api.setRuleset(stored));
  expect([icons(), await duel.strike("Club", [4, 3, 3])]).toEqual([[], "hit"]);
});

test("a parry that has met an attack can no longer be taken back", async () => {
  const duel = await openDuel(ARMS);
  await duel.nextTurn();
  await duel.does(duel.hero.spend("parry"));
  await duel.does(duel.foe.attackUnarmed({ target: duel.own }));
  expect([await duel.does(duel.hero.takeBack()), duel.left]).toEqual(["cannotTakeBack", 3]);
  expect(await duel.does(duel.own.actor.takeBack())).toBe("ok");
});
