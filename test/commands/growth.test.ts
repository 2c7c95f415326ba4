import fc from "fast-check";
import { expect, test } from "vitest";
import { gear, idOf } from "../support/combat.ts";
import { seenBy } from "../support/gear.ts";
import { runs } from "../support/seed.ts";
import { createShop, line } from "../support/shops.ts";
import { openWorld } from "../support/world.ts";

const silver = (quantity) => gear("Silver", "coin", "belt", { value: 1, quantity });
const gem = (name, value) => gear(name, "gear", "belt", { value });
const experienceOf = (...actors) => actors.map(({ system }) => system.details.experience);
const lastCard = ({ game }) => game.messages.contents.at(-1);
const standing = ({ system }) => [system.details.level, system.abilities.strength, system.hp.max];

async function openParty(ruleset = "combined") {
  const world = await openWorld({ players: 1 });
  const {
    gm,
    players: [player],
  } = world;
  await gm.game.settings.set("pack-and-pace", "ruleset", ruleset);
  const items = [silver(120), { _id: idOf("Climb"), name: "Climb", type: "skill", system: { level: 1 } }];
  const make = (name) =>
    gm.Actor.create({ name, type: "character", ownership: { [player.game.user.id]: 3 }, items });
  const [ann, bob] = [await make("Ann"), await make("Bob")];
  await world.settled();
  return { world, gm, player, ann, bob, make, api: gm.game.system.api };
}

test("an award is split evenly in one write, and its Undo keeps what came since", async () => {
  const { world, gm, api, ann, bob } = await openParty();
  const holds = async (first, second) => {
    const [before] = experienceOf(ann);
    world.requests = 0;
    expect(await api.awardExperience([ann, bob, ann], first)).toMatchObject({ each: Math.floor(first / 2) });
    expect(world.requests).toBe(1);
    const card = lastCard(gm);
    await api.awardExperience([ann], second);
    expect([(await api.undoAward(card)).ok, (await api.undoAward(card)).reason]).toEqual([
      true,
      "nothingToUndo",
    ]);
    expect(experienceOf(ann, bob)).toEqual([before + second, 0]);
  };
  const points = fc.integer({ min: 1, max: 5000 });
  await fc.assert(fc.asyncProperty(points, points, holds), { numRuns: runs(5, 100) });
});

test("a bad award or choice is refused with its cause, and writes nothing", async () => {
  const { world, gm, player, api, ann } = await openParty();
  const chest = await gm.Actor.create({ name: "Chest", type: "stash" });
  await ann.update({ "system.details.experience": 999 });
  world.writes.length = 0;
  for (const points of [0, -1, NaN, Infinity, "100", null, undefined])
    expect((await api.awardExperience([ann], points)).reason).toBe("badExperience");
  for (const actors of [null, ann, [undefined]])
    expect((await api.awardExperience(actors, 10)).reason).toBe("notAList");
  expect((await api.awardExperience([], 10)).reason).toBe("nobodyChosen");
  expect((await api.awardExperience([ann, chest], 10)).reason).toBe("gainsNoExperience");
  expect((await player.game.system.api.awardExperience([seenBy(player, ann)], 10)).reason).toBe(
    "experienceByGm",
  );
  const both = { ability: "strength", skillId: idOf("Climb") };
  for (const choice of [
    undefined,
    null,
    {},
    "strength",
    { ability: "luck" },
    { skillId: idOf("Silver") },
    both,
  ])
    expect((await ann.levelUp(choice)).reason).toBe("badLevelChoice");
  expect((await ann.levelUp({ ability: "strength" })).details).toMatchObject({ level: 2, needed: 1000 });
  expect((await chest.levelUp({ ability: "strength" })).reason).toBe("notAFigure");
  expect(world.writes).toEqual([]);
});

test("treasure is awarded once, wherever it goes afterward", async () => {
  const { gm, api, ann, bob, make } = await openParty();
  const award = () => api.awardExperience([ann, bob], 0, { treasure: true });
  expect((await award()).reason).toBe("noNewTreasure");
  const [ruby] = await ann.createEmbeddedDocuments("Item", [gem("Ruby", 500.7)]);
  expect((await Promise.all([award(), award()])).map(({ each }) => each)).toEqual([250, undefined]);
  await api.undoAward(lastCard(gm));
  expect([api.newTreasure().points, ...experienceOf(ann, bob)]).toEqual([500, 0, 0]);
  await award();
  await ruby.giveTo(bob);
  await make("Cat");
  const vault = await gm.Actor.create({ name: "Vault", type: "stash", ownership: ann.ownership });
  await bob.items.getName("Ruby").giveTo(vault);
  expect(api.newTreasure().points).toBe(0);
  await bob.createEmbeddedDocuments("Item", [gem("Opal", 40)]);
  expect(await api.awardExperience([ann, bob], 10, { treasure: true })).toMatchObject({
    points: 50,
    each: 25,
  });
});

test("no figure or cart of the compendium starts with treasure, and what it then finds counts in full", async () => {
  const { gm, api, ann } = await openParty();
  const shipped = await gm.game.packs.get("pack-and-pace.actors").getDocuments();
  const bring = (name) =>
    gm.Actor.create({ ...shipped.find((each) => each.name === name).toObject(), ownership: ann.ownership });
  for (const name of ["Vala Tan", "Green Warrior", "Sprinter", "Delver", "Pack mule", "Handcart"]) {
    const actor = await bring(name);
    expect([name, api.newTreasure().worth]).toEqual([name, 0]);
    const [ruby] = await actor.createEmbeddedDocuments("Item", [gem("Ruby", 7)]);
    expect([name, api.newTreasure().worth]).toEqual([name, 7]);
    await ruby.delete();
  }
  await gm.Actor.create({ name: "Blank", type: "character", ownership: ann.ownership });
  await ann.createEmbeddedDocuments("Item", [gem("Ruby", 7)]);
  expect(api.newTreasure().worth).toBe(7);
  await bring("Treasure chest");
  expect(api.newTreasure().worth).toBeGreaterThan(550);
});

test("what is spent in town and on the road does not come off a haul", async () => {
  const { gm, api, ann, bob } = await openParty();
  await ann.pay(100);
  await api.travel({ days: 1, inn: true });
  await ann.createEmbeddedDocuments("Item", [gem("Ruby", 50)]);
  await api.travel({ days: 2, inn: true });
  expect([ann.purse, api.newTreasure().worth]).toEqual([14, 50]);
  await api.undoJourney(lastCard(gm));
  expect([ann.purse, api.newTreasure().worth]).toEqual([18, 50]);
  await api.awardExperience([ann, bob], 0, { treasure: true });
  const award = lastCard(gm);
  await api.rest({ days: 1, inn: true });
  expect(api.newTreasure().worth).toBe(0);
  await api.undoAward(award);
  expect(api.newTreasure().worth).toBe(50);
});

test("a member who leaves, returns, is looted or is deleted makes no treasure and costs none", async () => {
  const { world, api, ann, bob, make } = await openParty();
  const cat = await make("Cat");
  const worthAfter = async (...steps) => {
    for (const step of steps) await step();
    await world.settled();
    return api.newTreasure().worth;
  };
  const finds = (actor, value) => () => actor.createEmbeddedDocuments("Item", [gem(`Gem ${value}`, value)]);
  const partyOf = (members) => () => api.setPartyMembers(members);
  const award = () => api.awardExperience([ann], 0, { treasure: true });
  const march = () => api.travel({ days: 1, inn: true });
  expect(await worthAfter(finds(bob, 500), award, partyOf([ann, cat]), finds(ann, 70))).toBe(70);
  expect(await worthAfter(march, award, partyOf([ann, bob, cat]))).toBe(0);
  // What is left on a body is not brought home, until it is fetched.
  expect(await worthAfter(finds(bob, 30), finds(ann, 8), march, partyOf([ann, cat]))).toBe(8);
  const loots = (value) => () => bob.items.getName(`Gem ${value}`).giveTo(ann);
  expect(await worthAfter(loots(500), loots(30))).toBe(38);
  expect(await worthAfter(...[bob, cat].map((actor) => () => actor.delete()))).toBe(38);
});

test("trade changes no treasure, whenever it is made or undone", async () => {
  const { world, gm, api, ann } = await openParty();
  const shop = await createShop(world, [], { endless: true });
  const award = () => api.awardExperience([ann], 0, { treasure: true });
  await ann.createEmbeddedDocuments("Item", [gem("Ruby", 200)]);
  expect((await ann.trade(shop, { sell: [line(ann, "Ruby")] })).ok).toBe(true);
  expect((await api.buyCarrier("Pack mule")).ok).toBe(true);
  expect((await award()).points).toBe(200);
  for (let trades = 2; trades > 0; trades--) {
    expect((await ann.undoInventory()).ok).toBe(true);
    await world.settled();
    expect(api.newTreasure().worth).toBe(0);
  }
  await ann.createEmbeddedDocuments("Item", [gem("Opal", 40)]);
  await api.travel({ days: 2, inn: true });
  const journey = lastCard(gm);
  expect((await award()).points).toBe(40);
  expect((await api.undoJourney(journey)).ok).toBe(true);
  expect(api.newTreasure().worth).toBe(0);
});

test("levels come at 1,000, 3,000 and 6,000, and two tabs spend only one", async () => {
  const { world, gm, player, api, ann } = await openParty();
  await api.awardExperience([ann], 5999);
  const award = lastCard(gm);
  await world.settled();
  const own = seenBy(player, ann);
  const outcomes = await Promise.all([own, own, ann].map((each) => each.levelUp({ ability: "strength" })));
  expect(outcomes.flatMap(({ reason }) => reason ?? [])).toEqual(["levelSpent", "levelSpent"]);
  await world.settled();
  expect(await own.levelUp({ skillId: idOf("Climb") })).toMatchObject({ level: 3, name: "Climb", value: 2 });
  expect((await own.levelUp({ ability: "strength" })).reason).toBe("noLevelDue");
  expect([...standing(ann), ann.items.getName("Climb").system.level]).toEqual([3, 11, 14, 2]);
  expect((await api.undoAward(award)).reason).toBe("experienceSpent");
  for (let level = 3; level > 1; level--) expect((await own.undoInventory()).ok).toBe(true);
  expect([...standing(ann), ann.items.getName("Climb").system.level]).toEqual([1, 10, 10, 1]);
  expect((await api.undoAward(award)).ok).toBe(true);
});

test("under Hex hit points follow Strength, and an effect's bonus is never stored", async () => {
  const { api, ann } = await openParty("hex");
  const changes = [{ key: "system.abilities.strength", type: "add", value: 4 }];
  await ann.createEmbeddedDocuments("ActiveEffect", [{ name: "Might", system: { changes } }]);
  await api.awardExperience([ann], 3000);
  expect((await ann.levelUp({ ability: "constitution" })).reason).toBe("badLevelChoice");
  for (const ability of ["dexterity", "strength"]) await ann.levelUp({ ability });
  expect([standing(ann), standing(ann._source)]).toEqual([
    [3, 15, 11],
    [3, 11, 11],
  ]);
});

test("house rules stored without these rules take those of their game", async () => {
  const { api } = await openParty("hex");
  const { growth, encounters, ...stored } = api.activeRuleset();
  expect(api.parseRuleset(stored).ruleset).toMatchObject({ growth, encounters });
});
