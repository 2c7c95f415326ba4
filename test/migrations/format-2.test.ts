import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { box, contentsOf, countOf, idOf, inside, stored, thing } from "../support/gear.ts";
import { gold } from "../support/holders.ts";
import { openWorld } from "../support/world.ts";

const FORMAT_1 = readFileSync(new URL("../fixtures/format-1.json", import.meta.url), "utf8");

/** The format 1 world with more in it, written as that release stored such things. */
function formatOne(edit) {
  const data = JSON.parse(FORMAT_1);
  const actor = (name) => data.Actor.find((each) => each.name === name);
  const place = (name, id, delta = {}) => {
    const token = { _id: idOf(id), name: id, actorId: actor(name)._id, actorLink: false, delta };
    data.Scene[0].tokens.push(token);
    return `Scene.${data.Scene[0]._id}.Token.${token._id}.Actor.${token.actorId}`;
  };
  edit({ data, actor, place });
  return JSON.stringify(data);
}

const formatOf = ({ game }) => game.settings.get("pack-and-pace", "format");
const tokenOf = ({ game }, name) => game.scenes.contents[0].tokens.getName(name);

const HALF_LOOTED = formatOne(({ actor, place }) => {
  actor("Chest").items = stored([gold(100), thing("Gem")]);
  place("Chest", "Box", {
    items: [...stored([gold(40), thing("Boot")]), { _id: idOf("Gem"), _tombstone: true }].map(inStore),
  });
});

function inStore(item) {
  return item._tombstone ? item : { ...item, system: { ...item.system, place: "stored" } };
}

describe("a format 1 world", () => {
  test("gets one chest, holding what its token held, and is migrated once", async () => {
    const world = await openWorld({ saved: HALF_LOOTED });
    const chest = world.gm.game.actors.getName("Chest");
    expect([formatOf(world.gm), tokenOf(world.gm, "Box").actor === chest]).toEqual([3, true]);
    expect(contentsOf(chest)).toEqual(["stored: Boot ×1", "stored: Gold ×40"]);
    expect(tokenOf(world.gm, "Chief").actorLink).toBe(false);
    expect((await openWorld({ saved: world.save() })).writes).toEqual([]);
  });

  test("has no treasure to award for what the party already owned", async () => {
    const saved = formatOne(({ actor }) =>
      actor("Vala").items.push(...stored([thing("Crown", { value: 9000 })])),
    );
    const { api } = (await openWorld({ saved })).gm.game.system;
    expect(api.partyMembers().map(({ name }) => name)).toContain("Vala");
    expect(api.newTreasure().worth).toBe(0);
  });

  test("is safe from a player who joins before any GM", async () => {
    const world = await openWorld({ saved: HALF_LOOTED, gm: false });
    const { game } = await world.join("player1");
    const [vala, chest] = ["Vala", "Chest"].map((name) => game.actors.getName(name));
    const move = { kind: "move", holder: chest.uuid, to: vala.uuid, itemIds: [idOf("Gold")] };
    expect(game.system.api.previewInventory([move]).reason).toBe("isTemplate");
  });

  test("keeps a rider on a mount whose token is linked", async () => {
    const saved = formatOne(({ actor, place }) => {
      actor("Rider").system.mountUuid = place("Mule", "Bess", { system: { hp: { value: 3 } } });
    });
    const { gm } = await openWorld({ saved });
    const mule = gm.game.actors.getName("Mule");
    expect(tokenOf(gm, "Bess").actorLink).toBe(true);
    expect([mule.system.hp.value, mule.system.derived.load.mass]).toEqual([3, 149]);
  });

  test("keeps several tokens of one stash apart", async () => {
    const saved = formatOne(({ place }) => ["One", "Two"].map((id) => place("Chest", id)));
    const { gm } = await openWorld({ saved });
    const [vala, chest] = ["Vala", "Chest"].map((name) => gm.game.actors.getName(name));
    expect(["One", "Two"].map((name) => tokenOf(gm, name).actorLink)).toEqual([false, false]);
    expect((await vala.takeAll(chest)).reason).toBe("isTemplate");
  });

  test.each([
    [100, 0],
    [70, 30],
  ])("settles a transfer that broke off with %d left at the giver", async (left, arrived) => {
    const saved = formatOne(({ actor, place }) => {
      actor("Chest").items = stored([gold(100)]);
      const from = place("Chest", "Box", { items: stored([gold(left)]) });
      const arrival = {
        from,
        by: "gmx0000000000000",
        witnessId: idOf("Gold"),
        before: 100,
        after: 70,
        stackId: null,
      };
      actor("Rider").items.push(...stored([thing("Gold", { quantity: 30, arrival }, "coin")]));
    });
    const { game } = (await openWorld({ saved })).gm;
    const [chest, rider] = ["Chest", "Rider"].map((name) => game.actors.getName(name));
    expect([countOf(chest, "Gold"), countOf(rider, "Gold")]).toEqual([left, arrived]);
    expect(rider.items.filter(({ system }) => system.arrival)).toEqual([]);
  });

  test("has its filled stacks split, in the sidebar and on each token, with nothing doubled", async () => {
    const pouches = (quantity) => stored([box("Pouch", { quantity }), thing("Gem", inside("Pouch"))]);
    const saved = formatOne(({ data, actor, place }) => {
      data.Item.push(...pouches(3));
      actor("Goblin").items = pouches(3);
      place("Goblin", "Plain");
      place("Goblin", "Richer", { items: pouches(5) });
    });
    const { gm } = await openWorld({ saved });
    const holders = [
      gm.game,
      gm.game.actors.getName("Goblin"),
      tokenOf(gm, "Plain").actor,
      tokenOf(gm, "Richer").actor,
    ];
    expect(
      holders.map((each) => [countOf(each, "Pouch"), each.items.get(idOf("Pouch")).system.quantity]),
    ).toEqual([
      [3, 1],
      [3, 1],
      [3, 1],
      [5, 1],
    ]);
  });

  test("makes change in the coins of its sidebar", async () => {
    const saved = formatOne(({ data }) =>
      data.Item.push(...stored([thing("Groat", { value: 4, mass: 0.01 }, "coin")])),
    );
    const { game } = (await openWorld({ saved })).gm;
    expect(game.settings.get("pack-and-pace", "denominations").list.map(({ name }) => name)).toContain(
      "Groat",
    );
  });

  test("is migrated in its own compendia too, which stay locked", async () => {
    const saved = formatOne(({ data, actor }) => {
      const pack = { _id: "world.hoards", name: "hoards", label: "Hoards", type: "Actor", locked: true };
      const items = stored([box("Pouch", { quantity: 2 }), thing("Gem", inside("Pouch"))]);
      data.Compendium = [
        { ...pack, actors: [{ ...actor("Chest"), _id: idOf("Packed"), items }] },
        { ...pack, _id: "world.kits", name: "kits", type: "Item", items },
      ];
    });
    const first = await openWorld({ saved });
    const { packs } = (await openWorld({ saved: first.save() })).gm.game;
    const pack = packs.get("world.hoards");
    const [chest] = await pack.getDocuments();
    expect([chest.items.size, (await packs.get("world.kits").getDocuments()).length]).toEqual([3, 3]);
    expect([chest.prototypeToken.actorLink, pack.locked]).toEqual([true, true]);
  });
});

test("a format 2 container that was locked with no closure gets a slow one, and no other changes", async () => {
  const data = JSON.parse(readFileSync(new URL("../fixtures/format-2.json", import.meta.url), "utf8"));
  const boxes = [
    box("Ticked", { closure: "open", locked: true, opened: true }),
    box("Basket", { closure: "open", locked: false }),
    box("Case", { closure: "quick", locked: true }),
  ];
  data.Actor.find(({ name }) => name === "Vala").items.push(...stored(boxes));
  const world = await openWorld({ saved: JSON.stringify(data) });
  const { items } = JSON.parse(world.save()).Actor.find(({ name }) => name === "Vala");
  expect(boxes.map(({ name }) => items.find((item) => item.name === name).system)).toMatchObject([
    { closure: "slow", locked: true, opened: false },
    { closure: "open", locked: false },
    { closure: "quick", locked: true },
  ]);
});
