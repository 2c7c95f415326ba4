import { expect, test } from "vitest";
import {
  axeViolations,
  count,
  drag,
  expectViolation,
  openTable,
  queueDice,
  ready,
  screenshot,
  setTheme,
  showTab,
} from "../support/browser.ts";

const actorNames = (page) => page.evaluate(() => game.actors.map(({ name }) => name));

test("the preview opens on its example, with no axe violation in either theme", async () => {
  const { gm } = await openTable({ example: true });
  expect(await actorNames(gm)).toContain("Vala Tan");
  for (const theme of ["dark", "light"]) {
    await setTheme(gm, theme);
    await screenshot(gm, `preview-${theme}`);
    expect(await axeViolations(gm)).toEqual([]);
  }
});

test("two tabs share a world, which outlasts them both until it is reset", async () => {
  const {
    gm,
    players: [player],
  } = await openTable({ players: 1 });
  await showTab(gm, "actors");
  await gm.getByRole("button", { name: "Create Actor" }).click();
  await gm.locator(".dialog").getByLabel("Name").fill("Tars");
  await gm.keyboard.press("Enter");
  await expect.poll(() => actorNames(player)).toEqual(["Tars"]);

  await queueDice(player, [2, 5]);
  await player.getByLabel("Chat message").fill("/r 2d6 + 1");
  await player.keyboard.press("Enter");
  expect(await gm.locator("#chat .dice-total").textContent()).toBe("8");

  await player.close();
  await expect.poll(() => gm.evaluate(() => game.users.filter(({ active }) => active).length)).toBe(1);
  await gm.evaluate(() => game.actors.getName("Tars").update({ name: "Sola" }).then(Boolean));
  await gm.reload();
  await ready(gm);
  expect(await actorNames(gm)).toEqual(["Sola"]);

  await gm.getByLabel("Reset the preview").click();
  await Promise.all([gm.waitForEvent("load"), gm.getByRole("button", { name: "Yes" }).click()]);
  await ready(gm);
  expect(await actorNames(gm)).toEqual([]);
});

test("a sheet takes a drop with one write and one render, and a part needs exactly one root", async () => {
  const { gm } = await openTable();
  await gm.route("**/one.hbs", (route) => route.fulfill({ body: "<p>Holds {{document.items.size}}</p>" }));
  await gm.route("**/two.hbs", (route) => route.fulfill({ body: "<p></p><p></p>" }));
  const failure = await gm.evaluate(async () => {
    const { api, sheets } = foundry.applications;
    const document = await Actor.create({ name: "Tars", type: "character" });
    await Item.create({ name: "Rope", type: "gear" });
    const open = (template) => {
      class Sheet extends api.HandlebarsApplicationMixin(sheets.ActorSheetV2) {
        static PARTS = { body: { template } };
      }
      return new Sheet({ document }).render({ force: true });
    };
    await open("one.hbs");
    return open("two.hbs").catch(String);
  });
  expect(failure).toContain("must render a single HTML element");
  expectViolation(/2 roots/);
  await showTab(gm, "items");
  const counted = await count(gm, () =>
    drag(gm.locator("#items").getByText("Rope"), gm.getByText("Holds 0")),
  );
  expect(counted).toEqual({ writes: 1, renders: 1 });
  expect(await gm.getByText("Holds 1").count()).toBe(1);
});

test("a tooltip is HTML unless it is given as text, and the hotbar runs a macro", async () => {
  const { gm } = await openTable();
  const button = gm.getByLabel("Hotbar slot 1");
  await gm.evaluate(async () => {
    const command = 'ui.notifications.info("Ran")';
    await game.user.assignHotbarMacro(await Macro.create({ name: "<b>Go</b>", type: "script", command }), 2);
  });
  await gm.getByLabel("<b>Go</b>").click();
  await expect.poll(() => gm.locator("#tooltip").textContent()).toBe("<b>Go</b>");
  expect(await gm.locator(".notification").textContent()).toBe("Ran");
  await button.evaluate((element) => (element.outerHTML = '<p id="html" data-tooltip="<b>Bold</b>">?</p>'));
  await gm.hover("#html");
  expect(await gm.locator("#tooltip b").textContent()).toBe("Bold");
});
