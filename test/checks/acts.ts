/**
 * One scenario for each request, by its name, and for each act that runs through `asWriter`, by its file's name.
 * More of one kind add a colon and a few words. Each function gets the table as the asking client sees it.
 *
 *   gm, combat     a second GM asks, in place of Ann's player; there is a combat, and Ann is up
 *   noGm           the GM has left, so the asker writes
 *   prepare(gm)    runs first, in the tab of the GM who writes
 *   first(table)   runs next, in the asker's tab
 *   act(table)     what is cut
 *   byName         only a window asks for it, so it is sent by its name, and not again if its writer closes
 *   inSteps        it is several acts or plain writes, each of which may stand alone, so only the goods are compared
 *   cause(gm)      in place of `act`: a plain write, which the writer answers with an act of its own
 */
import { call } from "../support/calls.ts";
import { gear, idOf } from "../support/combat.ts";
import { createCombat, drawRegion, placeToken } from "../support/scenes.ts";

export function tableOf(world, client) {
  const scene = client.game.scenes.contents[0];
  const tokens = Object.fromEntries(scene.tokens.map((token) => [token.name, token]));
  const actors = Object.fromEntries(scene.tokens.map(({ name, actor }) => [name, actor]));
  return { ...client, ...actors, world, scene, tokens, api: client.game.system.api };
}

const give = (actor, ...items) => actor.createEmbeddedDocuments("Item", items, { keepId: true });
const item = (actor, name) => actor.items.get(idOf(name));
const lastCard = ({ game }) => game.messages.contents.at(-1);
const rolling = (client, face) => (client.CONFIG.Dice.randomUniform = () => 1 - (face - 0.5) / 6);
const coins = (quantity, place = "belt") => gear("Silver", "coin", place, { value: 1, quantity });

async function drawing(table, face) {
  rolling(table, face);
  return item(table.Ann, "Chalk").retrieve({ method: "roll" });
}
const chalk = ({ Ann }) => give(Ann, gear("Chalk", "gear", "belt"));
const provision = ({ Ann }) => give(Ann, gear("Rations", "gear", "back", { quantity: 4, supply: "food" }));
const travel = ({ api, Ann }) => api.travel({ members: [Ann], days: 2 });
const award = ({ api, Ann, Orc }) => api.awardExperience([Ann, Orc], 2000, { treasure: true });
const ownHorse = ({ Horse, Ann }) => Horse.update({ ownership: Ann.ownership });
const bring = ({ tokens }, name) =>
  tokens[name].update({ x: tokens.Ann.x, y: tokens.Ann.y + 100 }, { isUndo: true });
/** With her prototype linked already, a lift is one act. */
const inPlay = ({ Ann }) => Ann.update({ "prototypeToken.actorLink": true });
const together = ({ Ann, Bob, Chest }) => Ann.carry(Chest, { with: [Bob], waive: true });
const task = ({ Ann }) => Ann.startTask("Pick the lock", 5);
const gift = ({ Ann, Bob }) => item(Ann, "Pack").giveTo(Bob);
const loot = ({ api, tokens }) => api.gatherLoot([tokens.Orc]);
const damageCard = ({ Ann }) => item(Ann, "Sword").rollDamage();
const applyCard = (table) => table.api.applyCardDamage(lastCard(table), table.Ann);

/** A sidebar actor whose one token is not linked, and has gear of its own. */
async function unlinkedMule({ Actor, scene }) {
  const data = { name: "Mule", type: "creature", items: [gear("Oats", "gear", "back", { quantity: 3 })] };
  const token = await placeToken(scene, await Actor.create(data), [9, 9], { actorLink: false });
  await item(token.actor, "Oats").update({ "system.quantity": 2 });
  await give(token.actor, coins(7, "back"));
}

const pit = ({ api, Ann, Bob }) => api.askCheck([Ann, Bob], { damage: "4", halves: true });

export const ACTS = {
  changeInventory: { act: gift },
  "changeInventory: a purchase": {
    async prepare({ Ann, Chest }) {
      await give(Ann, coins(20));
      await item(Chest, "Bread").update({ system: { value: 2, quantity: 5 } });
      await Chest.update({ system: { shop: {} } });
    },
    act: ({ Ann, Chest }) => Ann.trade(Chest, { buy: [{ itemId: idOf("Bread"), quantity: 2 }], sell: [] }),
  },
  "changeInventory: in combat": { combat: true, act: ({ Ann }) => item(Ann, "Sword").moveTo("belt") },
  importFigures: {
    gm: true,
    act: ({ api }) =>
      api.importFigures(
        "Eel: AC 7, HD 1, Att 1 x bite (1d4), MV 30'\nCrab: AC 3, HD 2, Att 2 x claw (1d4), MV 20'",
      ),
  },
  applyProposal: {
    gm: true,
    prepare: ({ Chest }) => give(Chest, gear("Ore", "gear", "stored", { mass: 1, quantity: 6, value: 5 })),
    act: ({ api, Ann, Bob, Chest }) => api.shareLoad([Ann, Bob], { hoard: Chest }),
  },
  "applyProposal: with a body to carry": {
    gm: true,
    async prepare(table) {
      await table.Bob.update({
        system: { bodyMass: 30, hp: { value: 0 } },
        "prototypeToken.actorLink": true,
      });
      await inPlay(table);
      await give(table.Chest, gear("Ore", "gear", "stored", { mass: 1, quantity: 6, value: 5 }));
    },
    act: ({ api, Ann, Bob, Chest }) => api.shareLoad([Ann, Bob], { hoard: Chest }),
  },
  "applyProposal: with a body to leave": {
    gm: true,
    prepare: ({ Bob }) => Bob.update({ "system.hp.value": 0 }),
    act: ({ api, Ann, Bob }) => api.shareLoad([Ann, Bob], { leave: [Bob] }),
  },
  activate: {
    async prepare({ Ann }) {
      const activation = { formula: "1d6", result: "heal", consumes: true };
      await give(Ann, gear("Potion", "gear", "hand", { quantity: 2, activation }));
      await Ann.update({ "system.hp.value": 3 });
    },
    act: ({ Ann }) => item(Ann, "Potion").activate(),
  },
  "activate: on an area": {
    // A player who is left with no GM could not write to the others.
    gm: true,
    combat: true,
    prepare({ Ann }) {
      const activation = { formula: "3", result: "damage", radius: 2 };
      const effects = [{ name: "Singed", transfer: false }];
      return give(Ann, { _id: idOf("Blast"), name: "Blast", type: "skill", system: { activation }, effects });
    },
    act: ({ Ann, Orc }) => item(Ann, "Blast").activate({ target: Orc }),
  },
  askCheck: { gm: true, act: pit },
  answerCheck: {
    gm: true,
    prepare: (table) => rolling(table, 6),
    first: pit,
    act: (table) => rolling(table, 6) && table.api.answerCheck(lastCard(table)),
  },
  applyRoll: {
    first: ({ Roll }) => new Roll("4").toMessage(),
    act: (table) => table.api.applyRoll(lastCard(table), [table.Ann]),
  },
  attack: {
    // With no GM left, the damage would stay on the card to be applied later.
    gm: true,
    combat: true,
    async prepare({ Ann }) {
      await item(Ann, "Sword").update({ system: { ammunition: "dart" } });
      await give(Ann, gear("Dart", "gear", "hand", { ammunition: "dart", quantity: 5 }));
    },
    act: (table) =>
      rolling(table, 3) && item(table.Ann, "Sword").attack({ target: table.tokens.Orc, damage: true }),
  },
  applyDamage: { combat: true, first: task, act: ({ Ann }) => Ann.applyDamage(4) },
  "applyDamage: a blow that fells under Hex": {
    combat: true,
    prepare: ({ api }) => api.setRuleset("hex"),
    act: ({ Ann }) => Ann.applyDamage(8),
  },
  heal: { first: ({ Ann }) => Ann.applyDamage(4), act: ({ Ann }) => Ann.heal(2) },
  adjustNumber: {
    byName: true,
    act: (table) =>
      call(table, "adjustNumber", { uuid: table.Ann.uuid, sceneId: null, payload: ["hp.value", -2] }),
  },
  applyCardDamage: { first: damageCard, act: applyCard },
  undoCardDamage: {
    first: (table) => damageCard(table).then(() => applyCard(table)),
    act: (table) => table.api.undoCardDamage(lastCard(table), table.Ann),
  },
  workOnTask: { combat: true, act: ({ Ann }) => Ann.startTask("Shout", 1) },
  stopTasks: { combat: true, first: task, act: ({ Ann }) => Ann.suspendTasks() },
  activity: { combat: true, act: ({ Ann }) => Ann.spend("dropProne") },
  takeBack: { combat: true, first: ({ Ann }) => Ann.spend("dropProne"), act: ({ Ann }) => Ann.takeBack() },
  adjustTurn: { gm: true, combat: true, act: ({ Ann }) => Ann.setTurnLeft(1) },
  spend: { combat: true, act: ({ Ann }) => Ann.moveAgain() },
  "lift: a rider": {
    combat: true,
    prepare: (table) => ownHorse(table).then(() => bring(table, "Horse")),
    act: ({ Ann, Horse }) => Ann.ride(Horse),
    inSteps: true,
  },
  lift: { combat: true, prepare: inPlay, act: ({ Ann, Chest }) => Ann.carry(Chest) },
  agreeToLift: {
    gm: true,
    byName: true,
    async prepare({ ChatMessage, Ann, Chest, game }) {
      const order = { burden: Chest.uuid, bearers: [Ann.uuid], sceneId: null };
      const author = game.users.find((user) => !user.isGM && Ann.testUserPermission(user, "OWNER")).id;
      await ChatMessage.create({ author, flags: { "pack-and-pace": { card: { kind: "lift", order } } } });
    },
    act: (table) => call(table, "agreeToLift", { messageId: lastCard(table).id, burden: table.Chest.uuid }),
  },
  moveTogether: { combat: true, prepare: together, act: ({ Ann }) => Ann.moveAgain() },
  following: {
    prepare: together,
    inSteps: true,
    cause: ({ tokens }) => tokens.Ann.update({ y: tokens.Ann.y + 100 }),
  },
  falling: { prepare: together, cause: ({ Ann }) => Ann.update({ "system.hp.value": 0 }) },
  "applyDamage: to a bearer": { gm: true, prepare: together, act: ({ Ann }) => Ann.applyDamage(99) },
  "link-triggers": { prepare: together, cause: ({ tokens }) => tokens.Ann.update({ actorLink: false }) },
  putDown: { prepare: inPlay, first: ({ Ann, Chest }) => Ann.carry(Chest), act: ({ Ann }) => Ann.putDown() },
  stepCombat: {
    inSteps: true,
    gm: true,
    async prepare({ world, game, tokens }) {
      await game.settings.set("pack-and-pace", "ruleset", "hex");
      await (await createCombat(world, [tokens.Ann, tokens.Orc])).startCombat();
    },
    act: ({ game }) => game.combats.contents[0].nextTurn(),
  },
  retrieve: { combat: true, prepare: chalk, act: (table) => drawing(table, 6) },
  "retrieve: a lock in a stash": {
    combat: true,
    prepare: ({ Chest }) =>
      give(
        Chest,
        gear("Case", "container", "stored", { closure: "slow", openActions: 1, lockDice: 3, locked: true }),
      ),
    act(table) {
      rolling(table, 1);
      return item(table.Chest, "Case").open({ by: table.Ann });
    },
  },
  endDraw: {
    combat: true,
    prepare: chalk,
    first: (table) => drawing(table, 6),
    act: ({ Ann }) => item(Ann, "Chalk").finishDrawing(),
  },
  confirmRoll: {
    gm: true,
    combat: true,
    prepare: chalk,
    first: (table) => table.game.settings.set("core", "messageMode", "blind").then(() => drawing(table, 1)),
    act: (table) => table.api.confirmRoll(lastCard(table)),
  },
  undo: { first: gift, act: ({ Ann }) => Ann.undoInventory() },
  "undo: Gather loot": { gm: true, first: loot, act: ({ Orc }) => Orc.undoInventory() },
  passTime: {
    gm: true,
    async prepare({ RollTable, game }) {
      const results = [{ description: "Wolves", range: [1, 1] }];
      const { uuid } = await RollTable.create({ name: "Woods", formula: "1d1", replacement: false, results });
      await game.settings.set("pack-and-pace", "encounterTable", uuid);
      // Whichever tab writes, its first check then finds an encounter.
      const { encounters, ...rules } = game.system.api.activeRuleset();
      await game.system.api.setRuleset({ ...rules, encounters: { ...encounters, encounterChance: 6 } });
    },
    act: ({ api }) => api.passTime(60),
  },
  awardExperience: { gm: true, prepare: ({ Ann }) => give(Ann, coins(500)), act: award },
  undoAward: { gm: true, first: award, act: (table) => table.api.undoAward(lastCard(table)) },
  levelUp: {
    async prepare(table) {
      await give(table.Ann, { _id: idOf("Climb"), name: "Climb", type: "skill" });
      await award(table);
    },
    act: ({ Ann }) => Ann.levelUp({ skillId: idOf("Climb") }),
  },
  buyCarrier: {
    gm: true,
    prepare: ({ Ann }) => give(Ann, coins(50)),
    act: ({ api }) => api.buyCarrier("Pack mule"),
  },
  newcomers: {
    async prepare({ game }) {
      const ownership = Object.fromEntries(game.users.map(({ id }) => [id, 0]));
      for (const actor of game.actors) await actor.update({ ownership });
    },
    cause: ({ game }) => game.settings.set("pack-and-pace", "welcomed", true),
  },
  journey: { gm: true, prepare: provision, act: travel },
  "journey: a trip": {
    gm: true,
    prepare: provision,
    act: ({ api, Ann }) => api.travel({ members: [Ann], route: [{ km: 500, water: true }] }),
  },
  trip: { gm: true, byName: true, act: (table) => call(table, "trip", { plan: { route: [{ km: 30 }] } }) },
  "journey: on a travel map": {
    gm: true,
    async prepare(table) {
      const {
        game,
        scene,
        tokens: {
          Ann: { x, y },
        },
      } = table;
      await provision(table);
      await give(table.Bob, gear("Rations", "gear", "back", { quantity: 4, supply: "food" }));
      await scene.update({ "grid.units": "km" });
      const footsteps = [
        { x, y, km: 0 },
        { x: x + 100, y: y + 100, km: 2 },
      ];
      const trip = { route: [{ km: 2, water: true }], map: { sceneId: scene.id, footsteps } };
      await game.settings.set("pack-and-pace", "trip", trip);
    },
    act: ({ api }) => api.travel(),
  },
  undoJourney: {
    gm: true,
    prepare: provision,
    first: travel,
    act: (table) => table.api.undoJourney(lastCard(table)),
  },
  gatherLoot: { gm: true, act: loot },
  createCharacter: {
    byName: true,
    act: (table) =>
      call(table, "createCharacter", {
        uuid: table.Ann.uuid,
        payload: {
          scores: { strength: 14 },
          operations: [{ kind: "add", holder: table.Ann.uuid, items: [coins(30)] }],
        },
        sceneId: null,
      }),
  },
  leaveScene: {
    gm: true,
    inSteps: true,
    first: ({ Bob }) => Bob.dropPack(),
    act: ({ tokens }) => tokens.Bob.delete(),
  },
  linkActor: {
    gm: true,
    inSteps: true,
    prepare: unlinkedMule,
    act: ({ game }) => game.actors.getName("Mule").update({ ownership: { default: 3 } }),
  },
  prepareLink: {
    gm: true,
    inSteps: true,
    prepare: unlinkedMule,
    act: ({ scene }) => scene.tokens.getName("Mule").update({ actorLink: true }),
  },
  repairItems: {
    gm: true,
    inSteps: true,
    async prepare(table) {
      await unlinkedMule(table);
      await table.game.actors.getName("Mule").update({ "system.hands": 1 });
      await give(table.scene.tokens.getName("Mule").actor, gear("Stick", "gear", "hand"));
    },
    act: ({ game }) => give(game.actors.getName("Mule"), gear("Club", "gear", "hand")),
  },
  burn: {
    prepare: ({ Ann }) =>
      give(Ann, gear("Torch", "gear", "hand", { light: { bright: 6, dim: 12, minutes: 60 }, litAt: 0 })),
    cause: ({ game }) => game.time.advance(7200),
  },
  "clear-half-drawn": {
    combat: true,
    prepare: chalk,
    first: (table) => drawing(table, 6),
    cause: ({ game }) => game.combats.contents[0].delete(),
  },
  interruptions: {
    combat: true,
    noGm: true,
    first: task,
    cause: ({ ChatMessage, Ann }) =>
      ChatMessage.create({ flags: { "pack-and-pace": { card: { kind: "attack", targets: [Ann.uuid] } } } }),
  },
  phases: {
    inSteps: true,
    async prepare(table) {
      await ACTS.stepCombat.prepare(table);
    },
    cause: ({ game }) => game.combats.contents[0].combatants.contents[0].delete(),
  },
  "putDown: with no GM, by a bearer who does not own the burden": {
    noGm: true,
    prepare: ({ Ann, Chest }) => Ann.carry(Chest),
    act: ({ world, Ann }) => world.delivered().then(() => Ann.putDown()),
  },
  lifting: {
    inSteps: true,
    prepare: ({ Ann, Chest }) => Ann.carry(Chest),
    cause: ({ Ann, Chest }) => Ann.setFlag("pack-and-pace", "released", [{ id: Chest.uuid }]),
  },
  treasure: {
    inSteps: true,
    prepare: async (table) => {
      await table.Actor.create({ name: "Cat", type: "character", ownership: table.Ann.ownership });
      await provision(table);
      await travel(table);
    },
    cause: ({ game }) => game.actors.getName("Cat").delete(),
  },
  "trip: the party is placed on a travel map": {
    inSteps: true,
    async prepare({ Scene, Ann }) {
      const scene = await Scene.create({ name: "Travel", grid: { type: 1, distance: 5, units: "km" } });
      await drawRegion(scene, [0, 0], [3, 3], { type: "country", system: { inn: true } });
      await placeToken(scene, Ann, [1, 1]);
    },
    cause: ({ game }) => game.scenes.getName("Travel").tokens.contents[0].move({ x: 900, y: 900 }),
  },
  numbering: {
    inSteps: true,
    async prepare({ world, scene, tokens }) {
      const twin = await placeToken(scene, tokens.Orc.baseActor, [9, 9], {
        actorLink: false,
        hidden: true,
        name: "Orc 1",
      });
      await (await createCombat(world, [tokens.Orc, twin])).startCombat();
    },
    cause: ({ tokens }) => tokens["Orc 1"].update({ hidden: false }),
  },
  requests: {
    gm: true,
    prepare: provision,
    first: travel,
    inSteps: true,
    cause: ({ game }) => game.time.advance(60),
  },
};
