import { expect, test } from "vitest";
import { box, thing } from "../../support/gear.ts";
import { gp, line, openShop } from "../../support/shops.ts";

test.each([
  [["Pack", "Quiver", "Arrow"], "Quiver"],
  [["Pack", "Arrow"], "belt"],
])("arrows bought among %j go where a shot can reach them", async (names, where) => {
  const stock = [
    box("Pack", { capacity: 40, closure: "quick" }),
    box("Quiver", { capacity: 3, closure: "open" }),
    thing("Arrow", { mass: 0.1, ammunition: "arrow" }),
  ];
  const { own, shop, counter } = await openShop(stock, [gp(1)], { endless: true });
  expect((await own.trade(counter, { buy: names.map((name) => line(shop, name)) })).ok).toBe(true);
  const { place, containerId } = own.items.getName("Arrow").system;
  expect(own.items.get(containerId)?.name ?? place).toBe(where);
});
