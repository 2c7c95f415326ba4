import { expect, test } from "vitest";
import {
  axeViolations,
  drag,
  notifications,
  openTable,
  queueDice,
  ready,
  screenshot,
  setTheme,
  showTab,
} from "../support/browser.ts";
import { gear, idOf } from "../support/combat.ts";

const icon = (name: string) => ({ img: `systems/pack-and-pace/icons/items/${name}.svg` });
const KIT = [
  gear("Short sword", "weapon", "belt", { mass: 2 }),
  gear("Dagger", "weapon", "belt", { mass: 1, damage: "1d4", thrown: true }, icon("dagger")),
  gear("Furs", "armor", "worn", { mass: 5, protection: 1 }),
  gear("Backpack", "container", "back", { mass: 2, closure: "quick" }),
  gear("Rope", "gear", "Backpack", { mass: 10 }, icon("rope")),
  gear("Strongbox", "container", "ground", {
    mass: 8,
    closure: "slow",
    openActions: 2,
    lockDice: 3,
    locked: true,
  }),
  gear("Ruby", "gear", "Strongbox", {}, icon("gem")),
];

/** Vala, whom the player owns and whose sheet they have open, and a bandit beside her. */
async function setTable(items, { combat = true, ruleset = "combined" } = {}) {
  const table = await openTable({ players: 1 });
  const {
    gm,
    players: [player],
  } = table;
  await gm.evaluate(
    async ([items, combat, ruleset]) => {
      await game.settings.set("pack-and-pace", "ruleset", ruleset);
      const ownership = { [game.users.players[0].id]: 3 };
      const system = { size: 3, abilities: { strength: 8 } };
      const vala = await Actor.create({ name: "Vala Tan", type: "character", ownership, system, items });
      const bandit = await Actor.create({ name: "Bandit", type: "creature" });
      const scene = await Scene.create({
        name: "Vault",
        width: 1200,
        height: 900,
        padding: 0,
        grid: { type: 1, distance: 2, units: "m" },
      });
      await scene.activate();
      const data = await Promise.all(
        [vala, bandit].map((actor, n) => actor.getTokenDocument({ x: 900 + 100 * n, y: 300 })),
      );
      const tokens = await scene.createEmbeddedDocuments(
        "Token",
        data.map((token) => token.toObject()),
      );
      const combatants = tokens.map(({ id, actorId }, n) => ({
        tokenId: id,
        actorId,
        sceneId: scene.id,
        initiative: 14 - n,
      }));
      if (combat) await (await Combat.create({ scene: scene.id, active: true, combatants })).startCombat();
    },
    [items, combat, ruleset],
  );
  async function openSheet(page) {
    await page.waitForFunction(() => canvas.tokens?.placeables.length === 2);
    await page.evaluate(
      () =>
        void game.actors.getName("Vala Tan").sheet.render({ force: true, position: { left: 10, top: 45 } }),
    );
    await showTab(page, "combat");
  }
  await openSheet(player);
  await showTab(gm, "combat");
  const sheet = player.locator(".pp-figure");
  return {
    table,
    gm,
    player,
    sheet,
    openSheet,
    row: (name: string) => sheet.locator(`.pp-item[data-item-id="${idOf(name)}"]`),
    sees: (locator, text) => expect.poll(() => locator.innerText()).toContain(text),
    held: () => sheet.locator("[data-place=hand] .pp-item-name").allInnerTexts(),
    lastCard: (page = player) => page.locator("#chat .chat-message").last(),
    rolls: () =>
      gm.evaluate(() => game.messages.contents.flatMap(({ rolls }) => rolls.map(({ formula }) => formula))),
  };
}

const action = (locator, name: string) => locator.locator(`[data-action=${name}]`);
const button = (locator, name: string | RegExp) => locator.getByRole("button", { name });
const target = (page, name: string) =>
  page.evaluate(
    (name) => canvas.tokens.placeables.find((token) => token.document.name === name).setTarget(true),
    name,
  );

test("a fight of five rounds, with a GM and a player", async () => {
  const { gm, player, sheet, openSheet, row, sees, held, lastCard, rolls } = await setTable(KIT);
  const turn = sheet.locator(".pp-turn");
  const pips = (page) =>
    page.locator("#combat .pp-pips").evaluateAll((all) => all.map(({ ariaLabel }) => ariaLabel));
  async function passTurn(between = async () => {}) {
    await player.click("#combat [data-action=nextTurn]");
    await sees(turn, "waiting for its turn");
    await between();
    await gm.click("#combat [data-action=nextTurn]");
    await expect.poll(() => turn.innerText()).not.toContain("waiting for its turn");
  }

  // Round 1: encumbered, she draws for nothing and attacks. Every click is a double click.
  await sees(turn, "1 action left");
  await sees(row("Short sword"), "3d6 · 50%");
  await sees(row("Short sword"), "1 partial action");
  await queueDice(player, [1, 2, 3, 2, 2, 2, 5]);
  await action(row("Short sword"), "rollRetrieval").dblclick({ delay: 60 });
  await expect.poll(held).toEqual(["Short sword"]);
  await target(player, "Bandit");
  await action(row("Short sword"), "attack").dblclick({ delay: 60 });
  await sees(turn, "No action left");

  await expect.poll(() => gm.evaluate(() => canvas.tokens.placeables[1].actor.system.hp.value)).toBe(5);
  expect(await rolls()).toEqual(["3d6", "3d6", "1d6"]);
  expect(await button(lastCard(), /Apply/).count()).toBe(0);
  expect([await pips(gm), await pips(player)]).toEqual([
    ["No action left", "1 action and 1 partial action left"],
    ["No action left"],
  ]);
  await screenshot(gm, "fight-gm");
  await passTurn();

  // Round 2: she fumbles the dagger, and pays an action to finish. A reload changes nothing.
  await queueDice(player, [6, 5, 4]);
  await action(row("Dagger"), "rollRetrieval").click();
  await sees(turn, "Dagger is half drawn");
  await button(lastCard(gm), "Put back").waitFor();
  await sees(lastCard(), "half drawn");
  await screenshot(player, "fight-half-drawn");
  expect(await axeViolations(player, ".pp-figure, #chat, #combat")).toEqual([]);
  await player.reload();
  await ready(player);
  await openSheet(player);
  await button(lastCard(), "Finish").dblclick({ delay: 60 });
  await expect.poll(held).toEqual(["Short sword", "Dagger"]);
  await sees(turn, "No action left");
  await expect.poll(() => lastCard(gm).innerText()).not.toMatch(/Put back|half drawn/);
  await passTurn();

  // Round 3: without the pack she has a fourth third, so she sheds it and still has her action.
  await action(sheet, "dropPack").click();
  await sees(turn, "1 action left");
  await sheet.locator(".pp-tabs [data-tab=actions]").click();
  await button(sheet, /^Light a torch/).click();
  await player.getByRole("menuitem", { name: "Only pay for it" }).click();
  await sees(turn, "No action left");
  await button(sheet, "Other activities").click();
  await player.getByRole("menuitem", { name: /^Answer a question/ }).click({ force: true });
  await expect
    .poll(() => notifications(player))
    .toEqual([
      { type: "warning", message: "That takes 1 partial action, and this turn has no action left." },
    ]);
  await action(turn, "takeBack").click();
  await sees(turn, "1 action left");
  await sheet.locator(".pp-tabs [data-tab=inventory]").click();
  await passTurn();

  // Round 4: she starts on the strongbox. The bandit misses her, which interrupts it, and she parries.
  await action(row("Strongbox"), "payOpening").dblclick({ delay: 60 });
  await sees(turn, "1 of 2 actions");
  await passTurn(async () => {
    await target(gm, "Vala Tan");
    await queueDice(gm, [6, 6, 6]);
    await gm.evaluate(() => canvas.tokens.placeables[1].actor.attackUnarmed().then(() => {}));
    await sees(turn, "suspended");
    await button(turn, /^Parry/).click();
    await sees(turn, "No action left");
  });

  // Round 5: she resumes and picks the lock, then drops the dagger to have a hand for the ruby.
  await setTheme(player, "light");
  await screenshot(turn, "fight-long-task");
  await queueDice(player, [1, 1, 1, 4]);
  await button(turn, "Resume").click();
  await sees(row("Ruby"), "1d6 · 100%");
  await action(row("Ruby"), "rollRetrieval").click();
  const dialog = player.locator(".pp-dialog");
  await dialog.locator("select").selectOption({ label: "Dagger" });
  await screenshot(dialog, "no-free-hand");
  await button(dialog, "Drop it").click();
  await expect.poll(held).toEqual(["Short sword", "Ruby"]);
  await sees(turn, "1 partial action left");
  expect(await gm.evaluate(() => game.combat.round)).toBe(5);
  await expect.poll(rolls).toEqual(["3d6", "3d6", "1d6", "3d6", "3d6", "3d6", "1d6"]);
  expect(await axeViolations(player, ".pp-figure, #chat, #combat")).toEqual([]);
});

test("retrieval rolls 3, 4, 1 and 2 dice, and a slow container is opened first", async () => {
  const cases = [
    ["belt", "open"],
    ["belt", "quick"],
    ["ground", "open"],
    ["ground", "quick"],
    ["belt", "slow"],
  ];
  const items = cases.flatMap(([place, closure], n) => [
    gear(`Bag ${n}x`, "container", place, { closure }),
    gear(`Thing ${n}x`, "gear", `Bag ${n}x`),
  ]);
  const { player, row, sees, held, rolls } = await setTable(items, { combat: false });
  await player.evaluate(() =>
    game.actors
      .getName("Vala Tan")
      .update({ "system.hands": 5 })
      .then(() => {}),
  );
  await queueDice(player, Array(13).fill(1));
  // Outside combat a row shows its worth, and retrieving is in its menu.
  const retrieve = async (name) => {
    await action(row(name), "itemMenu").click();
    await player.getByRole("menuitem", { name: "Retrieve with a modifier…" }).click();
  };
  await retrieve("Thing 4x");
  await expect.poll(() => row("Bag 4x").locator(".fa-box-open").count()).toBe(1);
  for (const [n, odds] of ["50%", "15.9%", "100%", "91.7%", "50%"].entries()) {
    await retrieve(`Thing ${n}x`);
    await sees(player.locator(".pp-dialog"), odds);
    await button(player.locator(".pp-dialog"), "Roll").click();
    await expect.poll(held).toContain(`Thing ${n}x`);
  }
  await expect.poll(rolls).toEqual(["3d6", "4d6", "1d6", "2d6", "3d6"]);
});

test("retrieval by a drag, with Shift, from the hotbar, from the token HUD, and blind", async () => {
  const { gm, player, sheet, row, sees, held, lastCard, rolls } = await setTable(KIT);
  const dialog = player.locator(".pp-dialog");
  const takeBack = async () => {
    await action(sheet, "takeBack").click();
    await expect.poll(held).toEqual([]);
  };
  await drag(row("Dagger").locator("img"), sheet.locator("[data-place=hand]"));
  await sees(dialog, "50%");
  await screenshot(dialog, "roll-or-pay");
  expect(await axeViolations(player, ".pp-dialog")).toEqual([]);
  await button(dialog, "Take it without a roll, for 1 partial action").click();
  await sees(sheet.locator(".pp-turn"), "2 partial actions left");
  await takeBack();

  await action(row("Backpack"), "openItem").click();
  const pack = player.locator(".pp-gear");
  await pack.locator("[data-action=payRetrieval]:not(.unavailable)").waitFor();
  await gm.click("#combat [data-action=nextTurn]");
  await pack.locator("[data-action=payRetrieval].unavailable").waitFor();
  await gm.click("#combat [data-action=nextTurn]");
  await action(pack, "close").click();

  await player.evaluate(() => canvas.hud.token.bind(canvas.tokens.placeables[0]));
  await button(player.locator("#token-hud"), "Retrieve, use or attack").click();
  await screenshot(player, "hud");
  await player.getByRole("menuitem", { name: "Short sword: 1 partial action" }).click();
  await expect.poll(held).toEqual(["Short sword"]);
  await takeBack();

  await player.selectOption("#chat [name=mode]", { label: "Blind GM Roll" });
  await queueDice(player, [4, 4, 4]);
  await action(row("Short sword"), "rollRetrieval").click({ modifiers: ["Shift"] });
  await dialog.locator("input").fill("+2");
  await button(dialog, /^\W*Roll$/).click();
  await sees(lastCard(gm), "12 or less");
  expect([await held(), await lastCard().innerText()]).toEqual([
    [],
    expect.not.stringMatching(/sword|Success|12/),
  ]);
  await button(lastCard(gm), "Confirm the result").click();
  await expect.poll(held).toEqual(["Short sword"]);

  await player.evaluate(() => void game.actors.getName("Vala Tan").sheet.setPosition({ height: 700 }));
  await drag(row("Dagger").locator("img"), player.locator("#hotbar [data-slot='5']"));
  // A macro gets no click count, so it goes by the page's clock. That stands still here, however slow the machine is.
  const stopped = await player.evaluateHandle(() => {
    const now = performance.now();
    performance.now = () => now;
    return performance;
  });
  for (let click = 0; click < 2; click++) {
    await player.locator("#hotbar [data-slot='5'] img").click();
    await expect.poll(held).toEqual(["Short sword", "Dagger"]);
  }
  await stopped.evaluate((clock) => delete clock.now);
  await sees(sheet.locator(".pp-turn"), "2 partial actions left");
  expect([await rolls(), await notifications(player)]).toEqual([["3d6"], []]);
});

test.each(["hex", "combined"])(
  "under %s, skills, conditions, effects, load icons and the GM's formulas",
  async (ruleset) => {
    const held = gear("Spear", "weapon", "hand", { thrown: true, mass: 2 });
    const climb = { name: "Climb", type: "skill", system: { ability: "strength", level: 2 } };
    const { gm, player, sheet, row, sees, lastCard } = await setTable([...KIT, held, climb], {
      ruleset,
    });
    await action(row("Furs"), "openItem").click();
    const itemSheet = player.locator(".pp-gear");
    await action(itemSheet, "newEffect").click();
    await action(player, "addChange").click();
    await player.getByLabel("What change 1 changes").selectOption({ label: "Strength" });
    await player.getByLabel("Amount of change 1").fill("-6");
    await action(player.locator(".pp-effect"), "save").click();
    await action(itemSheet, "editEffect").waitFor();
    await player
      .locator("image[href$='status/overburdened.svg'], image[href$='status/heavilyEncumbered.svg']")
      .waitFor();
    await screenshot(itemSheet, `item-effects`);
    expect(await axeViolations(player, ".pp-gear")).toEqual([]);
    await action(itemSheet, "close").click();

    await sheet.locator(".pp-tabs [data-tab=effects]").click();
    await action(sheet, "toggleEffect").click();
    await player
      .locator("image[href$='status/overburdened.svg'], image[href$='status/heavilyEncumbered.svg']")
      .waitFor({ state: "detached" });
    await button(sheet, /^Unconscious/).click();
    await sees(sheet.locator(".pp-turn"), "unconscious");
    await screenshot(player, `effects`);
    expect(await axeViolations(player, ".pp-figure")).toEqual([]);
    await button(sheet, /^Unconscious/).click();

    await showTab(gm, "settings");
    await button(gm, "Edit formulas").click();
    const editor = gm.locator(".pp-formulas");
    await editor.getByLabel("Check: roll").fill("2d10 + @luck");
    await button(editor, "Save").click();
    await sees(editor.getByRole("alert"), "@luck is not a name");
    await screenshot(editor, "formulas");
    expect(await axeViolations(gm, ".pp-formulas")).toEqual([]);
    await editor.getByLabel("Check: roll").fill("2d10");
    await button(editor, "Save").click();
    await editor.waitFor({ state: "detached" });

    await sheet.locator(".pp-tabs [data-tab=actions]").click();
    await action(sheet, "rollSkill").click();
    await sees(lastCard(), "2d10");
    await sees(lastCard(), "Needs 10 or less");
    await gm.evaluate(async () => {
      while (!game.combat.combatant) await game.combat.nextTurn();
      while (game.combat.combatant.name !== "Vala Tan") await game.combat.nextTurn();
    });
    await action(sheet, "turnMenu").click();
    await player.getByRole("menuitem", { name: "Begin a long task" }).click();
    await player.fill(".pp-dialog input", "<b>Ritual</b>");
    await button(player.locator(".pp-dialog"), "Begin").click();
    await sees(sheet.locator(".pp-turn"), "<b>Ritual</b>");
    await screenshot(sheet, `actions`);
    await setTheme(player, "light");
    await player.evaluate(() => void game.actors.getName("Vala Tan").sheet.setPosition({ width: 360 }));
    expect(await axeViolations(player, ".pp-figure")).toEqual([]);
    expect(
      await sheet.locator(".window-content").evaluate((content) => content.scrollWidth - content.clientWidth),
    ).toBe(0);
    await screenshot(sheet, `actions-narrow`);
    await sheet.locator(".pp-tabs [data-tab=inventory]").click();
    await screenshot(sheet, `inventory-narrow`);
  },
);

test("a hit is rolled and applied once, shows that to all, and can be undone", async () => {
  const spear = gear("Spear", "weapon", "hand");
  const { table, gm, player, row, sees, lastCard, rolls } = await setTable([spear], { combat: false });
  const hitPoints = () => gm.evaluate(() => canvas.tokens.placeables[1].actor.system.hp.value);
  await gm.evaluate(() =>
    canvas.tokens.placeables[1].document.update({ name: "<b>Monk</b>" }).then(() => {}),
  );
  await player.waitForFunction(() => canvas.tokens.placeables[1].document.name !== "Bandit");
  await target(player, "<b>Monk</b>");
  // The row is drawn again for the target, and a click on the old button would do nothing.
  await sees(action(row("Spear"), "attack"), "Monk");
  await queueDice(player, [6, 6, 6, 1, 1, 1, 4]);
  // On a slow connection the second press is no double click.
  await table.setFault({ delay: 1000 });
  await action(row("Spear"), "attack").evaluate((attack) => [attack.click(), attack.click()]);
  await sees(lastCard(), "Failure");
  await table.setFault();
  expect(await lastCard().innerText()).not.toContain("Damage");
  await action(row("Spear"), "attack").click();

  await sees(lastCard(), "<b>Monk</b> took 4.");
  await sees(lastCard(gm), "Undo");
  expect([await hitPoints(), await rolls()]).toEqual([6, ["3d6", "3d6", "1d6"]]);
  expect(await player.locator("#chat .pp-chat button").count()).toBe(0);
  expect(await gm.locator("#chat .pp-chat button").allInnerTexts()).toEqual(["Undo"]);
  await screenshot(gm.locator("#chat"), "damage-applied");
  expect(await axeViolations(gm, "#chat")).toEqual([]);
  await button(lastCard(gm), "Undo").click();
  await button(lastCard(gm), "Ignoring armor").waitFor();
  await expect.poll(() => lastCard().innerText()).not.toContain("took");
  expect(await hitPoints()).toBe(10);
});

test("rows offer only what is in reach, and a locked hotbar keeps its slots", async () => {
  const { player, sheet, row, sees } = await setTable(KIT, { combat: false });
  const walk = (x) =>
    player.evaluate((x) => canvas.tokens.placeables[0].document.update({ x }).then(() => {}), x);
  await action(sheet, "dropPack").click();
  await sees(row("Rope"), "2d6 · 91.7%");
  await walk(500);
  await sees(row("Rope"), "Too far");
  expect(await row("Rope").innerText()).not.toContain("%");
  await screenshot(sheet, "out-of-reach");
  await walk(900);
  await sees(row("Rope"), "2d6 · 91.7%");

  await player.evaluate(() => void game.actors.getName("Vala Tan").sheet.setPosition({ height: 700 }));
  await button(player, "Lock the hotbar").click();
  await drag(row("Dagger").locator("img"), player.locator("#hotbar [data-slot='5']"));
  await expect.poll(() => notifications(player)).toMatchObject([{ message: /hotbar is locked/ }]);
  expect(await player.evaluate(() => [game.macros.size, game.user.hotbar])).toEqual([0, {}]);
});

test("a key unlocks from its row, and the menu says what stowing costs", async () => {
  const box = (name, keyName) =>
    gear(name, "container", "belt", { closure: "quick", lockDice: 3, locked: true, keyName });
  const items = [box("Casket", "Tin key"), box("Coffer", "Gold key"), gear("Tin key", "gear", "belt")];
  const { player, sheet, row, sees, held, lastCard } = await setTable(items);
  await action(row("Coffer"), "itemMenu").click();
  await sees(
    player.getByRole("menuitem", { name: "Unlock with the key", disabled: true }),
    "no key that fits Coffer",
  );
  await screenshot(player, "locks");
  await player.keyboard.press("Escape");
  expect(await action(row("Coffer"), "unlock").count()).toBe(0);
  await action(row("Casket"), "unlock").click();
  await sees(lastCard(), "Unlocks Casket");

  await action(row("Tin key"), "payRetrieval").click();
  await expect.poll(held).toEqual(["Tin key"]);
  await action(row("Tin key"), "itemMenu").click();
  await player.getByRole("menuitem", { name: "Stow On the belt, for 1 partial action" }).click();
  await sees(sheet.locator("[data-place=belt]"), "Tin key");
  await sees(sheet.locator(".pp-turn"), "1 partial action left");
});

test("a figure with no hands is offered no way to draw", async () => {
  const { gm, sheet } = await setTable([gear("Rope", "gear", "belt")]);
  await action(sheet, "payRetrieval").waitFor();
  await gm.evaluate(() => game.combat.combatant.actor.update({ "system.hands": 0 }).then(Boolean));
  await expect.poll(() => sheet.locator("[data-action$=Retrieval]").count()).toBe(0);
});

test("a looter who bears the key unlocks a box in a stash", async () => {
  const { gm, player, sees, lastCard } = await setTable([gear("Tin key", "gear", "belt")], {
    combat: false,
  });
  const box = gear("Casket", "container", "stored", { closure: "quick", locked: true, keyName: "Tin key" });
  const hoard = { name: "Hoard", type: "stash", system: { lootable: true }, ownership: { default: 2 } };
  await gm.evaluate((data) => Actor.create(data).then(() => {}), {
    ...hoard,
    items: [box, gear("Pearl", "gear", "Casket")],
  });
  await player.waitForFunction(() => game.actors.getName("Hoard"));
  await player.evaluate(() => void game.actors.getName("Hoard").sheet.render(true));
  const stash = player.locator(".pp-sheet:not(.pp-figure)");
  await action(stash, "unlock").click();
  await sees(stash, "Pearl");
  await sees(lastCard(gm), "Unlocks Casket");
});
