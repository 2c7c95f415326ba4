import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { axeViolations, openTable, screenshot } from "../support/browser.ts";
import { createActor, openSheet } from "../support/sheets.ts";

const PAGE = readFileSync(new URL("../../docs/api.md", import.meta.url), "utf8");

test("the sheet feature of docs/api.md shows, and its button works", async () => {
  const [, body] = /`(<button .*?)`/.exec(PAGE);
  const [, example] = /^```js\n(CONFIG\.PACKPACE\.sheetFeatures.*?)^```/ms.exec(PAGE);
  const { gm } = await openTable();
  await gm.route("**/modules/my-module/greeting.hbs", (route) => route.fulfill({ body }));
  await gm.evaluate(example);
  const sheet = await openSheet(gm, await createActor(gm, "Vala"));
  await sheet.getByRole("button", { name: "Hail, Vala" }).click();
  await sheet.getByRole("button", { name: "Hail, Vala the Bold" }).waitFor();
  await screenshot(sheet, "module-panel");
  expect(await axeViolations(gm, ".pp-figure")).toEqual([]);
});
