import { expect, test } from "vitest";
import { openTable, screenshot, showTab } from "../support/browser.ts";
import { thing } from "../support/gear.ts";
import { choose, createActor, grip, openSheet, place, readout, row } from "../support/sheets.ts";

const isFocused = (control) => control.evaluate((each) => each.matches(":focus"));

test("the focus follows a window that opens, and returns when it closes (%d)", async () => {
  const { gm } = await openTable();
  const sheet = await openSheet(gm, await createActor(gm, "Vala", [thing("Rope")]));
  const newItem = sheet.getByRole("button", { name: "New item" });
  await newItem.press("Enter");
  await gm.keyboard.press("Enter");
  const gear = gm.locator(".pp-gear");
  await gm.locator(".pp-gear:focus-within").waitFor();
  for (let presses = 0; presses < 3; presses++) await gm.keyboard.press("Tab");
  expect(await isFocused(gear.locator("[name='system.mass']"))).toBe(true);
  await gear.getByRole("button", { name: "Close Window" }).press("Enter");
  await expect.poll(() => isFocused(newItem)).toBe(true);

  await row(sheet, "Rope").locator(".pp-item-name").press("Enter");
  await gm.locator(".pp-gear:focus-within").waitFor();
  await gm.evaluate(async () => (await game.actors.contents[0].items.getName("Rope").delete()).id);
  await gear.waitFor({ state: "detached" });
  await gm.locator(".pp-figure:focus-within").waitFor();
});

test("a detached sheet opens its prompts in its own window, and shows the what-if of drags from either", async () => {
  const { gm } = await openTable();
  const id = await createActor(gm, "Vala", [thing("Rope", { mass: 5, quantity: 4 })]);
  const attached = await openSheet(gm, id);
  await attached.getByRole("button", { name: "Toggle Controls" }).click();
  const [popup] = await Promise.all([gm.waitForEvent("popup"), attached.getByText("Detach").click()]);
  const sheet = popup.locator(".pp-figure");

  await choose(sheet, "Rope", "itemMenu", "Split");
  await popup.locator(".pp-dialog input:focus").waitFor();
  await screenshot(popup, "detached-prompt");
  await popup.keyboard.press("Escape");
  await row(sheet, "Rope").locator("[data-action=itemMenu]:focus").waitFor();
  await row(sheet, "Rope").locator(".pp-item-name").click();
  await popup.locator(".pp-gear").getByRole("button", { name: "Close Window" }).click();

  // No mouse spans two pages here, so these drags are made of their events.
  const dragOver = async (source, target) => {
    await source.dispatchEvent("dragstart", {
      dataTransfer: await source.page().evaluateHandle(() => new DataTransfer()),
    });
    await target.dispatchEvent("dragover");
  };
  await dragOver(row(sheet, "Rope"), place(sheet, "stored"));
  await expect.poll(() => readout(sheet, "load")).toBe("0 lb");
  await grip(sheet, "Rope").dispatchEvent("dragend");

  await gm.evaluate(async () => (await Item.create({ name: "Anvil", type: "gear", system: { mass: 9 } })).id);
  await showTab(gm, "items");
  await dragOver(gm.locator("#items li"), place(sheet, "back"));
  await expect.poll(() => readout(sheet, "load")).toBe("29 lb");
  // The gauges are drawn again under the pointer, so a drop must pass through them.
  expect(await sheet.locator(".pp-gauges").evaluate((card) => getComputedStyle(card).pointerEvents)).toBe(
    "none",
  );

  await gm.locator("#items").getByText("Anvil").click();
  await gm.locator(".pp-gear").waitFor();

  // A window that is asked to draw while it is being drawn stays on its page, whichever page is in use.
  await sheet.locator(".window-title").click();
  const pages = await gm.evaluate(async () => {
    const { sheet } = game.items.getName("Anvil");
    const draw = sheet._renderHTML;
    const again = [];
    sheet._renderHTML = (...given) => {
      if (again.length === 0) again.push(sheet.render());
      return draw.apply(sheet, given);
    };
    await sheet.render();
    await Promise.all(again);
    return { isOnMainPage: sheet.element.ownerDocument === document };
  });
  expect(pages).toEqual({ isOnMainPage: true });
});
