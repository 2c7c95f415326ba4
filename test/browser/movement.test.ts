import { describe, expect, test } from "vitest";
import {
  axeViolations,
  notifications,
  openTable,
  queueDice,
  screenshot,
  setTheme,
} from "../support/browser.ts";
import { carry, pointTo } from "../support/dragging.ts";

const VIEWPORT = { width: 1280, height: 720 };
const HEXES = { type: 2, distance: 2, units: "m" };
const SQUARES = { type: 1, distance: 2, units: "m" };
const GRIDLESS = { type: 0, distance: 2, units: "m" };

const area = (name, color, [x, y, width, height], type, system) => ({
  name,
  color,
  visibility: 2,
  shapes: [{ type: "rectangle", x, y, width, height }],
  behaviors: [{ type, system }],
});

/** A player's figure at row 6, column 3, on its turn of a started combat. */
async function openField({ actorName, changes = {}, ...sceneData }) {
  const { gm, players } = await openTable({ players: 1, viewport: VIEWPORT });
  await gm.evaluate(
    async ({ actorName, changes, sceneData }) => {
      const source = (await game.packs.get("pack-and-pace.actors").getDocuments()).find(
        ({ name }) => name === actorName,
      );
      const actor = await Actor.create({ ...source.toObject(), folder: null, ownership: { default: 3 } });
      await actor.update(changes);
      const levels = [{ _id: "defaultLevel0000", name: "Ground", background: { color: "#8f9579" } }];
      const size = { width: 2100, height: 1400, padding: 0, levels };
      const scene = await Scene.create({ name: "Field", ...size, ...sceneData });
      const { x, y } = scene.grid.isGridless
        ? { x: 300, y: 600 }
        : scene.grid.getTopLeftPoint({ i: 6, j: 3 });
      const token = await actor.getTokenDocument({ x: Math.round(x), y: Math.round(y), actorLink: true });
      const [placed] = await scene.createEmbeddedDocuments("Token", [token.toObject()]);
      await scene.activate();
      await placed.toggleCombatant();
      await game.combat.startCombat();
    },
    { actorName, changes, sceneData },
  );
  const [player] = players;
  await player.waitForFunction(() => game.combat?.started);
  return { gm, player };
}

async function dragTo(page, ...cells) {
  await carry(page, ...cells);
  await page.mouse.up();
}

const expectCell = (page, cell) =>
  expect
    .poll(() =>
      page.evaluate(() => {
        const [{ center }] = canvas.tokens.placeables;
        const { i, j } = canvas.grid.getOffset(center);
        return canvas.grid.isGridless ? [i, j].map((pixels) => Math.floor(pixels / 100)) : [i, j];
      }),
    )
    .toEqual(cell);
const expectLabel = (page, text) =>
  expect.poll(() => page.locator(".waypoint-label.last").innerText()).toBe(text);
const expectNotice = (page, text) =>
  expect.poll(async () => (await notifications(page)).at(-1)?.message).toMatch(text);

async function openSheet(page) {
  await page.locator("[data-token-id] .disc").dblclick({ force: true });
  return page.locator(".application.pack-and-pace.sheet");
}

describe("movement", () => {
  test("Hexes: the half-hex buffer, keys, undo and a rolled Sprint", async () => {
    const { gm, player } = await openField({
      actorName: "Vala Tan",
      changes: { "system.baseMa": 5.5 },
      grid: HEXES,
      walls: [{ c: [250, 330, 750, 330] }],
      regions: [
        area("Scree, double cost", "#7a5230", [0, 720, 1000, 300], "modifyMovementCost", {
          difficulties: { walk: 2 },
        }),
      ],
    });
    await carry(player, [6, 7]);
    await expectLabel(player, "4 of 5 hexes");
    await pointTo(player, [6, 12]);
    await expectLabel(player, "9 of 5 hexes · needs more actions");
    await screenshot(player, "movement-hexes");
    await player.mouse.up();
    await expectCell(gm, [6, 8]);
    await expectNotice(player, /allowance of 5 hexes. Move again: \+5 hexes/);

    await player.keyboard.press("Control+z");
    await expectCell(player, [6, 3]);
    for (const [maPenalty, column] of [
      [1, 8],
      [2, 7],
    ]) {
      await gm.evaluate(
        (points) => game.actors.contents[0].update({ "system.modifiers.maPenalty": points }).then(Boolean),
        maPenalty,
      );
      await player.waitForFunction(
        (points) => game.actors.contents[0].system.modifiers.maPenalty === points,
        maPenalty,
      );
      await dragTo(player, [6, 15]);
      await expectCell(player, [6, column]);
      await player.keyboard.press("Control+z");
      await expectCell(player, [6, 3]);
    }
    for (let step = 0; step < 6; step++) await player.keyboard.press("ArrowRight");
    await expectCell(player, [6, 7]);
    await expectNotice(player, /allowance of 4 hexes/);

    await queueDice(player, [1, 2, 1, 3]);
    await player.locator("[data-token-id] .disc").click({ button: "right", force: true });
    await screenshot(player, "movement-hud");
    expect(await axeViolations(player, ".map")).toEqual([]);
    await player.getByRole("button", { name: "Sprint: 4d6 hexes for 1 action." }).click();
    expect(await gm.locator("#chat .dice-total").textContent()).toBe("7");
    await dragTo(player, [6, 19]);
    await expectCell(gm, [6, 14]);

    await gm.getByLabel("Unconstrained movement").click();
    await dragTo(gm, [2, 2]);
    await expectCell(player, [2, 2]);
  });

  test("Spaces: 13 m stops after 4, and after a Sprint from the sheet, 16", async () => {
    const { gm, player } = await openField({ actorName: "Sprinter", grid: SQUARES });
    await carry(player, [6, 16], [11, 16]);
    await expectLabel(player, "18 of 4 Spaces · too far");
    await screenshot(player, "movement-spaces");
    await player.mouse.up();
    await expectCell(gm, [6, 7]);

    const sheet = await openSheet(player);
    const panel = sheet.getByRole("region", { name: "Movement", exact: true });
    await expect
      .poll(() => panel.innerText())
      .toMatch(/4 of 4 Spaces\s+Move again\s+\+5 Spaces\s+Sprint\s+\+12 Spaces/);
    await screenshot(panel, "movement-sheet");
    await panel.getByRole("button", { name: "Sprint" }).dblclick();
    await expect.poll(() => panel.innerText()).toContain("4 of 16 Spaces");
    expect(await axeViolations(player, ".pp-movement")).toEqual([]);
    await sheet.getByRole("button", { name: "Close" }).first().click();
    await carry(player, [6, 15]);
    await expectLabel(player, "12 of 16 Spaces");
    await pointTo(player, [6, 20]);
    await player.mouse.up();
    await expectCell(gm, [6, 19]);
  });

  test("without a grid, the shading bends around walls and ground, in one even tint", async () => {
    const walls = [
      [500, 300, 500, 620],
      [500, 700, 500, 900],
      [500, 900, 700, 900],
      [150, 450, 380, 500],
    ];
    const { player } = await openField({
      actorName: "Delver",
      changes: { "system.baseMa": 8 },
      grid: GRIDLESS,
      tokenVision: false,
      flags: { "pack-and-pace": { scale: "hexes" } },
      walls: walls.map((c) => ({ c })),
      regions: [
        area("Mud", "#6b4a2b", [150, 800, 200, 150], "modifyMovementCost", { difficulties: { walk: 3 } }),
      ],
    });
    const fans = player.locator("g[opacity] > polygon");
    await expect.poll(() => fans.count()).toBeGreaterThan(4);
    expect(await fans.first().getAttribute("fill-opacity")).toBe("1");
    await screenshot(player, "movement-gridless");
  });

  test("Zones: drawn Zones, Move again by key, a dropped pack, and another scale for the scene", async () => {
    const { gm, player } = await openField({
      actorName: "Delver",
      grid: GRIDLESS,
      regions: [
        area("Yard", "#3d6fb5", [100, 300, 600, 700], "zone", {}),
        area("Gatehouse", "#8a4fb0", [700, 450, 400, 400], "zone", {}),
        area("Hall", "#b5763d", [1100, 200, 500, 900], "zone", {}),
        area("Crypt, costs 2", "#333333", [1600, 450, 400, 400], "zone", { cost: 2 }),
      ],
    });
    await carry(player, [6, 17]);
    await expectLabel(player, "4 of 1 Zone · too far");
    await screenshot(player, "movement-zones");
    await player.mouse.up();
    await expectCell(gm, [6, 10]);
    await player.keyboard.press("b");
    await player.waitForFunction(() => game.actors.contents[0].movementBudget().allowance === 2);
    await dragTo(player, [6, 13]);
    await expectCell(gm, [6, 13]);

    await gm.evaluate(() => game.combat.delete().then(Boolean));
    const onGround = () =>
      player.evaluate(() => game.actors.contents[0].items.some(({ system }) => system.place === "ground"));
    for (const pickUp of [
      () => player.locator("[data-pixi]").click(),
      async () => {
        await player.locator("[data-token-id] .disc").click({ button: "right", force: true });
        await player.getByRole("button", { name: "Pick up from the ground" }).click();
        await screenshot(player, "movement-pick-up");
        await player.getByRole("menuitem").first().click();
      },
    ]) {
      await player.evaluate(() => game.actors.contents[0].dropPack());
      await player.locator("[data-pixi]").waitFor();
      await pickUp();
      await expect.poll(onGround).toBe(false);
      await player.locator("[data-pixi]").waitFor({ state: "detached" });
    }

    await gm.getByLabel("Configure the scene").click();
    await gm.locator(".scene-config [data-action=tab][data-tab=grid]").click();
    await gm.getByLabel("Movement scale").selectOption("Spaces");
    await screenshot(gm.locator(".scene-config"), "movement-scale");
    await gm.getByRole("button", { name: "Save Changes" }).click();
    await player.waitForFunction(() => game.actors.contents[0].movementBudget().scale === "spaces");
  });
});

test("the step diagram suits a desktop, a phone and a narrow phone, reads as text and posts to chat", async () => {
  const { player } = await openField({ actorName: "Sprinter", grid: SQUARES });
  const sheet = await openSheet(player);
  await sheet.locator("[data-action=explain][data-topic=sprint]").first().click();
  const diagram = player.locator(".pp-diagram-window");
  const [first, second] = [0, 1].map((index) => diagram.locator(".pp-diagram-box").nth(index));
  expect((await second.boundingBox()).y).toBe((await first.boundingBox()).y);
  await screenshot(diagram, "diagram-dark");
  await setTheme(player, "light");
  await screenshot(diagram, "diagram");

  await diagram.getByText("Read as text").click();
  expect(await diagram.getByRole("listitem").nth(1).innerText()).toBe(
    "Being encumbered, multiply 13 m by 0.75, without rounding. Result: 9.75 m.",
  );
  await player.evaluate(() => game.actors.contents[0].update({ "system.sprintSkill": 3 }).then(Boolean));
  await expect.poll(() => diagram.locator("details").innerText()).toContain("The result is 35.25 m");
  await diagram.getByText("Read as text").click();
  await diagram.getByRole("button", { name: "Post to chat" }).click();
  await player.locator("#chat .pp-diagram").waitFor();
  await screenshot(player.locator("#chat"), "diagram-chat");
  for (const theme of ["light", "dark"]) {
    await setTheme(player, theme);
    expect(await axeViolations(player, ".pp-diagram-window, #chat")).toEqual([]);
  }

  for (const [name, width] of [
    ["phone", 360],
    ["narrow", 280],
  ]) {
    await player.setViewportSize({ width, height: 1100 });
    await player.evaluate(
      () => void Object.values(game.actors.contents[0].apps).at(-1).setPosition({ left: 0, top: 0 }),
    );
    expect((await second.boundingBox()).x).toBe((await first.boundingBox()).x);
    expect(
      await diagram.locator(".window-content").evaluate((box) => box.scrollWidth - box.clientWidth),
    ).toBe(0);
    await screenshot(diagram, `diagram-${name}`);
  }
});
