import { expect, test } from "vitest";
import { thing } from "../../support/gear.ts";
import { gp, line, openShop } from "../../support/shops.ts";

test.each([
  { sellsAt: 1, buysAt: 2 },
  { sellsAt: 0.25, buysAt: 0.5 },
  { sellsAt: 0, buysAt: 0.5 },
])("an endless shop that sells at $sellsAt and would buy at $buysAt makes nobody richer", async (rates) => {
  const stock = [thing("Lantern", { value: 4 })];
  const { own, shop, counter } = await openShop(stock, [gp(1)], { ...rates, endless: true });
  expect((await own.trade(counter, { buy: [line(shop, "Lantern")] })).ok).toBe(true);
  expect((await own.trade(counter, { sell: [line(own, "Lantern")] })).ok).toBe(true);
  expect(own.purse).toBe(10);
});

test("a shop with a till pays its rate, until it is made endless", async () => {
  const terms = { sellsAt: 1, buysAt: 2 };
  const { world, own, shop, counter } = await openShop([gp(5)], [thing("Relic", { value: 5 })], terms);
  const offer = () => -own.previewTrade(counter, { sell: [line(own, "Relic")] }).balance;
  expect(offer()).toBe(10);
  await shop.update({ "system.shop.endless": true });
  await world.settled();
  expect(offer()).toBe(5);
});
