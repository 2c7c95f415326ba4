import { expect, test } from "vitest";
import { expectViolation, notifications, openTable, ready, screenshot } from "../support/browser.ts";

const CHUNKS = {
  openLighten: "planner-windows",
  openGearImport: "import-window",
};

const fetched = (page) =>
  page.evaluate(() =>
    performance
      .getEntriesByType("resource")
      .flatMap(({ name }) => /chunks\/(.*)-.{8}\.mjs/.exec(name)?.[1] ?? []),
  );
const windows = (page) => page.locator(".application.pack-and-pace");

/** The reason if the window was refused, and else null. */
function open(page, name) {
  return page.evaluate(async (key) => {
    const actor = game.actors.getName("Vala") ?? (await Actor.create({ name: "Vala", type: "character" }));
    return (await game.system.api[key](actor))?.reason ?? null;
  }, name);
}

test("a window's code is fetched when it is first opened, and once", async () => {
  const { gm } = await openTable();
  await gm.evaluate(async () => {
    await (await Actor.create({ name: "Vala", type: "character" })).sheet.render({ force: true });
    await game.system.api.openParty();
  });
  expect(await fetched(gm)).toEqual(["main"]);
  for (const name of [...Object.keys(CHUNKS), "openLighten"]) expect(await open(gm, name)).toBe(null);
  expect(await fetched(gm)).toEqual(["main", ...Object.values(CHUNKS)]);
  expect(await windows(gm).count()).toBe(2 + Object.keys(CHUNKS).length);
});

test("a chunk that does not arrive is reported, and can be tried again", async () => {
  const { gm } = await openTable();
  await gm.route(/chunks\//, (route) => route.abort());
  for (const name of Object.keys(CHUNKS))
    expect([await open(gm, name), await open(gm, name)]).toEqual(["windowMissing", "windowMissing"]);
  expect((await notifications(gm)).at(-1).message).toMatch(/could not be loaded.*try again/);
  await screenshot(gm, "not-loaded");
  expectViolation(/Failed to load resource/);
  await gm.unroute(/chunks\//);
  for (const name of Object.keys(CHUNKS)) expect(await open(gm, name)).toBe(null);
  expect(await windows(gm).count()).toBe(Object.keys(CHUNKS).length);
  await screenshot(gm, "loaded-after-all");
});

test("the system runs once where a host serves its script from another folder, with a query", async () => {
  const { gm } = await openTable();
  await gm.route(/\/hosted\//, async (route) =>
    route.fulfill({ response: await route.fetch({ url: route.request().url().replace("/hosted/", "/") }) }),
  );
  await gm.route(/(?<!hosted)\/systems\/pack-and-pace\/pack-and-pace\.mjs/, (route) =>
    route.fulfill({
      contentType: "text/javascript",
      body: 'import "/hosted/systems/pack-and-pace/pack-and-pace.mjs?v=2";',
    }),
  );
  await gm.reload();
  await ready(gm);
  const asked = [];
  gm.on("request", (request) => asked.push(new URL(request.url()).pathname));
  expect(await open(gm, "openLighten")).toBe(null);
  expect(asked.filter((path) => path.endsWith(".mjs"))).toEqual([
    expect.stringMatching(/^\/hosted\/systems\/pack-and-pace\/chunks\/planner-windows-/),
  ]);
});
