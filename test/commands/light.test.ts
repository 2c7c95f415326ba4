import { describe, expect, test } from "vitest";
import { gear, idOf, openFight } from "../support/combat.ts";
import { at, GRIDS, placeToken } from "../support/scenes.ts";
import { openWorld } from "../support/world.ts";

const [MINUTE, HOUR, WEEK] = [60, 3600, 604_800];
const TORCH = { mass: 1, light: { bright: 6, dim: 12, minutes: 60 } };
const LANTERN = { mass: 1.5, supply: "fuel", light: { bright: 8, dim: 16, minutes: 60 } };
const pack = gear("Pack", "container", "back");
const torches = (where = "Pack", quantity = 1) => gear("Torch", "gear", where, { ...TORCH, quantity });
const lantern = (value = 2) =>
  gear("Lantern", "gear", "belt", { ...LANTERN, uses: { value, max: 2, mass: 1, refillable: true } });
const sword = gear("Sword", "weapon", "hand", { twoHanded: true });

/** A figure on a scene, outside combat unless `started` is given. */
async function openCamp(items, options = {}) {
  const camp = await openFight([pack, ...items], { started: false, ...options });
  return Object.assign(camp, {
    pass: (seconds) => camp.does(camp.gm.game.time.advance(seconds)),
    lit: (actor = camp.hero) => actor.items.find(({ system }) => typeof system.litAt === "number"),
    stacks: (name = "Torch", actor = camp.hero) =>
      actor.items
        .filter((item) => item.name === name)
        .map(({ system }) => [system.place, system.quantity, system.burnt]),
    radii(client = camp.player, id = camp.tokens[0].id) {
      const { bright, dim } = client.canvas.tokens.get(id).document.light;
      return [bright, dim];
    },
    spots: (client = camp.player) =>
      [...client.canvas.effects.lightSources.values()].map(({ data }) => [data.x, data.y, data.dim]),
    written: (name) => camp.world.writes.filter(({ documentName }) => documentName === name),
  });
}

describe("burning", () => {
  test("a torch lit at noon is gone at one, written once", async () => {
    const camp = await openCamp([torches("Pack", 3)]);
    await camp.world.join("gm");
    await camp.pass(12 * HOUR);
    expect(await camp.does(camp.item("Torch").light())).toBe("ok");
    expect(camp.stacks()).toEqual([
      ["container", 2, 0],
      ["hand", 1, 0],
    ]);
    expect([camp.radii(), camp.radii(camp.gm), camp.spots()]).toEqual([[6, 12], [6, 12], [[550, 550, 650]]]);

    camp.world.writes.length = 0;
    for (const seconds of [49 * MINUTE, MINUTE, 10 * MINUTE - 1]) await camp.pass(seconds);
    expect(camp.world.writes.map(({ documentName }) => documentName)).toEqual([
      "Setting",
      "Setting",
      "Setting",
    ]);
    const warnings = [camp.player, camp.gm, camp.world.players[1]].map((client) =>
      client.notifications.map(({ message }) => message),
    );
    expect(warnings).toEqual([["Vala: Torch is burning low, with 10 min left."], [], []]);

    await camp.pass(1);
    expect([camp.stacks(), camp.radii(), camp.spots()]).toEqual([[["container", 2, 0]], [0, 0], []]);
    expect([camp.written("Item").length, camp.written("Token").length]).toEqual([1, 0]);
    expect(camp.cards().map(({ content }) => content)).toEqual(["<p>Torch has burnt out.</p>"]);
    expect(camp.cards(camp.world.players[1]).map(({ content }) => content)).toEqual([
      expect.stringContaining("needs a character"),
    ]);
  });

  test("it is gone when a client connects to a world whose clock has passed its end", async () => {
    const camp = await openCamp([torches()]);
    await camp.pass(1);
    await camp.does(camp.item("Torch").light());
    const saved = JSON.parse(camp.world.save());
    saved.Setting.find(({ key }) => key === "core.time").value = String(WEEK);
    const world = await openWorld({ saved: JSON.stringify(saved), gm: false });
    const bystander = await world.join("player2");
    expect(bystander.canvas.effects.lightSources.size).toBe(0);
    const owner = await world.join("player1");
    await expect
      .poll(() => owner.game.actors.getName("Vala").items.map(({ name }) => name))
      .toEqual(["Pack"]);
  });

  test("put out, it keeps what is left and stays apart from fresh ones", async () => {
    const camp = await openCamp([torches("Pack", 2)]);
    await camp.does(camp.item("Torch").light());
    const torch = camp.lit();
    await camp.pass(20 * MINUTE);
    await camp.does(torch.extinguish());
    expect([camp.radii(), await camp.does(torch.extinguish())]).toEqual([[0, 0], "notLit"]);
    await camp.pass(WEEK);
    await camp.does(torch.stow());
    expect(await camp.does(torch.merge())).toBe("nothingToMerge");
    await camp.does(torch.light());
    await camp.pass(40 * MINUTE - 1);
    expect(camp.lit()).toBe(torch);
    await camp.pass(1);
    expect(camp.stacks()).toEqual([["container", 1, 0]]);
  });

  test("two torches lit at one moment stay two, and a third has no hand", async () => {
    const camp = await openCamp([torches("Pack", 3)]);
    const outcomes = [];
    for (let count = 0; count < 3; count++) outcomes.push(await camp.does(camp.item("Torch").light()));
    expect([outcomes, camp.held()]).toEqual([
      ["ok", "ok", "noFreeHand"],
      ["Torch", "Torch"],
    ]);
    expect(await camp.does(camp.lit().merge())).toBe("nothingToMerge");
  });

  test("a container, the back and storage put it out, also by a plain update", async () => {
    const moves = [
      (camp) => camp.lit().moveTo(camp.item("Pack")),
      (camp) => camp.lit().moveTo("back"),
      (camp) => camp.lit().moveTo("stored"),
      (camp) => camp.lit().update({ system: { containerId: idOf("Pack") } }),
    ];
    const camp = await openCamp([torches()]);
    for (const [index, move] of moves.entries()) {
      await camp.does(camp.item("Torch").light());
      await camp.pass(MINUTE);
      await camp.does(move(camp));
      expect([camp.lit(), camp.item("Torch").system.burnt, camp.radii()]).toEqual([
        undefined,
        60 * (index + 1),
        [0, 0],
      ]);
    }
  });

  test("put away before any of it has burnt, it joins its stack again", async () => {
    const camp = await openCamp([torches("Pack", 3)]);
    await camp.does(camp.item("Torch").light());
    const { itemIds } = await camp.lit().stow();
    await camp.world.settled();
    expect([camp.stacks(), itemIds]).toEqual([[["container", 3, 0]], [idOf("Torch")]]);
  });

  test("turning the clock back restores no torch, and lengthens none", async () => {
    const camp = await openCamp([torches("Pack", 2)]);
    await camp.does(camp.item("Torch").light());
    await camp.pass(HOUR);
    await camp.does(camp.item("Torch").light());
    await camp.pass(-WEEK);
    expect([camp.stacks(), camp.radii()]).toEqual([[["hand", 1, 0]], [6, 12]]);
    await camp.pass(HOUR);
    expect(camp.stacks()).toEqual([]);
  });

  test("a lantern burns its uses on the belt, gets lighter, and ends empty", async () => {
    const camp = await openCamp([lantern(), sword]);
    const state = () => [
      camp.item("Lantern").system.uses.value,
      camp.item("Lantern").system.derived.mass,
      camp.radii(),
    ];
    await camp.does(camp.item("Lantern").light());
    expect(state()).toEqual([2, 3.5, [8, 16]]);
    await camp.pass(90 * MINUTE);
    expect(state()).toEqual([1, 2.5, [8, 16]]);
    await camp.pass(30 * MINUTE);
    expect(state()).toEqual([0, 1.5, [0, 0]]);
    expect(await camp.does(camp.item("Lantern").light())).toBe("noFuel");
  });

  test("the compendium's oil refills its lantern, which gives no begun oil back", async () => {
    const camp = await openCamp([]);
    const stock = await camp.gm.game.packs.get("pack-and-pace.gear").getDocuments();
    const hero = camp.gm.game.actors.get(camp.hero.id);
    await hero.addItems(stock.filter(({ name }) => ["Lantern", "Lamp oil"].includes(name)));
    const [lamp, oil] = ["Lantern", "Lamp oil"].map((name) => hero.items.getName(name));
    await camp.does(lamp.light());
    await camp.pass(6 * HOUR);
    expect([await camp.does(lamp.refill(oil)), await camp.does(lamp.light())]).toEqual(["ok", "ok"]);
    await camp.pass(6 * HOUR - 1);
    const [spare] = await hero.createEmbeddedDocuments("Item", [lantern(0)]);
    expect([(await spare.refill(lamp)).ok, camp.radii()]).toEqual([false, [8, 16]]);
  });

  test.each(["lit", "put out"])(
    "a lantern that is %s with ten minutes left takes a whole use to top up",
    async (state) => {
      const uses = { value: 1, max: 1, mass: 1, refillable: true };
      const oil = gear("Oil", "gear", "belt", { supply: "fuel", quantity: 2 });
      const camp = await openCamp([gear("Lantern", "gear", "belt", { ...LANTERN, uses }), oil]);
      const refill = () => camp.does(camp.item("Lantern").refill(camp.item("Oil")));
      await camp.does(camp.item("Lantern").light());
      await camp.pass(50 * MINUTE);
      if (state === "put out") await camp.does(camp.item("Lantern").extinguish());
      expect([await refill(), await refill(), camp.item("Oil").system.quantity]).toEqual([
        "ok",
        "alreadyFull",
        1,
      ]);
      if (state === "put out") await camp.does(camp.item("Lantern").light());
      await camp.pass(HOUR - 1);
      expect(camp.radii()).toEqual([8, 16]);
      await camp.pass(1);
      expect(camp.radii()).toEqual([0, 0]);
    },
  );

  test("a burning out that cannot be written is tried again with the clock, and not without end", async () => {
    const camp = await openCamp([torches("hand"), lantern(1)]);
    for (const name of ["Torch", "Lantern"]) await camp.does(camp.item(name).light());
    let tries = 0;
    camp.world.setFault(({ documentName, action }) =>
      documentName === "Item" && action === "update" && ++tries < 20 ? { fail: "before" } : undefined,
    );
    await camp.pass(HOUR);
    expect([tries, camp.radii(), camp.stacks().length]).toEqual([1, [0, 0], 1]);
    camp.world.setFault(() => undefined);
    await camp.pass(1);
    expect([camp.stacks(), camp.lit()]).toEqual([[], undefined]);
  });

  test("a copy of a lit torch arrives unlit, however old it is", async () => {
    const camp = await openCamp([torches()]);
    await camp.does(camp.item("Torch").light());
    const copy = await camp.gm.Item.create(camp.item("Torch").toObject());
    await camp.pass(WEEK);
    await camp.does(camp.foe.addItems([copy]));
    expect([camp.stacks("Torch", camp.foe), camp.lit(camp.foe)]).toEqual([[["hand", 1, 0]], undefined]);
  });

  test("a light without minutes never burns out", async () => {
    const camp = await openCamp([
      gear("Orb", "gear", "hand", { light: { bright: 2, dim: 4, minutes: null } }),
    ]);
    await camp.does(camp.item("Orb").light());
    await camp.pass(WEEK);
    expect(camp.radii()).toEqual([2, 4]);
    await camp.does(camp.item("Orb").extinguish());
    expect(camp.item("Orb").system).toMatchObject({ litAt: null, burnt: 0 });
  });

  test("the GM alone sets the time left, to what the item can hold", async () => {
    const camp = await openCamp([torches("hand"), lantern(0)]);
    const set = (name, minutes, client = camp.gm) => camp.does(camp.item(name, client).setTimeLeft(minutes));
    await camp.does(camp.item("Torch").light());
    await camp.pass(30 * MINUTE);
    expect(await set("Torch", 60, camp.player)).toBe("gmOnly");
    for (const bad of [-1, 61, NaN, "5"]) expect(await set("Torch", bad)).toBe("badTimeLeft");
    expect([await set("Pack", 5), await set("Torch", 45), await set("Lantern", 70)]).toEqual([
      "notALight",
      "ok",
      "ok",
    ]);
    expect(camp.item("Lantern").system).toMatchObject({
      uses: { value: 2 },
      burnt: 50 * MINUTE,
      litAt: null,
    });
    await camp.pass(45 * MINUTE - 1);
    expect(camp.stacks()).toHaveLength(1);
    await camp.pass(1);
    expect(camp.stacks()).toEqual([]);
  });
});

describe("gifts and undo", () => {
  test("a lit torch goes into the receiver's hand and burns on, and comes back by Undo", async () => {
    const camp = await openCamp([torches()]);
    await camp.does(camp.item("Torch").light());
    await camp.does(camp.lit().giveTo(camp.player.game.actors.get(camp.foe.id)));
    expect([camp.radii(), camp.radii(camp.player, camp.tokens[1].id)]).toEqual([
      [0, 0],
      [6, 12],
    ]);
    await camp.pass(30 * MINUTE);
    expect(await camp.does(camp.hero.undoInventory())).toBe("ok");
    expect([camp.radii(), camp.lit(camp.foe)]).toEqual([[6, 12], undefined]);
    await camp.pass(30 * MINUTE);
    expect([camp.stacks(), camp.stacks("Torch", camp.foe)]).toEqual([[], []]);
  });

  test("given to a figure with no free hand, a torch goes out and the giver is told", async () => {
    const camp = await openCamp([torches()]);
    await camp.foe.createEmbeddedDocuments("Item", [sword]);
    await camp.does(camp.item("Torch").light());
    await camp.pass(MINUTE);
    await camp.does(camp.lit().giveTo(camp.player.game.actors.get(camp.foe.id)));
    expect([camp.stacks("Torch", camp.foe), camp.lit(camp.foe)]).toEqual([[["back", 1, 60]], undefined]);
    expect(camp.player.notifications.map(({ message }) => message).join()).toMatch(/Torch has gone out/);
  });

  test("lighting and putting out can be undone only while the clock stands still", async () => {
    const camp = await openCamp([torches("Pack", 2)]);
    await camp.does(camp.item("Torch").light());
    await camp.does(camp.hero.undoInventory());
    expect([camp.stacks(), camp.radii()]).toEqual([[["container", 2, 0]], [0, 0]]);
    await camp.does(camp.item("Torch").light());
    await camp.pass(MINUTE);
    expect(await camp.does(camp.hero.undoInventory())).toBe("timeHasPassed");
    await camp.does(camp.lit().extinguish());
    await camp.pass(MINUTE);
    expect(await camp.does(camp.hero.undoInventory())).toBe("timeHasPassed");
  });
});

test("the hotbar lights one of a stack, and then puts that one out", async () => {
  const camp = await openCamp([torches("Pack", 3)]);
  const press = (id) => camp.does(camp.player.game.system.api.useItem(camp.hero.uuid, id, "Torch"));
  await press(idOf("Torch"));
  expect(camp.radii()).toEqual([6, 12]);
  // Another id, or the second press would count as a double click.
  await press("gone");
  expect([camp.radii(), camp.held()]).toEqual([[0, 0], ["Torch"]]);
});

describe("in combat", () => {
  test.each([
    ["combined", 6],
    ["hex", 5],
    ["barsoom", 18],
  ])("a round of %s passes %d seconds", async (ruleset, seconds) => {
    const camp = await openCamp([], { ruleset, started: true });
    await camp.nextRound();
    expect(camp.player.game.time.worldTime).toBe(seconds);
  });

  test("a packed torch is retrieved first, lighting is an action, and putting out is free", async () => {
    const camp = await openCamp([torches("Pack", 2)], { ruleset: "barsoom", started: true });
    expect(await camp.item("Torch").light()).toEqual({ ok: true, lit: false });
    await camp.world.settled();
    const torch = camp.hero.items.find(({ system }) => system.place === "hand");
    expect([await camp.does(torch.light()), camp.lit()]).toEqual(["tooFewThirds", undefined]);
    await camp.nextRound();
    expect([await torch.light(), await camp.does(null), camp.left]).toEqual([
      { ok: true, lit: true },
      "ok",
      1,
    ]);
    await camp.nextTurn();
    expect([await camp.does(torch.extinguish()), camp.left]).toEqual(["ok", 1]);
  });
});

describe("on the map", () => {
  test("the token's own light is kept, and shows where it is brighter", async () => {
    const camp = await openCamp([torches()]);
    const [token] = camp.tokens;
    await camp.does(token.update({ light: { bright: 2, dim: 30 } }));
    await camp.does(camp.item("Torch").light());
    await camp.does(token.update(at(camp.scene, [2, 2])));
    expect([camp.radii(), token.toObject().light.bright]).toEqual([[6, 30], 2]);
    await camp.does(token.update({ light: { angle: 60 } }));
    expect(camp.radii()).toEqual([2, 30]);
    await camp.does(token.update({ light: { angle: 360 } }));
    await camp.does(camp.item("Torch").extinguish());
    expect(camp.radii()).toEqual([2, 30]);
  });

  test("meters become the scene's units, also for a token that is placed later", async () => {
    const camp = await openCamp([torches()], {
      grid: { ...GRIDS.square, distance: 5, units: "ft" },
    });
    await camp.does(camp.item("Torch").light());
    const second = await placeToken(camp.scene, camp.hero, [1, 1]);
    const player = await camp.player.reload();
    await camp.world.settled();
    expect([camp.radii(player), camp.radii(camp.gm, second.id)]).toEqual([
      [15, 30],
      [15, 30],
    ]);
  });

  test("a dropped torch lights its spot, is picked up lit, and gives no hidden token away", async () => {
    const camp = await openCamp([torches()]);
    const [token] = camp.tokens;
    await camp.does(camp.item("Torch").light());
    await camp.does(camp.item("Torch").moveTo("ground"));
    await camp.does(token.update(at(camp.scene, [4, 5])));
    await camp.player.canvas.draw();
    await camp.world.settled();
    expect([camp.radii(), camp.spots()]).toEqual([[0, 0], [[550, 550, 600]]]);
    await camp.does(token.update({ hidden: true }));
    expect(camp.spots(camp.world.players[1])).toEqual([]);
    await camp.does(token.update({ hidden: false }));
    await camp.does(camp.hero.pickUp());
    expect(camp.spots()).toEqual([[550, 450, 650]]);
    await camp.does(camp.item("Torch").moveTo("ground"));
    await camp.pass(HOUR);
    expect([camp.spots(), camp.stacks()]).toEqual([[], []]);
  });

  test("unlinked tokens burn their own torches, and the one that they inherit", async () => {
    const camp = await openCamp([]);
    const guard = await camp.gm.Actor.create({ name: "Guard", type: "character", items: [torches("hand")] });
    const tokens = [];
    for (const column of [1, 3])
      tokens.push(await placeToken(camp.scene, guard, [1, column], { actorLink: false }));
    const state = () => tokens.map(({ id, actor }) => [actor.items.size, camp.radii(camp.player, id)[1]]);
    await camp.does(tokens[0].actor.items.getName("Torch").light());
    expect(state()).toEqual([
      [1, 12],
      [1, 0],
    ]);
    await camp.pass(30 * MINUTE);
    await camp.does(guard.items.getName("Torch").light());
    expect(state()).toEqual([
      [1, 12],
      [1, 12],
    ]);
    await camp.pass(30 * MINUTE);
    expect(state()).toEqual([
      [0, 0],
      [1, 12],
    ]);
    await camp.pass(WEEK);
    expect([state(), guard.items.size]).toEqual([
      [
        [0, 0],
        [0, 0],
      ],
      0,
    ]);
  });
});
