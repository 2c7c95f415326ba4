import { expect, test } from "vitest";
import { axeViolations, openTable, queueDice, screenshot, setTheme, showTab } from "../support/browser.ts";
import { createActor, namesIn, openSheet } from "../support/sheets.ts";

const OWNED = { ownership: { default: 3 } };

const stateOf = (page, id) =>
  page.evaluate((key) => {
    const { system, purse } = game.actors.get(key);
    return { ...system.abilities, size: system.size, hp: system.hp, purse, mass: system.derived.load.mass };
  }, id);

test("a player rolls a new character and picks a kit", async () => {
  const { gm, players } = await openTable({ players: 1 });
  const [player] = players;
  const id = await createActor(gm, "<b>Ayla</b>", [], OWNED);
  const sheet = await openSheet(player, id);
  await screenshot(sheet, "creation-offer");
  await sheet.getByRole("button", { name: "Make the character" }).click();
  const window = player.locator(".pp-creation");
  await queueDice(player, [6, 5, 4, 3, 3, 3, 6, 6, 2, 1, 2, 3, 4, 4, 4, 5, 5, 1]);
  await window.getByRole("button", { name: "Roll 3d6 for each" }).click();
  await window.getByText("14 hit points, from Constitution").waitFor();
  await window.getByRole("button", { name: "Close Window" }).click();
  await window.waitFor({ state: "detached" });
  await sheet.getByRole("button", { name: "Make the character" }).click();
  await window.getByText("14 hit points, from Constitution").waitFor();
  await window.getByLabel("Size").selectOption("5");
  const label = await window.locator("option", { hasText: "Delver's kit" }).textContent();
  await window.getByLabel("Start with").selectOption({ label });
  await window.getByText("3 × Torch").waitFor();
  const promised = await window.locator(".pp-figures b").first().innerText();
  await screenshot(player, "creation-rolled");
  expect(await axeViolations(player, ".pp-creation")).toEqual([]);
  await window.getByRole("button", { name: "Done" }).dblclick();
  await window.waitFor({ state: "detached" });

  const state = await stateOf(gm, id);
  expect(state).toMatchObject({
    strength: 15,
    dexterity: 9,
    charisma: 11,
    size: 5,
    hp: { value: 14, max: 14 },
  });
  expect(`${Number(state.mass.toFixed(2))} lb`).toBe(promised);
  const worth = await gm.evaluate(
    (key) => game.actors.get(key).items.reduce((sum, { system }) => sum + system.value * system.quantity, 0),
    id,
  );
  expect(worth).toBeCloseTo(120);
  expect(await namesIn(sheet, "back")).toContain("Delver's kit");
  expect(await gm.locator("#chat").innerText()).toContain("STR 15 · DEX 9 · CON 14");
  expect(await sheet.locator(".pp-offer").count()).toBe(0);
});

test("the preview counts the effects of a kit, on the scores that were chosen", async () => {
  const { gm } = await openTable();
  await gm.evaluate(() => {
    // No kit that is shipped has an effect, but a module can change them.
    const pack = game.packs.get("pack-and-pace.kits");
    const getDocuments = pack.getDocuments.bind(pack);
    const changes = [{ key: "system.abilities.strength", type: "add", value: 6, phase: "initial" }];
    const effects = [{ _id: "might00000000000", name: "Might", system: { changes } }];
    pack.getDocuments = async (...args) => {
      const items = await getDocuments(...args);
      items.find(({ name }) => name === "Delver's kit")?.updateSource({ "system.place": "worn", effects });
      return items;
    };
  });
  const id = await createActor(gm, "Ayla");
  await gm.evaluate((key) => game.system.api.openCreation(game.actors.get(key)), id);
  const window = gm.locator(".pp-creation");
  await queueDice(gm, Array(18).fill(2));
  await window.getByRole("button", { name: "Roll 3d6 for each" }).click();
  await window.getByText("6 hit points, from Constitution").waitFor();
  const label = await window.locator("option", { hasText: "Delver's kit" }).textContent();
  await window.getByLabel("Start with").selectOption({ label });
  await window.getByText("3 × Torch").waitFor();
  const promised = await window.locator(".pp-standing").innerText();
  await window.getByRole("button", { name: "Done" }).click();
  await window.waitFor({ state: "detached" });
  expect(await stateOf(gm, id)).toMatchObject({ strength: 12 });
  await gm.evaluate(async (key) => {
    await game.system.api.setPartyMembers([game.actors.get(key)]);
    await game.system.api.openParty();
  }, id);
  expect(await gm.locator(".pp-party-window .pp-standing").innerText()).toBe(promised);
});

test("under Hex the points are assigned by keyboard, at 360 px", async () => {
  const { gm } = await openTable({ viewport: { width: 360, height: 740 }, theme: "light" });
  await gm.evaluate(() => game.system.api.setRuleset("hex"));
  const id = await createActor(gm, "Bram");
  await gm.evaluate((key) => game.system.api.openCreation(game.actors.get(key)), id);
  const window = gm.locator(".pp-creation");
  expect(await window.getByRole("button", { name: /^Roll/ }).count()).toBe(0);
  await window.getByRole("button", { name: "Lower Intelligence" }).focus();
  for (const left of ["1 point", "2 points", "2 points"]) {
    await gm.keyboard.press("Enter");
    await window.getByText(`${left} left`).waitFor();
  }
  await window.getByRole("button", { name: "Done" }).click();
  await gm.getByText("2 points are not assigned yet.").waitFor();
  await gm.getByRole("button", { name: "Keep assigning" }).click();
  for (let clicks = 0; clicks < 3; clicks++)
    await window.getByRole("button", { name: "Raise Strength" }).click({ force: true });
  await screenshot(gm, "creation-assigned");
  expect(await axeViolations(gm, ".pp-creation")).toEqual([]);
  await window.getByRole("button", { name: "Done" }).click();
  await window.waitFor({ state: "detached" });
  expect(await stateOf(gm, id)).toMatchObject({ strength: 13, intelligence: 8, hp: { max: 13 }, purse: 120 });
});

test("the offer can be skipped and taken up later, and is made for no creature", async () => {
  const { gm } = await openTable();
  const id = await createActor(gm, "Cato");
  const sheet = await openSheet(gm, id);
  await sheet.getByRole("button", { name: "Skip" }).click();
  await sheet.locator(".pp-offer").waitFor({ state: "detached" });
  expect(await stateOf(gm, id)).toMatchObject({ strength: 10, hp: { max: 10 }, purse: 0 });
  await sheet.locator("[data-action=inventoryMenu]").click();
  await sheet.getByRole("menuitem", { name: "Make the character" }).click();
  await gm
    .getByLabel("Start with")
    .selectOption({ label: await gm.locator("option", { hasText: "Soldier's kit" }).textContent() });
  await gm.locator(".pp-creation").getByText("Leather armor").waitFor();
  await screenshot(gm, "creation-soldier");
  await gm.getByRole("button", { name: "Done" }).click();
  await expect.poll(() => namesIn(sheet, "worn")).toEqual(["Leather armor"]);
  expect(await namesIn(sheet, "belt")).toContain("Short-sword");
  const beast = await openSheet(gm, await createActor(gm, "Ox", [], { type: "creature" }));
  expect(await beast.locator(".pp-offer").count()).toBe(0);
});

test("the GM is told once of a player with no character, who can also ask, and gives one with a click", async () => {
  const table = await openTable({ players: 1, newcomers: true });
  const { gm, players } = table;
  const [player] = players;
  const told = gm.locator("#chat").getByText("Player 1 needs a character");
  await told.waitFor();
  await table.join("player1");
  await showTab(player, "actors");
  await player.getByRole("button", { name: "Ask the GM for a character" }).click();
  await expect.poll(() => told.count()).toBe(2);
  await showTab(gm, "actors");
  for (const theme of ["light", "dark"] as const) {
    await setTheme(gm, theme);
    await screenshot(gm, `creation-newcomer-${theme}`);
    expect(await axeViolations(gm, "#chat")).toEqual([]);
  }
  const buttons = gm.getByRole("button", { name: "Give Player 1 a character" });
  expect(await buttons.count()).toBe(3);
  const give = gm.locator("#chat").getByRole("button", { name: "Give Player 1 a character" }).first();
  await give.dblclick();
  await give.waitFor({ state: "detached" });
  await player.locator(".pp-newcomer").waitFor({ state: "detached" });
  expect(await player.evaluate(() => game.actors.map(({ type, isOwner }) => [type, isOwner]))).toEqual([
    ["character", true],
  ]);
  await player.locator("#chat").getByRole("button", { name: "Open your character" }).first().click();
  await player.getByRole("button", { name: "Make the character" }).waitFor();
});
