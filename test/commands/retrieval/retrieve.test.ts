import { describe, expect, test } from "vitest";
import { gear, HEAVY_PACK, openFight } from "../../support/combat.ts";

const SWORD = gear("Sword", "weapon", "belt");
const DAGGER = gear("Dagger", "weapon", "belt");
const LOCKED = [
  gear("Box", "container", "ground", { closure: "slow", openActions: 2, lockDice: 3, locked: true }),
  gear("Gem", "gear", "Box"),
];
const NESTED = [
  gear("Bag", "container", "belt"),
  gear("Purse", "container", "Bag", { closure: "quick" }),
  gear("Coin", "coin", "Purse", { quantity: 9 }),
];
const [LOW, HIGH] = [1, 6];

describe("retrieval", () => {
  async function open(items, options?) {
    const f = await openFight(items, { ...options });
    /** Makes a call while every die shows one face. */
    const rolling = (face, call) => {
      f.player.CONFIG.Dice.randomUniform = () => 1 - (face - 0.5) / 6;
      return f.does(call());
    };
    return Object.assign(f, {
      rolling,
      draws: (name, face, given?) => rolling(face, () => f.item(name).retrieve(given)),
    });
  }

  test("a success is free, and further retrievals that turn pay", async () => {
    const f = await open([SWORD, DAGGER]);
    await f.draws("Sword", LOW);
    expect([f.held(), f.left, f.cards()[0].rolls[0].formula]).toEqual([["Sword"], 4, "3d6"]);
    expect(await f.draws("Dagger", LOW, { method: "roll" })).toBe("cannotRoll");
    await f.draws("Dagger", HIGH);
    expect([f.held(), f.left, f.cards().length]).toEqual([["Sword", "Dagger"], 3, 1]);
  });

  test.each([
    ["finishDrawing", ["Sword"]],
    ["putBack", []],
  ])("after a failure, %s costs an action and works once, for an owner", async (method, held) => {
    const f = await open([SWORD, DAGGER]);
    await f.draws("Sword", HIGH);
    expect([
      f.item("Sword").system.halfDrawn,
      await f.does(f.hero.spend("attack")),
      await f.draws("Dagger", LOW),
    ]).toEqual([true, "halfDrawn", "halfDrawn"]);
    expect(await f.does(f.item("Sword", f.world.players[1])[method]())).toBe("notYours");
    await f.does(Promise.all([f.item("Sword")[method](), f.item("Sword", f.gm)[method]()]));
    expect([f.held(), f.left, f.item("Sword").system.halfDrawn]).toEqual([held, 1, false]);
    expect(await f.does(f.item("Sword")[method]())).toBe("notHalfDrawn");
  });

  test("with no action left, the item stays half drawn until the next turn", async () => {
    const f = await open([SWORD, HEAVY_PACK]);
    await f.does(f.hero.spend("door"));
    await f.draws("Sword", HIGH);
    expect(await f.does(f.item("Sword").finishDrawing())).toBe("tooFewThirds");
    await f.nextRound();
    expect([await f.does(f.item("Sword").finishDrawing()), f.left]).toEqual(["ok", 0]);
  });

  test.each([
    ["the combat ends", (f) => f.combat.delete()],
    ["the figure leaves it", (f) => f.combat.turns[0].delete()],
    ["it is wound back to before its start", (f) => f.combat.previousTurn()],
    ["the item moves", (f) => f.item("Sword", f.gm).moveTo("back", { waive: true })],
  ])("being half drawn lapses when %s", async (_name, end) => {
    const f = await open([SWORD]);
    await f.draws("Sword", HIGH);
    await f.does(end(f));
    expect(f.item("Sword").system.halfDrawn).toBe(false);
  });

  test("of two calls at once, the first rolls and the second pays", async () => {
    const f = await open([gear("Dart", "weapon", "belt", { quantity: 5 })]);
    await f.rolling(LOW, () => Promise.all([f.item("Dart").retrieve(), f.item("Dart").retrieve()]));
    expect([f.cards().length, f.item("Dart").system.quantity, f.left]).toEqual([1, 3, 3]);
  });

  test("a modifier moves the target, and a bad one or a bad quantity changes nothing", async () => {
    const f = await open([SWORD]);
    expect([
      await f.draws("Sword", 4, { modifier: "x" }),
      await f.draws("Sword", 4, { quantity: 2 }),
    ]).toEqual(["badCount", "notEnough"]);
    await f.draws("Sword", 4, { modifier: 2 });
    expect([f.held(), f.cards()[0].content]).toEqual([
      ["Sword"],
      expect.stringContaining("Needs 12 or less on 3 dice (modifier 2): 74.1%"),
    ]);
  });

  test("nothing is rolled without a free hand", async () => {
    const f = await open([SWORD, gear("Staff", "weapon", "hand", { twoHanded: true })]);
    expect([await f.draws("Sword", LOW), f.cards(), f.hero.turnStatus().spends]).toEqual([
      "noFreeHand",
      [],
      [],
    ]);
  });

  test("a nested item comes step by step, and its containers stay where they are", async () => {
    const f = await open(NESTED);
    await f.draws("Coin", HIGH, { quantity: 3 });
    expect(f.item("Purse").system.halfDrawn).toBe(true);
    await f.does(f.item("Purse").finishDrawing());
    expect([f.held(), f.left]).toEqual([[], 1]);
    await f.draws("Coin", HIGH, { quantity: 3 });
    expect([f.held(), f.left, f.item("Coin").system.quantity]).toEqual([["Coin"], 0, 6]);
    expect(f.item("Purse").system).toMatchObject({ place: "container", uncovered: false });
  });

  test("finishing takes as many as were asked for", async () => {
    const f = await open([gear("Coin", "coin", "belt", { quantity: 9 })]);
    await f.draws("Coin", HIGH, { quantity: 4 });
    await f.does(f.item("Coin").finishDrawing());
    expect(f.item("Coin").system.quantity).toBe(5);
  });

  test("a lock is rolled for on the last action of opening, and a failure costs only that one", async () => {
    const f = await open(LOCKED);
    await f.draws("Gem", LOW);
    expect([f.cards(), f.hero.turnStatus().tasks]).toMatchObject([[], [{ done: 1, actions: 2 }]]);
    await f.nextRound();
    await f.rolling(HIGH, () => f.hero.continueTask());
    expect([f.item("Box").system.locked, f.left]).toEqual([true, 1]);
    await f.nextRound();
    await f.rolling(LOW, () => f.item("Box").open());
    expect([f.item("Box").system, f.hero.turnStatus().tasks]).toMatchObject([
      { locked: false, opened: true },
      [],
    ]);
    await f.draws("Gem", HIGH);
    expect([f.held(), f.cards().at(-1).rolls[0].formula]).toEqual([["Gem"], "1d6"]);
  });

  test("what is hard to reach is uncovered for an action, and then counts as on the belt", async () => {
    const f = await open([gear("Pick", "gear", "hidden", { concealment: "slow" })]);
    await f.draws("Pick", LOW);
    expect([f.held(), f.left]).toEqual([[], 1]);
    await f.draws("Pick", LOW);
    expect([f.held(), f.cards()[0].rolls[0].formula]).toEqual([["Pick"], "3d6"]);
  });

  test("outside combat the dice still roll, as often as asked, and a failure costs nothing", async () => {
    const f = await open(
      [
        SWORD,
        HEAVY_PACK,
        gear("Purse", "container", "Pack", { closure: "quick" }),
        gear("Gem", "gear", "Purse"),
      ],
      { started: false },
    );
    await f.draws("Sword", HIGH);
    expect(f.item("Sword").system).toMatchObject({ place: "belt", halfDrawn: false });
    await f.draws("Sword", LOW);
    await f.draws("Gem", LOW);
    expect([f.held(), f.cards().map(({ rolls }) => rolls[0].formula)]).toEqual([
      ["Sword", "Gem"],
      ["3d6", "3d6", "2d6"],
    ]);
  });

  test("the hex rules roll, with automatic results, and the others pay", async () => {
    const hex = await open([SWORD], { ruleset: "hex", system: { abilities: { dexterity: 30 } } });
    expect(await hex.draws("Sword", LOW, { method: "pay" })).toBe("mustRoll");
    await hex.draws("Sword", HIGH);
    expect(hex.item("Sword").system.halfDrawn).toBe(true);
    for (const [ruleset, left] of [
      ["barsoom", 3],
      ["metric", 0],
    ]) {
      const f = await open([SWORD], { ruleset });
      await f.draws("Sword", HIGH);
      expect([f.held(), f.left, f.cards()]).toEqual([["Sword"], left, []]);
    }
  });

  test("one replacement is free right after a throw, but not from a closed container", async () => {
    const knife = (name, where) => gear(name, "weapon", where, { thrown: true });
    const f = await open([
      knife("First", "hand"),
      knife("Second", "belt"),
      knife("Third", "belt"),
      gear("Case", "container", "belt", { closure: "quick" }),
      knife("Spare", "Case"),
    ]);
    f.player.canvas.tokens.get(f.tokens[1].id).setTarget(true);
    await f.does(f.item("First").attack({ thrown: true }));
    expect(f.item("First").system).toMatchObject({
      place: "ground",
      ground: { x: 650, y: 550, tokenId: f.tokens[0].id },
    });
    await f.draws("Spare", LOW, { method: "pay" });
    expect(f.left).toBe(0);
    await f.does(f.hero.takeBack());
    await f.draws("Second", HIGH);
    expect([f.held(), f.left, f.cards().length]).toEqual([["Second"], 1, 1]);
    await f.draws("Third", HIGH);
    expect(f.item("Third").system.halfDrawn).toBe(true);
  });

  test("a card for a hidden item, or a private roll, is not there for other players", async () => {
    const f = await open([gear("Stiletto", "weapon", "hidden"), SWORD], { started: false });
    await f.draws("Stiletto", LOW);
    await f.setMode("gm");
    await f.draws("Sword", LOW);
    expect([f.player, f.gm, f.world.players[1]].map((client) => f.cards(client).length)).toEqual([2, 2, 0]);
  });

  test.each([
    [LOW, { place: "hand", halfDrawn: false }],
    [HIGH, { place: "belt", halfDrawn: true }],
  ])("a blind roll of %is takes effect once, when the GM confirms it", async (face, after) => {
    const f = await open([SWORD]);
    await f.setMode("blind");
    await f.draws("Sword", face);
    expect([f.item("Sword").system, f.cards()[0].isContentVisible]).toMatchObject([
      { place: "belt", halfDrawn: false },
      false,
    ]);
    const confirm = (client) => f.does(client.game.system.api.confirmRoll(f.cards(client)[0]));
    expect([await confirm(f.player), await confirm(f.gm), await confirm(f.gm)]).toEqual([
      "gmOnly",
      "ok",
      "repeated",
    ]);
    expect(f.item("Sword").system).toMatchObject(after);
  });

  test("a blind lock roll opens nothing until the GM confirms it", async () => {
    const f = await open(LOCKED, { started: false });
    await f.setMode("blind");
    await f.rolling(LOW, () => f.item("Box").open());
    expect(f.item("Box").system.locked).toBe(true);
    await f.does(f.gm.game.system.api.confirmRoll(f.cards(f.gm)[0]));
    expect(f.item("Box").system).toMatchObject({ locked: false, opened: true });
  });

  test("with no GM connected, a draw fails and is finished all the same", async () => {
    const f = await open([SWORD]);
    await f.does(f.gm.disconnect());
    await f.draws("Sword", HIGH);
    expect([await f.does(f.item("Sword").finishDrawing()), f.held(), f.left]).toEqual(["ok", ["Sword"], 1]);
  });

  test("a shot is followed by a free arrow from the quiver, which needs no hand", async () => {
    const bow = gear("Bow", "weapon", "hand", { twoHanded: true, ammunition: "arrow" });
    const f = await open([
      bow,
      gear("Quiver", "container", "back"),
      gear("Arrow", "gear", "Quiver", { ammunition: "arrow", quantity: 5 }),
    ]);
    await f.does(f.item("Bow").attack());
    await f.draws("Arrow", HIGH);
    expect([f.held(), f.left, f.item("Arrow").system.quantity]).toEqual([["Bow", "Arrow"], 1, 3]);
    await f.nextRound();
    await f.does(f.item("Bow").attack());
    expect([f.held(), f.item("Arrow").system.quantity]).toEqual([["Bow"], 3]);
  });

  test("while a blind roll waits for the GM, there is no way around its failure", async () => {
    const f = await open([SWORD]);
    await f.setMode("blind");
    await f.draws("Sword", HIGH);
    const ways = async () => [
      await f.draws("Sword", LOW, { method: "pay" }),
      await f.does(f.item("Sword").moveTo("hand")),
      await f.does(f.hero.spend("cast")),
    ];
    expect(await ways()).toEqual(Array(3).fill("awaitsGm"));
    await f.does(f.cards()[0].delete());
    await f.nextRound();
    expect(await ways()).toEqual(Array(3).fill("awaitsGm"));
    await f.does(f.gm.game.system.api.confirmRoll(f.cards(f.gm)[0]));
    expect([f.held(), f.hero.turnStatus().halfDrawn]).toEqual([[], "Sword"]);
  });

  test("the GM voids a blind roll by deleting its card", async () => {
    const f = await open([SWORD]);
    await f.setMode("blind");
    await f.draws("Sword", HIGH);
    await f.does(f.cards(f.gm)[0].delete());
    expect([await f.draws("Sword", HIGH), f.held()]).toEqual(["ok", ["Sword"]]);
  });

  test("a blind roll lapses if the item moves first", async () => {
    const f = await open([SWORD]);
    await f.setMode("blind");
    await f.draws("Sword", HIGH);
    await f.does(f.item("Sword", f.gm).moveTo("hand", { waive: true }));
    expect(await f.does(f.gm.game.system.api.confirmRoll(f.cards(f.gm)[0]))).toBe("rollLapsed");
    expect(f.item("Sword").system).toMatchObject({ place: "hand", halfDrawn: false });
  });

  test("a roll whose write fails is not shown and not used up", async () => {
    const f = await open([SWORD]);
    f.world.setFault(({ documentName }) => documentName === "Item" && { fail: "before" });
    expect([await f.draws("Sword", LOW), f.cards(), f.hero.turnStatus().spends]).toEqual([
      "writeFailed",
      [],
      [],
    ]);
  });

  test("an item's name stays text on its card", async () => {
    const f = await open([
      gear("Sword", "weapon", "belt", {}, { name: "<img src=x onerror=alert(1)> [[1d6]]" }),
    ]);
    await f.draws("Sword", LOW);
    expect(f.cards()[0].content).not.toMatch(/<img|\[\[|inline-roll/);
  });
});
