import { expect, onTestFinished, test } from "vitest";
import { parsePort, serve } from "../../tools/serve.ts";

test.each(["abc", "-1", "1.5", "65536"])("the port %s is refused by name", (text) => {
  expect(() => parsePort(text)).toThrow(`not "${text}"`);
});

test("the server gives the page and the system, and says when its port is taken", async () => {
  const { server, url } = await serve(0);
  onTestFinished(() => void server.close());
  const paths = ["", "systems/pack-and-pace/system.json", "systems/pack-and-pace/nothing.hbs"];
  const responses = await Promise.all(paths.map((path) => fetch(url + path)));
  expect(responses.map(({ status }) => status)).toEqual([200, 200, 404]);
  await expect(serve(Number(new URL(url).port))).rejects.toThrow("already in use");
});
