import { setTimeout } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { cellOf, GRIDS } from "../support/scenes.ts";
import { openSkirmish, overlayOf } from "../support/skirmish.ts";

describe("a fault of the system's", () => {
  test.each([
    ["hex", "enforce"],
    ["gridless", "enforce"],
    ["square", "off"],
  ])("leaves a token to Foundry, and is reported once (%s, limit %s)", async (kind, limit) => {
    const { world, player, token, own, mine, settle } = await openSkirmish({ grid: GRIDS[kind] });
    await settle(world.gm.game.settings.set("pack-and-pace", "movementLimit", limit));
    const overlay = await overlayOf(player, token);
    Object.defineProperty(own.system, "derived", {
      get() {
        throw new Error("Not prepared");
      },
    });

    expect(mine.hover([5, 25]).labels.at(-1).cost).toEqual({ total: "40", units: "m" });
    await mine.drag([5, 25]);
    await mine.press({ dx: 1 });
    await mine.undo();
    expect(cellOf(token)).toEqual([5, 25]);
    await expect.poll(() => overlay.shapes).toEqual([]);
    await setTimeout(30);
    expect(world.expectViolation(/Not prepared/)).toHaveLength(1);
    expect(player.notifications).toMatchObject([
      { type: "error", message: expect.stringMatching(/met an error/) },
    ]);
  });
});
