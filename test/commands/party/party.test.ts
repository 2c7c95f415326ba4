import { describe, expect, it } from "vitest";
import { gear, HEAVY_PACK, openFight } from "../../support/combat.ts";
import {
  box,
  contentsOf,
  countOf,
  createActor,
  idOf,
  inside,
  lastMessage,
  seenBy,
  thing,
  VALA,
  VALAS_GEAR,
} from "../../support/gear.ts";
import { openWorld } from "../../support/world.ts";

const SILVER = thing("Silver", { mass: 0.01, quantity: 300, value: 1 }, "coin");
const KEPT = VALAS_GEAR.map((item) => ({ ...item, system: { ...item.system, keep: true } }));
const loadOf = (actor) => actor.system.derived.load;
const namesOf = (client) => client.game.system.api.partyMembers().map(({ name }) => name);

async function openParty() {
  const world = await openWorld({ players: 2 });
  const [ann, ben] = world.players;
  const vala = await createActor(world, "Vala", [...KEPT, SILVER], { owners: [ann], system: VALA });
  const tars = await createActor(world, "Tars", [], { owners: [ben], system: VALA });
  return { world, gm: world.gm, ann, ben, vala, tars };
}

describe("lighten", () => {
  it("puts the cheapest things down, and undo takes them back", async () => {
    const { world, ann, vala } = await openParty();
    const before = contentsOf(vala);
    expect(await seenBy(ann, vala).lighten("unencumbered")).toMatchObject({ ok: true });
    await world.settled();
    expect(contentsOf(vala)).toContain("ground: Silver ×250");
    expect(loadOf(vala)).toMatchObject({ mass: 12.5, state: "unencumbered" });
    await seenBy(ann, vala).undoInventory();
    await world.settled();
    expect(contentsOf(vala)).toEqual(before);
  });

  it("drops once when asked twice at the same moment", async () => {
    const { world, ann, vala } = await openParty();
    await vala.items.get(idOf("Silver")).setQuantity(60);
    await world.settled();
    const outcomes = await Promise.all([vala.lighten(), seenBy(ann, vala).lighten()]);
    expect(outcomes.map(({ reason }) => reason)).toEqual([undefined, "planOutdated"]);
    expect(loadOf(vala).mass).toBe(12.5);
  });

  it("says why it cannot, and changes nothing", async () => {
    const { world, gm, ben, vala } = await openParty();
    const chest = await createActor(world, "Chest", [], { type: "stash" });
    await vala.update({ system: { abilities: { strength: 3 } } });
    await world.settled();
    world.writes.length = 0;
    await vala.lighten("encumbered");
    expect(lastMessage(gm)).toBe(
      "That cannot be reached. It allows 9 lb, and what is worn, held, kept or riding already weighs 12 lb.",
    );
    expect((await vala.lighten(30)).reason).toBe("tooSlow");
    expect((await vala.lighten("light")).reason).toBe("badTarget");
    expect((await chest.lighten()).reason).toBe("carriesNothing");
    expect((await seenBy(ben, vala).lighten()).reason).toBe("notYours");
    expect(world.writes).toEqual([]);
  });

  it("plans from the values that effects give", async () => {
    const { vala } = await openParty();
    await vala.createEmbeddedDocuments("ActiveEffect", [
      { name: "Might", changes: [{ key: "system.abilities.strength", mode: 2, value: "2" }] },
    ]);
    expect(await vala.lighten()).toMatchObject({ ok: true, itemIds: [] });
  });
});

describe("members", () => {
  it("are the players' figures and their mounts, as far as the user may observe them", async () => {
    const { world, gm, ann, ben, vala, tars } = await openParty();
    const pony = await createActor(world, "Pony", [], { type: "creature" });
    await createActor(world, "Villain");
    await vala.ride(pony);
    await tars.update({ ownership: { default: 2 } });
    await vala.update({ ownership: { default: 1 } });
    await world.settled();
    expect(namesOf(gm)).toEqual(["Tars", "Vala", "Pony"]);
    expect(namesOf(ann)).toEqual(["Tars", "Vala"]);
    expect(namesOf(ben)).toEqual(["Tars"]);
  });

  it("are the GM's to choose, and a new player's character still joins", async () => {
    const { world, gm, ann, vala } = await openParty();
    const mule = await createActor(world, "Mule", [], { type: "creature" });
    expect((await ann.game.system.api.setPartyMembers([])).reason).toBe("partyIsGms");
    await gm.game.system.api.setPartyMembers([vala, mule]);
    await createActor(world, "Sola", [], { owners: [ann] });
    expect(namesOf(gm)).toEqual(["Sola", "Vala", "Mule"]);
  });
});

describe("share the load", () => {
  it("gives the loads that it promised, and one undo takes it all back", async () => {
    const { world, gm, vala, tars } = await openParty();
    const loot = [
      box("Sack", { mass: 1 }),
      thing("Gold", { mass: 0.02, quantity: 9000, value: 10, ...inside("Sack") }, "coin"),
    ];
    const hoard = await createActor(world, "Hoard", loot, { type: "stash" });
    const before = [vala, tars, hoard].map(contentsOf);
    const { proposeSharing, applyProposal } = gm.game.system.api;
    const proposal = await proposeSharing([vala, tars], { hoard });
    expect(await applyProposal(proposal)).toMatchObject({ ok: true });
    expect([vala, tars].map(loadOf)).toEqual(proposal.members.map(({ after }) => after.load));
    expect([vala, tars, hoard].map((actor) => countOf(actor, "Gold")).reduce((a, b) => a + b)).toBe(9000);
    expect(countOf(hoard, "Gold")).toBe(9000 - (100 - 15) / 0.02);
    expect((await applyProposal(proposal)).reason).toBe("planOutdated");
    expect(await tars.undoInventory()).toEqual({ ok: true });
    expect([vala, tars, hoard].map(contentsOf)).toEqual(before);
  });

  it("swaps things between members at their limit, with nothing on the ground", async () => {
    const world = await openWorld();
    const a = await createActor(world, "A", [thing("Anvil", { mass: 30 }), thing("Bell", { mass: 21 })], {
      system: VALA,
    });
    const b = await createActor(
      world,
      "B",
      [thing("Chain", { mass: 29, keep: true }), thing("Drum", { mass: 20 })],
      { system: VALA },
    );
    await world.gm.game.system.api.shareLoad([a, b]);
    expect(contentsOf(a)).toEqual(["back: Anvil ×1", "back: Drum ×1"]);
    expect(await a.undoInventory()).toEqual({ ok: true });
    expect(contentsOf(a)).toEqual(["back: Anvil ×1", "back: Bell ×1"]);
  });

  it("refuses an exchange that would overburden", async () => {
    const { world, gm, tars } = await openParty();
    const hoard = await createActor(world, "Hoard", [thing("Throne", { mass: 51 })], { type: "stash" });
    const move = {
      kind: "move",
      holder: hoard.uuid,
      to: tars.uuid,
      itemIds: [idOf("Throne")],
      exchange: true,
    };
    expect((await gm.game.system.api.changeInventory([move])).reason).toBe("overloaded");
  });

  it("counts a rider on its mount, also one that was not asked for", async () => {
    const { world, gm, vala, tars } = await openParty();
    const pony = await createActor(world, "Pony", [], {
      type: "creature",
      system: { carryMultiplier: 5.6 },
    });
    await vala.ride(pony);
    await world.settled();
    const proposal = await gm.game.system.api.proposeSharing([vala, tars]);
    expect(proposal.members[1].before.load).toEqual(loadOf(pony));
    await gm.game.system.api.applyProposal(proposal);
    await world.settled();
    expect(loadOf(pony)).toEqual(proposal.members[1].after.load);
    expect(loadOf(pony).state).toBe("unencumbered");
    expect(pony.items.size).toBe(0);
  });

  it("lets a player share only among their own figures, from a stash that is open", async () => {
    const { world, ann, vala, tars } = await openParty();
    const { proposeSharing, shareLoad } = ann.game.system.api;
    const loot = [box("Sack", { mass: 1, value: 50 }), thing("Boulder", { mass: 99, ...inside("Sack") })];
    const hoard = await createActor(world, "Hoard", loot, { type: "stash" });
    const [mine, theirs] = [vala, tars].map((actor) => seenBy(ann, actor));
    expect(await proposeSharing([mine, theirs])).toEqual({ ok: false, reason: "notObserved" });
    expect((await proposeSharing([mine], { hoard: seenBy(ann, hoard) })).reason).toBe("stashClosed");
    await tars.update({ ownership: { default: 2 } });
    await hoard.update({ system: { lootable: true } });
    await world.settled();
    expect(await shareLoad([mine, theirs], { hoard: seenBy(ann, hoard) })).toMatchObject({ ok: true });
    await world.settled();
    expect([contentsOf(hoard), countOf(vala, "Sack"), tars.items.size]).toEqual([
      ["stored: Boulder ×1"],
      1,
      0,
    ]);
  });

  it("loses nothing when a write fails", async () => {
    for (let failing = 0; failing < 4; failing++) {
      const { world, gm, vala, tars } = await openParty();
      let writes = 0;
      world.setFault(() => (writes++ === failing ? { fail: "before" } : undefined));
      await gm.game.system.api.shareLoad([vala, tars]);
      await world.settled();
      expect(countOf(vala, "Silver") + countOf(tars, "Silver")).toBe(300);
    }
  });
});

describe("loadouts", () => {
  it("are saved, previewed, switched to, replaced and deleted, and survive a reload", async () => {
    const { world, ann, vala } = await openParty();
    const travel = contentsOf(vala);
    await seenBy(ann, vala).saveLoadout(" Travel ");
    await seenBy(ann, vala).moveItems([idOf("Silver"), idOf("Furs")], "stored");
    await world.settled();
    await seenBy(ann, vala).saveLoadout("Town");
    await seenBy(ann, vala).saveLoadout("Town");
    const mine = seenBy(await ann.reload(), vala);
    expect(mine.system.loadouts.map(({ name }) => name)).toEqual(["Travel", "Town"]);
    expect(mine.previewLoadout("Travel").derived.load).toMatchObject({ mass: 15, state: "encumbered" });
    world.requests = 0;
    await mine.switchLoadout("Travel");
    await world.settled();
    expect([contentsOf(vala), world.requests]).toEqual([travel, 1]);
    await mine.deleteLoadout("Town");
    expect((await mine.switchLoadout("Town")).reason).toBe("noLoadout");
  });

  it("tell of what is missing, and refuse a bad name or another's figure", async () => {
    const { gm, ben, vala } = await openParty();
    await vala.saveLoadout("Fight");
    await vala.deleteItems([idOf("Dagger")]);
    await vala.switchLoadout("Fight");
    expect(lastMessage(gm)).toBe("Fight: No longer here: Dagger.");
    for (const name of ["", "  ", "x".repeat(41), undefined])
      expect((await vala.saveLoadout(name)).reason).toBe("badLoadoutName");
    expect((await seenBy(ben, vala).saveLoadout("Mine")).reason).toBe("notYours");
    for (let count = 1; count < 12; count++) await vala.saveLoadout(`Number ${count}`);
    expect((await vala.saveLoadout("One more")).reason).toBe("tooManyLoadouts");
  });

  it("become a long task in combat when they take more than a turn", async () => {
    const packed = ["Axe", "Mace"].map((name) => gear(name, "weapon", "hand"));
    const fight = await openFight([HEAVY_PACK, ...packed], { started: false });
    await fight.does(fight.hero.saveLoadout("Fight"));
    for (const { name } of packed) await fight.does(fight.item(name).moveTo(fight.item("Pack")));
    await fight.does(fight.combat.startCombat());
    await fight.does(fight.hero.switchLoadout("Fight"));
    expect([fight.held(), fight.hero.turnStatus().tasks.length]).toEqual([[], 1]);
    await fight.nextRound();
    await fight.does(fight.hero.continueTask());
    expect(fight.held()).toEqual(["Axe", "Mace"]);
  });

  it("cost what the same moves cost in combat, and undo refunds it", async () => {
    const fight = await openFight(
      [gear("Sword", "weapon", "hand"), { ...HEAVY_PACK, system: { mass: 14, place: "ground" } }],
      { started: false },
    );
    await fight.does(fight.hero.saveLoadout("Fight"));
    await fight.does(fight.item("Sword").moveTo("belt"));
    await fight.does(fight.item("Pack").moveTo("back"));
    await fight.does(fight.combat.startCombat());
    const { operations } = fight.hero.previewLoadout("Fight");
    expect(fight.player.game.system.api.previewInventory(operations).payment.description).toBe(
      "2 partial actions",
    );
    expect(await fight.does(fight.hero.switchLoadout("Fight"))).toBe("ok");
    expect([fight.held(), fight.left]).toEqual([["Sword"], 2]);
    await fight.does(fight.hero.undoInventory());
    expect([fight.held(), fight.left]).toEqual([[], 3]);
    await fight.does(fight.hero.spend("cast"));
    expect(await fight.does(fight.hero.switchLoadout("Fight"))).not.toBe("ok");
    expect(fight.held()).toEqual([]);
  });
});
