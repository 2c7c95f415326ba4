// The check "Secrets make no difference", for what only a browser shows.
import { expect, test } from "vitest";
import { SECRETS } from "../checks/secrets.ts";
import { axeViolations, openTable, screenshot, setTheme } from "../support/browser.ts";
import { gear } from "../support/combat.ts";
import { choose, createActor, namesIn, openSheet, row } from "../support/sheets.ts";

const OWN = { ownership: { player1x00000000: 3 } };
const silver = (place) => gear("Silver", "coin", place, { value: 1, quantity: 500 });

/** A window's words, shown or not, with its tooltips, labels, fields and meters. */
const wordsIn = (window) =>
  window.evaluate((root) =>
    [...root.querySelectorAll("*")]
      .flatMap((element) => [
        ...[...element.childNodes].map((node) => node.nodeValue?.trim()),
        ...[
          "aria-label",
          "aria-expanded",
          "data-tooltip",
          "data-tooltip-text",
          "data-tooltip-html",
          "title",
        ].map((name) => element.getAttribute(name)),
        element.style.getPropertyValue("--full"),
        element.value,
      ])
      .filter(Boolean),
  );

test(
  "sheets, item sheets, the shop and every search read the same, whatever the secrets are",
  { timeout: 120_000 },
  async () => {
    const { gm, players } = await openTable({ players: 1, viewport: { width: 1400, height: 1600 } });
    const [player] = players;
    const stash = (system) => ({ type: "stash", system: { lootable: true, ...system } });
    const ids = {
      Ann: await createActor(gm, "Ann", [silver("belt")], OWN),
      Bob: await createActor(gm, "Bob", [], {
        type: "creature",
        system: { hp: { value: 0 } },
        ownership: { default: 2 },
      }),
      Chest: await createActor(gm, "Chest", [], stash({})),
      Shop: await createActor(gm, "Shop", [silver("stored")], stash({ shop: {} })),
    };
    await gm.evaluate(async ({ Ann, Bob }) => {
      const scene = await Scene.create({ name: "Field", width: 1000, height: 1000, padding: 0 });
      await scene.activate();
      const tokens = [Ann, Bob].map((actorId, index) => ({
        name: "One",
        actorId,
        actorLink: true,
        x: 100 * index,
        y: 0,
      }));
      await scene.createEmbeddedDocuments("Token", tokens);
      await game.system.api.setPartyMembers([Ann, Bob].map((id) => game.actors.get(id)));
    }, ids);

    async function lookAt(side: number) {
      const items = { Ann: [], Bob: [], Chest: [], Shop: [] };
      const actors = Object.fromEntries(
        Object.entries(items).map(([name, list]) => [
          name,
          { createEmbeddedDocuments: (_type, data) => list.push(...data) },
        ]),
      );
      for (const name of ["gmNotes", "lockedContents", "keyName", "trueNature"])
        await SECRETS[name]({ actors }, (...pair) => pair[side]);
      items.Ann.find(({ name }) => name === "Blade").system.place = "hand";
      // A thing that is held shows how many hands it takes.
      items.Ann.find(({ name }) => name === "Blade").system.twoHanded = false;
      await gm.evaluate(
        async ([lists, mark]) => {
          for (const [name, list] of Object.entries(lists)) {
            const actor = game.actors.getName(name);
            await actor.deleteEmbeddedDocuments(
              "Item",
              actor.items.filter((item) => item.name !== "Silver").map(({ id }) => id),
            );
            await actor.createEmbeddedDocuments("Item", list, { keepId: true });
          }
          await game.scenes.active.setFlag("world", "side", mark);
        },
        [items, side],
      );
      await player.waitForFunction((mark) => game.scenes.active?.getFlag("world", "side") === mark, side);

      const seen = {};
      async function read(name: string, open: string, more = async (_window, _note) => {}) {
        await player.evaluate(`Promise.resolve(${open}).then(() => null)`);
        const window = player.locator(".application.pack-and-pace:has(> .window-header)").last();
        const note = async () => {
          await player.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));
          (seen[name] ??= []).push(await wordsIn(window));
        };
        await window.waitFor();
        await note();
        if (side === 1) await screenshot(window, `alike-${name}`);
        await more(window, note);
        await window.getByRole("button", { name: "Close Window" }).click();
        await window.waitFor({ state: "detached" });
      }
      const search = async (window, note) => {
        await window.locator("input[type=search]").fill("ruby");
        await expect.poll(() => window.innerText()).not.toContain("Strongbox");
        await note();
        await window.locator("input[type=search]").fill("");
      };
      const actor = (name) => `game.actors.getName("${name}")`;
      await read("Ann", `${actor("Ann")}.sheet.render(true)`, async (window, note) => {
        await search(window, note);
        for (const tab of ["actions", "effects", "inventory"]) {
          await window.locator(`[data-action=tab][data-tab=${tab}]`).click();
          await window.locator(`.tab.active[data-tab=${tab}] > *`).first().waitFor();
          if (tab !== "inventory") await note();
        }
      });
      await read("Chest", `${actor("Chest")}.sheet.render(true)`, search);
      for (const name of ["Map", "Strongbox", "Case", "Blade", "Bag"])
        await read(name, `${actor("Ann")}.items.getName("${name}").sheet.render(true)`);
      await read(
        "shop",
        `game.system.api.openCounter(${actor("Shop")}, ${actor("Ann")})`,
        async (window, note) => {
          await search(window, note);
          await window.getByText("Sell", { exact: true }).first().click();
          await window.getByText("No shop buys Strongbox").waitFor();
          await note();
          await screenshot(window, "alike-selling");
          await window.getByText("Buy", { exact: true }).first().click();
        },
      );
      await read("fallen", `game.system.api.openSearch(${actor("Ann")})`);
      await read("party", "game.system.api.openParty()", async (window, note) => {
        await window.locator("input[type=search]").fill("ruby");
        await window.getByText("“ruby”").waitFor();
        await note();
        await window.locator("input[type=search]").fill("");
      });
      await player.evaluate(() =>
        canvas.hud.token.bind(canvas.tokens.placeables.find(({ isOwner }) => isOwner)),
      );
      await player.locator("#token-hud").getByRole("button", { name: "Retrieve, use or attack" }).click();
      await player.getByRole("menuitem").first().waitFor();
      seen.hud = await player.getByRole("menuitem").allInnerTexts();
      await player.keyboard.press("Escape");
      return seen;
    }

    const one = await lookAt(0);
    for (const name of ["Ann", "Chest", "shop", "fallen"]) expect(one[name][0], name).toContain("Strongbox");
    const other = await lookAt(1);
    // The words that only one has come first, since they say more than a diff of thousands of lines.
    const onlyIn = (a, b) =>
      Object.keys(a).flatMap((name) =>
        a[name]
          .flat()
          .filter((word) => !b[name].flat().includes(word))
          .map((word) => `${name}: ${word}`),
      );
    expect([...onlyIn(one, other), ...onlyIn(other, one)].join("\n")).toBe("");
    expect(other).toEqual(one);
  },
);

test("an open sheet shows what is in a locked box for as long as the player carries its key", async () => {
  const { gm, players } = await openTable({ players: 1 });
  const [player] = players;
  const lock = { closure: "slow", locked: true, keyName: "Key", capacity: 9 };
  const items = [
    gear("Box", "container", "stored", lock),
    gear("Ruby", "gear", "Box", { mass: 1, value: 50 }),
  ];
  await createActor(gm, "Ann", [], OWN);
  const sheet = await openSheet(
    player,
    await createActor(gm, "Chest", items, { type: "stash", system: { lootable: true } }),
  );
  await row(sheet, "Box").waitFor();
  expect(await namesIn(sheet)).toEqual(["Box"]);
  for (const theme of ["light", "dark"] as const) {
    await setTheme(player, theme);
    expect(await axeViolations(player, ".application.pack-and-pace")).toEqual([]);
    await screenshot(sheet, `locked-${theme}`);
  }
  await gm.evaluate(() => game.actors.getName("Ann").addItems([{ name: "Key", type: "gear" }]));
  await expect.poll(() => namesIn(sheet)).toEqual(["Box", " Ruby"]);
  await gm.evaluate(() => game.actors.getName("Ann").items.getName("Key").moveTo("stored"));
  await expect.poll(() => namesIn(sheet)).toEqual(["Box"]);
});

test("deleting a locked box asks about it whole", async () => {
  const { gm, players } = await openTable({ players: 1 });
  const [player] = players;
  const items = [
    gear("Box", "container", "back", { closure: "slow", locked: true, lockDice: 3 }),
    gear("Dirk", "weapon", "Box"),
  ];
  const id = await createActor(gm, "Ann", items, OWN);
  const sheet = await openSheet(player, id);
  await choose(sheet, "Box", "itemMenu", /^Delete/u);
  await player.getByText("whatever is in it is deleted too").waitFor();
  await player.locator(".pp-dialog [data-action=delete]").click();
  await gm.waitForFunction((key) => game.actors.get(key).items.size === 0, id);
});
