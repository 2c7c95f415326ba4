/**
 * One question, one answer: is the Orc beside Ann? The Orc is put in several places, and in each the question goes to
 * everything that depends on it, by doing the thing as Ann's player.
 */
import fc from "fast-check";
import { expect, test } from "vitest";
import { gear, idOf } from "../support/combat.ts";
import { at, handle } from "../support/scenes.ts";
import { runs } from "../support/seed.ts";
import { buildWorld, worlds } from "./worlds.ts";

const [HOME, START] = [
  [5, 5],
  [5, 2],
];

/** To the right of Ann, so that on her way from the left she is nearest at its end. Only without a grid is it nudged. */
const places = fc.record({
  cell: fc.tuple(fc.integer({ min: 3, max: 7 }), fc.integer({ min: 6, max: 8 })),
  nudge: fc.integer({ min: 0, max: 60 }),
});

/** No ruleset has both engagement and Zones, and facing would hide who is beside whom. */
async function openScuffle(plan) {
  const features = { ...plan.features, hidden: null, fallen: null, phases: null };
  const built = await buildWorld({ ...plan, combat: true, features });
  const { world, scene, tokens } = built;
  const { api } = world.gm.game.system;
  const rules = api.activeRuleset();
  const combat = { ...rules.combat, reach: true, obstacles: true, engagement: true, facing: null };
  expect(await api.setRuleset({ ...rules, combat })).toMatchObject({ ok: true });
  const salve = { activation: { activity: "drinkPotion", formula: "1", result: "heal", consumes: false } };
  await tokens.Ann.actor.createEmbeddedDocuments("Item", [gear("Salve", "gear", "hand", salve)], {
    keepId: true,
  });
  await tokens.Ann.actor.update({ "system.baseMa": 40 });
  await tokens.Horse.actor.update({ "system.baseMa": 40 });
  await tokens.Orc.update({ disposition: -1 });

  const [player] = world.players;
  const seen = (name) => player.game.scenes.get(scene.id).tokens.get(tokens[name].id);
  const shove = (token, position) =>
    token.move({ ...position, action: "displace" }, { constrainOptions: { ignoreWalls: true } });
  const put = async (name, position) => {
    for (const token of features.rider === name ? [tokens[name], tokens.Horse] : [tokens[name]])
      await shove(token, position);
  };
  const newTurn = async () => {
    await built.combat.nextRound();
    await world.settled();
  };
  /** Whether a deed succeeds. Any refusal but the one for distance fails the test. */
  const can = async (deed, ...tooFar) => {
    await newTurn();
    const { ok, reason } = await deed();
    await world.settled();
    if (!ok) expect(tooFar).toContain(reason);
    return ok;
  };
  const canPass = async (from, to, place, tooFar) => {
    const [pebble] = await tokens[from].actor.createEmbeddedDocuments("Item", [
      { name: "Pebble", type: "gear" },
    ]);
    await pebble.update({ "system.place": place });
    return can(() => seen(from).actor.giveItems([pebble.id], seen(to).actor), tooFar);
  };
  await put("Bob", at(scene, [12, 1]));

  return async function ask({ cell, nudge }) {
    const { x, y } = at(scene, cell);
    await put("Orc", { x: x + (scene.grid.isGridless ? nudge : 0), y });
    await put("Ann", at(scene, START));
    await newTurn();
    const ann = handle(world, player, tokens.Ann);
    const ruler = /foe/.test(ann.hover(HOME, START).labels.at(-1).cost.total);
    await ann.drag(HOME);
    if (features.rider === "Ann")
      await shove(tokens.Horse, { x: tokens.Ann._source.x, y: tokens.Ann._source.y });
    await ann.drag(START);
    const stop = tokens.Ann._source.x !== at(scene, START).x;
    await put("Ann", at(scene, HOME));

    const item = (name) => seen("Ann").actor.items.get(idOf(name));
    const answers = {
      ruler,
      stop,
      engagement: !!api.engagementOf(tokens.Ann)?.by.includes(tokens.Orc),
      foesEngagement: !!api.engagementOf(tokens.Orc)?.by.includes(tokens.Ann),
      attack: await can(() => item("Sword").attack({ target: seen("Orc") }), "beyondReach", "otherZone"),
      touch: await can(() => item("Salve").activate({ target: seen("Orc").actor }), "targetTooFar"),
      handing: await canPass("Ann", "Orc", "belt", "notAdjacent"),
      ground: await canPass("Orc", "Ann", "ground", "notYours"),
    };
    await tokens.Orc.actor.update({ "system.hp.value": 0 });
    const search = await canPass("Orc", "Ann", "belt", "notYours");
    await tokens.Orc.actor.update({ "system.hp.value": 10 });
    return { ...answers, search };
  };
}

/** What the rules make of "beside" for each who asks. Where they add a condition of their own, any answer may be no. */
function expectAgreement(answers, { large, rider, wall, zone }) {
  const isBeside = answers.touch;
  const expected = Object.fromEntries(Object.keys(answers).map((asker) => [asker, isBeside]));
  // A thing lies in one cell of the several that a large figure covers.
  if (large === "Orc" || (large === "Horse" && rider === "Orc")) expected.ground &&= answers.ground;
  // Nobody engages through a wall.
  if (wall) {
    for (const asker of ["ruler", "stop", "foesEngagement"]) expected[asker] &&= answers[asker];
    expected.engagement &&= answers.engagement;
    expect(answers.stop).toBe(answers.ruler);
  }
  // Among drawn Zones, melee goes by the Zone.
  if (zone) delete expected.attack;
  expect(
    Object.keys(expected)
      .filter((asker) => answers[asker] !== expected[asker])
      .join(),
  ).toBe("");
}

test("ruler, stop, attack, touch, reach and engagement agree about who is beside whom", async () => {
  await fc.assert(
    fc.asyncProperty(worlds, fc.array(places, { minLength: 3, maxLength: 3 }), async (plan, drawn) => {
      const ask = await openScuffle(plan);
      for (const place of drawn) expectAgreement(await ask(place), plan.features);
    }),
    { numRuns: runs(3, 30), endOnFailure: true },
  );
});

test.each([
  ["a rider, across its large horse", "square", { rider: "Orc", large: "Horse" }, [3, 6], true],
  ["a foe, from across a large horse", "square", { rider: "Ann", large: "Horse" }, [5, 7], true],
  ["a foe 2 m up", "hex", { raised: { name: "Orc", elevation: 2 } }, [5, 6], true],
  ["a foe 2.5 m up", "hex", { raised: { name: "Orc", elevation: 2.5 } }, [5, 6], false],
  [
    "a large foe, from 4 m up",
    "square",
    { large: "Orc", raised: { name: "Ann", elevation: 4 } },
    [5, 6],
    true,
  ],
  ["the corner of a large foe, without a grid", "gridless", { large: "Orc" }, [6, 6], true],
  ["a diagonal that no step may take", "noDiagonals", {}, [6, 6], false],
  ["a foe on another level", "square", { otherLevel: "Orc" }, [5, 6], false],
])("whether Ann is beside %s", async (_, grid, features, cell, isBeside) => {
  const answers = await (await openScuffle({ grid, features }))({ cell, nudge: 0 });
  expect(answers.touch).toBe(isBeside);
  expectAgreement(answers, features);
});
