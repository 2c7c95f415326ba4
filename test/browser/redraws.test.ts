import { expect, test } from "vitest";
import { count, openTable } from "../support/browser.ts";

async function openStore() {
  const { gm } = await openTable();
  await gm.evaluate(async () => {
    const gold = { name: "Gold coin", type: "coin", system: { value: 10, quantity: 5 } };
    const wares = [
      { name: "Rope", type: "gear", system: { value: 1, mass: 7, quantity: 2, place: "stored" } },
    ];
    const [vala] = await Actor.createDocuments([
      { name: "Vala", type: "character", items: [gold] },
      { name: "Store", type: "stash", system: { lootable: true, shop: { endless: true } }, items: wares },
    ]);
    await game.system.api.setPartyMembers([vala]);
  });
  const buy = () =>
    gm.evaluate(async () => {
      const [vala, store] = ["Vala", "Store"].map((name) => game.actors.getName(name));
      return (await vala.trade(store, { buy: [{ itemId: store.items.getName("Rope").id }] })).reason ?? "ok";
    });
  return { gm, buy };
}

test("over a slow connection, the party window is drawn once for a purchase, and shows it", async () => {
  const { gm, buy } = await openStore();
  await gm.evaluate(async () => {
    await game.system.api.openParty();
    await standIn.control({ latency: 150 });
  });
  const party = gm.locator("#pp-party");
  const before = await party.textContent();
  expect((await count(gm, buy)).renders).toBe(1);
  const shown = await party.textContent();
  expect(shown).not.toBe(before);
  await gm.evaluate(() => foundry.applications.instances.get("pp-party").render().then(Boolean));
  expect(await party.textContent()).toBe(shown);
});

test("a receipt's Undo is checked once for a write of many items, and still goes", async () => {
  const { gm, buy } = await openStore();
  expect(await buy()).toBe("ok");
  const undo = gm.locator("#chat .pp-chat-foot button");
  await undo.waitFor();
  const looks = await gm.evaluate(async () => {
    const { messages, actors } = game;
    const has = messages.has.bind(messages);
    let seen = 0;
    messages.has = (id) => (seen++, has(id));
    const nails = Array.from({ length: 200 }, (_, index) => ({ name: `Nail ${index}`, type: "gear" }));
    await actors.getName("Vala").createEmbeddedDocuments("Item", nails);
    await new Promise((resolve) => setTimeout(resolve, 50));
    return seen;
  });
  expect(looks).toBeGreaterThan(0);
  expect(looks).toBeLessThan(10);
  // The nails have nothing to do with the trade, so its Undo lasts until the rope cannot be given back.
  expect(await undo.count()).toBe(1);
  await gm.evaluate(() => game.actors.getName("Vala").items.getName("Rope").delete().then(Boolean));
  await undo.waitFor({ state: "detached" });
});
