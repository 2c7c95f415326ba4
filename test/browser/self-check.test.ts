import { expect, test } from "vitest";
import manifest from "../../system.json" with { type: "json" };
import {
  axeViolations,
  expectViolation,
  notifications,
  openTable,
  screenshot,
  setTheme,
  showTab,
} from "../support/browser.ts";

const WINDOW = "#pp-self-check";
const button = (page, name: string) => page.getByRole("button", { name });
const verdictOn = (page) => page.locator(`${WINDOW} .pp-outcome`).innerText({ timeout: 90_000 });
const reportOn = (page) => page.getByLabel("Report", { exact: true }).inputValue();

async function look(page, name: string) {
  for (const theme of ["light", "dark"] as const) {
    await setTheme(page, theme);
    expect(await axeViolations(page, WINDOW)).toEqual([]);
    await screenshot(page, `self-check-${name}-${theme}`);
  }
}

/** Opens the window from the settings, with only the checks of some features left to run. */
async function openWith(...features: string[]) {
  const { gm } = await openTable();
  await gm.evaluate(`import("/systems/pack-and-pace/contract.mjs").then(({ FEATURES }) => {
    for (const id of Object.keys(FEATURES)) if (!${JSON.stringify(features)}.includes(id)) delete FEATURES[id];
  })`);
  await showTab(gm, "settings");
  await button(gm, "Check this Foundry").click();
  return gm;
}

test("from the welcome, a GM runs every check once, and copies the report of a sound world", async () => {
  const { gm } = await openTable({ example: "fresh" });
  await gm.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await gm.evaluate(() => {
    game.modules.set("on", { id: "dice-tray", version: "1.2", active: true });
    game.modules.set("off", { id: "unused", version: "3", active: false });
  });
  await button(gm.locator(".pp-welcome"), "Check this Foundry").click();
  await button(gm, "Run the checks").waitFor();
  await look(gm, "start");
  await button(gm, "Run the checks").evaluate((run) => [run.click(), run.click()]);
  await gm.waitForFunction(() => document.querySelector("#pp-self-check progress")?.value > 3);
  await screenshot(gm, "self-check-running");
  expect(await verdictOn(gm), await reportOn(gm)).toMatch(/Ready to play.*\d\d passed, 0 skipped, 0 failed/s);
  expect((await notifications(gm)).filter(({ message }) => /already running/.test(message))).toEqual([]);
  await look(gm, "passed");

  const report = await reportOn(gm);
  expect(report).toContain(`Pack & Pace ${manifest.version} on Foundry 14.368\n`);
  expect(report).toMatch(/Browser: .*Chrome.*\nRuleset: Combined.*\nModules: dice-tray 1.2\n/);
  await gm.keyboard.press("Enter");
  await expect.poll(() => gm.evaluate(() => navigator.clipboard.readText())).toBe(report);
  expect(await gm.locator(".pp-welcome").isVisible()).toBe(true);
}, 120_000);

test("from the settings, a failed check names its feature, and the report has its cause and the skipped", async () => {
  const gm = await openWith("dice", "figures");
  await gm.evaluate(async () => {
    // The sheet that an idle page rehearses would meet the broken Roll too, so its present step is its last.
    await new Promise((resolve) => {
      requestIdleCallback(resolve);
      globalThis.requestIdleCallback = () => 0;
    });
    Roll.replaceFormulaData = () => "</textarea><b>broken";
    Object.defineProperty(game.user, "isActiveGM", { value: false });
  });
  await button(gm, "Run the checks").click();
  expect(await verdictOn(gm)).toMatch(/Some things may not work.*1 skipped, \d failed/s);
  expect(await gm.locator(`${WINDOW} .pp-outcome li`).allInnerTexts()).toEqual([
    "Dice formulas and initiative",
  ]);
  const report = await reportOn(gm);
  expect(report).toMatch(
    /FAILED: A formula's names.*\n  Cause: .*<\/textarea><b>broken"\n  Distrust: Dice formulas/,
  );
  expect(report).toMatch(/SKIPPED: A combat can write.*\n  Another GM runs the turns/);
  await look(gm, "failed");
});

test("a fault that the system caught is in the verdict and the report, without the server's address", async () => {
  const gm = await openWith("mainJob");
  await gm.evaluate(async () => {
    await game.system.api.setRuleset("barsoom");
    const actor = await Actor.create({ name: "Vala", type: "character" });
    Object.defineProperty(actor.system, "derived", { get: () => JSON.parse("broken") });
    actor.getRollData();
    await actor.delete();
  });
  expectViolation(/Actor#getRollData/);
  await button(gm, "Run the checks").click();
  expect(await verdictOn(gm)).toMatch(/Passed, but a fault was caught/);
  const report = await reportOn(gm);
  expect(report).toMatch(/PASSED IN PART: A new character.*\n  This ruleset has no retrieval roll/);
  expect(report).toMatch(/FAULT in Actor#getRollData: .*\n  at .*\/systems\/pack-and-pace\//s);
  expect(report).not.toContain("http");
  await look(gm, "fault");
});

test("a run outlives its window, and a scene that does not open is a failure too", async () => {
  const gm = await openWith("dice");
  await gm.evaluate(() => {
    CONFIG.Scene.documentClass.prototype.view = () => new Promise((_, reject) => (globalThis.fail = reject));
  });
  await button(gm, "Run the checks").click();
  await gm.waitForFunction(() => globalThis.fail);
  await look(gm, "waiting");
  await gm.locator(`${WINDOW} [data-action=close]`).click();
  await gm.locator(WINDOW).waitFor({ state: "detached" });
  await gm.evaluate(() => globalThis.fail(new Error("No canvas")));
  expect(await verdictOn(gm)).toMatch(/Everything on the map.*0 passed, 0 skipped, 1 failed/s);
  expect(await gm.evaluate(() => game.scenes.size)).toBe(0);
});

test("a player has no such button", async () => {
  const { players } = await openTable({ players: 1 });
  await showTab(players[0], "settings");
  expect(await button(players[0], "Check this Foundry").count()).toBe(0);
});
