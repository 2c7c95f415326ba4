import { expect, test } from "vitest";
import { axeViolations, openTable, screenshot } from "../support/browser.ts";
import { gear } from "../support/combat.ts";
import { createActor, openSheet, row } from "../support/sheets.ts";

test("a narrow sheet shows what matters to a new character, a packed one and a fighter", async () => {
  const { gm } = await openTable();
  const id = await createActor(gm, "Vala");
  const sheet = await openSheet(gm, id, { left: 10, top: 50, width: 360 });
  const shown = (selector) => sheet.locator(`${selector} >> visible=true`).count();
  const packingTools = () => shown(":is([data-search], [data-action=order], [data-action=pay])");
  const headings = () => sheet.locator("[data-part=actions] h2").allTextContents();

  expect(await packingTools()).toBe(0);
  const [frame, offer] = [await sheet.boundingBox(), await sheet.locator(".pp-offer").boundingBox()];
  expect(offer.y + offer.height).toBeLessThanOrEqual(frame.y + frame.height);
  expect(await headings()).toEqual(["Attacks", "Skills", "Activities"]);
  expect(await axeViolations(gm, ".pp-sheet")).toEqual([]);
  await screenshot(sheet, "moment-new");

  const items = [
    gear("Riding boots", "clothing", "worn"),
    gear("Pouch", "container", "belt"),
    gear("Whistle", "gear", "Pouch"),
    gear("Silver", "coin", "Pouch", { value: 10 }),
  ];
  await gm.evaluate(
    ([key, data]) =>
      game.actors
        .get(key)
        .createEmbeddedDocuments("Item", data, { keepId: true })
        .then(() => {}),
    [id, items],
  );
  await expect.poll(packingTools).toBe(3);
  expect(await shown(".pp-headroom")).toBe(1);
  await sheet.locator("[data-search]").fill("boots riding");
  await expect.poll(() => sheet.locator(".pp-item-name").allTextContents()).toEqual(["Riding boots"]);
  await sheet.locator("[data-search]").fill("");

  await gm.evaluate(async (actorId) => {
    await (await Combat.create({ active: true, combatants: [{ actorId }] })).startCombat();
  }, id);
  const draws = (name) => row(sheet, name).locator("[data-action$=Retrieval]").count();
  await expect.poll(() => draws("Whistle")).toBeGreaterThan(0);
  expect([await draws("Riding boots"), await draws("Pouch"), await shown(".pp-headroom")]).toEqual([0, 0, 0]);
  await sheet.locator(".pp-tabs [data-tab=actions]").click();
  await expect.poll(headings).toContain("1 partial action");
});
