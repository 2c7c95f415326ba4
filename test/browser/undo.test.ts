import { expect, test } from "vitest";
import { axeViolations, openTable, screenshot } from "../support/browser.ts";
import { thing } from "../support/gear.ts";
import { choose, createActor, namesIn, openSheet, row } from "../support/sheets.ts";

test("Undo is offered only while it will work, and stays while rows are ticked", async () => {
  const {
    gm,
    players: [player],
  } = await openTable({ players: 1, viewport: { width: 360, height: 800 } });
  const id = await createActor(gm, "Vala", [thing("Rope"), thing("Torch")], { ownership: { default: 3 } });
  await gm.evaluate(async (actorId) => {
    const scene = await Scene.create({
      name: "Field",
      tokens: [{ actorId, actorLink: true, x: 500, y: 500 }],
    });
    await scene.activate();
  }, id);
  const sheet = await openSheet(player, id);
  const undo = sheet.getByRole("button", { name: "Undo" });
  const isOffered = (answer) => expect.poll(() => undo.isEnabled()).toBe(answer);
  const moveTo = (x) =>
    gm.evaluate(async (to) => (await game.scenes.active.tokens.contents[0].update({ x: to })).id, x);
  await isOffered(false);
  await screenshot(sheet, "undo-idle");
  await choose(sheet, "Torch", "itemMenu", "Delete");
  await isOffered(true);
  await choose(sheet, "Rope", "moveMenu", /ground/i);
  await expect.poll(() => namesIn(sheet, "ground")).toEqual(["Rope"]);
  await moveTo(1500);
  await isOffered(false);
  await moveTo(500);
  await isOffered(true);

  await row(sheet, "Rope").getByRole("checkbox").click();
  await sheet.getByText("1 selected").waitFor();
  await screenshot(sheet, "undo-ticked");
  expect(await axeViolations(player, ".pp-figure")).toEqual([]);
  await undo.click();
  await expect.poll(() => namesIn(sheet, "back")).toEqual(["Rope"]);
  await undo.click();
  await row(sheet, "Torch").waitFor();
  await isOffered(false);
});
