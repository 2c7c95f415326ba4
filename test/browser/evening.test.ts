import { expect, test } from "vitest";
import { notifications, openTable, queueDice, ready, screenshot, showTab } from "../support/browser.ts";
import { dragToCell, tokenOn } from "../support/melee.ts";
import { row } from "../support/sheets.ts";

const click = (within, name: string | RegExp) => within.getByRole("button", { name }).first().click();
const entry = (page, name: string) => page.locator("#actors .directory-item", { hasText: name });
const open = (page, name: string) => entry(page, name).locator(".entry-name").click();
const close = (page, css: string) => page.locator(`${css} [data-action=close]`).click();
const inChat = (page, text: string) => page.locator("#chat").getByText(text).last().waitFor();
const warnings = async (page) => (await notifications(page)).filter(({ type }) => type !== "info");
const goblin = (page, index: number) => tokenOn(page, `Goblin ${index + 1}`);

async function dragTo(source, [i, j]) {
  await dragToCell(source, [i, j]);
  await source
    .page()
    .waitForFunction(
      (at) => canvas.scene.tokens.some(({ x: left, y: top }) => left === at.j * 100 && top === at.i * 100),
      { i, j },
    );
}

async function createActor(gm, name: string, type: string) {
  await click(gm, "Create Actor");
  await gm.getByRole("combobox", { name: "Type" }).selectOption(type);
  await gm.getByRole("textbox", { name: "Name", exact: true }).fill(name);
  await gm.keyboard.press("Enter");
  await gm.locator(".pp-sheet").waitFor();
}

async function trade(page, verb: string, names: string[]) {
  await open(page, "General store");
  const counter = page.locator(".pp-counter");
  await counter.getByRole("button", { name: verb, exact: true }).click();
  for (const name of names) {
    await counter.locator("input[type=search]").fill(name);
    await page.getByRole("button", { name: `${verb} one: ${name}`, exact: true }).click();
  }
  await click(counter, /^Settle/);
  await inChat(page, verb === "Buy" ? "Paid" : "Received");
  await close(page, ".pp-counter");
}

async function setUp(gm, ann, bob) {
  await gm.getByRole("checkbox", { name: "Load the practice scenes" }).uncheck();
  await gm.getByRole("button", { name: "Begin", exact: true }).click();
  for (const page of [gm, ann, bob]) await showTab(page, "actors");
  for (const [index, page] of [ann, bob].entries()) {
    const name = ["Ann", "Bob"][index];
    await createActor(gm, name, "character");
    await close(gm, ".pp-sheet");
    await entry(gm, name).hover();
    await click(gm, `Ownership of ${name}`);
    await gm.getByLabel(`Player ${index + 1}`, { exact: true }).selectOption("Owner");
    await click(gm, "Save");
    await open(page, name);
    await click(page, "Make the character");
    if (page === ann) await page.getByLabel("Start with").selectOption({ index: 3 });
    await click(page, "Done");
    await page.locator(".pp-creation").waitFor({ state: "detached" });
    await close(page, ".pp-sheet");
  }
}

/** The preview has no form for a new scene. */
async function layAmbush(gm) {
  await gm.evaluate(async () => {
    const grid = { type: 1, distance: 2, units: "m" };
    await (await Scene.create({ name: "Cave", width: 1300, height: 900, padding: 0, grid })).activate();
  });
  await createActor(gm, "Goblin", "creature");
  await gm.locator(".pp-sheet .pp-tabs [data-tab=inventory]").click();
  await click(gm.locator(".pp-sheet"), /^More$/);
  await gm.getByRole("menuitem", { name: /^Import/ }).click();
  await gm.locator("textarea").fill("Club, in hand\n14 sp\nBrass lamp, 3 lb, 2 gp");
  await click(gm, "Import 3 items");
  await row(gm.locator(".pp-sheet"), "Club").waitFor();
  await close(gm, ".pp-sheet");
  const places = [
    ["Ann", 3, 2],
    ["Bob", 5, 2],
    ["Goblin", 3, 5],
    ["Goblin", 6, 9],
  ];
  for (const [name, i, j] of places) await dragTo(entry(gm, name), [i, j]);
}

async function draw(page, name: string, weapon: RegExp) {
  await tokenOn(page, name).click({ button: "right" });
  await click(page.locator("#token-hud"), /^Retrieve/);
  await queueDice(page, [2, 2, 2]);
  await page.getByRole("menuitem", { name: weapon }).click();
  await inChat(page, `Retrieves ${weapon.source.split(":")[0]}`);
}

/** Presses the attack key, with the pointer on a foe if there is a choice. A hit does the most damage that it can. */
async function hit(page, card: string, foe?) {
  const before = await page.evaluate(() => game.messages.size);
  await foe?.hover();
  await queueDice(page, [2, 2, 2, 6]);
  await page.keyboard.press("x");
  await page.waitForFunction(
    (size) => game.messages.size > size || ui.notifications.log.at(-1)?.type === "warning",
    before,
  );
  expect(await warnings(page)).toEqual([]);
  await inChat(page, card);
}

async function passTurn(page, next) {
  const turn = await page.evaluate(() => game.combat.turn);
  await click(page, "Next turn");
  await next.waitForFunction((last) => game.combat.turn !== last, turn);
}

test("a GM and two players spend an evening in a new world", async () => {
  const table = await openTable({ players: 2, example: "fresh" });
  const [gm, ann, bob] = [table.gm, ...table.players];
  const stateOf = (page) =>
    page.evaluate(() =>
      ["Ann", "Bob"].map((name) => {
        const { system, purse, items } = game.actors.getName(name);
        return [system.hp.value, purse, system.derived.load.mass, items.size];
      }),
    );

  await setUp(gm, ann, bob);
  await trade(ann, "Buy", ["Spear", "Healing potion"]);
  await trade(bob, "Buy", ["Backpack", "Short bow", "Quiver", "Arrow", "Arrow", "Arrow"]);

  for (const name of ["Party", "Journey"]) await click(gm, name);
  const journey = gm.locator("#pp-journey");
  await journey.getByRole("textbox", { name: "Days", exact: true }).fill("2");
  for (const name of ["Provision for it", "Buy it all"]) await click(journey, name);
  await journey.getByText("The party goes short").waitFor({ state: "detached" });
  await click(journey, "Travel 2 days");
  await inChat(bob, "Used: 4 days of food and 4 days of water.");
  for (const css of ["#pp-journey", "#pp-party"]) await close(gm, css);

  await layAmbush(gm);
  await open(ann, "Ann");
  await click(row(ann.locator(".pp-sheet"), "Torch"), /^Light/);
  await click(row(ann.locator("[data-place=hand]"), "Torch"), /^Put out/);
  // Encumbered, she could not both move and attack.
  await click(ann, "Drop pack");
  await close(ann, ".pp-sheet");
  for (const page of [gm, ann, bob]) await showTab(page, "combat");
  await queueDice(gm, [6, 5, 3, 1]);
  for (const name of ["Add all", "Roll all"]) await click(gm, name);
  await gm.waitForFunction(() => game.combat.turns.every(({ initiative }) => initiative !== null));
  await click(gm, "Begin combat");

  await draw(ann, "Ann", /Spear: 3d6/);
  await dragTo(tokenOn(ann, "Ann"), [3, 3]);
  await hit(ann, "Goblin 1 took 8.");
  await passTurn(ann, bob);
  await draw(bob, "Bob", /Short bow: 3d6/);
  await hit(bob, "Goblin 2 took 6.", goblin(bob, 1));
  await passTurn(bob, gm);
  await dragTo(goblin(gm, 0), [3, 4]);
  await hit(gm, "Club against Ann");
  await click(ann, "Apply damage to Ann");
  await inChat(gm, "Ann took 4.");
  await passTurn(gm, gm);
  await passTurn(gm, ann);
  await screenshot(gm, `evening-fight`);

  // Ann's browser reloads in the middle of the fight.
  await ann.reload();
  await ready(ann);
  await showTab(ann, "combat");
  await tokenOn(ann, "Ann").click();
  await hit(ann, "Spear against Goblin");
  await passTurn(ann, bob);
  await hit(bob, "Short bow against Goblin");
  await expect.poll(() => gm.locator(".combatant.defeated").count()).toBe(2);
  await click(gm, "End combat");
  for (const page of [gm, ann, bob]) await showTab(page, "actors");

  await open(ann, "Ann");
  await click(ann.locator(".pp-sheet"), /^Pick up/);
  await queueDice(ann, [1, 2]);
  await click(row(ann.locator(".pp-sheet"), "Healing potion"), /^Use/);
  await inChat(gm, "Ann regains 3 hit points.");

  // The last turn of the GM's has left one goblin selected, and both must be stripped.
  await click(gm, "Gather loot");
  await gm.locator("#pp-share").getByText("28 × Silver coin").waitFor();
  await screenshot(gm, `evening-loot`);
  await click(gm, "Make these transfers");
  await gm.waitForFunction(() => game.actors.getName("Loot")?.items.size === 0);
  const [, [, purse]] = await stateOf(gm);
  await trade(bob, "Sell", ["Brass lamp"]);

  await expect.poll(async () => (await stateOf(gm)).map(([hp]) => hp)).toEqual([10, 11]);
  const state = await stateOf(gm);
  expect(state[1][1]).toBeCloseTo(purse + 10);
  for (const [index, page] of [ann, bob].entries())
    await expect.poll(async () => (await stateOf(page))[index]).toEqual(state[index]);
  for (const page of [gm, ann, bob]) expect(await warnings(page)).toEqual([]);
});
