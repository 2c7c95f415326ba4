import { expect, test } from "vitest";
import { notifications, openTable } from "../support/browser.ts";

test("after idle time a first sheet fetches and compiles no template, and the rehearsal has left no trace", async () => {
  const { gm, players } = await openTable({ players: 1 });
  const [player] = players;
  await player.waitForFunction(() => Handlebars.partials["systems/pack-and-pace/templates/sheet/part.hbs"]);
  await player.waitForLoadState("networkidle");
  const left = await player.evaluate(async () => {
    // Idle callbacks run in turn, and the rehearsal asks for fewer than these.
    for (let turn = 0; turn < 60; turn++) await new Promise((resolve) => requestIdleCallback(resolve));
    return [game.actors.size, document.querySelectorAll(".pp-sheet").length, game.system.api.caughtFaults()];
  });
  expect(left).toEqual([0, 0, []]);
  expect(await notifications(player)).toEqual([]);

  const items = [{ name: "Rope", type: "gear" }];
  const vala = { name: "Vala", type: "character", ownership: { default: 3 }, items };
  await gm.evaluate((data) => Actor.create(data).then(() => {}), vala);
  await player.waitForFunction(() => game.actors.size === 1);
  const fetched = [];
  player.on("request", (request) => request.url().endsWith(".hbs") && fetched.push(request.url()));
  const compiled = await player.evaluate(async () => {
    const [sources, { parse }] = [[], Handlebars];
    Handlebars.parse = (source, options) => (sources.push(source), parse(source, options));
    await game.actors.getName("Vala").sheet.render(true);
    return sources;
  });
  expect([fetched, compiled]).toEqual([[], []]);
  expect(await player.locator(".pp-sheet .pp-item").count()).toBe(1);
});
