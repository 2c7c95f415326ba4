import { expect, test } from "vitest";
import { notifications, openTable, showTab } from "../support/browser.ts";
import { thing, VALA } from "../support/gear.ts";
import { inspect } from "../support/inspect.ts";
import { createActor } from "../support/sheets.ts";
import { gp } from "../support/shops.ts";

const HOSTILE = "<img src=x onerror=alert(1)>";
const RATION = { mass: 1.5, value: 0.4, supply: "food" };
const SKIN = {
  mass: 0.5,
  value: 0.8,
  supply: "water",
  uses: { value: 1, max: 1, mass: 4, refillable: true },
};
const FODDER = { mass: 8, value: 0.2, supply: "fodder" };
const TORCH = { mass: 1, light: { bright: 6, dim: 12, minutes: 60 } };

async function openParty(page) {
  await page.bringToFront();
  await showTab(page, "actors");
  await page.locator(".pp-open-party").click();
  return page.locator("#pp-party");
}

async function openJourney(page) {
  await (await openParty(page)).getByRole("button", { name: "Journey" }).click();
  return page.locator("#pp-journey");
}

const supplies = (window) => async () =>
  (await window.locator(".pp-supplies li").allInnerTexts()).map((text) => text.replace(/\s+/g, " ").trim());
const headline = (window) => () => window.locator(".pp-pace b").innerText();
const useKilometers = (gm) => gm.evaluate(() => game.settings.set("pack-and-pace", "massUnit", "kg"));

/** Vala as in the manual's table: 9 lb of gear, four rations, and a walk of 14 m. */
const createVala = (gm, data = {}) =>
  createActor(gm, "Vala", [thing("Gear", { mass: 9 }), thing("Ration", { ...RATION, quantity: 4 })], {
    system: { ...VALA, baseMovement: 14 },
    ...data,
  });

test("four figures and a mule buy supplies, travel four days, run short and rest", async () => {
  const { gm } = await openTable();
  await useKilometers(gm);
  const names = ["Vala", "Tars", "Sola", HOSTILE];
  for (const [index, name] of names.entries()) {
    const gear = [thing("Gear", { mass: 8 + 2 * index }), thing("Torch", TORCH), gp(5)];
    await createActor(gm, name, gear, {
      system: { abilities: { strength: 8 + index }, size: 3, baseMovement: 14 },
    });
  }
  const beast = { abilities: { strength: 16 }, size: 8, baseMovement: 16, needs: { fodder: 1, water: 2 } };
  await createActor(gm, "Mule", [], { type: "creature", system: beast });
  await gm.evaluate(() => game.system.api.setPartyMembers(game.actors.contents));
  const stock = [thing("Ration", RATION), thing("Waterskin", SKIN), thing("Fodder", FODDER)];
  await createActor(gm, "Store", stock, { type: "stash", system: { shop: { endless: true } } });

  const journey = await openJourney(gm);
  await journey.getByLabel("Distance (km)").fill("30");
  await journey.getByLabel("There and back").check();
  await journey.getByRole("button", { name: "Provision for it" }).click();
  const provisions = journey.locator(".pp-provisions");
  await expect.poll(() => provisions.innerText()).toMatch(/16 × Ration, 24 × Waterskin, and 4 × Fodder/);
  expect(await provisions.innerText()).toContain("covers 60 km in 4 days");
  await inspect(journey, "journey-provisions");

  // One member buys its share at the counter. The mule has no purse, so it is served with the rest.
  const mule = provisions.locator("li", { hasText: /^\s*Mule/ });
  expect(await mule.innerText()).toMatch(/Paid with .* from /);
  expect(await mule.getByRole("button").count()).toBe(0);
  const counter = gm.locator(".pp-counter");
  await provisions.getByRole("button", { name: "To the counter" }).first().click();
  await counter.locator("[data-action=settle]").click();
  await expect.poll(() => provisions.innerText()).not.toMatch(/16 × Ration, 24 × Waterskin, and 4/);
  await counter.locator("[data-action=close]").click();
  await counter.waitFor({ state: "detached" });
  await provisions.getByRole("button", { name: "Buy it all" }).dblclick();
  await provisions.getByText("nothing to buy").waitFor();
  const purses = await gm.evaluate(() => game.actors.contents.map(({ purse }) => Math.round(purse * 10)));
  expect(purses.reduce((sum, coppers) => sum + coppers)).toBe(2000 - (16 * 4 + 24 * 8 + 4 * 2));
  expect(await provisions.innerText()).toContain("nothing to buy: the party covers 60 km in 4 days");
  expect(await headline(journey)()).toBe(
    "60 km there and back: the party arrives on day 2, and is back on day 4",
  );
  await journey.getByRole("button", { name: "Provision for it" }).click();
  await inspect(journey, "journey-arrival");
  await journey.getByLabel("Distance (km)").fill("");
  await gm.evaluate(() =>
    Promise.all(["pp-journey", "pp-party"].map((id) => foundry.applications.instances.get(id).close())),
  );

  const clicks = await gm.evaluateHandle(() => {
    const seen = { count: 0 };
    document.addEventListener("click", () => seen.count++, true);
    return seen;
  });
  await openJourney(gm);
  await journey.locator("[data-setting=days]:focus").waitFor();
  await gm.keyboard.type("4");
  const promised = "100 km in 4 days";
  await expect.poll(headline(journey)).toBe(promised);
  await journey.getByRole("button", { name: "Travel 4 days" }).click();
  await gm.locator("#chat").getByText(promised).waitFor();
  expect((await clicks.jsonValue()).count).toBeLessThanOrEqual(4);
  await expect.poll(supplies(journey)).toContain("Food 0 days runs out first");

  const hungry = () => gm.evaluate(() => game.actors.filter((actor) => actor.statuses.has("hungry")).length);
  const daysPassed = () => gm.evaluate(() => game.time.worldTime / 86_400);
  await journey.getByLabel("Days", { exact: true }).fill("1");
  await journey.getByRole("button", { name: "Travel 1 day" }).dblclick();
  await expect.poll(hungry).toBe(5);
  await expect.poll(daysPassed).toBe(5);
  await gm.evaluate(
    (system) =>
      game.actors.getName("Mule").createEmbeddedDocuments("Item", [{ name: "Game", type: "gear", system }]),
    { ...RATION, quantity: 4 },
  );
  await journey.getByLabel("Water at hand").check();
  await journey.getByLabel("Grazing").check();
  await journey.getByRole("button", { name: "Rest 1 day" }).click();
  await expect.poll(hungry).toBe(0);
  await expect.poll(daysPassed).toBe(6);
  expect((await notifications(gm)).filter(({ type }) => type !== "info")).toEqual([]);
});

test("a player's forecast names only those they observe, follows their gear, and has a table as its text", async () => {
  const { gm, players } = await openTable({ players: 1 });
  const [player] = players;
  const vala = await createVala(gm, { ownership: { default: 3 } });
  await createActor(gm, "Spy", [], { type: "creature", system: { baseMovement: 14 } });
  await gm.evaluate(() => game.system.api.setPartyMembers(game.actors.contents));
  const journey = await openJourney(player);
  const party = player.locator("#pp-party");
  await expect
    .poll(supplies(party))
    .toEqual(["13 mi a day", "Food 4 days", "Water 0 days runs out first", "No light"]);
  await useKilometers(gm);
  await journey.getByLabel("Water at hand").check();
  for (const [typed, km] of [
    ["10 Miles", "16.1"],
    ["40,5km ", "40.5"],
  ]) {
    await journey.getByLabel("Distance (km)").fill(typed);
    await expect.poll(headline(journey)).toContain(`${km} km: the party arrives`);
  }
  await journey.getByLabel("Distance (km)").fill("150");
  await expect.poll(headline(journey)).toBe("150 km: the party arrives on day 6");
  await expect
    .poll(supplies(party))
    .toEqual(["21 km a day", "Food 4 days runs out first", "Water at hand", "No light"]);
  expect(await journey.innerText()).toContain("The party goes short of food from day 5.");
  expect(await journey.innerHTML()).not.toMatch(/Spy|data-action="(travel|rest)"/);
  await inspect(journey, "journey-vala");

  await journey.getByRole("button", { name: "Show as a table" }).click();
  const column = (number) => journey.locator(`tbody td:nth-child(${number})`).allInnerTexts();
  await expect.poll(() => column(2)).toEqual([21, 21, 28, 28, 28, 24].map((km) => `${km} km`));
  expect(await column(4)).toEqual(["", "", "", "", "Food", "Food"]);
  expect((await column(5)).slice(1, 3)).toEqual(["encumbered", "unencumbered"]);
  await inspect(journey, "journey-table");

  await gm.evaluate((id) => game.actors.get(id).items.getName("Gear").update({ "system.mass": 1 }), vala);
  await expect.poll(() => column(2)).toEqual([28, 28, 28, 28, 28, 10].map((km) => `${km} km`));
  await journey.getByLabel("Distance (km)").fill("9000");
  await journey.getByRole("button", { name: "Provision for it" }).click();
  await journey
    .getByText(/^No amount will do: the party cannot carry enough. .* can get [\d.,]+ km/)
    .waitFor();
  expect(await headline(journey)()).toMatch(/^On what it carries, the party covers only .* of 9,000 km/);
  await journey.getByLabel("Distance (km)").fill("-4");
  await journey.getByText("A distance must be a number above 0.").waitFor();
  await journey.getByLabel("Days", { exact: true }).fill("1001");
  await journey.getByText(/whole number from 1 to 1,000/).waitFor();
  await player.evaluate(() => foundry.applications.instances.get("pp-journey").close());
  await inspect(party, "party-outlook");
});

test("a change that comes while the window is opening shows in it", async () => {
  const { gm } = await openTable();
  const vala = await createVala(gm);
  await gm.route("**/templates/journey/controls.hbs", async (route) => {
    await useKilometers(gm);
    await gm.evaluate((id) => game.actors.get(id).items.getName("Gear").delete(), vala);
    await route.fallback();
  });
  await gm.evaluate(() => game.system.api.openJourney());
  const journey = gm.locator("#pp-journey");
  expect(await headline(journey)()).toBe("28 km in 1 day");
  expect(await journey.getByLabel("Distance (km)").count()).toBe(1);
});

test("Share the load shows what a hoard costs in days on the way home", async () => {
  const { gm } = await openTable();
  await useKilometers(gm);
  await createVala(gm);
  await createActor(gm, "Hoard", [thing("Idol", { mass: 30, value: 900, place: "stored" })], {
    type: "stash",
  });
  await gm.evaluate(() => game.system.api.openSharing());
  const share = gm.locator("#pp-share");
  const field = share.getByLabel("The way home (km)");
  expect(await field.isVisible()).toBe(false);
  await share.locator("[data-setting=hoard]").selectOption({ label: "Hoard" });
  await field.pressSequentially("40");
  // With no water, she covers 21 and 18 km without the idol, and 14, 12 and 10 with it.
  const answer = () => share.locator(".pp-way-home").innerText();
  await expect
    .poll(answer)
    .toMatch(/^This haul costs 1 day: home on day 4, and on day 3 without it. The party goes short of water/);
  await inspect(share, "way-home");
  await share.locator("[data-setting=heaviest]").selectOption("encumbered");
  await expect.poll(answer).toMatch(/^This haul costs no time: home on day 3./);
  // Thirst stops her long before this, and the idol is not to blame.
  await field.fill("400,5");
  await expect
    .poll(answer)
    .toMatch(/^The party does not get home, with this haul or without it. .* goes short of water from day 1/);
});

test("the party view says why more than 100 members have no forecast", async () => {
  const { gm } = await openTable();
  await gm.evaluate(async () => {
    await Actor.createDocuments(Array.from({ length: 101 }, () => ({ name: "Porter", type: "character" })));
    await game.system.api.openParty();
  });
  expect(await supplies(gm.locator("#pp-party"))()).toEqual(["A journey has at most 100 members, not 101."]);
});

test("a player who observes only their own figure gets the whole party's forecast", async () => {
  const { gm, players } = await openTable({ players: 1 });
  const [player] = players;
  await useKilometers(gm);
  await createVala(gm, { ownership: { [await player.evaluate(() => game.user.id)]: 3 } });
  const load = [thing("Ration", { ...RATION, quantity: 20 })];
  await createActor(gm, "Mule", load, { type: "creature", system: { carryMultiplier: 9, baseMovement: 8 } });
  await gm.evaluate(() => game.system.api.setPartyMembers(game.actors.contents));
  const store = { type: "stash", system: { lootable: true, shop: { endless: true } } };
  await createActor(gm, "Store", [thing("Ration", RATION)], store);
  const views = [];
  for (const page of [gm, player]) {
    const journey = await openJourney(page);
    await journey.getByLabel("Water at hand").check();
    await journey.getByLabel("Distance (km)").fill("480");
    await journey.getByRole("button", { name: "Provision for it" }).click();
    await journey
      .getByText(/6 × Ration/)
      .first()
      .waitFor();
    const verdict = /.* in 30 days.*/.exec(await journey.locator(".pp-provisions").innerText())[0];
    views.push([await headline(journey)(), await supplies(journey)(), verdict]);
  }
  expect(views[1]).toEqual(views[0]);
  expect(await player.locator("#pp-journey").innerHTML()).not.toContain("Mule");
  await inspect(player.locator("#pp-journey"), "journey-own-figure");
});
