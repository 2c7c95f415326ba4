import { describe, expect, test } from "vitest";
import { gear } from "../../support/combat.ts";
import { openDuel, weapon } from "../../support/duel.ts";
import { placeToken } from "../../support/scenes.ts";

const lastCard = (client) => client.game.messages.contents.at(-1);

describe("a weapon's effect", () => {
  const effects = [
    { name: "Venom", transfer: false, duration: { value: 600, units: "seconds" } },
    { name: "Grip", transfer: true },
  ];
  const fang = (system = {}) => gear("Fang", "weapon", "hand", { damage: "3", ...system }, { effects });
  const press = (f, method, victim = f.foe) => f.does(f.gm.game.system.api[method](lastCard(f.gm), victim));
  const stateOf = (actor) => [actor.system.hp.value, actor.effects.map(({ name }) => name)];
  const HIT = [1, 2, 3];

  test.each([
    ["linked", true, false],
    ["unlinked", false, false],
    ["thrown at", true, true],
  ])(
    "goes onto a target that is %s in the hit's own act, and off with its undo",
    async (_, actorLink, thrown) => {
      const f = await openDuel([fang({ thrown })], { started: false });
      const token = await placeToken(f.scene, f.foe, [4, 5], { actorLink });
      await f.world.settled();
      f.aim(token);
      f.world.requests = 0;
      await f.strike("Fang", HIT, { damage: true, thrown });
      expect([stateOf(token.actor), f.world.requests]).toEqual([[7, ["Venom"]], 1]);
      await press(f, "undoCardDamage", token.actor);
      expect(stateOf(token.actor)).toEqual([10, []]);
      await press(f, "applyCardDamage", token.actor);
      expect(stateOf(token.actor)).toEqual([7, ["Venom"]]);
    },
  );

  test("does not get through armor that stops all the damage", async () => {
    const f = await openDuel([fang()]);
    await f.does(f.foe.createEmbeddedDocuments("Item", [gear("Mail", "armor", "worn", { protection: 3 })]));
    await f.strike("Fang", HIT, { damage: true });
    expect(stateOf(f.foe)).toEqual([10, []]);
  });

  test("starts afresh with a second wound, whose undo brings back the first", async () => {
    const f = await openDuel([fang()], { started: false });
    await f.strike("Fang", HIT, { damage: true });
    const [first] = f.foe.effects.keys();
    await f.does(f.item("Fang").rollDamage());
    await press(f, "applyCardDamage");
    expect([stateOf(f.foe), f.foe.effects.has(first)]).toEqual([[4, ["Venom"]], false]);
    await press(f, "undoCardDamage");
    expect([...f.foe.effects.keys()]).toEqual([first]);
  });
});

describe("under Self Roll", () => {
  async function open() {
    const f = await openDuel([weapon("Sword", { damage: "3" })], { started: false });
    await f.setMode("self");
    return { f, readers: () => [f.gm, ...f.world.players].map((client) => lastCard(client).visible) };
  }

  test("a player's hit is taken by the GM's figure, and no other player reads it", async () => {
    const { f, readers } = await open();
    await f.strike("Sword", [1, 2, 3], { damage: true });
    expect([f.foe.system.hp.value, readers()]).toEqual([7, [true, true, false]]);
  });

  test("damage that is rolled apart reaches the GM, and a roll at nobody stays private", async () => {
    const { f, readers } = await open();
    await f.strike("Sword", [1, 2, 3]);
    await f.does(f.item("Sword").rollDamage());
    expect(readers()).toEqual([true, true, false]);
    f.aim(null);
    await f.strike("Sword", [1, 2, 3], { damage: true });
    expect(readers()).toEqual([false, true, false]);
  });
});

test.each([
  ["hex", 18, [6, 6, 5], false, "These dice always fail."],
  ["hex", 18, [6, 5, 4], true, "Success"],
  ["hex", 3, [1, 2, 2], true, "These dice always succeed."],
  ["combined", 18, [6, 6, 5], true, "Success"],
])(
  "under %s a check at DX %i that rolls %j succeeds: %s",
  async (ruleset, dexterity, faces, success, text) => {
    const f = await openDuel([], { ruleset, system: { abilities: { dexterity } } });
    f.player.queueDice(faces, 6);
    expect(await f.hero.rollAbility("dexterity")).toMatchObject({ success });
    expect(f.said()).toContain(text);
  },
);

describe("ammunition", () => {
  const arrows = (name, system, place = "belt") =>
    gear(name, "gear", place, { ammunition: "arrow", ...system });
  const QUIVER = [
    arrows("Silver", { value: 0.1, keep: true }),
    arrows("Barbed", { value: 2 }),
    arrows("Plain", { value: 1 }),
  ];
  const left = (f) => f.hero.itemTypes.gear.map(({ name }) => name).sort();

  test.each([
    ["shot", {}],
    ["loaded", { magazine: { max: 1 } }],
  ])("is %s cheapest first, and what is marked Keep last", async (_, system) => {
    const f = await openDuel([weapon("Bow", { ammunition: "arrow", ...system }), ...QUIVER], {
      started: false,
    });
    for (const expected of [["Barbed", "Silver"], ["Silver"], []]) {
      if (system.magazine) await f.does(f.item("Bow").reload());
      await f.strike("Bow");
      expect(left(f)).toEqual(expected);
    }
  });

  test("that the player has taken in hand is shot first", async () => {
    const held = arrows("Gold", { value: 9, keep: true }, "hand");
    const f = await openDuel([weapon("Bow", { ammunition: "arrow" }), ...QUIVER, held]);
    await f.strike("Bow");
    expect(left(f)).toEqual(["Barbed", "Plain", "Silver"]);
  });
});
