import { expect, test } from "vitest";
import {
  axeViolations,
  notifications,
  openTable,
  queueDice,
  ready,
  screenshot,
  setTheme,
} from "../support/browser.ts";
import { dragToken, placeOf, tokenOn } from "../support/melee.ts";
import { row } from "../support/sheets.ts";

function tourOn(page) {
  const hint = page.locator("#tour p");
  const ticked = async () =>
    (await page.locator("#tour li:has([aria-label^=Done])").allInnerTexts()).map((text) => text.trim());
  return {
    /** Waits for a hint, and gives the names that it has in bold. The test knows the controls by no others. */
    read: async (words: string) => {
      await hint.getByText(words).waitFor();
      return hint.locator("b").allInnerTexts();
    },
    hasTicked: (titles: string) => expect.poll(async () => (await ticked()).join(" ")).toBe(titles),
    addToCart: async (verb: string, name: string) => {
      await page.locator(".pp-counter").getByRole("button", { name: verb, exact: true }).click();
      await page.locator(".pp-counter input[type=search]").fill(name);
      await page.getByRole("button", { name: `${verb} one: ${name}`, exact: true }).click();
    },
    followLink: () => hint.getByRole("button").click(),
    pressKey: async () =>
      page.keyboard.press((await hint.locator("kbd").innerText()).replace("Esc", "Escape").replace("X", "x")),
    click: (name: string, within = page) =>
      within
        .getByRole("button", { name: new RegExp(`^\\W*${name}\\b`) })
        .first()
        .click(),
  };
}

test("a visitor who does what the tour says shops, travels, lights a torch, fights, drinks and loots", async () => {
  const { gm } = await openTable({ example: true, viewport: { width: 1280, height: 720 } });
  const { read, hasTicked, addToCart, followLink, pressKey, click } = tourOn(gm);
  const [sheet, counter, journey] = [".pp-figure", ".pp-counter", "#pp-journey"].map((css) =>
    gm.locator(css),
  );
  const hitPoints = () => gm.evaluate(() => game.actors.getName("Vala Tan").system.hp.value);

  const [torch, potion, ration, sell, pistol, settle] = await read("Open the");
  await screenshot(gm, "tour-0-start");
  expect(await gm.locator("#top-bar").evaluate((bar) => bar.scrollWidth - bar.clientWidth)).toBe(0);
  await followLink();
  for (const name of [torch, potion, ration, ration]) await addToCart("Buy", name);
  await addToCart(sell, pistol);
  await hasTicked("");
  await screenshot(gm, "tour-1-shop");
  await click(settle, counter);
  await hasTicked("Shop");

  const [actors, party, plan, days, water, travel] = await read("Eating");
  for (const name of [actors, party, plan]) await click(name);
  await journey.getByLabel(days, { exact: true }).fill("1");
  await journey.getByLabel(water).check();
  await screenshot(gm, "tour-2-travel");
  await click(travel, journey);
  await hasTicked("Shop Travel");
  expect(await gm.locator("#chat").innerText()).not.toContain("went short");

  const [unlit, light] = await read("Night falls");
  await followLink();
  await click(light, row(sheet, unlit));
  await hasTicked("Shop Travel Light");
  await screenshot(gm, "tour-3-light");

  const beginning = await read("A bandit");
  await pressKey();
  // The bandit has the initiative, and Vala is next.
  await queueDice(gm, [1, 1, 1, 6]);
  for (const name of beginning) await click(name);
  const [nextTurn] = await read("until Vala is up");
  await click(nextTurn);
  const [vala, sword] = await read("Right-click");
  await tokenOn(gm, vala).click({ button: "right" });
  await gm.locator("#token-hud .fa-hand").locator("..").click();
  await screenshot(gm, "tour-4-draw");
  await queueDice(gm, [2, 2, 2, 2, 2, 2, 6, 2, 2, 2, 6]);
  await gm.getByRole("menuitem", { name: sword }).first().click();
  const [, bandit] = await read("to attack");
  const [i, j] = await placeOf(gm, bandit);
  await dragToken(gm, vala, [i, j - 1]);
  await expect.poll(async () => (await placeOf(gm, vala)).slice(0, 2)).toEqual([i, j - 1]);
  await pressKey();
  await gm.locator("#chat").getByText("Bandit took").waitFor();
  await screenshot(gm, "tour-4-fight");
  await hasTicked("Shop Travel Light");
  for (let turn = 0; turn < 4; turn++) {
    await click(nextTurn);
    await gm.waitForFunction((wanted) => game.combat.turn === wanted, (turn + 2) % 4);
  }
  await read("to attack");
  await pressKey();
  await hasTicked("Shop Travel Light Fight");

  const [endCombat, flask, use] = await read("He is down");
  const hurt = await hitPoints();
  await click(endCombat);
  await followLink();
  await click(use, row(sheet, flask));
  await hasTicked("Shop Travel Light Fight Drink");
  expect(await hitPoints()).toBeGreaterThan(hurt);
  await screenshot(gm, "tour-5-drink");

  const [tab, gather, apply] = await read("shares it out");
  for (const name of [tab, gather]) await click(name);
  await gm.locator("#pp-share").waitFor();
  await screenshot(gm, "tour-6-loot");
  await hasTicked("Shop Travel Light Fight Drink");
  await click(apply, gm.locator("#pp-share"));
  await read("the whole loop");
  expect((await notifications(gm)).filter(({ type }) => type !== "info")).toEqual([]);

  await gm.evaluate(() => game.time.advance(7200));
  await gm.locator("#chat").getByText("has burnt out").waitFor();
  await gm.reload();
  await ready(gm);
  await hasTicked("Shop Travel Light Fight Drink Loot");
  await setTheme(gm, "light");
  await screenshot(gm, "tour-7-end");
  expect(await axeViolations(gm, "#tour")).toEqual([]);
});

test("the tour ticks only what is done, and helps a visitor who strays", async () => {
  const { gm, players } = await openTable({ example: true, players: 1 });
  const { read, hasTicked, addToCart, followLink, click } = tourOn(gm);
  expect(await players[0].locator("#tour").innerText()).toBe("");
  await gm.bringToFront();
  await followLink();
  await addToCart("Sell", "Dagger");
  await click("Settle");
  await hasTicked("Shop");
  await click("Undo the trade");
  await hasTicked("");
  await addToCart("Sell", "Dagger");
  await click("Settle");
  await gm.evaluate(() => game.system.api.rest({ days: 1 }).then(Boolean));
  await gm.locator("#chat").getByText("day of rest").waitFor();
  await hasTicked("Shop");
  await gm.evaluate(() => game.system.api.travel({ days: 1 }).then(Boolean));
  expect(await read("Vala has no")).toEqual(["Torch"]);

  await gm.setViewportSize({ width: 360, height: 740 });
  await click("Show or hide the sidebar");
  await screenshot(gm, "tour-narrow");
  await gm.locator("#tour summary").click();
  await gm.evaluate(() => game.messages.contents.at(-1).delete().then(Boolean));
  await gm.locator("#tour").getByText("1 of 6").waitFor();
  expect(await gm.locator("#tour p").isVisible()).toBe(false);
});

test("an empty world has no tour", async () => {
  const { gm } = await openTable();
  await gm.evaluate(() => Actor.create({ name: "Vala Tan", type: "character" }).then(Boolean));
  expect(await gm.locator("#tour").innerText()).toBe("");
});
