import { expect, test } from "vitest";
import { axeViolations, notifications, screenshot, setTheme } from "../support/browser.ts";
import { dragToken, openMelee, placeOf, tokenOn } from "../support/melee.ts";

async function openHud(page, name: string) {
  await tokenOn(page, name).locator(".disc").click({ button: "right", force: true });
  return page.locator("#token-hud");
}

test("under Hex a figure ends its move facing its foe, turns on the HUD, and is told when it faces away", async () => {
  const { players } = await openMelee("hex");
  const bob = players[1];
  await dragToken(bob, "Bob", [5, 8]);
  await expect.poll(() => placeOf(bob, "Bob")).toEqual([5, 8, 90]);

  const hud = await openHud(bob, "Bob");
  const [caption, banner] = [hud.locator(".pp-hud-attack"), bob.locator(".pp-phases")];
  async function turn(name: string, rotation: number) {
    await hud.getByRole("button", { name }).click();
    await expect.poll(() => placeOf(bob, "Bob")).toEqual([5, 8, rotation]);
  }
  await turn("Turn clockwise", 150);
  await turn("Turn clockwise", 210);
  await expect.poll(() => caption.innerText()).toBe("Not facing Orc");
  await expect.poll(() => banner.innerText()).toContain("Bob is not facing Orc.");
  for (const theme of ["light", "dark"]) {
    await setTheme(bob, theme);
    await screenshot(bob, `facing-away-${theme}`);
    for (const part of ["#token-hud", ".pp-phases"]) expect(await axeViolations(bob, part)).toEqual([]);
  }
  await caption.click({ force: true });
  expect((await notifications(bob)).at(-1).message).toContain("can turn until its move ends");

  await turn("Turn counterclockwise", 150);
  await expect.poll(() => caption.innerText()).toMatch(/% · Orc/);
  await expect.poll(() => banner.innerText()).not.toContain("not facing");
});

test("Mount on the HUD offers the steeds, and seats the rider for its cost", async () => {
  const { gm, players } = await openMelee("combined");
  const [ann] = players;
  await gm.evaluate(async () => {
    await Actor.create({ name: "Dobbin", type: "creature", ownership: { default: 2 } });
  });
  const state = () =>
    ann.evaluate(() => {
      const rider = game.actors.getName("Ann");
      return [fromUuidSync(rider.system.mountUuid ?? "")?.name, rider.turnStatus().left];
    });
  const [, left] = await state();
  const activities = (await openHud(ann, "Ann")).getByRole("button", { name: "Activities" });
  const mount = ann.getByRole("menuitem", { name: /^Mount a familiar steed/ });
  await activities.click();
  await mount.click();
  await screenshot(ann, "mount");
  await ann.getByRole("menuitem", { name: "Dobbin" }).click();
  await expect.poll(state).toEqual(["Dobbin", left - 1]);
  await activities.click();
  await ann.getByRole("menuitem", { name: /^Parry/ }).waitFor();
  expect(await mount.count()).toBe(0);
});
