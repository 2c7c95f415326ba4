import { expect, test } from "vitest";
import { axeViolations, notifications, screenshot, setTheme } from "../support/browser.ts";
import { dragToken, openMelee, placeOf, tokenOn } from "../support/melee.ts";

const cellOf = async (page, name: string) => (await placeOf(page, name)).slice(0, 2);
const lastNotice = async (page) => (await notifications(page)).at(-1)?.message;
const marksOn = (page) =>
  page.evaluate(() => canvas.interface.grid.getHighlightLayer("pack-and-pace.engaged")?.shapes.length);

test("a player sees where a move ends engaged, is stopped there, and disengages", async () => {
  const {
    gm,
    players: [ann],
  } = await openMelee("hex");
  await tokenOn(ann, "Ann").click();
  await expect.poll(() => marksOn(ann)).toBe(6);
  await dragToken(ann, "Ann", [5, 9], { drop: false });
  await ann.getByText("held by a foe").waitFor();
  await screenshot(ann, "figures-ruler");
  await ann.mouse.up();
  await expect.poll(() => cellOf(gm, "Ann")).toEqual([5, 6]);
  expect(await lastNotice(ann)).toContain("in front of an armed foe");

  await gm.evaluate(async () => {
    while (game.combat.combatant?.name !== "Ann") await game.combat.nextTurn();
  });
  await ann.evaluate(async () => {
    const sheet = await game.actors.getName("Ann").sheet.render({ force: true });
    sheet.setPosition({ left: 0, top: 0, width: 360 });
  });
  const sheet = ann.locator(".pp-figure");
  await sheet.getByText("Engaged", { exact: true }).waitFor();
  await screenshot(ann, "figures-engaged");
  await sheet.getByRole("button", { name: /Disengage/ }).click();
  await sheet.getByText("move the token one step").waitFor();
  await setTheme(ann, "light");
  await screenshot(ann, "figures-disengaging");
  expect(await axeViolations(ann, ".pp-figure")).toEqual([]);
  await dragToken(ann, "Ann", [5, 4]);
  await expect.poll(() => cellOf(gm, "Ann")).toEqual([5, 5]);
  await expect.poll(() => sheet.getByText(/ngag/).count()).toBe(0);
});

test("a foe bars the way, and a hidden one shows nowhere until it stops the move", async () => {
  const {
    gm,
    players: [ann],
  } = await openMelee("combined", { theme: "light" });
  await dragToken(ann, "Ann", [5, 8], { drop: false });
  await ann.getByText("a foe is in the way").waitFor();
  await screenshot(ann, "figures-barred");
  await ann.keyboard.press("Escape");
  await ann.mouse.up();

  await gm.evaluate(() =>
    canvas.scene.tokens
      .getName("Orc")
      .update({ hidden: true })
      .then(() => {}),
  );
  await tokenOn(ann, "Orc").waitFor({ state: "detached" });
  await dragToken(ann, "Ann", [5, 8], { drop: false });
  await ann.getByText(/^5 of \d+ hexes/).waitFor();
  await screenshot(ann, "figures-hidden");
  await ann.mouse.up();
  await expect.poll(() => cellOf(gm, "Ann")).toEqual([5, 6]);
  expect(await lastNotice(ann)).toBe("Ann stops. Something is in the way.");
});
