// What the manual of 1.0.0 names must go on working, since macros and gear lists were written from it.
import { describe, expect, it, vi } from "vitest";
import NAMES from "../fixtures/names-1.0.0.json" with { type: "json" };
import { createActor, thing, VALA } from "../support/gear.ts";
import { createCombat, openScene, placeToken } from "../support/scenes.ts";
import { openWorld } from "../support/world.ts";

const rules = await import("pack-and-pace/rules");
const exchange = await import("pack-and-pace/exchange");

const missingFrom = (owner: object, names: string[]) => names.filter((name) => !(name in owner));

describe("the gear lists of 1.0.0", () => {
  it.each(NAMES.columns)("can have the column %s", (column) => {
    const isName = ["name", "item"].includes(column);
    const { items, problems } = exchange.parseGear(
      isName ? `${column},qty\nRope,1` : `name,${column}\nRope,`,
    );
    expect(items.map(({ name }) => name)).toEqual(["Rope"]);
    expect(problems.filter(({ reason }) => /column/i.test(reason))).toEqual([]);
  });

  const read = (text: string, options?: object) =>
    exchange.parseGear(text, options).items.map(({ name, system }) => [name, system.quantity, system.mass]);

  it("can be plain lines", () =>
    expect(
      read("Dagger (1#)\n3 x Torch, 1 lb\nArrow x20\nRope (50 ft), 4.5 kg\n300 silver coins (3# total)"),
    ).toEqual([
      ["Dagger", 1, 1],
      ["Torch", 3, 1],
      ["Arrow", 20, 0],
      ["Rope (50 ft)", 1, expect.closeTo(9.92)],
      ["silver coins", 300, 0.01],
    ]));

  it("can be tables, which come back from an export", () => {
    const table =
      "name,type,qty,weight (lb),place,container,capacity\nBackpack,container,1,2,back,,40\nTorch,,3,1,,Backpack,";
    const { items } = exchange.parseGear(table);
    expect(items[1].system.containerId).toBe(items[0]._id);
    expect(read(exchange.formatGear(items))).toEqual([
      ["Backpack", 1, 2],
      ["Torch", 3, 1],
    ]);
  });

  it("take a unit for bare masses, and name an unknown one", () => {
    expect(read("name,mass\nAnvil,1", { unit: "kg" })).toEqual([["Anvil", 1, expect.closeTo(2.2)]]);
    expect(exchange.parseGear("3 x Torch, 1 lb\nAnvil (2 stone)").problems).toMatchObject([
      { row: 2, severity: "error", reason: "unknownUnit", details: { text: "2 stone", unit: "stone" } },
    ]);
  });
});

describe("the names of 1.0.0", () => {
  it("are all there", async () => {
    const world = await openWorld();
    const { api } = world.gm.game.system;
    const Actor = await createActor(world, "Vala", [thing("Rope")]);
    const [Item] = Actor.items;
    const owners = { Actor, Item, api, "pack-and-pace/rules": rules, "pack-and-pace/exchange": exchange };
    for (const [owner, names] of Object.entries(NAMES.members)) {
      expect(missingFrom(owners[owner], names)).toEqual([]);
      if (owner.startsWith("pack-and-pace")) expect(missingFrom(api, names)).toEqual([]);
    }
    expect(missingFrom(api.RULESETS, ["combined", "hex", "barsoom", "metric"])).toEqual([]);
    const activities = api.RULESETS.barsoom.turn.activities.map(({ id }) => id);
    expect(activities).toEqual(expect.arrayContaining(NAMES.activities));
    const { derived } = Actor.system;
    expect(missingFrom(derived, ["load", "armorPenalty", "adjDex"])).toEqual([]);
    const movement = ["baseMa", "points", "ma", "hexes", "baseMovement", "walk", "sprint"];
    expect(missingFrom(derived.movement, movement)).toEqual([]);
  });

  it("work as keys of effects", async () => {
    const world = await openWorld();
    for (const key of NAMES.effectKeys) {
      const actor = await createActor(world, "Vala");
      const figures = () => JSON.stringify([actor.system.derived, actor.figure.system.hands]);
      const before = figures();
      const changes = [{ key, mode: 2, value: "2" }];
      await actor.createEmbeddedDocuments("ActiveEffect", [{ name: key, changes }]);
      expect(figures(), key).not.toBe(before);
    }
  });

  it("work in formulas and house rules", async () => {
    const { api } = (await openWorld()).gm.game.system;
    const formulas = {
      checkTarget: "@score + @skill + @penalty",
      attackTarget: "@adjDex + @bonus",
      damage: "@weapon + @strength + @size + @ap + @ma + @level + @hp",
      damageTaken: "max(0, @damage - @protection)",
    };
    expect(await api.setFormulas({ ...api.activeFormulas(), ...formulas })).toMatchObject({ ok: true });
    const house = structuredClone(api.RULESETS.metric);
    house.metric.zoneRounding = "down";
    await api.setRuleset(house);
    expect(api.activeRuleset().metric.zoneRounding).toBe("down");
  });

  it("take the same arguments, and call the same hooks", async () => {
    const world = await openWorld();
    const { game, Hooks } = world.gm;
    const heard = vi.fn();
    const hooks = ["partyChanged", "ridersChanged", "spent"];
    for (const hook of hooks) Hooks.on(`packAndPace.${hook}`, () => void heard(hook));
    const gear = [
      thing("Pack", { capacity: 9, closure: "quick", place: "back" }, "container"),
      thing("Torch", { mass: 0.5, quantity: 9, place: "back" }),
      thing("Dagger", { damage: "1d6", thrown: true, place: "belt" }, "weapon"),
      thing("Silver", { value: 1, quantity: 10, place: "belt" }, "coin"),
    ];
    const vala = await createActor(world, "Vala", gear, { system: VALA });
    const mule = await createActor(world, "Mule", [], { type: "creature", system: { carryMultiplier: 30 } });
    const [pack, torch, dagger] = gear.map(({ name }) => vala.items.getName(name));
    const token = await placeToken(await openScene(world), vala, [1, 1]);
    const calls = [
      () => torch.setQuantity(8),
      () => torch.split(2),
      () => torch.merge(),
      () => torch.moveTo(pack, { quantity: 1, asManyAsFit: true, quiet: true }),
      () => torch.giveTo(mule, { quantity: 1, destination: "belt" }),
      () => pack.setState({ opened: true, locked: false, keep: true }),
      () => vala.deleteItems([pack.id], "keep"),
      () => vala.pay(2),
      () => vala.shareCoins([vala, mule]),
      () => game.system.api.setPartyMembers([vala, mule]),
      () => game.system.api.shareLoad([vala, mule], { heaviest: "encumbered", scale: "spaces" }),
      () => vala.ride(mule, { waive: true }),
      () => vala.dismount(),
      () => vala.rollAbility("strength", { modifier: 1 }),
      () => vala.applyDamage(1, { ignoreArmor: true }),
      ...["allowance", "load", "armorPenalty", "adjDex", "ma", "walk", "sprint"].map(
        (topic) => () => vala.postSteps(topic),
      ),
      async () => (await (await createCombat(world, [token])).startCombat(), vala.spend("parry")),
      () => dagger.retrieve({ method: "pay" }),
      () => vala.resetTurn(),
      () => dagger.attack({ thrown: true, modifier: 1 }),
      () => vala.resetTurn(),
      () => vala.moveAgain(),
      () => vala.setTurnLeft(4),
      () => vala.sprint(),
      () => vala.resetTurn(),
      () => vala.startTask("Digging", 3),
    ];
    for (const call of calls) {
      const { ok, reason } = await call();
      expect({ ok, reason }, String(call)).toEqual({ ok: true });
      await world.settled();
    }
    expect(missingFrom(vala.movementBudget(), ["scale", "covered", "allowance", "most"])).toEqual([]);
    expect(new Set(heard.mock.calls.flat())).toEqual(new Set(hooks));
  });
});
