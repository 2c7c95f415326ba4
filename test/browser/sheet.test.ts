import { expect, test } from "vitest";
import { axeViolations, drag, notifications, openTable, screenshot, setTheme } from "../support/browser.ts";
import { box, inside, thing, VALA } from "../support/gear.ts";
import {
  createActor,
  grip,
  namesIn,
  openSheet,
  place,
  readout,
  row,
  showAllScales,
  type,
} from "../support/sheets.ts";

async function dragFromCompendium(page, name, target) {
  await page.locator("#sidebar").getByRole("searchbox").first().fill(name);
  await drag(page.locator("#sidebar [draggable=true]").getByText(name, { exact: true }).first(), target);
}

const lastNotice = async (page) => (await notifications(page)).at(-1)?.message;
const field = (sheet, path) => sheet.locator(`[name="system.${path}"]`);

test("dragging on Vala's gear changes her load, AP and MA", async () => {
  const { gm } = await openTable();
  const sheet = await openSheet(gm, await createActor(gm, "Vala"));
  await type(field(sheet, "abilities.strength"), "8");
  await type(field(sheet, "size"), "3");
  await expect.poll(() => readout(sheet, "allowance")).toBe("25 lb");
  const figures = () =>
    Promise.all([
      readout(sheet, "load"),
      sheet
        .locator(".pp-state")
        .textContent()
        .then((text) => text.trim()),
      readout(sheet, "armorPenalty"),
      readout(sheet, "ma"),
    ]);

  for (const name of [
    "Furs",
    "Short-sword",
    "Dagger",
    "Radium pistol",
    "Magnifying glass",
    "Lock pick kit",
  ]) {
    await dragFromCompendium(gm, name, sheet.locator(".pp-gauges"));
    await row(sheet, name).waitFor();
  }
  await expect.poll(figures).toEqual(["12 lb", "unencumbered", "0", "6"]);
  await dragFromCompendium(gm, "Silver coin", place(sheet, "belt"));
  const silver = row(sheet, "Silver coin").locator(".pp-quantity");
  await type(silver, "300");
  await expect.poll(figures).toEqual(["15 lb", "encumbered", "0", "6"]);
  await type(silver, "+1001");
  await expect.poll(figures).toEqual(["25.01 lb", "heavily encumbered", "−3", "4.5"]);
  expect(await sheet.locator(".pp-bar :is(.base, .now) b").allTextContents()).toEqual(["6", "4.5"]);
  expect(await sheet.locator(".pp-covers").textContent()).toBe(
    "A move covers 4 hexes, with half a point to spare",
  );
  await screenshot(sheet, "vala-heavy");
});

test("the sheet shows the texts' worked examples", async () => {
  const { gm } = await openTable();
  await showAllScales(gm);
  const sheet = await openSheet(
    gm,
    await createActor(gm, "Runner", [thing("Load", { mass: 15 })], { system: VALA }),
  );
  await sheet.getByRole("button", { name: "Details" }).click();
  await type(field(sheet, "baseMa"), "26");
  await type(field(sheet, "modifiers.maPenalty"), "6");
  await expect.poll(() => readout(sheet, "ma")).toBe("14");
  await screenshot(sheet, "details");
  await type(field(sheet, "baseMa"), "7");
  await expect.poll(() => readout(sheet, "ma")).toBe("3.5");
  for (const [path, text] of Object.entries({
    baseMa: "",
    "modifiers.maPenalty": "0",
    baseMovement: "13",
    sprintSkill: "2",
  })) {
    await type(field(sheet, path), text);
  }
  await expect.poll(() => readout(sheet, "sprint")).toBe("33.25 m · 16 Spaces · 3 Zones");
  expect(await readout(sheet, "walk")).toBe("9.75 m · 4 Spaces · 1 Zone");
});

test("bad input gets a message and changes nothing", async () => {
  const { gm } = await openTable();
  const id = await createActor(gm, "Vala", [
    box("Pack"),
    box("Bag", inside("Pack")),
    thing("Rope", { mass: 1 / 3 }),
  ]);
  const source = () => gm.evaluate((key) => game.actors.get(key).toObject(), id);
  const before = await source();
  const sheet = await openSheet(gm, id);
  const refused = async (action, message) => {
    await action;
    await expect.poll(() => lastNotice(gm)).toContain(message);
  };
  await refused(type(field(sheet, "abilities.strength"), "-12"), "Strength: cannot be below 0");
  await refused(type(field(sheet, "size"), "big"), "Size: “big” is not a number");
  await refused(type(row(sheet, "Rope").locator(".pp-quantity"), "1.5"), "not a whole number");
  await refused(drag(grip(sheet, "Pack"), row(sheet, "Bag")), "Pack cannot go inside itself");
  await refused(
    dragFromCompendium(gm, "Practice: Hexes", sheet.locator(".pp-gauges")),
    "That is not an item",
  );
  await row(sheet, "Rope").locator(".pp-item-name").click();
  await refused(type(field(gm.locator(".pp-gear"), "mass"), "-1"), "A mass cannot be negative");
  await refused(type(field(gm.locator(".pp-gear"), "mass"), "3 stone"), "not a known unit");
  expect([await source(), await field(sheet, "abilities.strength").inputValue()]).toEqual([before, "10"]);
});

test("mass fields take what people type, and kilograms change no stored value", async () => {
  const { gm } = await openTable();
  const id = await createActor(gm, "Vala", [box("Bag"), thing("Rice", inside("Bag"))]);
  const sheet = await openSheet(gm, id);
  const edit = async (name) => {
    await gm.evaluate(
      ([key, item]) =>
        game.actors
          .get(key)
          .items.getName(item)
          .sheet.render({ force: true, position: { left: 740 } })
          .then(Boolean),
      [id, name],
    );
    return gm.locator(".pp-gear").last();
  };
  const rice = await edit("Rice");
  const typed = {
    "½": 0.5,
    "1 1/2": 1.5,
    "1/2": 0.5,
    "3#": 3,
    "0,5": 0.5,
    "2 lb": 2,
    "8 oz": 0.5,
    "1.5 kg": 3.31,
    "200 g": 0.44,
    "1 kg": 2.2,
  };
  for (const [text, pounds] of Object.entries(typed)) {
    await type(field(rice, "mass"), text);
    await expect.poll(() => readout(sheet, "load")).toBe(`${pounds} lb`);
  }
  const mass = () => gm.evaluate((key) => game.actors.get(key).items.getName("Rice").system.mass, id);
  const exact = await mass();
  await type(field(rice, "value"), "4");
  await type(field(await edit("Bag"), "capacity"), "2 kg");
  const fullness = row(sheet, "Bag").locator(".pp-fullness");
  const gauge = async () => [
    await fullness.textContent(),
    await fullness
      .locator("span")
      .evaluate((bar) => Math.round(parseFloat(bar.style.getPropertyValue("--full")))),
  ];
  await expect.poll(gauge).toEqual(["2.2 of 4.41 lb", 50]);
  await gm.evaluate(() => game.settings.set("pack-and-pace", "massUnit", "kg").then(Boolean));
  await expect.poll(gauge).toEqual(["1 of 2 kg", 50]);
  expect([await readout(sheet, "load"), await mass()]).toEqual(["1 kg", exact]);
  await screenshot(gm, "item-sheets");
});

test("an observer's sheet is read-only but can be searched, and a limited one shows no inventory", async () => {
  const { gm, players } = await openTable({ players: 1 });
  const items = [box("Pack"), thing("Rope", inside("Pack")), thing("Secret")];
  const id = await createActor(gm, "Vala", items, { ownership: { default: 2 } });
  const sheet = await openSheet(players[0], id);
  expect(await sheet.locator("input:enabled").count()).toBe(1);
  expect(await sheet.locator("[data-action=itemMenu], [data-action=undo]").count()).toBe(0);
  await sheet.getByRole("searchbox").pressSequentially("rop");
  await expect.poll(() => namesIn(sheet)).toEqual(["Pack", " Rope"]);
  await screenshot(sheet, "observer");
  await gm.evaluate(
    (key) =>
      game.actors
        .get(key)
        .update({ ownership: { default: 1 } })
        .then(Boolean),
    id,
  );
  await expect.poll(() => sheet.innerHTML()).not.toMatch(/Rope|Secret|pp-gauges/);
});

test("focus, typing and scroll survive a render", async () => {
  const { gm } = await openTable();
  const id = await createActor(
    gm,
    "Vala",
    Array.from({ length: 80 }, (_, index) => thing(`Thing ${index}`)),
  );
  const sheet = await openSheet(gm, id);
  await sheet.locator("[data-part=list]").evaluate((part) => part.scrollTo(0, part.scrollHeight * 0.7));
  const quantity = row(sheet, "Thing 60").locator(".pp-quantity");
  await quantity.click();
  await quantity.fill("4");
  const scroll = () => sheet.locator("[data-part=list]").evaluate((part) => part.scrollTop);
  const before = await scroll();
  await gm.evaluate(
    (key) =>
      game.actors
        .get(key)
        .items.getName("Thing 1")
        .update({ system: { mass: 2 } })
        .then(Boolean),
    id,
  );
  await expect.poll(() => readout(sheet, "load")).toBe("2 lb");
  expect(before).toBeGreaterThan(1000);
  expect(await scroll()).toBe(before);
  await gm.keyboard.type("2");
  await gm.keyboard.press("Enter");
  await expect
    .poll(() => gm.evaluate((key) => game.actors.get(key).items.getName("Thing 60").system.quantity, id))
    .toBe(42);
});

test("the sheets pass axe in both themes, and fit 360 px", async () => {
  const { gm } = await openTable({ example: true });
  const sheets = await gm.evaluate(async () => {
    for (const app of foundry.applications.instances.values()) if (app.document) await app.close();
    const delver = game.actors.getName("Delver");
    return [
      delver.uuid,
      game.actors.getName("Treasure chest").uuid,
      delver.itemTypes.container[0].uuid,
      delver.itemTypes.weapon[0].uuid,
    ];
  });
  for (const [index, uuid] of sheets.entries()) {
    for (const [theme, width] of [
      ["dark", undefined],
      ["light", 360],
    ]) {
      await setTheme(gm, theme);
      await gm.evaluate(
        ([key, narrow]) =>
          fromUuidSync(key)
            .sheet.render({ force: true, position: narrow ? { width: narrow } : {} })
            .then(Boolean),
        [uuid, width],
      );
      const sheet = gm.locator(".pp-sheet");
      const tabs = await sheet.locator(".pp-tabs a").all();
      for (const [number, tab] of (tabs.length > 0 ? tabs.toReversed() : [null]).entries()) {
        await tab?.click();
        await screenshot(sheet, `sheet-${index}-${theme}-${number}`);
        expect(await axeViolations(gm, ".pp-sheet")).toEqual([]);
        const overflowing = await sheet
          .locator(".window-content, .pp-part")
          .evaluateAll((parts) =>
            parts
              .filter((part) => part.scrollWidth > part.clientWidth + 1)
              .map((part) => part.dataset.part ?? "window"),
          );
        expect(overflowing).toEqual([]);
      }
    }
    await gm.evaluate((key) => fromUuidSync(key).sheet.close().then(Boolean), uuid);
  }
});
