/**
 * The one generator of worlds that the checks in this folder share. Most faults lie where two features meet, so each
 * world has some of all the `FEATURES`.
 *
 *   await fc.assert(fc.asyncProperty(worlds, async (plan) => {      // a plan is plain data, and shrinks to a bare world
 *     const { world, scene, combat, actors, tokens } = await buildWorld(plan);   // the GM's documents, by name
 *   }), { numRuns: runs(3, 100), examples: [[EVERYTHING]] });       // `EVERYTHING` has every feature at once
 *
 * Every world has a GM, two players and a scene, with a token for each of: Ann and Bob, the characters of the first and
 * the second player; Orc and Horse, which are creatures; and Chest, a stash that anyone may loot. `combat` is null unless
 * the plan has one. It has then begun, with Ann, Bob and Orc in that order. `tokens.Orc.actor` is the Orc that fights,
 * whether its token is linked or not. An item's id is `idOf(name)`, and each figure has a Sword, and a Pack with a Rope.
 *
 * To add a feature, add one entry to `FEATURES`:
 *   draws                      an arbitrary of plain data, for what varies in it
 *   write(draft, drawn)        changes the data that the world is made from
 *   after(built, drawn)        or acts on the world, once its tokens stand and before its combat begins
 */
import fc from "fast-check";
import { userIdOf } from "../../preview/store/protocol.ts";
import { gear } from "../support/combat.ts";
import { addLevel, createCombat, drawRegion, GRIDS, openScene, placeToken } from "../support/scenes.ts";
import { openWorld } from "../support/world.ts";

const FIGHTERS = ["Ann", "Bob", "Orc"];
const fighter = fc.constantFrom(...FIGHTERS);
const [OBSERVER, OWNER] = [2, 3];

const GRID_KINDS = {
  ...GRIDS,
  evenRows: { ...GRIDS.hex, type: 3 },
  oddColumns: { ...GRIDS.hex, type: 4 },
  evenColumns: { ...GRIDS.hex, type: 5 },
  exactDiagonals: { ...GRIDS.square, diagonals: 1 },
  doubleDiagonals: { ...GRIDS.square, diagonals: 3 },
  noDiagonals: { ...GRIDS.square, diagonals: 6 },
};

const quickening = (name, more = {}) => ({
  name,
  system: { changes: [{ key: "system.modifiers.ma", type: "add", value: 2, phase: "initial" }] },
  ...more,
});

export const FEATURES = {
  rider: {
    draws: fighter,
    write(draft, name) {
      draft.Horse.actor.ownership = { ...draft[name].actor.ownership };
      draft.Horse.cell = draft[name].cell;
    },
    after: ({ tokens }, name) => tokens[name].actor.update({ "system.mountUuid": tokens.Horse.actor.uuid }),
  },
  wornEffect: {
    draws: fc.record({ name: fighter, place: fc.constantFrom("worn", "back") }),
    write: (draft, { name, place }) =>
      draft[name].actor.items.push(gear("Boots", "clothing", place, {}, { effects: [quickening("Boots")] })),
  },
  timedEffect: {
    draws: fc.record({ name: fighter, units: fc.constantFrom("seconds", "rounds") }),
    after: ({ tokens }, { name, units }) =>
      tokens[name].actor.createEmbeddedDocuments("ActiveEffect", [
        quickening("Haste", { duration: { value: units === "rounds" ? 2 : 60, units } }),
      ]),
  },
  lock: {
    draws: fc.record({ name: fc.constantFrom("Ann", "Orc", "Chest"), withKey: fc.boolean() }),
    write(draft, { name, withKey }) {
      const lock = { mass: 1, closure: "slow", lockDice: 3, locked: true, keyName: "Key" };
      draft[name].actor.items.push(
        gear("Casket", "container", name === "Chest" ? "stored" : "back", lock),
        gear("Gem", "gear", "Casket", { value: 50 }),
      );
      if (withKey) draft.Ann.actor.items.push(gear("Key", "gear", "belt"));
    },
  },
  unidentified: {
    draws: fc.constantFrom("Ann", "Orc", "Chest"),
    write: (draft, name) =>
      draft[name].actor.items.push(
        gear("Wand of Fire", "gear", name === "Chest" ? "stored" : "belt", {
          unidentified: true,
          value: 900,
          gmNotes: "Cursed",
        }),
      ),
  },
  hidden: {
    draws: fc.constantFrom("Orc", "Chest"),
    write: (draft, name) => (draft[name].token.hidden = true),
  },
  large: {
    draws: fc.constantFrom("Orc", "Horse"),
    write: (draft, name) => Object.assign(draft[name].token, { width: 2, height: 2 }),
  },
  raised: {
    draws: fc.record({ name: fighter, elevation: fc.constantFrom(2, 2.5, 4, 10) }),
    write: (draft, { name, elevation }) => (draft[name].token.elevation = elevation),
  },
  unlinked: {
    draws: fc.constant("Orc"),
    write: (draft, name) => (draft[name].token.actorLink = false),
  },
  beast: {
    draws: fighter,
    write(draft, name) {
      const effects = [{ name: "Numbed", transfer: false, statuses: ["stun"] }];
      draft[name].actor.system.attacks = 3;
      draft[name].actor.items.push(
        gear("Hide", "armor", "back", { natural: true, protection: 1 }),
        gear("Sting", "weapon", "back", { natural: true, save: "strength" }, { effects }),
      );
    },
  },
  fallen: { draws: fighter, write: (draft, name) => (draft[name].actor.system.hp.value = 0) },
  /** One that is planned and not yet begun, with so many kilometers of forest before a dry road. */
  trip: {
    draws: fc.constantFrom(10, 45),
    after: ({ world }, km) =>
      world.gm.game.settings.set("pack-and-pace", "trip", {
        route: [{ km, terrain: "rough", water: true, forage: true }, { km: 40 }],
      }),
  },
  levelDue: {
    draws: fighter,
    write: (draft, name) => (draft[name].actor.system.details = { experience: 1000 }),
  },
  phases: { draws: fc.constant("hex"), write: (draft, ruleset) => (draft.ruleset = ruleset) },
  /** Without it, each player observes the other's figure too. */
  ownFigureOnly: {
    draws: fc.constant(true),
    write(draft) {
      for (const name of ["Ann", "Bob"]) draft[name].actor.ownership.default = 0;
    },
  },
  otherLevel: {
    draws: fc.constantFrom("Orc", "Chest"),
    after: async ({ scene, tokens }, name) => tokens[name].update({ level: (await addLevel(scene)).id }),
  },
  /** A fence along Ann's right side, which stops a step but not a look. */
  wall: {
    draws: fc.constant(true),
    after({ scene, tokens }) {
      const { x, y } = tokens.Ann.getCenterPoint();
      const c = [x + 50, y - 100, x + 50, y + 100].map(Math.round);
      return scene.createEmbeddedDocuments("Wall", [{ c, sight: 0, light: 0 }]);
    },
  },
  /** A second scene, not in view, on which Ann stands for the party at an inn. */
  travelMap: {
    draws: fc.constantFrom("km", "miles"),
    async after({ world, actors }, units) {
      const scene = await world.gm.Scene.create({ name: "Travel", grid: { type: 2, distance: 5, units } });
      await drawRegion(scene, [0, 0], [12, 12], { type: "country", system: { inn: true } });
      await placeToken(scene, actors.Ann, [9, 9]);
    },
  },
  /** One drawn Zone, from the left of the map to this column. */
  zone: {
    draws: fc.constantFrom(5, 7),
    async after({ scene }, column) {
      await scene.setFlag("pack-and-pace", "scale", "zones");
      await drawRegion(scene, [0, 0], [12, column], { type: "zone" });
    },
  },
  /** The Chest is a cart, with or without a body in it. The Horse pulls it where Bob cannot. */
  burden: {
    draws: fc.record({ name: fc.constantFrom("Bob", "Horse"), withBody: fc.boolean() }),
    async after({ world, tokens }, { name, withBody }) {
      const { hp, mountUuid } = tokens[name].actor.system;
      const [cart, { uuid }] = [
        tokens.Chest.actor,
        tokens[hp.value > 0 && !mountUuid ? name : "Horse"].actor,
      ];
      await cart.update({ system: { bodyMass: 20, haul: 0.25, bearers: [{ id: uuid }] } });
      const system = { bodyMass: 40, hp: { value: 0 }, bearers: [{ id: cart.uuid }] };
      if (withBody) await world.gm.Actor.create({ name: "Cub", type: "creature", system });
    },
  },
  /** The party has bought a beast or a cart with Bob's money, and it has no token yet. */
  carrier: {
    draws: fc.constantFrom("Pack mule", "Handcart"),
    write: (draft) => draft.Bob.actor.items.push(gear("Savings", "coin", "belt", { value: 1, quantity: 50 })),
    after: ({ world }, name) => world.gm.game.system.api.buyCarrier(name),
  },
  /** A spell with every part, whose effect is for its targets and must do nothing to its caster. */
  spell: {
    draws: fighter,
    write(draft, name) {
      const activation = {
        formula: "1d6",
        result: "damage",
        range: 6,
        radius: 1,
        check: true,
        save: "dexterity",
      };
      const effects = [quickening("Fright", { transfer: false, duration: { value: 2, units: "rounds" } })];
      draft[name].actor.items.push({ name: "Thunder", type: "skill", system: { activation }, effects });
    },
  },
};

const plans = (optional) =>
  fc.record({
    grid: fc.constantFrom(...Object.keys(GRID_KINDS)),
    combat: optional(fc.constant(true)),
    features: fc.record(
      Object.fromEntries(Object.entries(FEATURES).map(([name, { draws }]) => [name, optional(draws)])),
    ),
  });

/** A feature that a world lacks is null in its plan. */
export const worlds = plans((draws) => fc.option(draws, { freq: 2 }));

export const [EVERYTHING] = fc.sample(
  plans((draws) => draws),
  { numRuns: 1, seed: 1 },
);

function bareDraft() {
  const entry = (type, cell, data) => ({ cell, token: {}, actor: { type, items: [], ...data } });
  const figure = (type, cell, player?) =>
    entry(type, cell, {
      ownership: player ? { default: OBSERVER, [userIdOf(player)]: OWNER } : {},
      system: { abilities: { strength: 12 }, bodyMass: 100, hp: { value: 10, max: 10 } },
      items: [
        gear("Sword", "weapon", "hand", { mass: 2, damage: "1d6" }),
        gear("Pack", "container", "back", { mass: 1 }),
        gear("Rope", "gear", "Pack", { mass: 3, quantity: 2, value: 1 }),
      ],
    });
  return {
    ruleset: "combined",
    Ann: figure("character", [5, 5], "player1"),
    Bob: figure("character", [3, 5], "player2"),
    Orc: figure("creature", [5, 6]),
    Horse: entry("creature", [8, 2], {
      system: { abilities: { strength: 30 }, carryMultiplier: 10, hands: 0 },
    }),
    Chest: entry("stash", [5, 4], { system: { lootable: true }, items: [gear("Bread", "gear", "stored")] }),
  };
}

/** `options` are those of `openWorld`. */
export async function buildWorld(plan, options = {}) {
  const drawn = Object.entries(FEATURES).flatMap(([name, feature]) =>
    (plan.features[name] ?? null) === null ? [] : [{ ...feature, value: plan.features[name] }],
  );
  const draft = bareDraft();
  for (const feature of drawn) feature.write?.(draft, feature.value);
  const { ruleset, ...cast } = draft;

  const world = await openWorld({ players: 2, ...options });
  await world.gm.game.settings.set("pack-and-pace", "ruleset", ruleset);
  const { diagonals, ...grid } = GRID_KINDS[plan.grid];
  if (diagonals) await world.gm.game.settings.set("core", "gridDiagonals", diagonals);
  const scene = await openScene(world, grid);
  const built = { world, scene, combat: null, actors: {}, tokens: {} };
  for (const [name, { actor, token, cell }] of Object.entries(cast)) {
    built.actors[name] = await world.gm.Actor.create({ name, ...actor });
    built.tokens[name] = await placeToken(scene, built.actors[name], cell, token);
  }
  for (const feature of drawn) await feature.after?.(built, feature.value);
  if (plan.combat) {
    built.combat = await createCombat(
      world,
      FIGHTERS.map((name) => built.tokens[name]),
    );
    await built.combat.startCombat();
  }
  await world.settled();
  return built;
}
