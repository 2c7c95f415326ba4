import { expect, test } from "vitest";
import { axeViolations, notifications, openTable, screenshot } from "../support/browser.ts";
import { thing } from "../support/gear.ts";
import { choose, createActor, openSheet, row, type } from "../support/sheets.ts";

const tags = (sheet, name) =>
  row(sheet, name)
    .locator(".pp-tag")
    .allInnerTexts()
    .then((texts) => texts.map((text) => text.trim()).sort());

test("a player drinks, refills, loads and unloads compendium gear from its rows", async () => {
  const { gm, players } = await openTable({ players: 1 });
  const id = await createActor(gm, "Vala", [], {
    ownership: { default: 3 },
    system: { abilities: { strength: 18 } },
  });
  await gm.evaluate(async (actorId) => {
    const gear = await game.packs.get("pack-and-pace.gear").getDocuments();
    const names = ["Waterskin", "Waterskin", "Lantern", "Lamp oil", "Radium rifle", "Radium cartridge"];
    await game.actors.get(actorId).addItems(names.map((name) => gear.find((item) => item.name === name)));
    await game.actors.get(actorId).items.getName("Lantern").update({ "system.uses.value": 0 });
  }, id);
  const [player] = players;
  const sheet = await openSheet(player, id);
  const load = () => gm.evaluate((actorId) => game.actors.get(actorId).system.derived.load.mass, id);
  const start = await load();

  await row(sheet, "Waterskin")
    .getByRole("button", { name: /^Drink/ })
    .click();
  await expect.poll(() => tags(sheet, "Waterskin")).toEqual(["Empty", "Full"]);
  await expect.poll(load).toBe(start - 4);
  await row(sheet, "Radium rifle").getByRole("button", { name: /^Load/ }).click();
  await expect.poll(() => tags(sheet, "Radium rifle")).toContain("20 of 20 loaded");
  expect(await row(sheet, "Radium cartridge").count()).toBe(0);
  await row(sheet, "Waterskin")
    .getByRole("button", { name: /^Refill/ })
    .click();
  await screenshot(player, "uses-rows");
  expect(await axeViolations(player, ".pack-and-pace")).toEqual([]);
  await sheet.getByRole("menuitem", { name: "Refill with water at hand" }).click();
  await expect.poll(load).toBe(start);

  await choose(sheet, "Lantern", "itemMenu", /Refill from Lamp oil/);
  await expect.poll(() => row(sheet, "Lamp oil").count()).toBe(0);
  await row(sheet, "Radium rifle")
    .getByRole("button", { name: /^Unload/ })
    .click();
  await expect.poll(() => row(sheet, "Radium cartridge").locator(".pp-quantity").inputValue()).toBe("20");
});

test("in a fight, a player loads a musket from the Actions tab, and shoots it empty", async () => {
  const { gm, players } = await openTable({ players: 1 });
  const items = [
    thing("Musket", { place: "hand", ammunition: "ball", magazine: { max: 1 } }, "weapon"),
    thing("Ball", { place: "belt", quantity: 3, ammunition: "ball" }),
  ];
  const id = await createActor(gm, "Vala", items, { ownership: { default: 3 } });
  await gm.evaluate(async (actorId) => {
    await (await Combat.create({ active: true, combatants: [{ actorId, initiative: 1 }] })).startCombat();
  }, id);
  const sheet = await openSheet(players[0], id);
  const left = () => gm.evaluate((actorId) => game.actors.get(actorId).turnStatus().left, id);

  await sheet.getByRole("button", { name: "Actions" }).click();
  await sheet.locator("[data-activity=loadGun]").click();
  await screenshot(sheet, "uses-actions");
  await sheet.getByRole("menuitem", { name: /Musket/ }).click();
  await expect.poll(left).toBe(1);
  await gm.evaluate(async () => (await game.combat.nextRound()).round);
  await sheet.getByRole("button", { name: "Inventory" }).click();
  await expect.poll(() => tags(sheet, "Musket")).toEqual(["Loaded"]);
  await row(sheet, "Musket")
    .getByRole("button", { name: /^Attack/ })
    .click();
  await expect.poll(() => tags(sheet, "Musket")).toEqual(["Not loaded"]);
  await screenshot(sheet, "uses-fight");
  expect(await row(sheet, "Ball").locator(".pp-quantity").inputValue()).toBe("2");
});

test.each([{}, { theme: "light", viewport: { width: 360, height: 900 } }])(
  "an item's sheet switches a group of fields on, edits it and switches it off (%j)",
  async (look) => {
    const { gm } = await openTable(look);
    const id = await createActor(gm, "Vala", [thing("Wand", {}, "weapon")]);
    await gm.evaluate((actorId) => void game.actors.get(actorId).items.contents[0].sheet.render(true), id);
    const sheet = gm.locator(".pp-gear");
    const field = (path) => sheet.locator(`[name="system.${path}"]`);
    const stored = (key) =>
      gm.evaluate((name) => game.actors.contents[0].items.contents[0]._source.system[name], key);

    await field("uses").click();
    await type(field("uses.max"), "5");
    await type(field("uses.value"), "3");
    await type(field("uses.mass"), "8 oz");
    await expect.poll(() => stored("uses")).toEqual({ max: 5, value: 3, mass: 0.5, refillable: false });
    await type(field("uses.value"), "6");
    await expect.poll(() => field("uses.value").inputValue()).toBe("3");
    await type(field("uses.max"), "0");
    await expect
      .poll(async () => (await notifications(gm)).map(({ message }) => message))
      .toEqual([
        "The uses left (6) cannot be more than the maximum (5).",
        expect.stringContaining("cannot be below 1"),
      ]);

    for (const group of ["magazine", "activation", "light"]) await field(group).click();
    await field("activation.activity").selectOption("readScroll");
    await expect.poll(() => stored("activation")).toMatchObject({ activity: "readScroll" });
    expect(await stored("magazine")).toEqual({ max: 1, detachable: false });
    await screenshot(gm, `uses-sheet`);
    expect(await axeViolations(gm, ".pp-gear")).toEqual([]);

    await field("uses").click();
    await expect.poll(() => field("uses.max").count()).toBe(0);
    expect(await stored("uses")).toBeNull();
  },
);
