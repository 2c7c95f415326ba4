import { expect, test } from "vitest";
import { axeViolations, openTable, screenshot, setTheme, showTab } from "../support/browser.ts";
import { box, thing } from "../support/gear.ts";
import { createActor, openSheet, readout, row } from "../support/sheets.ts";

test("a rider's sheet shows its mount's speed, and keeps up with the mount", async () => {
  const { gm } = await openTable();
  const id = await createActor(gm, "Vala", [thing("Anvil", { mass: 20, place: "stored" })], {
    system: { bodyMass: 40 },
  });
  await createActor(gm, "Pony", [], {
    type: "creature",
    system: { baseMa: 12 },
    prototypeToken: { actorLink: true },
  });
  const sheet = await openSheet(gm, id);
  const ma = () => readout(sheet, "ma");
  await gm.evaluate(() => game.actors.getName("Vala").ride(game.actors.getName("Pony")));
  await expect.poll(ma).toBe("12");
  expect(await sheet.locator(".pp-covers").textContent()).toBe("Riding, a move covers 12 hexes");
  await screenshot(sheet, "rider");
  await gm.evaluate(async () => (await game.actors.getName("Pony").update({ "system.baseMa": 14 })).id);
  await expect.poll(ma).toBe("14");

  await row(sheet, "Anvil").locator("[data-action=moveMenu]").click();
  await sheet.getByRole("menuitem", { name: /back/i }).hover();
  await expect.poll(ma).not.toBe("14");
  const promised = await ma();
  await gm.keyboard.press("Enter");
  await gm.waitForFunction(
    (value) => game.actors.getName("Pony").system.derived.movement.ma === Number(value),
    promised,
  );
  await sheet.locator("[data-action=dismount]").click();
  await expect.poll(ma).toBe("6");
});

test("a loadout's button follows the token out of reach of its pack", async () => {
  const { gm } = await openTable();
  const id = await createActor(gm, "Vala", [box("Pack", { mass: 9, place: "back" })]);
  await gm.evaluate(async (actorId) => {
    const scene = await Scene.create({
      name: "Field",
      tokens: [{ actorId, actorLink: true, x: 500, y: 500 }],
    });
    await scene.activate();
    await game.actors.get(actorId).saveLoadout("Travel");
    await game.actors.get(actorId).dropPack();
  }, id);
  const button = (await openSheet(gm, id)).locator("[data-action=switchLoadout]");
  const moveTo = (x) =>
    gm.evaluate(async (to) => (await game.scenes.active.tokens.contents[0].update({ x: to })).id, x);
  expect(await button.innerText()).toContain("9 lb");
  await moveTo(1500);
  await expect.poll(() => button.innerText()).toContain("0 lb");
  await moveTo(500);
  await expect.poll(() => button.innerText()).toContain("9 lb");
});

test.each([1440, 360])(
  "a long load figure is whole, and the MA bar's marks stand apart, at %d px",
  async (width) => {
    const { gm } = await openTable({ viewport: { width, height: 900 } });
    const system = { carryMultiplier: 3, modifiers: { maPenalty: 1 } };
    const sheet = await openSheet(gm, await createActor(gm, "Vala", [thing("Load")], { system }));
    for (const [mass, text] of [
      [205.35, "205.35 lb"],
      [12345.67, "12,345.67 lb"],
    ]) {
      await gm.evaluate(
        async (value) =>
          (await game.actors.contents[0].items.contents[0].update({ "system.mass": value })).id,
        mass,
      );
      await expect.poll(() => readout(sheet, "load")).toBe(text);
      const overflow = await sheet.locator("[data-topic=load]").evaluate((link) => {
        const figure = link.querySelector("strong");
        return figure.getBoundingClientRect().left + figure.scrollWidth - link.getBoundingClientRect().right;
      });
      await setTheme(gm, mass > 1000 ? "light" : "dark");
      await screenshot(sheet.locator(".pp-gauges"), `gauges-${width}-${mass}`);
      expect(overflow).toBeLessThan(1);
    }
    await gm.evaluate(async () => (await game.actors.contents[0].items.contents[0].delete()).id);
    await expect.poll(() => readout(sheet, "ma")).toBe("5.5");
    await screenshot(sheet.locator(".pp-gauges"), `marks-${width}`);
    const [base, now] = await Promise.all(
      [".base", ".now"].map((mark) => sheet.locator(`.pp-bar ${mark} small`).boundingBox()),
    );
    expect(now.x - base.x - base.width).toBeGreaterThan(8);
  },
);

test("each player of the example has a character, and the GM sets ownership in the sidebar", async () => {
  const { gm, players } = await openTable({ example: true, players: 2 });
  const names = players.map((page) => page.locator(".pp-figure .pp-name:enabled").inputValue());
  expect(await Promise.all(names)).toEqual(["Vala Tan", "Duelist"]);
  await showTab(gm, "actors");
  for (const [level, isOwner] of [
    ["Owner", true],
    ["Default", false],
  ]) {
    await gm.getByRole("button", { name: "Ownership of Pack mule" }).click();
    await gm.locator("dialog").getByLabel("Player 2").selectOption(level);
    expect(await axeViolations(gm, "dialog")).toEqual([]);
    await screenshot(gm, "ownership");
    await gm.locator("dialog").getByRole("button", { name: "Save" }).click();
    await expect
      .poll(() => players[1].evaluate(() => game.actors.getName("Pack mule").isOwner))
      .toBe(isOwner);
  }
});
