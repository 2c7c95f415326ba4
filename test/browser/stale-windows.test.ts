// Part of the check "A preview is the result": an open window equals one freshly opened.
import { expect, test } from "vitest";
import { RULESETS } from "../../src/rules/ruleset/rulesets.ts";
import { count, openTable } from "../support/browser.ts";

/** Another value for each setting. They are applied in this order, each on top of the last. */
const CHANGES = {
  formulas: { attackRoll: "4d6", initiative: "1d4" },
  denominations: { list: [{ name: "Bit", abbreviation: "b", value: 0.5, mass: 0.02 }] },
  massUnit: "kg",
  poolName: "Grit",
  party: (ids) => ({ added: [], removed: [ids.hero] }),
  encounterTable: "RollTable.gone000000000000",
  treasureCount: { gone: { worth: -5000, start: 0 } },
  trip: {},
  whereabouts: { inTown: false },
  skipFallen: false,
  applyOwnDamage: true,
  movementLimit: "off",
  showReach: false,
  allScales: true,
  houseRules: { ...RULESETS.combined, ma: { ...RULESETS.combined.ma, penalties: "oneForOne" } },
  ruleset: "hex",
  welcomed: false,
  format: 2,
};

async function openAll(ids) {
  const [hero, chest, mule, shop] = [ids.hero, ids.chest, ids.mule, ids.shop].map((id) =>
    game.actors.get(id),
  );
  const { api } = game.system;
  for (const each of [hero, chest, hero.itemTypes.weapon[0], hero.itemTypes.container[0]])
    await each.sheet.render({ force: true });
  await mule.sheet.render({ force: true });
  mule.sheet.changeTab("actions", "primary");
  for (const { type } of game.settings.menus.values()) await new type().render({ force: true });
  await api.openParty();
  await api.openJourney();
  await api.openClock();
  await api.openAward();
  await api.openLevelUp(hero);
  await api.openCreation(game.actors.get(ids.novice));
  await api.openLighten(hero);
  await api.openSharing(chest);
  await api.openGearImport(hero);
  await api.openCounter(shop, hero);
  await api.showSteps(hero, "load");
}

async function closeAll() {
  for (const app of foundry.applications.instances.values())
    if (app.options.classes.includes("pack-and-pace")) await app.close();
}

/** By title, what each window shows: its text, and what its controls hold. */
function readAll() {
  const windows = [...document.querySelectorAll(".application.pack-and-pace")].map((window) => {
    const controls = [...window.querySelectorAll("input, select")].filter((each) => each.checkVisibility());
    const values = controls.map((each) => (/checkbox|radio/.test(each.type) ? each.checked : each.value));
    const lines = window.querySelector(".window-content").innerText.split("\n");
    return [window.querySelector(".window-title").textContent, [...lines, values.join("|")]];
  });
  return Object.fromEntries(windows);
}

test(
  "after a change to any setting, every open window equals one freshly opened",
  { timeout: 300_000 },
  async () => {
    const { gm } = await openTable({ example: true });
    const registered = await gm.evaluate(() =>
      [...game.settings.settings.values()].flatMap(({ namespace, key }) =>
        namespace === "pack-and-pace" ? key : [],
      ),
    );
    // The writer keeps its own notes in a setting too, which is no row of the table.
    expect(new Set(registered)).toEqual(new Set([...Object.keys(CHANGES), "sequel"]));
    await gm.evaluate(closeAll);
    const ids = await gm.evaluate(async () => {
      const [hero, chest, mule] = ["Vala Tan", "Treasure chest", "Pack mule"].map((name) =>
        game.actors.getName(name),
      );
      const shop = await Actor.create({
        name: "Stall",
        type: "stash",
        system: { lootable: true, shop: {} },
        items: [{ name: "Rope", type: "gear", system: { place: "stored", value: 3, mass: 2 } }],
      });
      await hero.createEmbeddedDocuments("Item", [{ name: "Bag", type: "container", system: { value: 2 } }]);
      await hero.update({ "system.details.experience": 100_000 });
      const foe = canvas.tokens.placeables.find(({ document }) => document.disposition < 0);
      foe?.setTarget(true);
      const novice = await Actor.create({ name: "Novice", type: "character" });
      return { novice: novice.id, hero: hero.id, chest: chest.id, mule: mule.id, shop: shop.id };
    });
    const shownAfter = async (work) => {
      await count(gm, work);
      return gm.evaluate(readAll);
    };
    let before = await shownAfter(() => gm.evaluate(openAll, ids));
    expect(Object.keys(before).length).toBeGreaterThanOrEqual(16);
    const [seen, stale]: string[][] = [[], []];
    for (const [key, change] of Object.entries(CHANGES)) {
      const value = typeof change === "function" ? change(ids) : change;
      const open = await shownAfter(() =>
        gm.evaluate(
          ([name, to]) => game.settings.set("pack-and-pace", name, to).then(() => {}),
          [key, value],
        ),
      );
      await gm.evaluate(closeAll);
      const fresh = await shownAfter(() => gm.evaluate(openAll, ids));
      expect(Object.keys(open).sort()).toEqual(Object.keys(fresh).sort());
      for (const [title, lines] of Object.entries<string[]>(fresh)) {
        const at = [...lines, ""].findIndex((line, index) => line !== (open[title][index] ?? ""));
        if (at >= 0) stale.push(`After ${key}, ${title} shows "${open[title][at]}" for "${lines[at]}"`);
      }
      if (JSON.stringify(fresh) !== JSON.stringify(before)) seen.push(key);
      before = fresh;
    }
    expect(stale, stale.join("\n")).toEqual([]);
    expect(seen, seen.join()).toEqual(
      expect.arrayContaining(["formulas", "denominations", "massUnit", "party", "ruleset"]),
    );
  },
);

test("a change to a setting keeps what has been typed into an editor", async () => {
  const { gm } = await openTable();
  await gm.evaluate(async () => {
    for (const key of ["formulaEditor", "editDenominations"])
      await new (game.settings.menus.get(`pack-and-pace.${key}`).type)().render({ force: true });
  });
  const [formula, mass] = [
    gm.locator(".pp-formulas [name=initiative]"),
    gm.locator("[data-column=mass]").first(),
  ];
  await formula.fill("1d12");
  await mass.fill("0.5");
  await count(gm, () => gm.evaluate(() => game.settings.set("pack-and-pace", "massUnit", "kg")));
  expect([await formula.inputValue(), await mass.inputValue()]).toEqual(["1d12", "0.5"]);
  await gm.locator(".pp-denominations [data-action=save]").click();
  await expect.poll(() => gm.evaluate(() => game.system.api.activeDenominations()[0].mass)).toBe(0.5);
});
