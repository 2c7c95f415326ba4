import { expect, test } from "vitest";
import {
  axeViolations,
  notifications,
  openTable,
  queueDice,
  screenshot,
  setTheme,
  showTab,
} from "../support/browser.ts";
import { thing } from "../support/gear.ts";
import { createActor, openSheet } from "../support/sheets.ts";

const press = (within, name) => within.getByRole("button", { name, exact: true }).click();
const text = (locator) => () => locator.innerText();
const ownedBy = async (player) => ({ [await player.evaluate(() => game.user.id)]: 3 });

/** In both themes, the light one on a phone. */
async function look(page, selector, name) {
  const size = page.viewportSize();
  for (const [theme, viewport] of [
    ["light", { width: 360, height: 740 }],
    ["dark", size],
  ]) {
    await page.setViewportSize(viewport);
    await setTheme(page, theme);
    expect(await axeViolations(page, selector)).toEqual([]);
    const content = page.locator(`${selector} .window-content`);
    expect(await content.evaluate((each) => each.scrollWidth - each.clientWidth)).toBe(0);
    await screenshot(page.locator(selector), `${name}-${theme}`);
  }
}

test("the GM makes a table and lets time pass, and then the party grows", async () => {
  const {
    gm,
    players: [player],
  } = await openTable({ players: 1 });
  const light = { bright: 6, dim: 12, minutes: 60 };
  const items = [
    thing("Torch", { place: "hand", light, litAt: 0 }),
    thing("Candle", { light, quantity: 3 }),
    thing("Sword", { value: 300 }),
    thing("Climbing", { level: 1 }, "skill"),
  ];
  const effects = [{ name: "Haste", duration: { value: 90, units: "minutes" } }];
  const ownership = await ownedBy(player);
  const id = await createActor(gm, "Vala", items, {
    ownership,
    effects,
    system: { abilities: { strength: 11 } },
  });
  await createActor(gm, "Brom", [], { ownership });
  await gm.evaluate(
    ([key, found]) => game.actors.get(key).createEmbeddedDocuments("Item", [found]).then(Boolean),
    [id, thing("Idol", { mass: 28, value: 2000 })],
  );

  await showTab(gm, "tables");
  await press(gm, "Create RollTable");
  await gm.getByLabel("Name", { exact: true }).fill("Crypt");
  await gm.keyboard.press("Enter");
  await gm.getByLabel("Results, one a line").fill("[[2]] ghouls");
  await press(gm, "Save");
  await showTab(gm, "actors");
  await press(gm, "Clock");
  const clock = gm.locator(".pp-clock");
  await clock.getByLabel("Encounters").selectOption({ label: "Crypt" });
  await expect.poll(text(clock)).toContain("The next check is in 20 min.");
  await press(clock, "+10 min");
  await expect.poll(text(clock)).toMatch(/00:10.*Torch.*50 min.*Haste.*1 h 20 min.*Light for 3 h 50 min/s);
  await queueDice(gm, [5, 1], 6);
  await press(clock, "+1 h");
  await expect.poll(text(gm.locator("#chat"))).toMatch(/An encounter from Crypt\s+2 ghouls/);
  await press(clock, "+10 min");
  await expect.poll(text(clock)).toContain("00:50");
  await look(gm, ".pp-clock", "clock");
  await screenshot(gm, "clock-page");

  await player.keyboard.press("Shift+L");
  const own = player.locator(".pp-clock");
  await expect.poll(text(own)).toMatch(/Torch.*10 min/s);
  expect(await own.locator(".window-content :is(button, select)").count()).toBe(0);
  expect(await player.locator("body").innerText()).not.toMatch(/Crypt|ghouls|ncounter in|next check/);
  await screenshot(own, "clock-player");

  await gm.evaluate(async (actorId) => {
    await (await Combat.create({ active: true, combatants: [{ actorId }] })).startCombat();
  }, id);
  await press(clock, "+1 h");
  await gm.getByText("The party is in a combat").waitFor();
  await press(gm, "Cancel");
  expect(await clock.innerText()).toContain("00:50");
  await gm.evaluate(() => game.combat.delete().then(() => game.system.api.openParty()));

  await screenshot(gm.locator("#pp-party"), "party-tools");
  await press(gm.locator("#pp-party"), "Experience");
  const award = gm.locator("#pp-award");
  await award.getByLabel("Experience for deeds").fill("lots");
  await expect.poll(text(award.getByRole("status"))).toContain("“lots”");
  await award.getByLabel("Experience for deeds").fill("1,200");
  await award.getByLabel("Treasure brought home").check();
  await expect.poll(text(award.getByRole("status"))).toBe("3,200 experience: 1,600 each.");
  await look(gm, "#pp-award", "award");
  await press(award, "Award");

  const sheet = await openSheet(player, id);
  await sheet.getByText("Level 2 is due.").waitFor();
  await screenshot(player, "level-due");
  await press(sheet, "Gain the level");
  const level = player.locator(".pp-growth");
  await level.getByLabel("Strength 11 → 12").check();
  await expect.poll(text(level)).toMatch(/Can carry .* → .*Climbing 1 → 2.*Hit points 10 → 12/s);
  await look(player, ".pp-growth", "level");
  await level.getByRole("button", { name: "Take level 2" }).dblclick();
  await level.waitFor({ state: "detached" });
  await expect.poll(() => sheet.locator('[name="system.abilities.strength"]').inputValue()).toBe("12");
  expect(await sheet.getByText("is due.").count()).toBe(0);
  await screenshot(gm.locator("#chat"), "growth-cards");
  await press(player.locator("#chat"), "Undo");
  await sheet.getByText("Level 2 is due.").waitFor();
  await press(gm.locator("#chat"), "Undo");
  await sheet.getByText("Level 2 is due.").waitFor({ state: "detached" });
  expect(await notifications(gm)).toEqual([
    { type: "info", message: expect.stringContaining("An encounter") },
  ]);
});
