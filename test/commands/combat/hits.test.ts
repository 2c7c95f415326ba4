import { describe, expect, test } from "vitest";
import { gear, openFight } from "../../support/combat.ts";
import { placeToken } from "../../support/scenes.ts";

const SWORD = gear("Sword", "weapon", "hand", { damage: "1d6" });
const HIT = [2, 2, 2];
const dataOf = (message) => message.flags["pack-and-pace"].card;

describe("a hit", () => {
  /** Vala stands beside the bandit, and it is her turn. */
  async function open(options = {}, items = [SWORD]) {
    const f = await openFight(items, { ...options });
    const seenBy = ({ game }, { id }) => game.scenes.get(f.scene.id).tokens.get(id);
    return Object.assign(f, {
      seenBy,
      strike(dice, token = f.tokens[1], client = f.player) {
        client.queueDice(dice);
        return f.does(f.item("Sword", client).attack({ target: seenBy(client, token), damage: true }));
      },
      punch(dice) {
        f.gm.queueDice(dice);
        return f.does(f.foe.attackUnarmed({ target: f.tokens[0], damage: true, waive: true }));
      },
      press: (method, client, actor) =>
        f.does(
          client.game.system.api[method](
            client.game.messages.contents.at(-1),
            client.game.actors.get(actor.id),
          ),
        ),
      /** Presses the attack key. Gives the notice, if that led to one. */
      async key(client = f.player) {
        client.notifications.length = 0;
        const before = client.game.messages.size;
        client.game.keybindings.actions.get("pack-and-pace.attack").onDown({});
        await expect
          .poll(() => client.notifications.length + client.game.messages.size)
          .toBeGreaterThan(before);
        await f.world.settled();
        return client.notifications[0]?.message;
      },
    });
  }

  test("rolls its damage on its own card, which the GM's figure takes once, until the GM undoes it", async () => {
    const f = await open();
    await f.does(f.tokens[1].update({ name: "Stranger" }));
    expect(await f.strike([...HIT, 4])).toBe("ok");
    const [card, other] = f.cards(f.world.players[1]);
    expect([other, card.rolls.map(({ total }) => total), f.foe.system.hp.value]).toEqual([
      undefined,
      [6, 4],
      6,
    ]);
    expect(card.content).toContain("Attack: Sword against Stranger");
    expect(JSON.stringify(card.toObject())).not.toContain("Bandit");
    expect(await f.press("applyCardDamage", f.gm, f.foe)).toBe("appliedAlready");
    expect(await f.press("undoCardDamage", f.player, f.foe)).toBe("notYours");
    expect([await f.press("undoCardDamage", f.gm, f.foe), f.foe.system.hp.value]).toEqual(["ok", 10]);
  });

  test("a miss rolls none, and nor does a macro that did not ask for it", async () => {
    const f = await open({ started: false });
    await f.strike([6, 6, 5]);
    f.player.canvas.tokens.get(f.tokens[1].id).setTarget(true);
    f.player.queueDice(HIT);
    await f.does(f.item("Sword").attack());
    expect([f.cards().map(({ rolls }) => rolls.length), f.foe.system.hp.value]).toEqual([[1, 1], 10]);
    expect(dataOf(f.cards()[1])).toMatchObject({ damage: "1d6", targets: [f.foe.uuid] });
  });

  test("waits for a player, unless they chose to have it applied, and then two tabs apply it once", async () => {
    const f = await open();
    await f.does(f.gm.game.system.api.setFormulas({ unarmed: "3" }));
    await f.punch(HIT);
    expect(f.hero.system.hp.value).toBe(10);
    expect([await f.press("applyCardDamage", f.player, f.hero), f.hero.system.hp.value]).toEqual(["ok", 7]);
    await f.does(f.player.game.settings.set("pack-and-pace", "applyOwnDamage", true));
    const second = await f.world.join("player1");
    await f.punch(HIT);
    await expect.poll(() => dataOf(f.cards().at(-1)).wounds).toHaveLength(1);
    await f.world.settled();
    expect([f.hero.system.hp.value, f.player.notifications, second.notifications]).toEqual([4, [], []]);
  });

  test("keeps its button where it is blind, or no GM is there to take it", async () => {
    const f = await open({ started: false });
    await f.setMode("blind");
    await f.strike([...HIT, 4]);
    expect([f.foe.system.hp.value, f.cards(f.gm)[0].rolls.length]).toEqual([10, 1]);
    expect([await f.press("applyCardDamage", f.gm, f.foe), f.foe.system.hp.value]).toEqual(["ok", 6]);
    await f.setMode("public");
    await f.does(f.gm.disconnect());
    expect([await f.strike([...HIT, 3]), f.player.notifications]).toEqual(["ok", []]);
    expect(dataOf(f.cards().at(-1))).toMatchObject({ dealt: 3, targets: [f.foe.uuid] });
    expect(f.player.game.actors.get(f.foe.id).system.hp.value).toBe(6);
  });

  test("never names a hidden target, and a player has none", async () => {
    const f = await open({ started: false });
    await f.does(f.tokens[1].update({ hidden: true }));
    await f.strike([...HIT, 4]);
    expect([dataOf(f.cards()[0]).targets, f.foe.system.hp.value]).toEqual([[], 10]);
    await f.strike([...HIT, 4], f.tokens[1], f.gm);
    expect(f.foe.system.hp.value).toBe(6);
    expect(JSON.stringify(f.cards().map((card) => card.toObject()))).not.toContain("Bandit");
  });

  test("refuses a target that is no token", async () => {
    const f = await open();
    expect([await f.does(f.item("Sword").attack({ target: f.hero })), f.cards()]).toEqual(["notAToken", []]);
  });

  test("hurts one of several unlinked tokens, which is marked and skipped until it is up again", async () => {
    const f = await open();
    const wolf = await f.gm.Actor.create({
      name: "Wolf",
      type: "creature",
      system: { hp: { value: 3, max: 3 } },
    });
    const place = (cell) => placeToken(f.scene, wolf, cell, { actorLink: false });
    const [struck, spared] = [await place([4, 5]), await place([6, 5])];
    const joining = { tokenId: struck.id, actorId: wolf.id, sceneId: f.scene.id, initiative: 19.5 };
    await f.does(f.combat.createEmbeddedDocuments("Combatant", [joining]));
    const afterVala = async () => {
      await f.nextTurn();
      const { name } = f.combat.combatant;
      await f.nextRound();
      const icons = struck.actor.appliedEffects;
      return [name, struck.combatant.isDefeated, icons.map(({ name }) => name)];
    };
    await f.strike([...HIT, 5], struck);
    expect([struck.actor, spared.actor, wolf].map(({ system }) => system.hp.value)).toEqual([-2, 3, 3]);
    expect(await afterVala()).toEqual(["Bandit", true, ["Unconscious"]]);
    await f.does(f.gm.game.system.api.undoCardDamage(f.cards(f.gm)[0], struck.actor));
    expect(await afterVala()).toEqual(["Wolf", false, []]);
    await f.strike([...HIT, 3], struck);
    await f.does(f.gm.game.settings.set("pack-and-pace", "skipFallen", false));
    expect(await afterVala()).toEqual(["Wolf", true, ["Unconscious"]]);
    await f.does(struck.actor.heal(1));
    expect(await afterVala()).toEqual(["Wolf", false, []]);
  });

  test("says nothing of protection where armor counts in the defense", async () => {
    const f = await open({ ruleset: "barsoom" }, [gear("Mail", "armor", "worn", { protection: 2 })]);
    expect(await f.hero.applyDamage(5)).toEqual({ ok: true, taken: 5, protection: 0 });
  });

  test("the key strikes the only standing foe in plain view, and asks which of several", async () => {
    const f = await open({ started: false });
    const add = async (name, cell, data = {}, system = {}) =>
      placeToken(f.scene, await f.gm.Actor.create({ name, type: "creature", system }), cell, data);
    await add("Lurker", [4, 5], { hidden: true });
    await add("Fallen", [4, 4], {}, { hp: { value: 0, max: 5 } });
    await add("Friend", [4, 6], { disposition: 1 });
    const far = await add("Far", [5, 9]);
    await f.world.settled();
    const struck = async () => (await f.key()) ?? dataOf(f.cards().at(-1)).targetName;
    const onMap = ({ id }) => f.player.canvas.tokens.get(id);
    f.player.queueDice(Array(12).fill(5));
    const twin = await placeToken(f.scene, f.hero, [1, 1]);
    await f.world.settled();
    for (const token of [f.tokens[0], twin]) onMap(token).control({ releaseOthers: false });
    expect(await struck()).toBe("Select the one token that attacks.");
    await f.does(twin.delete());
    onMap(f.tokens[0]).control();
    expect(await struck()).toBe("Bandit");
    const orc = await add("Orc", [6, 5]);
    await f.world.settled();
    expect(await struck()).toMatch(/^Several foes are in reach/);
    onMap(orc).hover = true;
    expect(await struck()).toBe("Orc");
    onMap(far).setTarget(true);
    expect(await struck()).toMatch(/^Far is 4 cells away/);
  });

  test("with nobody to strike, the key says what keeps the figure from its nearest foe in view", async () => {
    const f = await open({ started: false, ruleset: "hex" });
    f.player.canvas.tokens.get(f.tokens[0].id).control();
    expect(await f.key()).toMatch(/^Bandit.*front/);
    await f.does(f.tokens[1].update({ hidden: true }));
    expect(await f.key()).toMatch(/^No foe is in reach/);
  });

  test("a target that is deleted while the card is made takes nothing, and no warning is shown", async () => {
    const f = await open();
    const wolf = await f.gm.Actor.create({ name: "Wolf", type: "creature" });
    const token = await placeToken(f.scene, wolf, [4, 5], { actorLink: false });
    await f.world.settled();
    // The batch is on its way when the token goes.
    f.world.setFault(({ documentName }) => (documentName === "ChatMessage" ? { delay: 50 } : undefined));
    const deletion = {
      action: "delete",
      documentName: "Token",
      path: [["Scene", f.scene.id]],
      entries: [{ _id: token.id }],
      options: {},
    };
    const line = f.world.store.connect(f.gm.game.user.id, () => {});
    f.gm.Hooks.once("preCreateChatMessage", () =>
      line.send(JSON.stringify({ type: "write", writes: [deletion] })),
    );
    expect([await f.strike([...HIT, 4], token), f.player.notifications]).toEqual(["ok", []]);
    expect(dataOf(f.cards()[0]).wounds).toBeUndefined();
  });

  test("a foe behind a closed door is not taken for the target, though the GM sees it", async () => {
    const f = await open({ started: false });
    const [door] = await f.scene.createEmbeddedDocuments("Wall", [{ c: [600, 0, 600, 900], door: 1 }]);
    f.gm.canvas.tokens.get(f.tokens[1].id).control();
    expect(await f.key(f.gm)).toMatch(/^No foe is in reach/);
    await f.does(door.update({ ds: 1 }));
    f.gm.queueDice([5, 5, 5]);
    expect([await f.key(f.gm), dataOf(f.cards()[0]).targetName]).toEqual([undefined, "Vala"]);
  });

  test("the hotbar spends no attack on nobody while there are foes to choose from", async () => {
    const f = await open();
    await f.does(placeToken(f.scene, await f.gm.Actor.create({ name: "Orc", type: "creature" }), [6, 5]));
    const left = f.left;
    await f.does(f.player.game.system.api.useItem(f.hero.uuid, f.item("Sword").id));
    expect(f.player.notifications.at(-1).message).toMatch(/^Several foes are in reach/);
    expect([f.cards(), f.left]).toEqual([[], left]);
  });

  test("a deleted target is refused, and its card works again once it is back", async () => {
    const f = await open({ started: false });
    const wolf = await f.gm.Actor.create({ name: "Wolf", type: "creature" });
    const token = await placeToken(f.scene, wolf, [4, 5], { actorLink: false });
    await f.strike([...HIT, 4], token);
    const [data, { actor }, target] = [token.toObject(), token, f.seenBy(f.player, token)];
    const undo = (victim) => f.does(f.gm.game.system.api.undoCardDamage(f.cards(f.gm)[0], victim));
    await f.does(token.delete());
    expect([await f.does(f.item("Sword").attack({ target })), await undo(actor)]).toEqual([
      "notAToken",
      "actorMissing",
    ]);
    const [back] = await f.scene.createEmbeddedDocuments("Token", [data], { keepId: true });
    expect([back.actor.system.hp.value, await undo(back.actor), back.actor.system.hp.value]).toEqual([
      6,
      "ok",
      10,
    ]);
  });
});

test.each(["combined", "hex", "barsoom", "metric"])(
  "under %s each shipped foe can move, and wounds",
  async (ruleset) => {
    const f = await openFight([], { ruleset, started: false });
    const { game, Actor } = f.gm;
    const shipped = await game.packs.get("pack-and-pace.actors").getDocuments();
    const target = await placeToken(f.scene, f.foe, [9, 5]);
    f.gm.queueDice(Array(40).fill(ruleset === "barsoom" ? 6 : 2));
    for (const name of ["Giant rat", "Wolf", "Wild boar", "Cave bear", "Raider", "Poacher"]) {
      const original = await Actor.create(shipped.find((each) => each.name === name).toObject());
      const token = await placeToken(f.scene, original, [8, 5], { actorLink: false });
      const weapon = token.actor.itemTypes.weapon.find(
        ({ system }) => system.natural || system.place === "hand",
      );
      await f.does(f.foe.update({ "system.hp.value": 10 }));
      expect(await f.does(weapon.attack({ target, damage: true })), name).toBe("ok");
      expect(f.foe.system.hp.value, name).toBeLessThan(10);
      expect(token.actor.system.derived.movement.ma, name).toBeGreaterThan(0);
      await f.does(token.delete());
    }
  },
);
