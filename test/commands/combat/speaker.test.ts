import { describe, expect, test } from "vitest";
import { gear, openFight } from "../../support/combat.ts";
import { createCombat, placeToken } from "../../support/scenes.ts";

const KIT = [gear("Sword", "weapon", "hand"), gear("Vial", "gear", "hidden")];

describe.each([true, false])("a token's cards, linked: %s", (actorLink) => {
  /** A vampire that goes about as an old man, and a way to have it post one of everything. */
  async function open(data = {}) {
    const f = await openFight([], { started: false });
    const base = await f.gm.Actor.create({ name: "Vampire", type: "character", items: KIT });
    const token = await placeToken(f.scene, base, [9, 9], { name: "Old man", actorLink, ...data });
    const combat = await createCombat(f.world, [token]);
    const { actor } = token;
    async function postAll() {
      await actor.rollAbility("wisdom");
      await actor.items.getName("Sword").attack();
      await actor.items.getName("Sword").rollDamage();
      await actor.postSteps("ma");
      await combat.rollInitiative(combat.turns[0].id);
      const speaker = f.gm.ChatMessage.getSpeaker({ actor, alias: actor.name });
      await f.does(new f.gm.Roll("1d6").toMessage({ speaker }));
    }
    return { f, actor, postAll };
  }

  test("go by the token's name", async () => {
    const { f, postAll } = await open();
    await postAll();
    expect(f.cards().map(({ alias }) => alias)).toEqual(Array(6).fill("Old man"));
    expect(JSON.stringify(f.cards())).not.toContain("Vampire");
  });

  test.each(["public", "gm", "blind", "self"])("reach only the GM while it is hidden: %s", async (mode) => {
    const { f, postAll } = await open({ hidden: true });
    await f.setMode(mode, f.gm);
    await postAll();
    expect(f.cards()).toEqual([]);
    expect(f.cards(f.gm).map(({ isContentVisible }) => isContentVisible)).toEqual(Array(6).fill(true));
  });

  test("stay hidden when the GM rolls from another scene", async () => {
    const { f, actor } = await open({ hidden: true });
    await f.does((await f.gm.Scene.create({ name: "Road" })).activate());
    await f.does(actor.rollAbility("wisdom"));
    expect([f.cards(), f.cards(f.gm).map(({ alias }) => alias)]).toEqual([[], ["Old man"]]);
  });
});

test("a player's hidden token rolls to the GM, but not one that waits on another scene", async () => {
  const f = await openFight([], { started: false });
  const other = f.world.players[1];
  await f.does(f.tokens[0].update({ hidden: true }));
  await f.does(f.hero.rollAbility("wisdom"));
  expect([f.gm, f.player, other].map((client) => f.cards(client).length)).toEqual([1, 1, 0]);
  await f.does((await f.gm.Scene.create({ name: "Road" })).activate());
  await f.does(f.hero.rollAbility("wisdom"));
  expect(f.cards(other)).toHaveLength(1);
});
