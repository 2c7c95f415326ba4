import { expect, test } from "vitest";
import { drag, openTable, screenshot, showTab } from "../support/browser.ts";
import { box, inside, thing } from "../support/gear.ts";
import { choose, createActor, grip, namesIn, openSheet, place, row, type } from "../support/sheets.ts";

const entry = (page, name) =>
  page.locator("#items .directory-item").filter({ has: page.getByText(name, { exact: true }) });

test("a pack is dragged to the sidebar, duplicated there and dragged back, and is whole each time", async () => {
  const { gm } = await openTable();
  const sheet = await openSheet(
    gm,
    await createActor(gm, "Ann", [box("Pack"), thing("Gem", inside("Pack"))]),
  );
  await showTab(gm, "items");
  await drag(grip(sheet, "Pack"), gm.locator("#items .directory-header"));
  await entry(gm, "Pack").locator("[data-action=duplicateEntry]").click();
  await expect.poll(() => entry(gm, "Gem").count()).toBe(2);
  await drag(entry(gm, "Pack (Copy)"), place(sheet, "back"));
  await expect
    .poll(async () => (await namesIn(sheet, "back")).sort())
    .toEqual([" Gem", " Gem", "Pack", "Pack (Copy)"]);
  await screenshot(gm, "copies");
});

test("a value typed as 1/12 stays exact through other edits", async () => {
  const { gm } = await openTable();
  const id = await createActor(gm, "Ann", [thing("Penny", { quantity: 1200 }, "coin")]);
  const sheet = await openSheet(gm, id);
  const itemSheet = await gm.evaluate(
    async (key) =>
      (await game.actors.get(key).items.contents[0].sheet.render({ force: true, position: { left: 700 } }))
        .id,
    id,
  );
  await type(gm.locator(`[id="${itemSheet}"] [name="system.value"]`), "1/12");
  await type(gm.locator(`[id="${itemSheet}"] [name="system.mass"]`), "0.01");
  await expect.poll(() => row(sheet, "Penny").innerText()).toMatch(/12\b.*$/s);
  await screenshot(gm, "pence");
  expect(await row(sheet, "Penny").innerText()).toMatch(/\b10 gp$/);
  expect(await gm.evaluate((key) => game.actors.get(key).purse, id)).toBe(100);
});

test("no tab of a sheet shows an observer what is in a locked box", async () => {
  const {
    gm,
    players: [player],
  } = await openTable({ players: 1 });
  const locked = inside("Strongbox");
  const items = [
    box("Strongbox", { closure: "slow", locked: true }),
    thing("Marked blade", { ...locked, damage: "1d6" }, "weapon"),
    thing("Bow", { place: "hand", ammunition: "arrow" }, "weapon"),
    thing("Marked arrows", { ...locked, ammunition: "arrow", quantity: 733 }),
    { ...thing("Marked ring", locked), effects: [{ name: "Marked glow" }] },
  ];
  const sheet = await openSheet(player, await createActor(gm, "Ann", items, { ownership: { default: 2 } }));
  expect(await namesIn(sheet)).toEqual(["Bow", "Strongbox"]);
  const tabs = await sheet.locator("[data-action=tab]").all();
  expect(tabs.length).toBeGreaterThan(2);
  for (const tab of tabs) {
    await tab.click();
    const name = await tab.getAttribute("data-tab");
    await expect.poll(() => sheet.locator(`.tab[data-tab=${name}]`).last().innerText()).not.toBe("");
    expect((await sheet.innerHTML()).match(/.{60}(Marked|\b733\b).{30}/gis), name).toBeNull();
  }
});

test("a kept coin is spent from its own menu", async () => {
  const { gm } = await openTable();
  const sheet = await openSheet(
    gm,
    await createActor(gm, "Ann", [thing("Old crown", { value: 5, keep: true }, "coin")]),
  );
  await choose(sheet, "Old crown", "itemMenu", "Pay with these…");
  const amount = gm.getByLabel("Amount (Old crown: 5 sp)");
  await amount.fill("2");
  await screenshot(gm, "pay-with");
  await amount.press("Enter");
  await expect.poll(() => namesIn(sheet)).toEqual(["Silver coin"]);
});

test("a drop on a token that Item Piles runs is left to that module", async () => {
  const { gm } = await openTable();
  const [ann, pile] = [
    await createActor(gm, "Ann", [thing("Gem")]),
    await createActor(gm, "Pile", [], { type: "stash" }),
  ];
  await gm.evaluate(
    async (actorId) =>
      (
        await Scene.create({
          name: "Cave",
          tokens: [{ name: "Pile", actorId, actorLink: true, x: 100, y: 100 }],
        })
      ).activate(),
    pile,
  );
  await gm.waitForFunction(() => canvas.tokens?.placeables.length === 1);
  const goesOn = (isPile) =>
    gm.evaluate(
      ([id, answer]) => {
        game.itempiles = { API: { isValidItemPile: ({ name }) => answer && name === "Pile" } };
        const data = { ...game.actors.get(id).items.contents[0].toDragData(), x: 150, y: 150 };
        return Hooks.call("dropCanvasData", canvas, data, {});
      },
      [ann, isPile],
    );
  expect([await goesOn(true), await goesOn(false)]).toEqual([true, false]);
  await expect.poll(() => gm.evaluate((id) => game.actors.get(id).items.size, pile)).toBe(1);
});
