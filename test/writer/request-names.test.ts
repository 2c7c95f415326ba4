import { expect, test } from "vitest";
import { defineRequest } from "../../src/writer/requests.ts";

test("a second request of one name throws, since the writer would run the wrong one", () => {
  const definition = { actors: () => [], plan: () => ({ ok: true, act: [] }) };
  defineRequest("juggle", definition);
  expect(() => defineRequest("juggle", definition)).toThrow("Two requests are named juggle.");
});
