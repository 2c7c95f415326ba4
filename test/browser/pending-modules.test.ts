import { expect, test } from "vitest";
import { setTable, written } from "../support/pending.ts";
import { choose, readout } from "../support/sheets.ts";

test("a module's hooks and sheet features find only written numbers on the documents", async () => {
  const table = await setTable({ combat: true });
  const { player, vala } = table;
  await player.evaluate(() => {
    const actor = game.actors.getName("Vala");
    globalThis.found = {};
    const look = (where) => {
      const dropped = actor.figure.items.filter(({ system }) => system.place === "ground").length;
      const numbers = [actor.system.derived.load.mass, dropped, actor.turnStatus().left];
      (found[where] ??= new Set()).add(numbers.join());
      return [];
    };
    look("at first");
    for (const hook of ["packAndPace.preInventoryChange", "packAndPace.pendingChanged", "renderFigureSheet"])
      Hooks.on(hook, () => void look(hook));
    CONFIG.PACKPACE.sheetFeatures.push({
      rowButtons: () => (look("rowButtons"), () => look("a row")),
      itemMenu: () => look("itemMenu"),
      inventoryMenu: () => look("inventoryMenu"),
    });
    const { panels } = CONFIG.PACKPACE.sheetFeatures.find((feature) => feature.panels?.turn);
    const { view } = panels.turn;
    panels.turn.view = (state) => (look("a panel"), view(state));
    return actor.sheet.render(true).then(() => {});
  });
  await table.hold();
  await vala.getByRole("button", { name: "Drop pack" }).click();
  await expect.poll(() => readout(vala, "load")).toBe("5 lb");
  await vala.locator("[data-action=inventoryMenu]").click();
  await player.keyboard.press("Escape");
  await choose(vala, "Rope", "itemMenu", "Mark to keep");
  await expect.poll(() => vala.locator(".pp-pending").count()).toBe(2);

  const found = await player.evaluate(() => Object.entries(found).map(([where, all]) => [where, ...all]));
  expect(found).toHaveLength(9);
  expect(found).toEqual(found.map(([where]) => [where, found[0][1]]));
  await table.release();
});

test("a change is a gesture by its option, before or after an await, and by nothing else", async () => {
  const table = await setTable();
  const { gm, player, vala } = table;
  await table.hold();
  await player.evaluate(() => {
    const actor = game.actors.getName("Vala");
    // The entry is run as a gesture, but this call does not say that it is one.
    const moveRope = () => void actor.items.getName("Rope").moveTo("hidden");
    const dropPack = async () => {
      await new Promise((resolve) => setTimeout(resolve));
      await actor.dropPack({ isGesture: true });
    };
    const entry = { icon: "", label: "Travel light", isGesture: true, run: () => (moveRope(), dropPack()) };
    CONFIG.PACKPACE.sheetFeatures.push({ itemMenu: () => [entry] });
  });
  await choose(vala, "Arrow", "itemMenu", "Travel light");
  await expect.poll(table.rows).toContain("ground: Tent ×1");
  expect(await table.rows()).toContain("belt: Rope ×1");
  expect(await written(player)).toContain("back: Tent ×1");

  await table.release();
  expect(await written(gm)).toEqual(expect.arrayContaining(["ground: Tent ×1", "hidden: Rope ×1"]));
  expect(await table.rows()).toEqual(await written(gm));
});
