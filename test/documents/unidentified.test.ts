import { describe, expect, test } from "vitest";
import { contentsOf, createActor, seenBy, stored, thing } from "../support/gear.ts";
import { openWorld } from "../support/world.ts";

const TRUTH = { value: 500, description: "<p>It burns.</p>", gmNotes: "<p>Cursed.</p>", damage: "7d7" };

describe("an unidentified item", () => {
  async function openTable() {
    const world = await openWorld({ players: 1 });
    const [player] = world.players;
    const vala = await createActor(world, "Vala", [thing("Flametongue", TRUTH, "weapon")], {
      owners: [player],
    });
    const [sword] = vala.items;
    await sword.update({ name: "Old sword", "system.unidentified": true });
    await world.settled();
    return { world, player, vala, sword };
  }

  test("is plain until the GM identifies it, wherever it has been meanwhile", async () => {
    const { world, player, vala, sword } = await openTable();
    expect(sword).toMatchObject({ name: "Old sword", system: { value: 0, description: "" } });
    const bram = await createActor(world, "Bram", [], { owners: [player] });
    world.gm.disconnect();
    await world.settled();
    await seenBy(player, sword).giveTo(seenBy(player, bram));
    const [moved] = seenBy(await world.join("gm"), bram).items;
    await moved.update({ "system.unidentified": false });
    expect(moved).toMatchObject({ name: "Flametongue", system: { ...TRUTH, trueName: "", trueValue: 0 } });
    expect(seenBy(player, vala).items.size).toBe(0);
  });

  test("gives nothing away in its owner's export, and its owner cannot identify it", async () => {
    const { player, vala, sword } = await openTable();
    const own = seenBy(player, sword);
    const exported = seenBy(player, vala).exportGear() + JSON.stringify(own.toCompendium());
    expect(exported).toContain("Old sword");
    expect(exported).not.toMatch(/Flametongue|\b500\b|burns|Cursed|7d7/);
    expect(JSON.stringify(sword.toCompendium())).toMatch(/Cursed.*Flametongue/);
    await own.update({ "system.unidentified": false });
    await own.update({ "system.gmNotes": "" });
    expect(own).toMatchObject({ name: "Old sword", system: { gmNotes: TRUTH.gmNotes } });
    expect(player.notifications).toHaveLength(2);
  });

  test("is disguised as it is made, and merges only with its true kind", async () => {
    const { world, vala } = await openTable();
    const potions = ["Healing", "Poison", "Healing"].map((name, index) => ({
      ...thing(name, { unidentified: true, value: 9 }),
      _id: `potion${index}`,
    }));
    const chest = await createActor(world, "Chest", [], { type: "stash" });
    await chest.addItems(stored(potions));
    await vala.takeAll(chest);
    expect(contentsOf(vala).slice(1)).toEqual(["back: Unidentified gear ×1", "back: Unidentified gear ×2"]);
    const direct = await createActor(world, "Bram", potions.slice(1, 2));
    expect(direct.items.contents[0]).toMatchObject({
      name: "Unidentified gear",
      system: { value: 0, trueName: "Poison", trueValue: 9 },
    });
  });
});
