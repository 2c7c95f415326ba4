import { expect, test } from "vitest";
import {
  axeViolations,
  count,
  drag,
  notifications,
  openTable,
  screenshot,
  showTab,
} from "../support/browser.ts";
import { box, inside, thing, VALA } from "../support/gear.ts";
import { choose, createActor, grip, namesIn, openSheet, place, readout, row } from "../support/sheets.ts";

const GEAR = [
  box("Pack", { mass: 2, capacity: 40, closure: "quick" }),
  thing("Rope", { mass: 10, ...inside("Pack") }),
  box("Pouch", { mass: 0.5, capacity: 5, place: "belt" }),
  thing("Sand", { mass: 4, ...inside("Pouch") }),
  thing("Stone", { mass: 1, quantity: 3, place: "belt" }),
  thing("Anvil", { mass: 12, place: "ground" }),
];
const RIGHT = { left: 735, top: 50, width: 640 };

const quantity = (sheet, name) =>
  row(sheet, name)
    .locator("input.pp-quantity")
    .evaluateAll((inputs) => inputs.map(({ value }) => Number(value)));
const answer = (page, name) => page.locator(".pp-dialog").getByRole("button", { name }).click();

test("a drag shows what would result, and the drop is one write, drawn before it and after", async () => {
  const { gm } = await openTable();
  const sheet = await openSheet(gm, await createActor(gm, "Vala", GEAR, { system: VALA }));
  await drag(grip(sheet, "Anvil"), row(sheet, "Pouch"), { drop: false });
  await expect.poll(() => sheet.locator(".pp-what-if").innerText()).toContain("Pouch has 1 lb free");
  await screenshot(sheet, "what-if-refused");
  await row(sheet, "Pack").hover({ force: true });
  await row(sheet, "Pack").hover({ force: true });
  await expect.poll(() => readout(sheet, "load")).toBe("31.5 lb");
  expect([await readout(sheet, "ma"), await namesIn(sheet, "ground")]).toEqual(["4.5", ["Anvil"]]);
  await screenshot(sheet, "what-if");

  expect(await count(gm, () => gm.mouse.up())).toEqual({ writes: 1, renders: 2 });
  expect(await namesIn(sheet, "back")).toEqual(["Pack", " Rope", " Anvil"]);
  expect(await sheet.locator(".pp-what-if").count()).toBe(0);

  await sheet.getByRole("button", { name: "Drop pack" }).click();
  await expect.poll(() => readout(sheet, "ma")).toBe("6");
  await sheet.getByRole("button", { name: "Pick up", exact: true }).click();
  await expect.poll(() => readout(sheet, "load")).toBe("31.5 lb");
  await sheet.getByRole("button", { name: "Undo" }).click();
  await expect.poll(() => readout(sheet, "load")).toBe("7.5 lb");
});

test("a stack that does not fit is refused with an offer, by drag and by menu", async () => {
  const { gm } = await openTable();
  const sheet = await openSheet(gm, await createActor(gm, "Vala", GEAR, { system: VALA }));
  await drag(grip(sheet, "Stone"), row(sheet, "Pouch"));
  await answer(gm, "Cancel");
  expect(await quantity(sheet, "Stone")).toEqual([3]);
  await choose(sheet, "Stone", "moveMenu", /^Pouch/);
  await screenshot(gm, "offer");
  expect(await axeViolations(gm, ".pp-dialog")).toEqual([]);
  await answer(gm, "Move the one that fits");
  await expect.poll(() => namesIn(sheet, "belt")).toEqual(["Pouch", " Sand", " Stone", "Stone"]);
  expect(await quantity(sheet, "Stone")).toEqual([1, 2]);
});

test("a container's own sheet lists its contents and takes drops", async () => {
  const { gm } = await openTable();
  const sheet = await openSheet(gm, await createActor(gm, "Vala", GEAR, { system: VALA }));
  await row(sheet, "Pack").locator(".pp-item-name").click();
  const pack = gm.locator(".pp-gear");
  await pack.evaluate(
    (element) => void foundry.applications.instances.get(element.id).setPosition({ left: 740, top: 50 }),
  );
  await drag(grip(sheet, "Pouch"), pack.locator(".pp-group-head"));
  await expect.poll(() => namesIn(pack)).toEqual(["Rope", "Pouch", " Sand"]);
  await screenshot(gm, "container-sheet");
  await drag(grip(pack, "Rope"), place(sheet, "hand"));
  await expect.poll(() => namesIn(pack)).toEqual(["Pouch", " Sand"]);

  await gm.evaluate(async () => {
    await [...foundry.applications.instances.values()]
      .find((app) => app.document?.documentName === "Item")
      .close();
    await (
      await Item.create({ name: "Kit", type: "container" })
    ).sheet.render({ force: true, position: { left: 740, top: 50 } });
  });
  await drag(grip(sheet, "Pouch"), pack.locator(".pp-group-head"));
  await expect.poll(() => namesIn(pack)).toEqual(["Pouch", " Sand"]);
  await pack.getByRole("button", { name: "Take out" }).first().click();
  await expect.poll(() => namesIn(pack)).toEqual([]);
  expect(await namesIn(sheet, "back")).toEqual(["Pack", " Pouch", "  Sand"]);
});

test("a player gives by drag and by menu, and loots a stash once it is opened", async () => {
  const { gm, players } = await openTable({ players: 1 });
  const [player] = players;
  const ownership = { [await player.evaluate(() => game.user.id)]: 3 };
  const coins = thing("Gold", { value: 10, quantity: 9 }, "coin");
  const ids = {
    vala: await createActor(gm, "Vala", GEAR, { ownership }),
    friend: await createActor(gm, "Friend", [thing("Gem")], { ownership: { default: 2 } }),
    chest: await createActor(
      gm,
      "Chest",
      [
        coins,
        thing("Sword", {}, "weapon"),
        thing("Map"),
        box("Box", { closure: "slow", locked: true }),
        thing("Ruby", inside("Box")),
      ],
      {
        type: "stash",
      },
    ),
  };
  const [vala, friend] = [await openSheet(player, ids.vala), await openSheet(player, ids.friend, RIGHT)];
  await drag(grip(vala, "Pouch"), place(friend, "back"));
  await expect.poll(() => namesIn(friend)).toEqual(["Gem", "Pouch", " Sand"]);
  await choose(vala, "Stone", "itemMenu", "Give…");
  await player.getByLabel("How many").fill("2");
  await answer(player, "Give");
  await expect.poll(() => quantity(vala, "Stone")).toEqual([1]);
  await drag(grip(friend, "Gem"), place(vala, "belt"));
  await expect.poll(async () => (await notifications(player)).at(-1)?.message).toBe("You do not own Friend.");
  await friend.locator("[data-action=close]").click();

  await (await openSheet(gm, ids.chest)).getByLabel("Open to players").check();
  await player.waitForFunction((id) => game.actors.get(id).system.lootable, ids.chest);
  const chest = await openSheet(player, ids.chest, RIGHT);
  expect(await namesIn(chest)).toEqual(["Gold", "Sword", "Map", "Box"]);
  await screenshot(player, "looting");
  await drag(grip(chest, "Sword"), place(vala, "hand"));
  await expect.poll(() => namesIn(vala, "hand")).toEqual(["Sword"]);
  await chest.getByRole("button", { name: "Split the coins" }).click();
  await player.locator(".pp-dialog").getByLabel("Friend").check();
  await answer(player, "Split the coins");
  await expect.poll(() => quantity(vala, "Gold")).toEqual([4]);
  await chest.getByRole("button", { name: "Take all" }).click();
  await expect.poll(() => namesIn(chest)).toEqual([]);
  await vala.getByRole("button", { name: "5 gp in the purse" }).click();
  await player.getByLabel("Amount").fill("2,5");
  await answer(player, "Pay");
  await vala.getByRole("button", { name: "4 gp 7 sp 5 cp in the purse" }).waitFor();
});

test("a what-if covers no tab's name, and ends with a drag from elsewhere that is given up", async () => {
  const { gm } = await openTable();
  const sheet = await openSheet(gm, await createActor(gm, "Vala", GEAR, { system: VALA }));
  await gm.evaluate(() => Item.create({ name: "Tent", type: "gear", system: { mass: 9 } }).then(Boolean));
  await showTab(gm, "items");
  await drag(gm.locator("#items").getByText("Tent"), row(sheet, "Pack"), { drop: false });
  const whatIf = sheet.locator(".pp-what-if");
  const [note, tab] = [
    await whatIf.boundingBox(),
    await sheet.locator("[data-action=tab] i").first().boundingBox(),
  ];
  expect(note.y + note.height).toBeLessThanOrEqual(tab.y);
  await gm.keyboard.press("Escape");
  await gm.mouse.up();
  await row(sheet, "Rope").hover();
  await expect.poll(() => whatIf.count()).toBe(0);
  expect(await readout(sheet, "load")).toBe("19.5 lb");
});

test("every drag has a keyboard twin, with the same what-if", async () => {
  const { gm } = await openTable();
  const sheet = await openSheet(gm, await createActor(gm, "Vala", GEAR, { system: VALA }));
  const move = row(sheet, "Anvil").locator("[data-action=moveMenu]");
  await move.press("Enter");
  await expect.poll(() => readout(sheet, "load")).toBe("31.5 lb");
  await gm.keyboard.press("End");
  await expect.poll(() => sheet.locator(".pp-what-if").innerText()).toContain("Not enough room");
  await screenshot(gm, "move-menu");
  expect(await axeViolations(gm, ".pp-menu")).toEqual([]);
  await gm.keyboard.press("Escape");
  await expect.poll(() => readout(sheet, "load")).toBe("19.5 lb");
  for (const key of ["Enter", "End", "ArrowUp", "Enter"]) await gm.keyboard.press(key);
  await expect.poll(() => namesIn(sheet, "back")).toEqual(["Pack", " Rope", " Anvil"]);
  expect(await move.evaluate((button) => button === document.activeElement)).toBe(true);
  await choose(sheet, "Anvil", "itemMenu", "Sort up");
  await expect.poll(() => namesIn(sheet, "back")).toEqual(["Pack", " Anvil", " Rope"]);
});

test("stacks split, merge and are used; rows are sorted, collapsed, selected and deleted", async () => {
  const { gm } = await openTable();
  const sheet = await openSheet(gm, await createActor(gm, "Vala", GEAR));
  await choose(sheet, "Stone", "itemMenu", "Split…");
  await answer(gm, "Split");
  await expect.poll(() => quantity(sheet, "Stone")).toEqual([2, 1]);
  await row(sheet, "Stone").first().click({ button: "right" });
  await screenshot(gm, "item-menu");
  await sheet.getByRole("menuitem", { name: "Merge" }).click();
  await expect.poll(() => quantity(sheet, "Stone")).toEqual([3]);
  await choose(sheet, "Stone", "itemMenu", "Use one");
  await expect.poll(() => quantity(sheet, "Stone")).toEqual([2]);
  await choose(sheet, "Pack", "itemMenu", /^Open$/);
  await expect.poll(() => row(sheet, "Pack").locator(".pp-tag").innerText()).toContain("open");

  await grip(sheet, "Stone").dragTo(row(sheet, "Pouch"), { targetPosition: { x: 300, y: 2 } });
  await expect.poll(() => namesIn(sheet, "belt")).toEqual(["Stone", "Pouch", " Sand"]);
  await sheet.getByRole("button", { name: /^Order/ }).click();
  await sheet.getByRole("menuitem", { name: "Heaviest first" }).click();
  await sheet.getByRole("button", { name: "Contents of Pouch" }).click();
  await expect.poll(() => namesIn(sheet, "belt")).toEqual(["Pouch", "Stone"]);

  await sheet.getByLabel("Select Pouch").click();
  await sheet.getByLabel("Select Rope").click({ modifiers: ["Shift"] });
  await sheet.getByText("4 selected").waitFor();
  await screenshot(sheet, "selection");
  await drag(grip(sheet, "Stone"), place(sheet, "stored"));
  await expect.poll(() => namesIn(sheet, "stored")).toEqual(["Pack", " Rope", "Pouch", "Stone"]);
  await sheet.getByRole("button", { name: "Clear the selection" }).click();

  await choose(sheet, "Pack", "itemMenu", "Delete");
  await answer(gm, "Keep the contents");
  await choose(sheet, "Pouch", "itemMenu", "Delete");
  await answer(gm, "Delete them too");
  await expect.poll(() => namesIn(sheet, "stored")).toEqual(["Rope", "Stone"]);
});

test.each(["<img src=x onerror=alert(1)>", "[[1d6]]"])("the name %s stays text", async (name) => {
  const { gm } = await openTable();
  const items = [
    { ...box("Box", { capacity: 1, place: "belt" }), name },
    {
      ...thing("Shield", { mass: 1, quantity: 2, armorPenalty: -1, shield: true, place: "hand" }, "armor"),
      name: `${name}!`,
    },
  ];
  const sheet = await openSheet(gm, await createActor(gm, name, items));
  const isClean = async () => expect(await gm.locator("img[src=x], .inline-roll").count()).toBe(0);
  await sheet.locator("[data-topic=armorPenalty]").hover();
  await expect.poll(() => gm.locator("#tooltip").textContent()).toContain(name);
  await isClean();
  await drag(grip(sheet, `${name}!`), row(sheet, name));
  expect(await gm.locator(".pp-dialog").textContent()).toContain(name);
  await isClean();
  await answer(gm, "Move the one");
  await drag(grip(sheet, name), row(sheet, `${name}!`).last());
  await expect
    .poll(() => gm.locator("#notifications").textContent())
    .toContain(`${name} cannot go inside itself`);
  await row(sheet, name).locator(".pp-item-name").click();
  expect(await gm.locator(".pp-gear [name=name]").inputValue()).toBe(name);
  await isClean();
});
