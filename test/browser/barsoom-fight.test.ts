import { expect, test } from "vitest";
import { axeViolations, notifications, queueDice, screenshot, setTheme } from "../support/browser.ts";
import { gear } from "../support/combat.ts";
import { dragToken, openMelee, placeOf, tokenOn } from "../support/melee.ts";
import { choose, openSheet } from "../support/sheets.ts";

const click = (page, name: string | RegExp) => page.getByRole("button", { name }).click();
const lastCard = (page) => page.locator("#chat .pp-chat").last();
const hitPoints = (page) =>
  page.evaluate(() =>
    canvas.scene.tokens.map(({ name, actor }) => `${name} ${actor.system.hp.value}`).join(),
  );
const idOf = (page, name: string) => page.evaluate((wanted) => game.actors.getName(wanted).id, name);

async function move(page, name: string, cell: number[]) {
  await dragToken(page, name, cell);
  await expect.poll(async () => (await placeOf(page, name)).slice(0, 2)).toEqual(cell);
}

async function isUp(page, name: string) {
  await expect.poll(() => page.locator(".combatant.active .name").innerText()).toBe(name);
  await expect.poll(() => page.evaluate(() => canvas.tokens.controlled[0]?.name)).toBe(name);
}

async function passTo(page, next, name: string) {
  await click(page, "Next turn");
  await isUp(next, name);
}

/** Queues the attack's die, and then a d6 of damage. `queueDice` knows one size of die, and 60 holds them all. */
const queueBlow = (page, face: number, sides: number, damage = 1) =>
  queueDice(page, [(face * 60) / sides, damage * 10], 60);

const cardReads = (page, pattern: RegExp) =>
  expect.poll(async () => (await lastCard(page).innerText()).replace(/\s+/g, " ")).toMatch(pattern);

test("two against two fight to the end by Barsoom's d20", async () => {
  const {
    gm,
    players: [ann, bob],
  } = await openMelee("barsoom");
  await gm.evaluate(
    async (mail) => {
      const [orc, imp] = ["Orc", "Imp"].map((name) => canvas.scene.tokens.getName(name).actor);
      await orc.createEmbeddedDocuments("Item", [mail]);
      await orc.update({ "system.hp.value": 7 });
      await imp.update({ "system.hp.value": 4, "system.abilities.dexterity": 8 });
      for (const combatant of game.combat.turns) await combatant.update({ initiative: null });
    },
    gear("Mail", "armor", "worn", { protection: 2, armorPenalty: -1 }),
  );
  await click(gm, "Roll all");
  const order = () => ann.evaluate(() => game.combat.turns.map(({ name, initiative }) => name + initiative));
  await expect.poll(order).toEqual(["Bob13", "Ann12", "Orc10", "Imp8"]);
  // The turn stays with Ann, who was first before.
  await gm.waitForFunction(() => game.combat.turn === 1);
  await gm.evaluate(() => void game.combat.nextRound());

  // Bob is too far from the orc until he has moved. Its mail counts in its defense, and stops no damage.
  await isUp(bob, "Bob");
  await bob.keyboard.press("x");
  await expect.poll(async () => (await notifications(bob)).at(-1)?.message).toMatch(/^Orc is 2 cells away/);
  await move(bob, "Bob", [4, 7]);
  await tokenOn(bob, "Bob").click({ button: "right" });
  expect(await bob.locator(".pp-hud-attack").getAttribute("aria-label")).toContain(
    "Needs 12 or more (Strength +1): 50% to hit.",
  );
  await queueBlow(bob, 11, 20, 4);
  await bob.locator(".pp-hud-attack").click();
  await cardReads(bob, /Sword against Orc.*1d20 \+ 1.*Success.*Orc took 4\./);

  // Ann draws without a roll, closes in and parries.
  await passTo(bob, ann, "Ann");
  const sheet = await openSheet(ann, await idOf(ann, "Ann"), { left: 0, top: 40, width: 360 });
  await choose(sheet, "Sword", "moveMenu", /hand/i);
  await sheet.locator("[data-tab=actions][data-action]").click();
  await sheet.locator("[data-action=rollDamage]").waitFor();
  await sheet.locator("[data-action=close]").click();
  await move(ann, "Ann", [5, 6]);
  await openSheet(ann, await idOf(ann, "Ann"), { left: 0, top: 40, width: 360 });
  await click(sheet, /^Parry/);
  await tokenOn(gm, "Ann").locator(".status").waitFor();

  // A 13 would have hit her.
  await passTo(ann, gm, "Orc");
  await queueBlow(gm, 13, 20);
  await tokenOn(gm, "Ann").hover();
  await gm.keyboard.press("x");
  await cardReads(
    ann,
    /Sword against Ann.*15 or more \(Strength \+1, target parries: defense \+4\).*Failure/,
  );
  await screenshot(gm, "barsoom-parry");

  await passTo(gm, gm, "Imp");
  await move(gm, "Imp", [4, 8]);
  await queueBlow(gm, 10, 20, 3);
  await gm.keyboard.press("x");
  await click(bob, "Apply damage to Bob");
  await expect.poll(() => hitPoints(gm)).toBe("Ann 12,Bob 9,Orc 3,Imp 4");

  await passTo(gm, bob, "Bob");
  await queueBlow(bob, 8, 20, 4);
  await tokenOn(bob, "Imp").hover();
  await bob.keyboard.press("x");
  await cardReads(bob, /Sword against Imp.*9 or more.*Imp took 4\./);

  // Her parry ends as her turn begins. She parries again, and so attacks with a d12.
  await passTo(bob, ann, "Ann");
  await expect.poll(() => tokenOn(gm, "Ann").locator(".status").count()).toBe(0);
  const button = sheet.locator("[data-action=attack]:visible").first();
  await expect.poll(() => button.innerText()).toBe("Attack · 50% · Orc");
  await click(sheet, /^Parry/);
  await expect.poll(() => button.innerText()).toBe("Attack · 16.7% · Orc");
  await setTheme(ann, "light");
  await screenshot(ann, "barsoom-odds");
  expect(await axeViolations(ann, ".pp-sheet")).toEqual([]);
  await queueBlow(ann, 11, 12, 3);
  await button.click();
  await cardReads(ann, /Sword against Orc.*1d12 \+ 1.*Success.*Orc took 3\./);

  await expect.poll(() => hitPoints(gm)).toBe("Ann 12,Bob 9,Orc 0,Imp 0");
  await expect.poll(() => gm.locator(".combatant.defeated").count()).toBe(2);
  await passTo(ann, bob, "Bob");
  expect(await notifications(gm)).toEqual([]);
  await screenshot(ann, "barsoom-end");
});
