import { expect, test } from "vitest";
import { notifications, openTable, queueDice, screenshot } from "../support/browser.ts";
import { box, thing, VALA } from "../support/gear.ts";
import { inspect } from "../support/inspect.ts";
import { createActor, openSheet, row } from "../support/sheets.ts";
import { sp } from "../support/shops.ts";

const OWNED = { ownership: { default: 3 }, system: VALA };

async function openCounter() {
  const table = await openTable({ players: 1 });
  const [gm, [player]] = [table.gm, table.players];
  const stock = Object.entries({ Lamp: 1, Rope: 5, Torch: 3, Chalk: 5 }).map(([name, quantity]) =>
    thing(name, { place: "stored", value: 2, quantity }),
  );
  const shop = await createActor(gm, "Stall", stock, { type: "stash", system: { lootable: true, shop: {} } });
  const vala = await createActor(gm, "Vala", [sp(50)], OWNED);
  await player.waitForFunction((id) => game.actors.has(id), vala);
  await player.evaluate(
    (ids) => game.system.api.openCounter(...ids.map((id) => game.actors.get(id))),
    [shop, vala],
  );
  const counter = player.locator(".pp-counter");
  return {
    ...table,
    counter,
    add: (name) => counter.getByRole("button", { name: `Buy one: ${name}`, exact: true }).click(),
    settle: counter.getByRole("button", { name: "Settle" }),
    purse: () => gm.evaluate(() => game.actors.getName("Vala").purse),
    lines: () =>
      counter
        .locator(".pp-cart li")
        .evaluateAll((all) =>
          all.map((each) =>
            `${each.querySelector("input").value} ${[...each.querySelectorAll(".pp-goods-name, .pp-tag")].map((part) => part.textContent).join(" ")}`
              .replaceAll(/\s+/g, " ")
              .trim(),
          ),
        ),
  };
}

test("a line that sells out or changes its price is marked, and Settle waits for a look", async () => {
  const { gm, players, counter, add, settle, purse, lines } = await openCounter();
  for (const name of ["Lamp", "Rope", "Torch", "Torch", "Chalk"]) await add(name);
  await expect.poll(lines).toEqual(["1 Lamp", "1 Rope", "2 Torch", "1 Chalk"]);
  await createActor(gm, "Bob", [sp(50)], { system: VALA });
  await gm.evaluate(async () => {
    const [shop, bob] = ["Stall", "Bob"].map((name) => game.actors.getName(name));
    const line = (name, quantity) => ({ itemId: shop.items.getName(name).id, quantity });
    await bob.trade(shop, { buy: [line("Lamp", 1), line("Torch", 2), line("Chalk", 1)] });
    await shop.items.getName("Rope").update({ "system.value": 7 });
  });
  await expect
    .poll(lines)
    .toEqual(["1 Lamp None left", "1 Rope Was 2 sp each, now 7 sp", "2 Torch Only 1 left", "1 Chalk"]);
  await inspect(counter, "cart-changed");
  await settle.click({ force: true });
  await expect.poll(async () => (await notifications(players[0])).at(-1)?.message).toMatch(/marked lines/);
  expect(await purse()).toBe(50);
  await counter.getByRole("button", { name: "Accept the changes" }).click();
  await expect.poll(lines).toEqual(["1 Rope", "1 Torch", "1 Chalk"]);
  await settle.click();
  await expect.poll(purse).toBe(39);
});

test("what is added to the cart while Settle is saving is kept", async () => {
  const { add, settle, purse, lines, setFault } = await openCounter();
  for (const name of ["Lamp", "Rope"]) await add(name);
  await setFault({ delay: 2500 });
  await settle.click();
  for (const name of ["Rope", "Chalk"]) await add(name);
  await expect.poll(purse, { timeout: 20_000 }).toBe(46);
  await expect.poll(lines).toEqual(["1 Rope", "1 Chalk"]);
});

test("a character who splits the coins shares too, and sees the amounts first", async () => {
  const { gm } = await openTable();
  for (const name of ["Bob", "Cat"]) await createActor(gm, name, [], OWNED);
  const sheet = await openSheet(gm, await createActor(gm, "Vala", [sp(100)], OWNED));
  await sheet.locator("[data-action=inventoryMenu]").click();
  await sheet.getByRole("menuitem", { name: "Split the coins" }).click();
  const dialog = gm.locator(".pp-dialog");
  const told = () => dialog.getByRole("status").innerText();
  await expect.poll(told).toBe("Bob and Cat get 3 gp 3 sp each. Vala is left with 3 gp 4 sp.");
  await inspect(dialog, "split-coins");
  await dialog.getByLabel("Vala").uncheck();
  await expect.poll(told).toBe("Bob and Cat get 5 gp each. Vala is left with 0 cp.");
  await dialog.getByLabel("Vala").check();
  await dialog.getByLabel("Cat").uncheck();
  await expect.poll(told).toBe("Bob gets 5 gp. Vala is left with 5 gp.");
  await dialog.getByRole("button", { name: "Split the coins" }).click();
  await expect
    .poll(() => gm.evaluate(() => Object.fromEntries(game.actors.map(({ name, purse }) => [name, purse]))))
    .toEqual({ Bob: 50, Cat: 0, Vala: 50 });
});

test("a lantern shows its share and offers Refill, and moving a lit torch says that it would go out", async () => {
  const { gm } = await openTable();
  const light = { bright: 8, dim: 16, minutes: 360 };
  const uses = { value: 1, max: 1, mass: 1, refillable: true };
  const items = [
    thing("Lantern", { place: "belt", supply: "fuel", light, uses }),
    thing("Oil", { place: "belt", supply: "fuel" }),
    thing("Torch", { place: "hand", light }),
    box("Pack"),
  ];
  const sheet = await openSheet(gm, await createActor(gm, "Vala", items, OWNED));
  await gm.evaluate(async () => {
    const { items } = game.actors.getName("Vala");
    await items.getName("Lantern").light();
    await game.time.advance(350 * 60);
    await items.getName("Torch").light();
  });
  await row(sheet, "Lantern").getByText("3% full").waitFor();
  await row(sheet, "Torch")
    .getByRole("button", { name: /^Put out/ })
    .waitFor();
  await row(sheet, "Torch").locator("[data-action=moveMenu]").click();
  await sheet.getByRole("menuitem", { name: /Pack/ }).hover();
  await sheet.getByText("Torch would go out.").waitFor();
  await screenshot(sheet, "lantern-and-torch");
  await gm.keyboard.press("Escape");
  await row(sheet, "Lantern")
    .getByRole("button", { name: /^Refill/ })
    .click();
  await sheet.getByRole("menuitem", { name: "Refill from Oil" }).click();
  await row(sheet, "Lantern").getByText("Full", { exact: true }).waitFor();
});

test("in combat, a skin on the back has a Drink button that costs its retrieval", async () => {
  const { gm } = await openTable();
  const uses = { value: 2, max: 2, mass: 1, refillable: true };
  const id = await createActor(gm, "Vala", [thing("Skin", { place: "back", supply: "water", uses })], OWNED);
  await gm.evaluate(async (actorId) => {
    await (await Combat.create({ active: true, combatants: [{ actorId, initiative: 1 }] })).startCombat();
  }, id);
  const sheet = await openSheet(gm, id);
  const drink = row(sheet, "Skin").getByRole("button", { name: /^Drink \(.*action/ });
  await drink.waitFor();
  await inspect(sheet, "drink");
  await queueDice(gm, [1, 1, 1, 1, 1]);
  await drink.click();
  const held = row(sheet.locator("[data-place=hand]"), "Skin");
  await held.getByText("2 of 2").waitFor();
  expect(await gm.evaluate((key) => game.actors.get(key).turnStatus().left, id)).toBe(1);
  await gm.evaluate((key) => game.actors.get(key).resetTurn(), id);
  await held.getByRole("button", { name: /^Drink \(1 action\)/ }).click();
  await held.getByText("1 of 2").waitFor();
});

test("a save that fails leaves its editor open, and says why", async () => {
  const { gm, setFault } = await openTable();
  await setFault({ fail: "before" });
  const editors = {
    editDenominations: "[data-action=save]",
    editHouseRules: "[data-action=play]",
    formulaEditor: "[type=submit]",
  };
  for (const [index, [key, save]] of Object.entries(editors).entries()) {
    const id = await gm.evaluate(
      async (name) =>
        (await new (game.settings.menus.get(`pack-and-pace.${name}`).type)().render({ force: true })).id,
      key,
    );
    const editor = gm.locator(`[id="${id}"]`);
    if (key === "formulaEditor") await editor.locator("[name=initiative]").fill("1d4");
    await editor.locator(save).click();
    const told = async () =>
      (await notifications(gm)).filter(({ message }) => /could not be saved\. \w/.test(message));
    await expect.poll(told).toHaveLength(index + 1);
    expect(await editor.isVisible()).toBe(true);
  }
});

test("a row's buttons never squeeze its name, at any width", async () => {
  const { gm } = await openTable();
  const dagger = thing(
    "Dagger",
    { place: "hand", damage: "1d6", range: 6, thrown: true, value: 3 },
    "weapon",
  );
  const id = await createActor(gm, "Vala", [dagger, thing("Rope", { value: 1 })], OWNED);
  const foe = await createActor(gm, "Bandit");
  await gm.evaluate(
    async (ids) => {
      const scene = await Scene.create({ name: "Road", active: true, grid: { type: 1, size: 100 } });
      await scene.view();
      for (const [index, key] of ids.entries()) {
        const place = { x: 500 + 100 * index, y: 500, disposition: index ? -1 : 1 };
        await scene.createEmbeddedDocuments("Token", [
          (await game.actors.get(key).getTokenDocument(place)).toObject(),
        ]);
      }
      canvas.tokens.placeables.find(({ name }) => name === "Bandit").setTarget(true);
    },
    [id, foe],
  );
  const sheet = await openSheet(gm, id);
  await row(sheet, "Dagger")
    .getByRole("button", { name: /^Throw.*Bandit/ })
    .waitFor();
  for (const width of [720, 520, 360]) {
    await gm.evaluate(([key, to]) => void game.actors.get(key).sheet.setPosition({ width: to }), [id, width]);
    await screenshot(sheet, `row-${width}`);
    expect((await row(sheet, "Dagger").locator(".pp-item-name").boundingBox()).height).toBeLessThan(30);
    const { x } = await row(sheet, "Dagger").boundingBox();
    for (const part of await row(sheet, "Dagger").locator("> *, button").all())
      expect((await part.boundingBox()).x).toBeGreaterThanOrEqual(x);
  }
});
