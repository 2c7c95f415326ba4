import { describe, expect, test } from "vitest";
import { openCamp } from "../support/burdens.ts";
import { seenBy } from "../support/gear.ts";
import { phaseOf } from "../support/phases.ts";
import { cellOf, createCombat, handle, openScene, placeToken } from "../support/scenes.ts";

/** Ann and Bob stand on either side of Cid. The Mule and the Cart are a little way off. */
async function openField(cells = {}) {
  const camp = await openCamp();
  const { world } = camp;
  const scene = await openScene(world);
  const cast = { Ann: [5, 5], Cid: [6, 5], Bob: [7, 5], Mule: [4, 5], Cart: [3, 5], ...cells };
  const tokens = {};
  for (const [name, cell] of Object.entries(cast))
    tokens[name] = await placeToken(scene, camp[name], cell, { disposition: name === "Mule" ? -1 : 1 });
  await world.settled();
  const settle = async (work) => {
    const result = await work;
    await world.settled();
    return result;
  };
  async function fight(...names) {
    const combat = await createCombat(
      world,
      names.map((name) => tokens[name]),
    );
    await settle(combat.startCombat());
    return combat;
  }
  return {
    ...camp,
    scene,
    tokens: tokens as Record<string, ReturnType<typeof seenBy>>,
    settle,
    fight,
    anns: (name = "Ann") => handle(world, world.players[0], tokens[name]),
    bobs: handle(world, world.players[1], tokens["Bob"]),
    cells: (...names) => names.map((name) => cellOf(tokens[name]).join()).join(" "),
  };
}

describe("a train on the map", () => {
  test("keeps its formation, files through a door, and goes back with one undo", async () => {
    const { world, scene, Ann, Bob, Cid, anns, cells, settle, tokens } = await openField();
    await settle(Ann.carry(Cid, { with: [Bob] }));
    await anns().drag([5, 8]);
    expect(cells("Ann", "Cid", "Bob", "Mule")).toBe("5,8 6,8 7,8 4,5");
    const corridor = [500, 600].map((y) => ({ c: [1000, y, 1500, y] }));
    await settle(scene.createEmbeddedDocuments("Wall", corridor));
    await anns().drag([5, 12]);
    expect(cells("Ann", "Cid", "Bob")).toBe("5,12 5,11 5,11");
    await anns().undo();
    expect(cells("Ann", "Cid", "Bob")).toBe("5,8 6,8 7,8");
    const gms = handle(world, world.gm, tokens.Cid);
    await gms.drag([9, 8]);
    expect(cells("Ann", "Bob")).toBe("8,8 10,8");
    await gms.undo();
    expect(cells("Ann", "Cid", "Bob")).toBe("5,8 6,8 7,8");
  });

  test("moves at its slowest bearer's allowance, and each bearer pays for the move in that round", async () => {
    const { world, Ann, Bob, Cid, anns, bobs, cells, settle, fight } = await openField();
    await Ann.update({ "system.baseMa": 12 });
    await Bob.update({ "system.baseMa": 4 });
    await Ann.carry(Cid, { with: [Bob] });
    const combat = await fight("Ann", "Bob");
    await anns().drag([5, 20]);
    expect(cells("Ann", "Bob")).toBe("5,8 7,8");
    await settle(seenBy(world.players[0], Ann).moveAgain());
    await anns().drag([5, 9]);
    await anns().undo();
    await settle(combat.nextTurn());
    expect([Bob.turnStatus().left, Bob.movementBudget().covered]).toEqual([1, 3]);
    await bobs.drag([7, 20]);
    expect(cells("Ann", "Cid", "Bob")).toBe("5,11 6,11 7,11");
    await settle(combat.nextTurn());
    expect(Ann.movementBudget()).toMatchObject({ covered: 0, allowance: 3 });
  });

  test("keeps from its mover an allowance that another bearer's private Sprint decides", async () => {
    const { world, scene, Ann, Bob, Cid, settle, fight } = await openField();
    const [annsTab, bobsTab] = world.players;
    await scene.update({ "flags.pack-and-pace.scale": "hexes" });
    const combat = await fight("Bob", "Ann");
    await bobsTab.game.settings.set("core", "messageMode", "gm");
    await settle(seenBy(bobsTab, Bob).sprint());
    await settle(Ann.carry(Cid, { with: [Bob], waive: true }));
    await settle(combat.nextTurn());
    expect(seenBy(annsTab, Ann).movementBudget().allowance).toBeNull();
  });

  test("is lifted in combat for an action and a hand of each bearer, which Undo gives back", async () => {
    const { Ann, Bob, Cid, fight, settle, loads } = await openField();
    const sword = { name: "Greatsword", type: "weapon", system: { twoHanded: true, place: "hand" } };
    const [held] = await Bob.createEmbeddedDocuments("Item", [sword]);
    const combat = await fight("Ann", "Bob");
    expect((await Ann.carry(Cid, { with: [Bob] })).reason).toBe("noHandToLift");
    await held.update({ "system.place": "back" });
    await settle(Ann.carry(Cid, { with: [Bob] }));
    await settle(Ann.takeBack());
    expect([Ann.turnStatus().left, ...(await loads(Ann))]).toEqual([4, 0]);
    await settle(Ann.carry(Cid, { with: [Bob] }));
    await settle(combat.nextTurn());
    expect([Ann.turnStatus().left, Bob.turnStatus().left]).toEqual([0, 0]);
    expect((await held.moveTo("hand", { waive: true })).reason).toBe("noFreeHand");
    expect(await Bob.putDown()).toEqual({ ok: true });
  });

  test("is not walked about by a player whose figure is only carried", async () => {
    const { Ann, Bob, bobs, cells, settle } = await openField({ Bob: [5, 6] });
    await settle(Ann.carry(Bob));
    await bobs.drag([9, 9]);
    expect(cells("Ann", "Bob")).toBe("5,5 5,6");
  });

  test("a cart follows its mule with whoever lies in it, but is not dragged through a fight", async () => {
    const { Ann, Mule, Cart, Cid, anns, cells, settle, fight } = await openField({ Cart: [4, 4] });
    expect((await Cart.carry(Cid)).reason).toBe("burdenTooFar");
    await Ann.carry(Cid);
    await Cart.carry(Cid);
    await settle(Mule.carry(Cart));
    await anns("Mule").drag([4, 9]);
    expect(cells("Mule", "Cart", "Cid", "Ann")).toBe("4,9 4,8 4,8 5,5");
    await Cart.update({ ownership: Ann.ownership });
    await fight("Ann", "Mule");
    await anns("Cart").drag([1, 1]);
    expect(cells("Mule", "Cart")).toBe("4,9 4,8");
  });
});

describe("a mount", () => {
  test("is mounted only from beside it, goes with its rider, and has no move of its own", async () => {
    const { Ann, Bob, Mule, anns, cells, settle, fight } = await openField();
    expect((await Bob.ride(Mule)).reason).toBe("burdenTooFar");
    await settle(Ann.ride(Mule));
    const combat = await fight("Ann", "Mule");
    await anns().drag([4, 8]);
    expect(cells("Ann", "Mule")).toBe("4,8 4,8");
    await settle(combat.nextTurn());
    await anns("Mule").drag([4, 10]);
    expect([cells("Mule"), Mule.movementBudget().barred.reason]).toEqual(["4,8", "isRidden"]);
    expect(Mule.turnStatus().left).toBe(Mule.turnStatus().budget);
  });

  test("is on its rider's side, so that it bars no friend of the rider", async () => {
    const { Ann, Mule, bobs, cells, settle, fight } = await openField({ Bob: [4, 4] });
    await Mule.update({ ownership: { default: 2 } }, { recursive: false, diff: false });
    await settle(Ann.ride(Mule));
    await fight("Bob", "Ann");
    await bobs.drag([4, 6]);
    expect(cells("Bob")).toBe("4,6");
  });

  test("does not move afresh in the round in which its rider gets down", async () => {
    const { Ann, Mule, anns, settle, fight } = await openField();
    await settle(Ann.ride(Mule));
    const combat = await fight("Ann", "Mule");
    await anns().drag([4, 8]);
    await settle(Ann.dismount());
    await settle(combat.nextTurn());
    expect(Mule.movementBudget().covered).toBe(3);
  });

  test("comes to a rider that was stored as mounted, and is drawn under it", async () => {
    const { Ann, Mule, anns, cells, settle, tokens } = await openField({ Mule: [12, 12] });
    await settle(Ann.update({ "system.mountUuid": Mule.uuid }));
    await anns().drag([5, 8]);
    expect([cells("Mule"), tokens.Ann.sort > tokens.Mule.sort]).toEqual(["5,8", true]);
  });

  test("goes no farther in a round for having two riders", async () => {
    const { Ann, Bob, Mule, anns, settle, fight } = await openField({ Bob: [4, 4] });
    for (const rider of [Ann, Bob]) await settle(rider.ride(Mule));
    const combat = await fight("Ann", "Bob");
    await anns().drag([4, 8]);
    await settle(combat.nextTurn());
    expect(Bob.movementBudget().covered).toBe(3);
  });

  test("faces as its rider does under Hex, with no GM too, and is not waited for in the movement phase", async () => {
    const { world, Ann, Mule, anns, settle, fight, tokens } = await openField();
    await world.gm.game.settings.set("pack-and-pace", "ruleset", "hex");
    await Mule.update({ ownership: { default: 2 } }, { recursive: false, diff: false });
    const facings = () => ["Ann", "Mule"].map((name) => anns(name).token.rotation);
    await tokens.Mule.update({ rotation: 180 });
    await settle(Ann.ride(Mule));
    expect(facings()).toEqual([180, 180]);
    const combat = await fight("Ann", "Mule");
    await anns().drag([4, 8]);
    expect(facings()).toEqual([270, 270]);
    await anns().undo();
    expect(anns("Mule").token.rotation).toBe(180);
    await settle(anns().token.update({ rotation: 90 }));
    expect(facings()).toEqual([90, 90]);
    await settle(world.players[0].game.combats.get(combat.id).nextTurn());
    expect(phaseOf(combat)).toBe("action");

    await Mule.update({ ownership: Ann.ownership });
    await settle(combat.nextRound());
    await settle(world.gm.disconnect());
    await settle(anns().token.update({ rotation: 0 }));
    expect(facings()).toEqual([0, 0]);
  });

  test("with no GM goes where the cart's owner can bring it along, and otherwise stays whole", async () => {
    const { world, Ann, Bob, Cart, anns, settle } = await openField({ Cart: [5, 4] });
    await Cart.update({ ownership: Bob.ownership });
    await settle(Ann.carry(Cart));
    await settle(world.gm.disconnect());
    const cells = () => ["Ann", "Cart"].map((name) => cellOf(anns(name).token).join()).join(" ");
    await settle(anns().drag([5, 8]));
    expect(cells()).toBe("5,8 5,7");
    await settle(world.players[1].disconnect());
    await settle(anns().drag([5, 11]));
    expect(cells()).toBe("5,8 5,7");
    expect(world.players[0].notifications.at(-1).message).toMatch(/^Cart would stay behind.*owner or a GM/);

    const { actor } = anns().token;
    const hauling = actor.system.derived.load.mass;
    const borne = () => actor.system.derived.load.mass - hauling;
    expect((await settle(actor.putDown())).ok).toBe(true);
    expect(borne()).toBeLessThan(0);
    expect((await settle(actor.undoInventory())).ok).toBe(true);
    expect(borne()).toBe(0);
    await settle(actor.putDown());
    await settle(anns().drag([5, 9]));
    expect(cells()).toBe("5,9 5,7");
    const { game } = await settle(world.join("gm"));
    const [ann, cart] = [Ann, Cart].map(({ id }) => game.actors.get(id));
    expect(cart.system.bearers).toEqual([]);
    expect((await settle(ann.carry(cart, { waive: true }))).ok).toBe(true);
    expect(borne()).toBe(0);
  });

  test("of a foe is not what the attack key picks", async () => {
    const { world, scene, Mule, add, anns, settle, fight } = await openField();
    const orc = await add("Orc");
    await Mule.update({ ownership: { default: 2 } }, { recursive: false, diff: false });
    await placeToken(scene, orc, [4, 5], { disposition: -1 });
    await settle(orc.ride(Mule));
    await fight("Ann");
    const [{ game }] = world.players;
    anns().token.object.control();
    await settle(game.keybindings.actions.get("pack-and-pace.attack").onDown({}));
    await expect
      .poll(() => game.messages.contents.at(-1)?.flags["pack-and-pace"].card.targets)
      .toEqual([orc.uuid]);
  });

  test("that falls throws its rider prone, and does not get it back on waking", async () => {
    const { Ann, Mule, settle, loads } = await openField();
    await Ann.ride(Mule);
    await settle(Mule.update({ "system.hp.value": 0 }));
    await Mule.heal(5);
    expect([await loads(Mule), Ann.system.mountUuid, Ann.statuses.has("prone")]).toEqual([[0], null, true]);
  });
});
