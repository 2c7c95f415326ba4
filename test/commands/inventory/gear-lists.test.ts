import { describe, expect, it } from "vitest";
import { KEYS } from "../../../src/exchange/columns.ts";
import { GEAR_TYPES } from "../../../src/rules/figure/item.ts";
import { GENERATIONS, openWorld } from "../../support/world.ts";

const LIST = "name,mass,qty,container\nPack,2\nTorch,1,3,Pack";

/** What an item is, less its ids and bookkeeping. */
const essence = (items) =>
  items
    .filter(({ type }) => type !== "skill")
    .map((item) => {
      const { name, type, img, system, effects } = item.toObject();
      const container = items.get(system.containerId)?.name;
      return {
        name,
        type,
        img,
        container,
        system: { ...system, containerId: null },
        effects: effects.map(({ name, changes, system }) => ({ name, changes, system })),
      };
    })
    .sort((a, b) => `${a.name}${a.container}`.localeCompare(`${b.name}${b.container}`));

describe.each(GENERATIONS)("gear lists on generation %i", (generation) => {
  async function open() {
    const world = await openWorld({ generation, players: 1 });
    const [player] = world.players;
    const actor = await world.gm.Actor.create({
      name: "Vala",
      type: "character",
      ownership: { [player.game.user.id]: 3 },
    });
    await world.settled();
    world.writes.length = 0;
    return { world, player, actor, ...world.gm, api: world.gm.game.system.api };
  }

  it("go onto a player's actor in one write, packed", async () => {
    const { world, player, actor } = await open();
    expect(await player.game.actors.get(actor.id).importGear(LIST)).toEqual({ ok: true, count: 2 });
    expect(world.writes).toHaveLength(1);
    expect(actor.items.getName("Torch").system.containerId).toBe(actor.items.getName("Pack").id);
    expect(actor.system.derived.load.mass).toBe(5);
  });

  it("go into the world in one write, as often as asked, and only for who may create items", async () => {
    const { world, player, api, game, actor } = await open();
    expect((await player.game.system.api.importGear(LIST)).reason).toBe("mayNotCreate");
    await api.importGear(LIST);
    await api.importGear(LIST);
    expect([world.writes.length, game.items.size]).toEqual([2, 4]);
    await actor.addItems([game.items.getName("Pack")]);
    expect(actor.system.derived.load.mass).toBe(5);
  });

  it("are read in the world's unit", async () => {
    const { actor, game } = await open();
    await game.settings.set("pack-and-pace", "massUnit", "kg");
    await actor.importGear("name,mass\nBrick,0.45359237");
    expect(actor.system.derived.load.mass).toBe(1);
  });

  it("change nothing if a row is bad, or a module vetoes one", async () => {
    const { world, actor, api, Hooks, notifications } = await open();
    await actor.importGear(`${LIST}\nAnvil,2 stone`);
    expect(notifications[0].message).toBe(
      "Nothing was imported. Row 4, mass: “stone” in “2 stone” is not a known unit. Use lb, #, oz, kg or g.",
    );
    expect((await actor.importGear("")).reason).toBe("emptyList");
    Hooks.on("preCreateItem", ({ name }) => name !== "Pack");
    expect((await api.importGear(LIST)).reason).toBe("listNotSaved");
    expect(world.writes).toEqual([]);
  });

  it("carry the whole catalog, and every shipped actor's gear, out and back in unchanged", async () => {
    const { api, game, Actor } = await open();
    const catalog = game.packs.get("pack-and-pace.gear");
    await api.importGear(api.formatGear((await catalog.getDocuments()).map((item) => item.toObject())));
    expect(essence(game.items)).toEqual(essence(catalog));
    for (const shipped of await game.packs.get("pack-and-pace.actors").getDocuments()) {
      const actor = await Actor.create({ ...shipped.toObject(), items: [] });
      await actor.importGear(shipped.exportGear());
      expect(essence(actor.items), shipped.name).toEqual(essence(shipped.items));
    }
  });

  it("export nothing that the user may not see", async () => {
    const { world, player, actor, api } = await open();
    await api.importGear(LIST);
    await actor.importGear(LIST);
    await actor.update({ ownership: { [player.game.user.id]: 1 } });
    await world.settled();
    expect(player.game.system.api.exportGear() + player.game.actors.get(actor.id).exportGear()).not.toContain(
      "Torch",
    );
  });

  it("have a column for every field of an item that outlasts a move", async () => {
    const { CONFIG } = await open();
    const fields = new Set(
      GEAR_TYPES.flatMap((type) => Object.keys(CONFIG.Item.dataModels[type].schema.fields)),
    );
    expect([...fields].filter((field) => !KEYS.includes(field)).sort()).toEqual([
      "arrival",
      "containerId",
      "drawnFrom",
      "droppedFrom",
      "ground",
      "halfDrawn",
      "uncovered",
    ]);
  });
});
