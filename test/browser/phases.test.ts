import { expect, test } from "vitest";
import { axeViolations, notifications, screenshot, setTheme } from "../support/browser.ts";
import { dragToken, openMelee, placeOf, tokenOn } from "../support/melee.ts";

/** The step that the tracker marks, and then its rows, with a star on each that is up. */
const trackerOf = (page) =>
  page.evaluate(() => [
    document.querySelector(".pp-phases [aria-current]")?.textContent,
    ...[...document.querySelectorAll(".combatant")].map(
      (row) => row.querySelector(".name").textContent + (row.matches(".active") ? "*" : ""),
    ),
  ]);
const shows = (page, text: string) => expect.poll(async () => (await trackerOf(page)).join(" ")).toBe(text);
const click = (page, name: string) => page.getByRole("button", { name }).click();

test("the tracker shows each phase in its order, and keeps a hidden side secret", async () => {
  const {
    gm,
    players: [ann, bob],
  } = await openMelee("hex");
  await shows(ann, "Party moves Ann* Bob* Orc Imp");
  await dragToken(ann, "Ann", [6, 5]);
  await expect.poll(() => placeOf(gm, "Ann")).toEqual([6, 5, 330]);
  await ann.keyboard.press(",");
  await expect.poll(() => placeOf(gm, "Ann")).toEqual([6, 5, 270]);
  await screenshot(ann, "phases-player");
  expect(await axeViolations(ann, "#combat")).toEqual([]);
  await click(ann, "End move");
  await shows(bob, "Party moves Ann Bob* Orc Imp");
  await tokenOn(ann, "Ann").click();
  await ann.keyboard.press(".");
  await expect.poll(async () => (await notifications(ann)).at(-1)?.message).toMatch(/not Ann.+s move/);

  await gm.evaluate(async () => {
    for (const combatant of game.combat.turns.slice(2)) {
      await combatant.update({ hidden: true });
      await combatant.token.update({ hidden: true });
    }
  });
  await click(bob, "End move");
  await shows(gm, "Foes move Ann Bob Orc* Imp*");
  await shows(ann, " Ann Bob");
  expect(await ann.locator(".pp-phases").innerText()).not.toContain("Foes");
  expect(await ann.locator("[data-token-id] polygon").count()).toBe(2);

  await click(gm, "Next turn");
  await shows(gm, "All act Bob* Ann Orc Imp");
  await gm.evaluate(() => game.system.api.setRuleset("combined"));
  await gm.getByText("Phases end with this round.").waitFor();
  await setTheme(gm, "light");
  await screenshot(gm, "phases-gm");
  expect(await axeViolations(gm, "#combat")).toEqual([]);
});
