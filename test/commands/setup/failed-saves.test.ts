import { expect, test } from "vitest";
import { RULESETS } from "../../../src/rules/ruleset/rulesets.ts";
import { lastMessage } from "../../support/gear.ts";
import { openWorld } from "../../support/world.ts";

const SAVES = {
  coins: (api) => api.setDenominations([{ name: "Bit", abbreviation: "b", value: 1, mass: 0.01 }]),
  "house rules": (api) => api.setRuleset(RULESETS.hex),
  "a ruleset": (api) => api.setRuleset("hex"),
  formulas: (api) => api.setFormulas({ initiative: "1d4" }),
};

test.each(Object.entries(SAVES))(
  "a save of %s that the server rejects is refused with its cause",
  async (_name, save) => {
    const world = await openWorld();
    world.setFault(() => ({ fail: "before" }));
    const outcome = await save(world.gm.game.system.api);
    expect(outcome).toMatchObject({
      ok: false,
      reason: "settingNotSaved",
      cause: expect.stringMatching(/\w/),
    });
    expect(lastMessage(world.gm)).toBe(`The setting could not be saved. ${outcome.cause}`);
  },
);

test.each(Object.entries(SAVES))("a save of %s that a module vetoes is refused too", async (_name, save) => {
  const { gm } = await openWorld();
  for (const hook of ["preCreateSetting", "preUpdateSetting"]) gm.Hooks.on(hook, () => false);
  expect(await save(gm.game.system.api)).toMatchObject({ ok: false, reason: "settingNotSaved" });
  expect(lastMessage(gm)).toMatch(/could not be saved\. .*module/);
});
