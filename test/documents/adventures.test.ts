import { describe, expect, test } from "vitest";
import { box, contentsOf, createActor, idOf, inside, stored, thing } from "../support/gear.ts";
import { openWorld } from "../support/world.ts";

const PACKED = [box("Box"), box("Pouch", inside("Box")), thing("Gem", { ...inside("Pouch"), quantity: 2 })];
const TREE = ["back: Box > Pouch > Gem ×2", "back: Box > Pouch ×1", "back: Box ×1"];

/** An Adventure as Foundry's exporter stores it: each document through `toCompendium`, under its own id. */
function exportAdventure(documents, pack, systemVersion = "3.0.0") {
  const content = { Item: [], Actor: [] };
  for (const document of documents)
    content[document.documentName].push(document.toCompendium(pack, { keepId: true, clearSort: false }));
  return JSON.stringify({ content, _stats: { systemVersion } });
}

/** Foundry creates what the world lacks, then replaces what it has, and then calls its hook. */
async function importAdventure(world, json) {
  const { game, getDocumentClass, Hooks } = world.gm;
  const adventure = JSON.parse(json);
  const [created, updated] = [{}, {}];
  const parts = Object.entries(adventure.content).map(([name, entries]) => {
    const isPresent = ({ _id }) => game.collections.get(name).has(_id);
    return [name, entries.filter((each) => !isPresent(each)), entries.filter(isPresent)];
  });
  for (const [name, fresh] of parts)
    created[name] = await getDocumentClass(name).createDocuments(fresh, { keepId: true });
  const replacing = { diff: false, recursive: false, noHook: true };
  for (const [name, , present] of parts)
    updated[name] = await getDocumentClass(name).updateDocuments(present, replacing);
  Hooks.callAll("importAdventure", adventure, {}, created, updated);
  await world.settled();
}

async function openSource() {
  const world = await openWorld();
  const items = await world.gm.Item.createDocuments(stored(PACKED), { keepId: true });
  return { world, items, actor: await createActor(world, "Ann", PACKED) };
}

describe.each([
  ["its compendium", { documentName: "Adventure" }],
  ["no compendium", null],
])("an Adventure whose exporter names %s", (_, pack) => {
  test("keeps its containers packed in another world, under their ids, however often it is imported", async () => {
    const { items, actor } = await openSource();
    const adventure = exportAdventure([...items.toReversed(), actor], pack);
    const other = await openWorld();
    const { game } = other.gm;
    for (const gone of [null, null, "Gem", "Pouch", "Box"]) {
      if (gone) await game.items.getName(gone).delete();
      await importAdventure(other, adventure);
      expect([contentsOf(game), contentsOf(game.actors.get(actor.id))], `without ${gone}`).toEqual([
        TREE,
        TREE,
      ]);
      expect(new Set(game.items.keys())).toEqual(new Set(items.map(({ id }) => id)));
      expect(JSON.stringify(game.items.contents)).not.toContain("original");
    }
  });

  test("brings the contents of a container that was added alone, and loosens what came without its own", async () => {
    const { items } = await openSource();
    const [one, another] = [await openWorld(), await openWorld()];
    await importAdventure(one, exportAdventure(items.slice(0, 1), pack));
    await importAdventure(another, exportAdventure(items.slice(2), pack));
    expect([contentsOf(one.gm.game), contentsOf(another.gm.game)]).toEqual([TREE, ["back: Gem ×2"]]);
  });
});

describe("an Adventure of an earlier release", () => {
  test("keeps its containers packed, though their flags name originals that are not there", async () => {
    const flagged = stored(PACKED).map((item) => ({
      ...item,
      flags: { "pack-and-pace": { original: { uuid: `Item.${item._id}`, gesture: "long ago" } } },
    }));
    const world = await openWorld();
    const adventure = JSON.stringify({ content: { Item: flagged }, _stats: { systemVersion: "2.0.0" } });
    for (let times = 0; times < 2; times++) {
      await importAdventure(world, adventure);
      expect(contentsOf(world.gm.game)).toEqual(TREE);
    }
  });

  test.each([
    ["1.0.0", 2, true],
    ["2.0.0", 1, true],
    ["3.0.0", 1, false],
  ])("is migrated from the format of %s, and nothing else is", async (systemVersion, reach, sees) => {
    const world = await openWorld();
    const blind = { prototypeToken: { actorLink: true, sight: { enabled: false, range: 0 } } };
    const spear = thing("Spear", {}, "weapon");
    const resident = await createActor(world, "Bob", [spear], blind);
    const visitor = { ...resident.toObject(), _id: idOf("Ann"), name: "Ann" };
    await importAdventure(
      world,
      JSON.stringify({ content: { Actor: [visitor] }, _stats: { systemVersion } }),
    );
    const stateOf = ({ items, prototypeToken }) => [
      items.contents[0].system.reach,
      prototypeToken.sight.enabled,
    ];
    expect(world.gm.game.actors.map(stateOf)).toEqual([
      [1, false],
      [reach, sees],
    ]);
  });
});
