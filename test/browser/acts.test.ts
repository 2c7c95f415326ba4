/** One act is one write: what that looks like on the GM's screen and on a player's. */
import { expect, test } from "vitest";
import { count, drag, notifications, openTable, queueDice, screenshot, showTab } from "../support/browser.ts";
import { box, inside, thing } from "../support/gear.ts";
import { written } from "../support/pending.ts";
import { choose, createActor, grip, namesIn, openSheet, place, row, type } from "../support/sheets.ts";
import { gp, sp } from "../support/shops.ts";

const OWNED = { ownership: { default: 3 }, system: { size: 4, abilities: { strength: 14 } } };

/** Vala rides a mule beside Bram and an unlinked bandit. The GM and her player have her sheet open. */
async function setTable({ combat = false, hidden = false } = {}) {
  const table = await openTable({ players: 1 });
  const [gm, [player]] = [table.gm, table.players];
  const gear = [
    ...["Rope", "Chalk", "Soap", "Comb"].map((name) => thing(name, { mass: 1, place: "belt" })),
    box("Purse", { place: "belt", mass: 0.1 }),
    sp(10, inside("Purse")),
  ];
  const ids = {
    vala: await createActor(gm, "Vala", gear, OWNED),
    bram: await createActor(gm, "Bram", [gp(1)], OWNED),
    mule: await createActor(gm, "Mule", [], { ...OWNED, type: "creature" }),
    bandit: await createActor(gm, "Bandit", [thing("Club", { mass: 2 })], { type: "creature" }),
    store: await createActor(gm, "Store", [thing("Candle", { value: 1, quantity: 5, place: "stored" })], {
      type: "stash",
      system: { lootable: true, shop: { endless: false } },
    }),
  };
  await gm.evaluate(
    async ([isFight, isHidden]) => {
      const [vala, bram, mule, bandit] = ["Vala", "Bram", "Mule", "Bandit"].map((name) =>
        game.actors.getName(name),
      );
      const shipped = await game.packs.get("pack-and-pace.gear").getDocuments();
      const held = ["Healing potion", "Dagger"].map((name) =>
        foundry.utils.mergeObject(shipped.find((item) => item.name === name).toObject(), {
          system: { place: "hand" },
        }),
      );
      await vala.createEmbeddedDocuments("Item", held);
      await vala.update({ system: { hp: { value: 20, max: 100 } } });
      await bandit.update({ system: { hp: { value: 30, max: 30 } } });
      await vala.ride(mule);
      const scene = await Scene.create({ name: "Road", width: 1200, height: 900, padding: 0, active: true });
      const spots = [
        [vala, { x: 900, y: 700, hidden: isHidden }],
        [bram, { x: 800, y: 700 }],
        [bandit, { x: 1000, y: 700, actorLink: false, disposition: -1 }],
      ];
      const data = await Promise.all(spots.map(([actor, spot]) => actor.getTokenDocument(spot)));
      const tokens = await scene.createEmbeddedDocuments(
        "Token",
        data.map((token) => token.toObject()),
      );
      const combatants = tokens.map(({ id, actorId }, index) => ({
        tokenId: id,
        actorId,
        sceneId: scene.id,
        initiative: 14 - index,
      }));
      if (isFight) await (await Combat.create({ scene: scene.id, active: true, combatants })).startCombat();
    },
    [combat, hidden],
  );
  for (const page of [gm, player]) await page.waitForFunction(() => canvas.tokens?.placeables.length === 3);
  const [sheet, gmSheet] = [await openSheet(player, ids.vala), await openSheet(gm, ids.vala)];
  const allow = (allowWrites) => gm.evaluate((given) => standIn.control(given), { allowWrites });
  return { ...table, player, ids, sheet, gmSheet, allow };
}

/** Macros of Vala's player. Each resolves with its outcome. */
const ACTS = {
  gift: `vala.items.getName("Rope").giveTo(bram)`,
  purchase: `vala.trade(store, { buy: [{ itemId: store.items.getName("Candle").id }] })`,
  potion: `vala.items.getName("Healing potion").activate()`,
  attack: `vala.items.getName("Dagger").attack({ target: canvas.scene.tokens.getName("Bandit"), damage: true })`,
};

const act = (page, name: keyof typeof ACTS) =>
  page.evaluate(`(async () => {
    const [vala, bram, store] = ["Vala", "Bram", "Store"].map((name) => game.actors.getName(name));
    return (await ${ACTS[name]}).reason ?? "ok";
  })()`);

/** How often each page draws each actor's sheet during some work, and how many writes it takes. */
async function rendersDuring(pages, work) {
  for (const page of pages) await count(page, async () => {});
  const tallies = await Promise.all(
    pages.map((page) =>
      page.evaluateHandle(() => {
        const seen = {};
        Hooks.on("renderApplicationV2", ({ document }) => {
          if (document) seen[document.name] = (seen[document.name] ?? 0) + 1;
        });
        return seen;
      }),
    ),
  );
  const { writes } = await count(pages[0], () => count(pages[1], work));
  return { writes, renders: await Promise.all(tallies.map((tally) => tally.jsonValue())) };
}

test.each([
  ["gift", false, { Vala: 1, Bram: 1 }],
  ["purchase", false, { Vala: 1 }],
  ["gift", true, { Vala: 1, Bram: 1 }],
  ["potion", true, { Vala: 1 }],
  ["attack", true, { Vala: 1 }],
] as const)("one %s (in combat: %s) is one write, and draws each sheet once", async (name, combat, once) => {
  const { gm, player, ids } = await setTable({ combat });
  if ("Bram" in once)
    for (const page of [gm, player]) await openSheet(page, ids.bram, { left: 740, top: 50 });
  if (name === "attack")
    await gm.evaluate(() => canvas.scene.tokens.getName("Bandit").actor.sheet.render(true).then(Boolean));
  await queueDice(player, [3, 3, 2, 2, 2]);
  const seen = await rendersDuring([gm, player], async () => expect(await act(player, name)).toBe("ok"));
  await screenshot(gm, `act-${name}-gm`);
  await screenshot(player, `act-${name}-player`);
  expect(seen).toEqual({ writes: 1, renders: [{ ...once, ...(name === "attack" && { Bandit: 1 }) }, once] });
});

test("a dragged gift draws each of the giver's sheets twice, as planned and as saved, and the GM's once", async () => {
  const { gm, player, ids, sheet } = await setTable();
  const bram = await openSheet(player, ids.bram, { left: 740, top: 50 });
  await gm.evaluate(() => standIn.control({ latency: 100 }));
  await drag(grip(sheet, "Rope"), place(bram, "belt"), { drop: false });
  const seen = await rendersDuring([gm, player], async () => {
    await player.mouse.up();
    await expect.poll(() => written(player, "Bram")).toContain("belt: Rope ×1");
  });
  expect(seen).toEqual({ writes: 1, renders: [{ Vala: 1 }, { Vala: 2, Bram: 2 }] });
});

test.each([0, 300])("four quick clicks on Undo take back four steps, with %i ms of lag", async (latency) => {
  const { gm, player, sheet } = await setTable();
  const before = await written(gm);
  for (const name of ["Rope", "Chalk", "Soap", "Comb"]) await choose(sheet, name, "itemMenu", "Delete");
  await expect.poll(async () => (await written(player)).length).toBe(before.length - 4);
  await gm.evaluate((given) => standIn.control(given), { latency });
  await sheet.getByRole("button", { name: "Undo" }).hover();
  for (const clickCount of [1, 2, 3, 4]) {
    await player.mouse.down({ clickCount });
    await player.mouse.up({ clickCount });
    await player.waitForTimeout(200);
  }
  await expect.poll(() => written(gm), { timeout: 15_000 }).toEqual(before);
  expect(await notifications(player)).toEqual([]);
});

test.each(["row", "item sheet", "header", "HUD"])("-2 in the %s keeps the 50 that arrive", async (where) => {
  const { gm, player, sheet, allow } = await setTable();
  const coins = sp(1).name;
  const fields = {
    row: async () => row(sheet, coins).locator(".pp-quantity"),
    async "item sheet"() {
      await row(sheet, coins).locator(".pp-item-name").click();
      return player.locator('.pp-gear [name="system.quantity"]');
    },
    header: async () => sheet.locator('[name="system.hp.value"]'),
    async HUD() {
      await player.locator("[data-token-id][aria-label^=Vala]").first().click({ button: "right" });
      return player.locator("input[name=bar1]");
    },
  };
  const field = await fields[where]();
  const isStock = ["row", "item sheet"].includes(where);
  await allow(0);
  await gm.evaluate((name) => {
    const vala = game.actors.getName("Vala");
    if (name) void vala.items.getName(name).update({ "system.quantity": 60 });
    else void vala.heal(50);
  }, isStock && coins);
  await type(field, "-2");
  await allow(Infinity);
  const now = () =>
    player.evaluate((name) => {
      const { items, system } = game.actors.getName("Vala");
      return [items.getName(name).system.quantity, system.hp.value];
    }, coins);
  await expect.poll(now).toEqual(isStock ? [58, 20] : [10, 68]);
});

test("of two windows that make one character, the second is refused", async () => {
  const { gm, players } = await openTable({ players: 1 });
  const id = await createActor(gm, "Ayla", [], { ownership: { default: 3 } });
  const pages = [players[0], gm];
  for (const page of pages) {
    await (await openSheet(page, id)).getByRole("button", { name: "Make the character" }).click();
    await page.getByRole("button", { name: "Roll 3d6 for each" }).click();
    await page.getByText("hit points, from Constitution").waitFor();
  }
  await gm.evaluate(() => standIn.control({ allowWrites: 0 }));
  for (const page of pages) await page.locator(".pp-creation").getByRole("button", { name: "Done" }).click();
  await gm.evaluate(() => standIn.control({ allowWrites: Infinity }));
  await pages[0].locator(".pp-creation").waitFor({ state: "detached" });
  await expect.poll(async () => (await notifications(gm)).map(({ type }) => type)).toEqual(["warning"]);
  await screenshot(gm, "act-creation-twice");
  expect(await gm.evaluate((key) => game.actors.get(key).purse, id)).toBe(120);
});

test("Undo of Gather loot gives the gear back, and takes the stash and its token away", async () => {
  const { gm, player } = await setTable();
  const state = (page) =>
    page.evaluate(() => ({
      actors: game.actors.map(({ name }) => name),
      tokens: canvas.tokens.placeables.map(({ document }) => document.name),
      carried: canvas.scene.tokens.getName("Bandit").actor.items.map(({ name }) => name),
    }));
  await gm.evaluate(() => canvas.scene.tokens.getName("Bandit").actor.applyDamage(99).then(Boolean));
  const before = await state(gm);
  await showTab(gm, "actors");
  const gather = async () => {
    await gm.getByRole("button", { name: "Gather loot" }).click();
    await expect.poll(() => state(player)).toMatchObject({ carried: [], tokens: [...before.tokens, "Loot"] });
  };
  expect((await count(gm, gather)).writes).toBe(2);
  await screenshot(gm, "act-loot");
  const stash = await openSheet(gm, await gm.evaluate(() => game.actors.getName("Loot").id));
  await stash.getByRole("button", { name: "Undo" }).click();
  for (const page of [gm, player]) await expect.poll(() => state(page)).toEqual(before);
  await stash.waitFor({ state: "detached" });
  await screenshot(gm, "act-loot-undone");
  expect((await notifications(gm)).filter(({ type }) => type !== "info")).toEqual([]);
});

test.each([
  ["public", false, { whisper: [], blind: false }, [true, true, true]],
  ["gm", false, { whisper: ["Gamemaster"], blind: false }, [true, true, false]],
  ["blind", false, { whisper: ["Gamemaster"], blind: true }, [true, false, false]],
  ["self", false, { whisper: ["Player 1"], blind: false }, [false, true, false]],
  ["public", true, { blind: false }, [true, true, false]],
])("a player's %s card (token hidden: %s) is theirs, and as private", async (mode, hidden, data, seenBy) => {
  const { gm, player, join } = await setTable({ hidden });
  const other = await join("player2");
  await gm.evaluate(() => {
    const ownership = { default: 0, [game.users.getName("Player 1").id]: 3 };
    return game.actors.getName("Vala").update({ ownership }).then(Boolean);
  });
  await player.evaluate((given) => game.settings.set("core", "messageMode", given).then(Boolean), mode);
  await count(other, async () => expect(await act(player, "potion")).toBe("ok"));
  const card = await gm.evaluate(() => {
    const { author, whisper, blind, rolls } = game.messages.contents.at(-1);
    const names = whisper.map((id) => game.users.get(id).name);
    return { author: author.name, whisper: names, blind, rolls: rolls.length };
  });
  expect(card).toMatchObject({ author: "Player 1", rolls: 1, ...data });
  const texts = await Promise.all([gm, player, other].map((page) => page.locator("#chat").innerText()));
  expect(texts.map((text) => text.includes("regains"))).toEqual(seenBy);
});

test("the baton's journal shows nowhere", async () => {
  const { gm, player } = await setTable();
  expect(await act(player, "gift")).toBe("ok");
  for (const page of [gm, player]) {
    const entries = await page.evaluate(() => game.journal.map(({ name, visible }) => ({ name, visible })));
    expect(entries).toMatchObject([{ visible: false }]);
    expect(await page.content()).not.toContain(entries[0].name);
  }
});

test("a batch that the server rejects leaves no row and no card on any screen", async () => {
  const { gm, player, sheet, gmSheet, allow } = await setTable();
  await allow(0);
  // The player's deletion is ahead of the purchase that the GM's tab plans with those coins.
  await player.evaluate((name) => void game.actors.getName("Vala").items.getName(name).delete(), sp(1).name);
  const cards = await gm.locator("#chat .chat-message").count();
  const ghosts = await gm.evaluateHandle(() => {
    const seen = [];
    Hooks.on("createChatMessage", ({ id }) => void seen.push(id));
    return seen;
  });
  const buying = act(gm, "purchase");
  await count(gm, async () => {});
  await allow(Infinity);
  expect(await buying).not.toBe("ok");
  await count(gm, async () => {});
  await screenshot(gm, "act-rejected");
  expect(await ghosts.jsonValue()).toHaveLength(1);
  for (const [page, shown] of [
    [gm, gmSheet],
    [player, sheet],
  ]) {
    expect((await namesIn(shown)).join()).not.toContain("Candle");
    expect(await page.locator("#chat .chat-message").count()).toBe(cards);
    expect(await written(page, "Store")).toEqual(["stored: Candle ×5"]);
  }
});

test("an act that also stores a setting draws each sheet and window once", async () => {
  const { gm, player } = await setTable();
  await player.evaluate(() => game.system.api.openParty().then(Boolean));
  const award = () =>
    gm.evaluate(() => game.system.api.awardExperience([game.actors.getName("Vala")], 9, { treasure: true }));
  await count(player, async () => {});
  expect(await count(player, award)).toEqual({ writes: 1, renders: 2 });
  const storeTwo = () =>
    player.evaluate(() =>
      ["trip", "party"].forEach((key) => Hooks.callAll("packAndPace.settingChanged", key)),
    );
  expect((await count(player, storeTwo)).renders).toBe(2);
});
