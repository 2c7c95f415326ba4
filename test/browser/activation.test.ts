import { expect, test } from "vitest";
import { axeViolations, openTable, queueDice, screenshot, setTheme, showTab } from "../support/browser.ts";

/** Vala, hurt and in a fight, with things from the compendium. Both users have her sheet open. */
async function setTable(places: Record<string, string>) {
  const table = await openTable({ players: 1 });
  const {
    gm,
    players: [player],
  } = table;
  await gm.evaluate(async (places) => {
    const shipped = await game.packs.get("pack-and-pace.gear").getDocuments();
    const items = Object.entries(places).map(([name, place]) =>
      foundry.utils.mergeObject(shipped.find((item) => item.name === name).toObject(), { system: { place } }),
    );
    const ownership = { [game.users.players[0].id]: 3 };
    const system = { size: 3, abilities: { strength: 8 }, hp: { value: 2 }, pool: { value: 5, max: 5 } };
    const vala = await Actor.create({ name: "Vala Tan", type: "character", ownership, system, items });
    const bandit = await Actor.create({ name: "Bandit", type: "creature", system: { hp: { value: 3 } } });
    const scene = await Scene.create({ name: "Vault", width: 1200, height: 900, padding: 0 });
    await scene.activate();
    const data = await Promise.all(
      [vala, bandit].map((actor, n) => actor.getTokenDocument({ x: 900 + 100 * n, y: 300, disposition: -1 })),
    );
    const tokens = await scene.createEmbeddedDocuments(
      "Token",
      data.map((token) => token.toObject()),
    );
    const combatants = tokens.map(({ id, actorId }, n) => ({
      tokenId: id,
      actorId,
      sceneId: scene.id,
      initiative: 14 - n,
    }));
    await (await Combat.create({ scene: scene.id, active: true, combatants })).startCombat();
  }, places);
  for (const page of [player, gm]) {
    await page.waitForFunction(() => canvas.tokens?.placeables.length === 2 && game.combat?.started);
    await page.evaluate(
      () =>
        void game.actors.getName("Vala Tan").sheet.render({ force: true, position: { left: 10, top: 45 } }),
    );
    await showTab(page, "combat");
  }
  const sheet = player.locator(".pp-figure");
  return {
    gm,
    player,
    sheet,
    row: (name: string) => sheet.locator(".pp-item", { hasText: name }),
    nextRound: () => gm.evaluate(() => game.combat.nextRound().then(() => null)),
    choose: (name: string | RegExp) => player.getByRole("menuitem", { name }).click(),
    targetBandit: () =>
      player.evaluate(() =>
        canvas.tokens.placeables.find(({ document }) => document.name === "Bandit").setTarget(true),
      ),
  };
}

const lastCard = (page) => page.locator("#chat .chat-message").last();
const sees = (locator, text) => expect.poll(() => locator.innerText()).toContain(text);
const hitPoints = (page) => page.locator('.pp-figure [name="system.hp.value"]').inputValue();

test("a player fails the draw of a potion, finishes it and drinks, and both tabs agree", async () => {
  const { gm, player, sheet, row, nextRound } = await setTable({
    "Healing potion": "belt",
    Dagger: "belt",
  });
  const use = row("Healing potion").locator("[data-action=activate]");
  async function bothShow(hp: string, left: string, load: string, card: string) {
    for (const page of [player, gm]) {
      await expect.poll(() => hitPoints(page)).toBe(hp);
      await sees(page.locator(".pp-figure .pp-turn"), `${left} left`);
      await sees(page.locator(".pp-figure .pp-gauges"), load);
      await sees(lastCard(page), card);
    }
  }
  await sees(use, "Use (50%, 1 action)");
  await screenshot(player, `use-belt`);
  await queueDice(player, [6, 6, 6, 4, 3], 6);
  await use.click();
  await bothShow("2", "1 action and 1 partial action", "1.5", "half drawn");
  await sees(use, "Use (2 actions)");
  await screenshot(player, `use-half-drawn`);
  await lastCard(player).getByRole("button", { name: "Finish" }).click();
  await bothShow("2", "1 partial action", "1.5", "Failure");
  await expect.poll(() => use.getAttribute("class")).toContain("unavailable");

  await nextRound();
  await expect.poll(() => use.getAttribute("class")).not.toContain("unavailable");
  await use.click();
  await bothShow("9", "1 partial action", "1 ", "Vala Tan regains 7 hit points");
  expect(await row("Healing potion").count()).toBe(0);
  await screenshot(gm, `use-drunk`);
  expect(await axeViolations(player, ".pp-figure, .pp-chat")).toEqual([]);

  await lastCard(player).getByRole("button", { name: "Undo" }).click();
  await bothShow("2", "1 action and 1 partial action", "1.5", "Undone");
  await sees(sheet.locator("[data-place=hand]"), "Healing potion");
});

test("the Actions tab offers what fits, drops, rolls saves and casts", async () => {
  const kit = { "Healing potion": "belt", Dagger: "hand", Torch: "belt", Spark: "back" };
  const { gm, player, sheet, choose, nextRound, targetBandit } = await setTable(kit);
  const activity = (id: string) => sheet.locator(`[data-tab=actions] [data-activity=${id}]`);
  await sheet.locator(".pp-tabs [data-tab=actions]").click();
  await activity("readScroll").click();
  await sees(player.locator(".pp-menu"), "Vala Tan has nothing for that");
  await player.keyboard.press("Escape");
  await activity("lightTorch").click();
  await sees(player.locator(".pp-menu"), "Torch");
  await player.keyboard.press("Escape");
  await activity("dropHeld").click();
  await expect
    .poll(() => gm.evaluate(() => game.actors.getName("Vala Tan").items.getName("Dagger").system.place))
    .toBe("ground");
  await activity("savingThrow").click();
  await choose("Wisdom");
  await sees(lastCard(gm), "Saving throw: Wisdom");
  expect(await activity("door").count()).toBe(0);
  await sheet.getByRole("button", { name: "Other activities" }).click();
  await choose(/Open or close a door/);
  await sees(lastCard(gm), "Open or close a door");

  // With the foe targeted, a potion asks whom it is for.
  await targetBandit();
  await activity("drinkPotion").click();
  await screenshot(player, "use-actions");
  expect(await axeViolations(player, ".pp-figure")).toEqual([]);
  await queueDice(player, [1, 1, 1, 2, 2, 5], 6);
  await choose(/Healing potion/);
  await player.locator(".pp-dialog").getByRole("button", { name: "Use" }).click();
  await sees(lastCard(gm), "Vala Tan regains 4 hit points");
  await nextRound();
  await expect.poll(() => lastCard(player).getByRole("button", { name: "Undo" }).count()).toBe(0);
  await targetBandit();
  await sheet.getByRole("button", { name: "Use (1 action, 2 Mana)" }).click();
  await sees(lastCard(gm), "Bandit loses 5 hit points");
  await sees(player.locator(".combatant.defeated"), "Bandit");
  expect(await sheet.locator('.pp-header [name="system.pool.value"]').inputValue()).toBe("3");
  await screenshot(player, "use-spell");
});

test("the token HUD and the hotbar have Use, and the row fits a narrow sheet", async () => {
  const { player, sheet, choose, nextRound } = await setTable({
    Bandage: "worn",
    "Healing potion": "belt",
  });
  await setTheme(player, "light");
  await player.evaluate(() => void game.actors.getName("Vala Tan").sheet.setPosition({ width: 360 }));
  await screenshot(sheet, "use-narrow");
  expect(
    await sheet
      .locator(".pp-item")
      .evaluateAll((rows) =>
        rows.every(
          (row) =>
            [...row.querySelectorAll("button")].every((each) => each.offsetLeft >= row.offsetLeft) &&
            row.scrollWidth <= row.clientWidth,
        ),
      ),
  ).toBe(true);
  await player.evaluate(() => {
    const token = canvas.tokens.placeables.find(({ document }) => document.name === "Vala Tan");
    return void canvas.hud.token.bind(token);
  });
  await player.locator("#token-hud .fa-hand").locator("..").click();
  await screenshot(player, "use-hud");
  await queueDice(player, [2], 3);
  await choose(/Bandage: Use \(1 action\)/);
  await expect.poll(() => hitPoints(player)).toBe("4");
  await nextRound();
  await sees(sheet.locator(".pp-turn"), "1 action and 1 partial action left");
  await queueDice(player, [1, 1, 1, 1, 2], 6);
  await player.evaluate(async () => {
    const vala = game.actors.getName("Vala Tan");
    await game.system.api.useItem(vala.uuid, vala.items.getName("Healing potion").id, "Healing potion");
  });
  await expect.poll(() => hitPoints(player)).toBe("7");
});

test("Shift-click pays for the draw, and a spell with no target asks before it harms its caster", async () => {
  const { player, sheet, row, nextRound } = await setTable({ "Healing potion": "belt", Spark: "back" });
  await queueDice(player, [1, 2], 6);
  await row("Healing potion")
    .locator("[data-action=activate]")
    .click({ modifiers: ["Shift"] });
  await player.locator(".pp-dialog [data-action=pay]").click();
  await expect.poll(() => hitPoints(player)).toBe("5");
  await sees(sheet.locator(".pp-turn"), "No action left");
  await nextRound();
  await sheet.locator(".pp-tabs [data-tab=actions]").click();
  await sheet.getByRole("button", { name: "Use (1 action, 2 Mana)" }).click();
  await sees(player.locator(".pp-dialog"), "nobody is targeted");
  await screenshot(player, "use-on-whom");
  await player.locator(".pp-dialog [data-action=cancel]").click();
  expect(await sheet.locator('.pp-header [name="system.pool.value"]').inputValue()).toBe("5");
});
