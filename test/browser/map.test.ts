import { expect, test } from "vitest";
import { drag, openTable, screenshot, showTab } from "../support/browser.ts";

test("the preview's map takes an actor, and its token can be targeted, marked, zoomed on, cut, pasted and deleted", async () => {
  const { gm } = await openTable();
  await gm.evaluate(async () => {
    await Scene.create({ name: "Field", width: 1000, height: 800, padding: 0, active: true });
    await Actor.create({ name: "Tars", type: "creature", system: { hp: { value: 4 } } });
  });
  await showTab(gm, "actors");
  await drag(gm.locator("#sidebar [draggable=true]", { hasText: "Tars" }), gm.locator(".map > svg"));
  const token = gm.locator("[data-token-id]");
  await token.hover();
  await gm.keyboard.press("t");
  expect(await gm.evaluate(() => [...game.user.targets].map(({ name }) => name))).toEqual(["Tars"]);

  await token.click({ button: "right" });
  await gm.getByLabel("Status effects").click();
  await gm.locator("#token-hud [data-value=dead]").click();
  await token.locator(".status").waitFor();
  await gm.getByLabel("Movement action").click();
  await gm.getByLabel("crawl").click();
  await gm.waitForFunction(() => canvas.tokens.placeables[0].document.movementAction === "crawl");
  await screenshot(gm, "map-hud");

  const { width } = await token.boundingBox();
  await token.click();
  await gm.mouse.wheel(0, -100);
  await expect.poll(async () => (await token.boundingBox()).width).toBeGreaterThan(width);
  const idOf = () => gm.evaluate(() => canvas.scene.tokens.map(({ id }) => id).join());
  const before = await idOf();
  await gm.keyboard.press("Control+x");
  await gm.keyboard.press("Control+v");
  await expect.poll(idOf).not.toContain(before);
  await expect.poll(() => token.count()).toBe(1);
  await token.click();
  await gm.keyboard.press("Delete");
  await token.waitFor({ state: "detached" });
});
