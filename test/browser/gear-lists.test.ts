import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { axeViolations, count, openTable, screenshot, setTheme, showTab } from "../support/browser.ts";
import { createActor, openSheet, readout } from "../support/sheets.ts";

const CELLS = [
  "Item\tQty\tWeight\tPlace\tContainer\tColor",
  "Backpack\t1\t2\tback",
  "Torch\t3\t1\t\tBackpack",
  "Magnifying glass\t\t½\tbelt",
  "Anvil\t1\t2 stone",
  "Épée\t1\t900 g\tbelt",
].join("\n");

const file = (text, encoding = "utf8") => ({
  name: "gear.csv",
  mimeType: "text/csv",
  buffer: Buffer.from(text, encoding),
});

async function choose(window, chosen) {
  const [chooser] = await Promise.all([
    window.page().waitForEvent("filechooser"),
    window.getByRole("button", { name: "Choose a file" }).click(),
  ]);
  await chooser.setFiles(chosen);
}

test("cells pasted on a sheet are previewed, imported and exported", async () => {
  const { gm } = await openTable();
  await gm.evaluate(async () => {
    await Actor.create({ name: "Vala Tan", type: "character" }, { renderSheet: true });
  });
  const openMenu = () => gm.locator("[data-action=inventoryMenu]").click();
  await openMenu();
  await gm.getByRole("menuitem", { name: "Import a gear list" }).click();
  const window = gm.locator(".pp-import");
  await window.getByRole("textbox").fill(CELLS);
  await window.getByText("4 items, 7.4842 lb in all").waitFor();
  expect(await window.getByRole("listitem").allInnerTexts()).toEqual([
    "Row 5, Weight: “stone” in “2 stone” is not a known unit. Use lb, #, oz, kg or g.",
    "Row 1: The column “Color” is not known, and was passed over.",
  ]);
  for (const theme of ["dark", "light"]) {
    await setTheme(gm, theme);
    await screenshot(window, `gear-import-${theme}`);
    expect(await axeViolations(gm, ".pp-import")).toEqual([]);
  }

  await window.getByRole("textbox").fill(`${CELLS}\n<img src=x onerror=alert(1)>\t1\t0`);
  await window.getByText("<img src=x onerror=alert(1)>", { exact: true }).waitFor();
  const button = window.getByRole("button", { name: "Import 5 items, leaving out 1 row" });
  expect(
    (await count(gm, () => button.dblclick().then(() => window.waitFor({ state: "detached" })))).writes,
  ).toBe(1);

  await openMenu();
  const [download] = await Promise.all([
    gm.waitForEvent("download"),
    gm.getByRole("menuitem", { name: "Export" }).click(),
  ]);
  expect(download.suggestedFilename()).toBe("Vala-Tan.csv");
  expect(readFileSync(await download.path(), "utf8")).toMatch(
    /^\uFEFFname,.*\r\nTorch,gear,3,1,container,Backpack,.*Épée/s,
  );
});

test("10,000 rows go into the world in one write, with progress shown, and more are refused", async () => {
  const table = await openTable();
  const { gm } = table;
  await showTab(gm, "items");
  await gm.getByRole("button", { name: "Gear List" }).click();
  await showTab(gm, "settings");
  const window = gm.locator(".pp-import");
  const rows = (length) =>
    `name,mass\n${Array.from({ length }, (_, index) => `Nail ${index},0.01`).join("\n")}`;
  for (const [chosen, message] of [
    [file("name\nÉpée", "latin1"), "CSV UTF-8"],
    [file(rows(10_001)), "at most 10,000 rows"],
    [file("x".repeat(6e6)), "limit of 5 MB"],
  ]) {
    await choose(window, chosen);
    await window.getByRole("listitem").getByText(message).waitFor();
    expect(await window.getByRole("button", { name: "Import" }).isDisabled()).toBe(true);
  }

  await choose(window, file(rows(10_000)));
  await table.setFault({ delay: 500 });
  const { writes } = await count(gm, async () => {
    await window.getByRole("button", { name: "Import 10,000 items" }).click();
    await window.getByRole("progressbar", { name: "Saving 10,000 items" }).waitFor();
    await window.waitFor({ state: "detached" });
  });
  expect([writes, await gm.evaluate(() => game.items.size)]).toEqual([1, 10_000]);
});

test("a player's 10,000 rows reach an open sheet in one write", async () => {
  const {
    gm,
    players: [player],
  } = await openTable({ players: 1 });
  const id = await createActor(gm, "Porter", [], { ownership: { default: 3 } });
  const sheet = await openSheet(player, id);
  await player.evaluate((key) => game.system.api.openGearImport(game.actors.get(key)).then(Boolean), id);
  await choose(player.locator(".pp-import"), file(`name,mass\n${"Nail,0.001\n".repeat(10_000)}`));
  const { writes } = await count(player, async () => {
    await player.getByRole("button", { name: "Import 10,000 items" }).click();
    await player.locator(".pp-import").waitFor({ state: "detached" });
  });
  expect([writes, await readout(sheet, "load")]).toEqual([1, "10 lb"]);
});

test("doubts are settled in the preview, and the choices outlast an edit", async () => {
  const { gm } = await openTable();
  const id = await createActor(gm, "Porter", []);
  await gm.evaluate((key) => game.system.api.openGearImport(game.actors.get(key)).then(Boolean), id);
  const window = gm.locator(".pp-import");
  const list = "Item,Qty,Cost,Enc\nLighting,,,\nTorch,5,1 cp,5\nFlail,1,12 gp,3\nAnvil,1,5 gp,90\nTotal,,,8";
  await window.getByRole("textbox").fill(list);
  await window.getByLabel("What the column Enc means").selectOption("Mass of one");
  await window.getByText("3 items, 118 lb in all (the list says 8 lb)").waitFor();
  await screenshot(window, "gear-import-doubts");
  await window.getByLabel("What the listed mass of Torch is for").selectOption("in all");
  await window.getByText("98 lb in all").waitFor();
  await window.getByLabel("Import Anvil").press("Space");
  await window.getByText("2 items, 8 lb in all").waitFor();
  expect(await gm.evaluate(() => document.activeElement.ariaLabel)).toBe("Import Anvil");
  await window.getByLabel("Type of Flail").selectOption("Weapon");
  await window.getByRole("textbox").fill(list.replace("Lighting,,,", "Mug,1,,0\nSpoon,1,,0"));
  await window.getByRole("button", { name: "Import 4 items, leaving out 1 row" }).click();
  await window.waitFor({ state: "detached" });
  const made = await gm.evaluate(
    (key) =>
      game.actors.get(key).items.map(({ name, type, system }) => [name, type, system.mass, !!system.light]),
    id,
  );
  expect(made.slice(2)).toEqual([
    ["Torch", "gear", 1, true],
    ["Flail", "weapon", 3, false],
  ]);
});

test("a refused import says why and keeps the list, also on a phone", async () => {
  const { gm } = await openTable({ viewport: { width: 360, height: 700 } });
  await gm.evaluate(async () => {
    await game.system.api.openGearImport(
      await Actor.create({ name: "Box", type: "stash", system: { capacity: 2 } }),
    );
  });
  const window = gm.locator(".pp-import");
  await window.getByRole("textbox").fill("Dagger (1#)\n3 x torch, 1 lb");
  await window.getByRole("button", { name: "Import 2 items" }).click();
  expect(await window.getByRole("alert").innerText()).toBe(
    "Nothing was imported. Not enough room for torch: Box has 1 lb free.",
  );
  await screenshot(gm, "gear-import-phone");
  expect(
    await window.locator(".window-content").evaluate((content) => content.scrollWidth - content.clientWidth),
  ).toBe(0);
});

test("the preview shows a skill without a mass, and leaves out one that the figure has", async () => {
  const { gm } = await openTable();
  const id = await createActor(gm, "Ann", [{ _id: "Riding", name: "Riding", type: "skill", system: {} }]);
  await gm.evaluate((key) => void game.system.api.openGearImport(game.actors.get(key)), id);
  const window = gm.locator(".pp-import");
  await window
    .getByRole("textbox")
    .fill("name,type,mass,system.level\nRope,gear,3\nRiding,skill\nFireball,skill,,2");
  await window.getByText("Ann has Riding already.").waitFor();
  expect(await window.getByRole("row", { name: "Fireball" }).innerText()).not.toMatch(/lb|mass/);
  for (const theme of ["dark", "light"]) {
    await setTheme(gm, theme);
    await screenshot(window, `gear-import-skills-${theme}`);
    expect(await axeViolations(gm, ".pp-import")).toEqual([]);
  }
  await window.getByRole("button", { name: "Import 2 items, leaving out 1 row" }).click();
  const levels = (key) => game.actors.get(key).itemTypes.skill.map(({ system }) => system.level);
  await expect.poll(() => gm.evaluate(levels, id)).toEqual([0, 2]);
});
