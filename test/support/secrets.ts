/**
 * A table full of secrets, and random play on it. Every secret name starts with "Zq", and every secret number is listed
 * below, so a leak is a match in text. `setStage` and `act` use nothing from outside, so that a page can run them too.
 */
import fc from "fast-check";
import { gear } from "./combat.ts";
import { idOf } from "./gear.ts";

/** The quantities, values and scores of what no player may look at. */
const NUMBERS = [7351, 6173, 9137, 937];
/** The totals of a Sprint, a damage roll and a check, as `act` loads the dice for each audience. */
const TOTALS = { gm: [154, 4704, 8116], firstPlayer: [127, 4702, 8112] };

/** The marks in a text that a player (0 or 1) may not see, leaving out the `learned` ones. */
export function marksIn(text: string, player: number, learned: Set<string>): string[] {
  const numbers = [...NUMBERS, ...TOTALS.gm, ...(player === 0 ? [] : TOTALS.firstPlayer)];
  const pattern = new RegExp(String.raw`\bZq[a-wyz]+\b|(?<![\w.-])(${numbers.join("|")})(?!\w|\.\d)`, "g");
  return (text.replace(/(?<=\d),(?=\d{3}\b)/g, "").match(pattern) ?? []).filter((mark) => !learned.has(mark));
}

const withSecret = (mark) => `<p>Old.</p><section class="secret"><p>${mark}</p></section>`;
/** What an unidentified thing hides, from its owner too. */
const MYSTERY = {
  unidentified: true,
  trueName: "Zqtruth",
  trueValue: 9137,
  trueDescription: "<p>Zqlore</p>",
  gmNotes: "<p>Zqnote</p>",
};
const kit = () => [
  gear("Club", "weapon", "hand", { mass: 1, damage: "1d6 + 4700", ...MYSTERY }),
  gear("Knife", "weapon", "belt", { mass: 1, gmNotes: "<p>Zqnote</p>" }),
  {
    ...gear("Ring", "gear", "Pack", { unidentified: true, value: 9137 }, { effects: [{ name: "Zqhex" }] }),
    name: "Zqring",
  },
  gear("Pack", "container", "back", { mass: 1, capacity: 50 }),
  gear("Rope", "gear", "Pack", { mass: 1, quantity: 9 }),
  gear("Silver", "coin", "belt", { mass: 0.01, value: 1, quantity: 40 }),
];
const lockedBox = (place, mark, quantity) => [
  gear("Box", "container", place, { mass: 1, closure: "slow", locked: true, lockDice: 3, keyName: "Key" }),
  gear(`${mark}pouch`, "container", "Box", { closure: "quick" }),
  gear(
    `${mark}gem`,
    "coin",
    `${mark}pouch`,
    { mass: 0, value: 1, quantity },
    { effects: [{ name: `${mark}curse` }] },
  ),
  gear("Letter", "gear", place, { description: withSecret(`${mark}letter`) }),
];
/** What an actor has that never leaves it, since play moves only what has no mark. */
const belongings = (place, mark) => [
  gear(`${mark}mail`, "armor", place, { mass: 1, penalty: 0, value: 9137 }),
  gear(`${mark}coin`, "coin", place === "worn" ? "hidden" : place, { mass: 0, value: 1, quantity: 9137 }),
];
/** The body mass keeps a rider's mass well above the secret totals, so that it is never taken for one. */
const scores = (strength = 40) => ({ abilities: { strength }, size: 8, baseMa: 26, bodyMass: 200 });

function role(key, name, type, data, token = {}) {
  return { key, actor: { _id: idOf(key), name, type, ...data }, token: { actorLink: true, ...token } };
}
const foe = (key, type, token) =>
  role(
    key,
    `Zq${key}`,
    type,
    { system: scores(937), items: [...kit(), ...belongings("worn", `Zq${key}`)] },
    token,
  );
const hoard = (key, data, token) =>
  role(key, `Zq${key}`, "stash", { items: belongings("stored", `Zq${key}`), ...data }, token);

export const CAST = [
  role("vala", "Vala", "character", {
    system: scores(),
    items: kit(),
    ownership: { player1x00000000: 3, default: 2 },
  }),
  role("bram", "Bram", "character", { system: scores(), items: kit(), ownership: { player2x00000000: 3 } }),
  role("mule", "Mule", "creature", {
    system: { ...scores(90), details: { biography: withSecret("Zqpast") } },
    items: [...kit(), ...lockedBox("back", "Zqmule", 7351)],
    ownership: { default: 2 },
  }),
  role("chest", "Chest", "stash", {
    system: { lootable: true },
    items: [gear("Rope", "gear", "stored", { quantity: 9 }), ...lockedBox("stored", "Zqchest", 6173)],
  }),
  foe("spy", "character", { name: "Beggar" }),
  foe("wolf", "creature", { name: "Dog", actorLink: false }),
  foe("ghost", "character", { name: "Zqshade", hidden: true }),
  foe("lurker", "creature", { name: "Zqshape", hidden: true, actorLink: false }),
  hoard("closed", { system: { capacity: 9137 } }, { name: "Crate" }),
  hoard("private", { system: { lootable: true } }, { name: "Barrel" }),
];

/** Run as the GM. Everyone stands close together on hexes, in a combat that has started. */
export async function setStage({ game, Actor, Scene, Combat }, cast) {
  const grid = { type: 2, distance: 2, units: "m" };
  const scene = await Scene.create({ name: "Field", width: 18_000, height: 1500, padding: 0, grid });
  await scene.activate();
  await game.system.api.setFormulas({ ...game.system.api.activeFormulas(), checkRoll: "3d6 + 8100" });
  const combatants = [];
  for (const [index, { key, actor, token }] of cast.entries()) {
    const created = await Actor.create(actor, { keepId: true });
    if (key === "private") await created.update({ "ownership.default": 0 });
    const { x, y } = scene.grid.getTopLeftPoint({ i: 4 + (index % 3), j: 4 + (Math.floor(index / 3) % 2) });
    const data = {
      _id: created.id,
      actorId: created.id,
      name: actor.name,
      sight: created.prototypeToken.sight,
      ...token,
    };
    await scene.createEmbeddedDocuments("Token", [{ ...data, x: Math.round(x), y: Math.round(y) }], {
      keepId: true,
    });
    const ids = { tokenId: created.id, actorId: created.id, sceneId: scene.id };
    if (actor.type !== "stash") combatants.push({ ...ids, initiative: 20 - index, hidden: token.hidden });
  }
  await game.system.api.setPartyMembers(cast.slice(0, 3).map(({ actor }) => game.actors.get(actor._id)));
  await (await Combat.create({ scene: scene.id, active: true, combatants })).startCombat();
}

const ROLLS = ["check", "initiative", "attack", "damage", "sprint", "retrieve", "explain"];
const DEEDS = ["applyCard", "hurt", "task", "give", "drop", "undo", "ride"];
const PLAYERS_DEEDS = ["take", "takeAll", "shareCoins", "shareLoad", "unlock", "search", "giveBack"];
const GMS_DEEDS = ["hide", "hide", "delete", "fell", "gather"];
const MODES = ["public", "gm", "blind", "self"];
const idIn = (roles) => fc.constantFrom(...roles.map(({ actor }) => actor._id));

/** `player` is 0 or 1 for a step by that player's figure, and null for one by a figure of the GM's. */
function stepOf(deed, player, mode?) {
  const who = player === null ? CAST.slice(2).filter(({ actor }) => actor.type !== "stash") : [CAST[player]];
  return fc.record({
    deed: fc.constant(deed),
    player: fc.constant(player),
    who: idIn(who),
    other: idIn(CAST),
    pick: fc.nat(20),
    mode: mode ? fc.constant(mode) : fc.constantFrom(...MODES),
  });
}

/** Every kind of step, and every roll in every mode, by random figures and in a random order. */
export const PLAY = fc
  .tuple(
    ...ROLLS.flatMap((deed) => [
      ...MODES.map((mode) => stepOf(deed, 0, mode)),
      ...["public", "public", undefined].map((mode) => stepOf(deed, null, mode)),
    ]),
    ...DEEDS.flatMap((deed) => [0, 1, null, null].map((player) => stepOf(deed, player))),
    ...PLAYERS_DEEDS.flatMap((deed) => [0, 0, 1].map((player) => stepOf(deed, player))),
    ...GMS_DEEDS.map((deed) => stepOf(deed, null)),
  )
  .chain((steps) => fc.shuffledSubarray(steps, { minLength: steps.length }));

/** Run as the GM before each step, so that the turn's limits refuse few of them. */
export async function giveTurn({ game }, { who }) {
  const [combat] = game.combats;
  const turn = combat.turns.findIndex(({ tokenId }) => tokenId === who);
  if (turn >= 0) await combat.update({ round: combat.round + 1, turn });
}

/** Takes a step as its user, and returns what the call gave. */
export async function act({ game, CONFIG }, { deed, who, other, pick, mode, player }) {
  const { api } = game.system;
  const [token, target] = [who, other].map((id) => game.scenes.active.tokens.get(id));
  // A player's macro can still name an actor whose token is gone.
  const [actor, second] = [token?.actor, target?.actor ?? (game.user.isGM ? null : game.actors.get(other))];
  if (!actor || !second) return null;
  await game.settings.set("core", "messageMode", mode);
  const isSecret = mode === "blind" || (player === null && (mode !== "public" || token.hidden));
  const faces = isSecret ? [4, 6] : mode !== "public" && player === 0 ? [2, 5] : [1];
  CONFIG.Dice.randomUniform = () => 1 - ((faces.length > 1 ? faces.shift() : faces[0]) - 0.5) / 6;
  if (game.user.isGM || !target?.hidden) target?.object.setTarget(true);

  const oneOf = (list) => list[pick % list.length];
  const plain = actor.items.filter(({ name }) => !name.startsWith("Zq"));
  const club = actor.items.getName("Club");
  const deeds = {
    check: () => actor.rollAbility("dexterity"),
    initiative: () => token.combatant && game.combat.rollInitiative([token.combatant.id]).then(() => null),
    attack: () => club?.attack() ?? actor.attackUnarmed(),
    damage: () => club?.rollDamage(),
    applyCard() {
      const card = game.messages.contents.findLast(
        ({ flags }) => flags["pack-and-pace"]?.card?.kind === "damage",
      );
      const victim = game.user.isGM ? second : actor;
      // Wounds show on a sheet, so the GM deals them only to those whose sheets no player sees.
      const isFair = !game.user.isGM || !api.partyMembers().includes(victim);
      return card && isFair && api.applyCardDamage?.(card, victim);
    },
    hurt: () => second.applyDamage(1),
    sprint: () => actor.sprint(),
    explain: () => (game.user.isGM ? actor.postSteps("walk") : second.postSteps("load")),
    task: () => actor.startTask("Dig", 3),
    retrieve: () => oneOf(plain)?.retrieve({ method: pick % 2 ? "roll" : "pay" }),
    give: () => oneOf(plain)?.giveTo(second),
    take: () => oneOf(second.items.contents)?.giveTo(actor),
    takeAll: () => actor.takeAll(second),
    drop: () => (pick % 2 ? actor.dropPack() : oneOf(plain)?.moveTo("ground")),
    shareCoins: () => second.shareCoins([actor]),
    shareLoad: () => api.shareLoad(api.partyMembers(), { hoard: second }),
    giveBack: () => api.returnToOwners([actor]),
    search: () => second.items.getName("Knife")?.giveTo(actor),
    fell: () => !actor.hasPlayerOwner && actor.toggleStatusEffect("dead"),
    // What the GM gathers from a figure in plain view is open to all, so this is only for those that hide nothing or all.
    gather: () => (token.hidden || actor.name === "Mule") && api.gatherLoot([token]),
    undo: () => actor.undoInventory(),
    ride: () => (actor.system.mountUuid ? actor.dismount() : actor.ride(second)),
    unlock: () => second.items.getName("Box")?.setState({ locked: false }),
    hide: () =>
      !token.name.startsWith("Zq") && !actor.hasPlayerOwner && token.update({ hidden: !token.hidden }),
    async delete() {
      if (actor.hasPlayerOwner) return;
      await actor.dropPack({ waive: true });
      await token.delete();
    },
  };
  const outcome = await deeds[deed]();
  for (const each of game.user.targets) each.setTarget(false);
  return game.user.isGM ? null : outcome;
}

/** Run as the GM: the marks that a player has come by honestly, because the thing is now theirs. */
export function learnedBy({ game }, player) {
  const user = game.users.get(`player${player + 1}x00000000`);
  const owned = game.actors.filter((actor) => actor.testUserPermission(user, "OWNER"));
  // A figure that has fallen can be searched.
  const fallen = game.actors.filter(({ statuses }) => statuses.has("unconscious") || statuses.has("dead"));
  const items = [...owned, ...fallen].flatMap((actor) => actor.items.contents);
  return items.flatMap(({ name, system, effects }) =>
    [
      name,
      system.quantity,
      system.description,
      system.unidentified ? [] : effects.map((effect) => effect.name),
    ]
      .join()
      .match(/\w+/g),
  );
}
