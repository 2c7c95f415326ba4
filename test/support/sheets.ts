/** Locators for actor sheets in the browser. */
import type { Locator, Page } from "playwright-core";
import { stored } from "./gear.ts";

/** Creates an actor as the page's user, and returns its id. */
export function createActor(page: Page, name: string, items = [], data = {}) {
  const source = { name, type: "character", items: stored(items), ...data };
  return page.evaluate(async (given) => (await Actor.create(given)).id, source);
}

export async function openSheet(page: Page, actorId: string, position = { left: 10, top: 50 }) {
  await page.waitForFunction((id) => game.actors.has(id), actorId);
  const id = await page.evaluate(
    async ([key, place]) => (await game.actors.get(key).sheet.render({ force: true, position: place })).id,
    [actorId, position],
  );
  return page.locator(`[id="${id}"]`);
}

export const row = (sheet: Locator, name: string) =>
  sheet
    .locator(".pp-item")
    .filter({ has: sheet.page().locator(".pp-item-name").getByText(name, { exact: true }) });

/** The part of a row that a drag can start from. */
export const grip = (sheet: Locator, name: string) => row(sheet, name).locator(".pp-item-mass");

export const place = (sheet: Locator, name: string) => sheet.locator(`[data-place=${name}] .pp-group-head`);

/** Has the page's sheets give speed in every scale, as their "Other scales" button does. */
export const showAllScales = (page: Page) =>
  page.evaluate(() => game.settings.set("pack-and-pace", "allScales", true).then(() => {}));

export const readout = (sheet: Locator, topic: string) =>
  sheet.locator(`[data-topic=${topic}] strong`).innerText();

/** The names of the rows in a place, indented by their depth. */
export const namesIn = (sheet: Locator, name?: string) =>
  sheet
    .locator(name ? `[data-place=${name}] .pp-item` : ".pp-item")
    .evaluateAll((rows) =>
      rows.map((each) => " ".repeat(each.ariaLevel - 1) + each.querySelector(".pp-item-name").textContent),
    );

export async function choose(
  sheet: Locator,
  name: string,
  menu: "itemMenu" | "moveMenu",
  entry: string | RegExp,
) {
  await row(sheet, name).locator(`[data-action=${menu}]`).click();
  await sheet.getByRole("menuitem", { name: entry }).click();
}

export async function type(input: Locator, text: string) {
  await input.fill(text);
  await input.press("Enter");
}
