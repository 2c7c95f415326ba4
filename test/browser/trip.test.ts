import { expect, it } from "vitest";
import { notifications, openTable, screenshot } from "../support/browser.ts";
import { thing } from "../support/gear.ts";
import { inspect } from "../support/inspect.ts";
import { createActor } from "../support/sheets.ts";
import { gp } from "../support/shops.ts";

it("plans a trip of three legs, halts where the food ends, goes on, and rests at an inn", async () => {
  const { gm, players } = await openTable({ players: 1 });
  await gm.evaluate(() => game.settings.set("pack-and-pace", "massUnit", "kg"));
  const gear = [thing("Ration", { mass: 1.5, supply: "food", quantity: 3 }), gp(9)];
  const system = { abilities: { strength: 14 }, baseMovement: 14 };
  await createActor(gm, "Vala", gear, { system, ownership: { default: 3 } });
  const [ours, theirs] = [gm, players[0]].map((page) => page.locator("#pp-journey"));
  for (const page of [players[0], gm]) await page.evaluate(() => game.system.api.openJourney());
  const leg = (number, window = ours) => window.getByRole("group", { name: `Leg ${number}` });
  const button = (name) => ours.getByRole("button", { name });

  await leg(1).getByLabel("Water at hand").check();
  await leg(1).getByLabel("Distance").pressSequentially("4");
  // The route is stored as the GM types, and that must not move the caret.
  await theirs.getByText("4 km: the party arrives").waitFor();
  await gm.keyboard.type("2");
  for (const [number, km, terrain] of [
    [2, "42 kms", "rough"],
    [3, "9", "road"],
    [4, "21", "mountain"],
  ] as const) {
    await button("Add a leg").click();
    await leg(number).locator("input:focus").fill(km);
    await leg(number).getByLabel("Terrain").selectOption(terrain);
  }
  await button("Remove leg 3").click();
  await theirs.getByText("105 km: the party arrives on day 6").waitFor();
  await leg(2).getByLabel("Forage").check();
  await ours.getByLabel("Live off the land").check();
  await ours.getByText("105 km: the party arrives on day 7").waitFor();
  await inspect(ours, "trip-planned");
  await ours.getByLabel("Live off the land").uncheck();

  await button("Travel while supplies last: 3 days, 73.5 km").click();
  await gm.locator("#chat").getByText("would go short tomorrow. 31.5 km to go.").waitFor();
  await theirs.getByText("73.5 km of 105 km done, in 3 days").waitFor();
  for (const window of [ours, theirs])
    await expect.poll(() => leg(1, window).getByLabel("Distance").inputValue()).toBe("10.5");
  expect(await theirs.getByRole("button", { name: /Travel|New trip/ }).count()).toBe(0);
  await inspect(ours, "trip-halted");

  await button("Travel on and go short: 3 days, 31.5 km").click();
  await ours.getByText("Arrived: 105 km in 6 days").waitFor();
  await ours.getByLabel("Days", { exact: true }).fill("7");
  expect(await button(/at an inn/).count()).toBe(0);
  await ours.getByLabel("In town").check();
  await button(/^7 days at an inn/).click();
  await gm
    .locator("#chat")
    .getByText(/7 days at an inn cost/)
    .waitFor();
  expect(
    await gm.evaluate(() => game.actors.contents.map(({ purse, effects }) => [purse, effects.size])),
  ).toEqual([[76, 0]]);
  await button("New trip").click();
  await theirs.getByRole("progressbar").waitFor({ state: "detached" });

  // On a trip from the map, a player sees the country as it is known, and the GM cannot type over it.
  await gm.evaluate(async () => {
    const trip = { route: Array(9).fill({ km: 3, terrain: "mountain" }), known: [{ km: 27 }], map: {} };
    await game.settings.set("pack-and-pace", "trip", trip);
    await game.actors.contents[0].update({ "system.hp.value": -1 });
  });
  await theirs.getByText("Vala must be carried, or the party stays where it is.").waitFor();
  await expect.poll(() => leg(1, theirs).getByLabel("Terrain").inputValue()).toBe("road");
  await expect.poll(() => ours.locator(".pp-legs li", { hasText: "Mountain" }).count()).toBe(9);
  expect(await ours.locator(".pp-legs :is(input, select)").count()).toBe(0);
  await inspect(ours, "trip-from-map");
  expect((await notifications(gm)).filter(({ type }) => type !== "info")).toEqual([]);
});

it("sells a mule to a party that cannot carry enough, and has shops and an inn only in town", async () => {
  const { gm } = await openTable();
  await createActor(gm, "Vala", [gp(12)]);
  await gm.evaluate(async () => {
    await game.settings.set("pack-and-pace", "massUnit", "kg");
    const shipped = await game.packs.get("pack-and-pace.actors").getDocuments();
    await Actor.create(shipped.find(({ name }) => name === "General store").toObject());
    await game.system.api.openJourney({ provisions: true });
  });
  const journey = gm.locator("#pp-journey");
  const button = (name) => journey.getByRole("button", { name });
  await journey.getByLabel("Distance").fill("200");
  for (const box of ["Grazing", "There and back"]) await journey.getByLabel(box).check();
  await journey.getByText("the party cannot carry enough").waitFor();
  await inspect(journey, "carrier-needed");
  await button("Buy a beast or cart").click();
  const dialog = gm.locator(".pp-dialog");
  await dialog
    .getByLabel("For sale")
    .selectOption({ label: await dialog.getByText(/^Pack mule/).textContent() });
  await inspect(dialog, "carrier-dialog");
  await dialog.getByRole("button", { name: "Buy" }).click();
  await gm.locator("#chat").getByText("Paid with 4 gp from Vala.").waitFor();
  await journey.getByText("With this, the party covers").waitFor();
  await button("Buy it all").click();
  await journey.getByText("nothing to buy").waitFor();

  await journey.getByLabel("Days", { exact: true }).fill("2");
  await button("Travel 2 days").click();
  await button(/at an inn/).waitFor({ state: "detached" });
  await button("Provision for it").click();
  await journey.getByText("Nothing can be bought here.").waitFor();
  expect(await journey.getByLabel("Buy from").count()).toBe(0);
  await inspect(journey, "out-of-town");
  await button(/^Travel there/).click();
  await button(/^Travel there/).waitFor({ state: "detached" });
  const { done, route } = await gm.evaluate(() => game.settings.get("pack-and-pace", "trip"));
  expect(done).toBeCloseTo(route[0].km);
  await button(/^Travel to the end/).click();
  await button(/at an inn/).waitFor();
  await gm.evaluate(() => game.system.api.openParty());
  await inspect(gm.locator("#pp-party"), "carrier-party");
  await screenshot(gm, "carrier-page");
});
