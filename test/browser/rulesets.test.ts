import { expect, test } from "vitest";
import { axeViolations, notifications, openTable, queueDice, screenshot } from "../support/browser.ts";
import { openSheet, readout, row, type } from "../support/sheets.ts";

/** Sets up a world as its GM would, and gives a player one of the ready characters, with its sheet open. */
async function openGame(ruleset, name) {
  const {
    gm,
    players: [player],
  } = await openTable({ players: 1, theme: "light" });
  const id = await gm.evaluate(
    async ([chosen, hero]) => {
      await game.system.api.setRuleset(chosen);
      await game.system.api.loadPractice();
      return (await game.actors.getName(hero).update({ "ownership.default": 3 })).id;
    },
    [ruleset, name],
  );
  await player.waitForFunction((key) => game.actors.get(key)?.isOwner && canvas.ready, id);
  const sheet = await openSheet(player, id);
  return {
    gm,
    player,
    sheet,
    shows: (topic, text) => expect.poll(() => readout(sheet, topic)).toBe(text),
    says: (text) => sheet.getByText(text).first().waitFor(),
    warns: (text) => expect.poll(async () => (await notifications(player)).at(-1)?.message).toMatch(text),
    update: (changes) =>
      player.evaluate(([key, data]) => game.actors.get(key).update(data).then(Boolean), [id, changes]),
    fight: async () => {
      await gm.evaluate(async (hero) => {
        await canvas.scene.tokens.getName(hero).toggleCombatant();
        await game.combat.startCombat();
      }, name);
      await sheet.locator(".pp-turn").waitFor();
    },
    /** Tries to go so many cells east, and returns how many the token went. */
    walk: (cells) =>
      player.evaluate(
        async ([hero, wanted]) => {
          const token = canvas.scene.tokens.getName(hero);
          const { x, y } = token._source;
          await token.move({ x: x + 100 * wanted, y });
          return Math.round((token._source.x - x) / 100);
        },
        [name, cells],
      ),
  };
}

const buttonsOf = async (sheet, name) =>
  (
    await row(sheet, name)
      .locator("[data-action$=Retrieval], [data-action$=Opening], [data-action=activate]")
      .allInnerTexts()
  ).map((text) => text.trim());

test("Hex plays the Fantasy Trip house rules", async () => {
  const { gm, player, sheet, shows, says, warns, update, fight, walk } = await openGame("hex", "Duelist");
  expect(await sheet.locator(".pp-score .pp-heading").allInnerTexts()).toEqual([
    "ST",
    "DX",
    "IQ",
    "HIT POINTS",
  ]);
  await shows("adjDex", "12");
  await shows("ma", "9");
  expect(await buttonsOf(sheet, "Rapier")).toEqual([]);
  await fight();
  await row(sheet, "Rapier").locator("[data-action=rollRetrieval]").waitFor();
  const dice = {};
  for (const name of ["Rapier", "Signal whistle", "Healing potion", "Dagger", "Silver coin"])
    dice[name] = (await buttonsOf(sheet, name)).slice(0, 1);
  expect(dice).toEqual({
    Rapier: ["3d6 · 74.1%"],
    "Signal whistle": ["3d6 · 74.1%"],
    "Healing potion": [expect.stringMatching(/^Use.*33\.6%/)],
    Dagger: ["4d6 · 33.6%"],
    "Silver coin": ["Open"],
  });

  const put = (name, where) =>
    gm.evaluate(
      (given) =>
        game.actors.getName("Duelist").items.getName(given.name).moveTo(given.where, { waive: true }),
      { name, where },
    );
  for (const [pouch, name, odds] of [
    ["Open pouch", "Signal whistle", "1d6 · 100%"],
    ["Flap pouch", "Healing potion", "97.2%"],
  ]) {
    await put(pouch, "hand");
    await expect.poll(() => buttonsOf(sheet, name)).toContainEqual(expect.stringContaining(odds));
    await put(pouch, "belt");
    await says("2 of 2 free");
  }

  // Her armor is one point, so five more make the text's six.
  for (const [baseMa, maPenalty, ma] of [
    [26, 5, "14"],
    [14, 5, "7"],
    [7, 5, "3.5"],
    [40, 3, "24"],
    [38, 2, "26"],
    [null, 0, "9"],
  ]) {
    await update({ system: { baseMa, modifiers: { maPenalty } } });
    await shows("ma", ma);
  }

  await screenshot(sheet, "ruleset-hex");
  expect(await sheet.innerText()).not.toMatch(/\b(WA|AP|Sprint|Spaces?|Zones?|thirds?)\b/);
  expect(await axeViolations(player, ".pp-sheet")).toEqual([]);
  expect(await walk(3)).toBe(3);
  await says("may attack");
  await update({ "system.abilities.dexterity": 20 });
  await queueDice(player, [6, 5, 5]);
  await row(sheet, "Rapier").locator("[data-action=rollRetrieval]").click();
  await says("Rapier is half drawn");
  expect(await walk(20)).toBe(6);
  await says("moved too far to act");
  await gm.evaluate(() => game.combat.nextTurn().then(Boolean));
  await row(sheet, "Rapier").locator("[data-action=finish]").click();
  await warns(/may move at most 2 hexes/);
});

test("Barsoom plays the Barsoom text", async () => {
  const { gm, player, sheet, shows, says, update, fight, walk } = await openGame("barsoom", "Vala Tan");
  await says("RFC426");
  await shows("allowance", "25#");
  await shows("load", "12#");
  await fight();
  await says("1 action and 1 partial action left");
  await screenshot(sheet, "ruleset-barsoom");
  expect(await sheet.innerText()).not.toMatch(/\b(lb|hex(es)?|MA|adjDX|Spaces?|Zones?)\b|%/);
  expect(await axeViolations(player, ".pp-sheet")).toEqual([]);

  await gm.evaluate(() => {
    const chest = game.actors.getName("Treasure chest");
    return chest.items.getName("Silver coin").giveTo(game.actors.getName("Vala Tan"), { waive: true });
  });
  await shows("load", "15#");
  await says("1 action left");
  await row(sheet, "Dagger").locator("[data-action=payRetrieval]").click();
  await says("2 partial actions left");
  await type(row(sheet, "Silver coin").getByRole("textbox"), "1400");
  await shows("armorPenalty", "−3");
  await says("A standard move covers 5″");
  expect(await walk(9)).toBe(5);

  await gm.evaluate(() => game.combat.nextRound().then(Boolean));
  await says("1 action left");
  await queueDice(player, [1, 2, 1, 1, 1]);
  await sheet.getByRole("button", { name: "Sprint 5d6″" }).click();
  await says("0 of 6″");
  await update({ system: { abilities: { strength: 12 }, size: 5 } });
  await shows("allowance", "64#");
});

test("Metric plays the metric text", async () => {
  const { player, sheet, shows, says, update, fight, walk } = await openGame("metric", "Sprinter");
  await shows("walk", "4 Spaces");
  await sheet.getByRole("button", { name: "Other scales" }).click();
  await shows("walk", "9.75 m · 4 Spaces · 1 Zone");
  await shows("sprint", "33.25 m · 16 Spaces · 3 Zones");
  await fight();
  await screenshot(sheet, "ruleset-metric");
  expect(await sheet.innerText()).not.toMatch(/\b(hex(es)?|MA|adjDX|thirds?)\b|%(?! slower)/);
  expect(await axeViolations(player, ".pp-sheet")).toEqual([]);
  expect(await walk(18)).toBe(4);
  await sheet.locator(".pp-movement").getByRole("button", { name: "Sprint" }).click();
  await says("No action left");
  expect(await walk(14)).toBe(12);

  await update({ "system.abilities.strength": 7 });
  await says("Heavily Encumbered");
  await shows("sprint", "23.5 m · 11 Spaces · 2 Zones");
  await update({ "system.abilities.strength": 2 });
  await shows("sprint", "0 m · 0 Spaces · 0 Zones");
});
