/**
 * What a GM does in Foundry, for tests that draw it at random. Each gesture enters in the ledger only what the GM
 * means to make or destroy. It is given the GM's tab, the ledger, and `pick`, which draws from a list.
 */
import { box, inside, thing } from "./gear.ts";
import { dragToScene, duplicate, paste } from "./holders.ts";
import { isOnMap, isOpen, tokensOf, withContents } from "./ledger.ts";

/** All tokens stand side by side, so that what one drops the others can reach. */
const CELL = [1, 1];

/** Every kit has goods of its own, so that a loss in one place cannot hide a double in another. */
function newKit({ foundry }, mark, pouches) {
  const ids = Array.from({ length: 5 }, () => foundry.utils.randomID());
  const [pack, pouch] = ids;
  const items = [
    box(`Pack ${mark}`, { mass: 1 }),
    box(`Pouch ${mark}`, { mass: 0.1, quantity: pouches, ...inside(pack) }),
    thing(`Gem ${mark}`, { mass: 0.1, quantity: 3, ...inside(pouch) }),
    thing(`Gold ${mark}`, { mass: 0.01, value: 1, quantity: 100 }, "coin"),
    thing(`Mail ${mark}`, { mass: 1, quantity: pouches, place: "worn" }, "armor"),
  ];
  return items.map((item, index) => ({ ...item, _id: ids[index] }));
}

const pickActor = ({ gm, pick }, isWanted = () => true) => pick(gm.game.actors.filter(isWanted));
const pickHolder = ({ gm, ledger, pick }) => pick(ledger.holders(gm));
const pickScene = ({ gm, pick }) => pick(gm.game.scenes.contents);
const pickPlayer = ({ gm, pick }) => pick(gm.game.users.filter(({ isGM }) => !isGM));
const isHolder = ({ gm, ledger }, actor) => ledger.holders(gm).includes(actor);
const isCopyable = (table, token) => !token.actorLink && isHolder(table, token.actor);

function pickItem(table, isWanted = ({ type }) => type === "container") {
  const items = table.ledger.holders(table.gm).flatMap((actor) => actor.items.filter(isWanted));
  return table.pick(items);
}

/** Ctrl+Z, copying and cutting work on the scene in view. */
async function pickToken({ gm, pick }, isWanted = () => true) {
  const token = pick(gm.game.scenes.contents.flatMap(({ tokens }) => tokens.filter(isWanted)));
  if (token && token.parent !== gm.canvas.scene) await token.parent.view();
  return token;
}

async function packOf({ game, foundry }, type) {
  const { CompendiumCollection } = foundry.documents.collections;
  return (
    game.packs.get(`world.${type.toLowerCase()}`) ??
    CompendiumCollection.createCompendium({ label: type, type })
  );
}

function fileOf({ game }, document) {
  document.exportToJSON();
  return game.savedFiles.pop().text;
}

/** A copy that has come by the sidebar goes in a crate. That is then deleted, or Undo could take the copy back. */
const copyItemBy = (toSidebar) => async (table) => {
  const item = pickItem(table);
  if (!item) return;
  const [receiver, copy] = [pickHolder(table), await toSidebar(table.gm, item)];
  table.ledger.add(withContents(item));
  const crate = await table.gm.Actor.create({ name: "Crate", type: "stash" });
  await crate.addItems([copy]);
  await receiver.takeAll(crate);
  await crate.delete();
};

const copyActorBy = (copy) => async (table) => {
  const actor = pickActor(table);
  table.ledger.add(actor.items);
  await copy(table.gm, actor);
};

const listed = ({ items }) =>
  items
    .map((item) => JSON.stringify(item.toObject()))
    .sort()
    .join();

/** Deleting an unlinked token destroys what it carries, and nothing that it left on the ground. */
async function deleteToken(table, token, remove) {
  const { gm, ledger } = table;
  const { baseActor } = token;
  const others = tokensOf(gm, baseActor).filter((each) => each !== token);
  // The unlinked tokens that are left would each become a holder, which is a copy that the GM asked for.
  if (token.actorLink && !others.some(({ actorLink }) => actorLink) && others.length > 1) return;
  if (!isCopyable(table, token)) return remove();
  const carried = token.actor.items.filter((item) => !isOnMap(item)).map((item) => item.toObject());
  const isUntouched = listed(token.actor) === listed(baseActor);
  await remove();
  if (token.parent.tokens.has(token.id)) return;
  ledger.remove(carried);
  if (others.length > 0) return;
  // The original can be used again if players never had it, or if its token was unlinked and nothing more.
  const isReady = !isOpen(baseActor) || (isUntouched && baseActor.prototypeToken.actorLink);
  if (isReady) ledger.add(baseActor.items.filter((item) => !isOnMap(item)));
  else ledger.spent.add(baseActor.id);
}

/** These end an unlinked token's actor and change no total, so they are also made while writes are still on their way. */
export const GESTURES_IN_HASTE = {
  async "cuts and pastes a token"(table) {
    const token = await pickToken(table);
    if (token) await paste(table.gm, token, pickScene(table), CELL, { cut: true });
  },
  async "links a token"(table) {
    await (await pickToken(table, ({ actorLink }) => !actorLink))?.update({ actorLink: true });
  },
};

/** Most of these make or destroy goods, so the table is at rest when one begins. */
export const GESTURES_AT_REST = {
  ...GESTURES_IN_HASTE,
  async "creates an actor"({ gm, ledger, pick, mark }) {
    const items = newKit(gm, mark, pick([1, 3]));
    ledger.add(items);
    await gm.Actor.create({ name: mark, type: pick(["character", "creature", "creature", "stash"]), items });
  },
  async "adds items by actor.update"(table) {
    const items = newKit(table.gm, table.mark, 3);
    table.ledger.add(items);
    await pickHolder(table).update({ items });
  },
  async "places a token"(table) {
    const { gm, ledger } = table;
    const actor = pickActor(table);
    const [wasHolder, others] = [isHolder(table, actor), tokensOf(gm, actor)];
    // One of several tokens cannot be linked without showing its gear on the rest.
    if (actor.prototypeToken.actorLink && !wasHolder && others.length > 0) return;
    await dragToScene(pickScene(table), actor, CELL);
    if (!wasHolder && actor.type === "creature") ledger.add(actor.items);
    ledger.spent.delete(actor.id);
  },
  async "copies and pastes a token"(table) {
    const token = await pickToken(table);
    if (!token) return;
    if (isCopyable(table, token)) table.ledger.add(token.actor.items);
    await paste(table.gm, token, pickScene(table), CELL);
  },
  async "deletes a token"(table) {
    const token = await pickToken(table);
    if (token) await deleteToken(table, token, () => token.delete());
  },
  async "deletes a token, and presses Ctrl+Z"(table) {
    const token = await pickToken(table);
    await token?.delete();
    if (token && !token.parent.tokens.has(token.id)) await table.gm.canvas.tokens.undoHistory();
  },
  async "presses Ctrl+Z"(table) {
    const { tokens, scene } = table.gm.canvas;
    const last = tokens.history.at(-1);
    const token = scene.tokens.get(last?._id ?? last?.tokens[0]._id);
    if (token && last.action === "create") await deleteToken(table, token, () => tokens.undoHistory());
    else if (token && tokensOf(table.gm, token.baseActor).length === 1) await tokens.undoHistory();
  },
  async "unlinks a token"(table) {
    const token = await pickToken(table, ({ actorLink }) => actorLink);
    if (!token) return;
    const others = tokensOf(table.gm, token.baseActor).filter((each) => each !== token);
    // Unlinking any other would ask for a copy.
    if (others.length === 0 || (isOpen(token.baseActor) && others.some(({ actorLink }) => actorLink)))
      await token.update({ actorLink: false });
  },
  async "duplicates a scene"(table) {
    if (table.gm.game.scenes.size > 3) return;
    const scene = pickScene(table);
    for (const token of scene.tokens) if (isCopyable(table, token)) table.ledger.add(token.actor.items);
    await duplicate(scene);
  },
  "duplicates an actor": copyActorBy((_gm, actor) => duplicate(actor)),
  "copies an actor by a compendium": copyActorBy(async (gm, actor) => {
    const pack = await packOf(gm, "Actor");
    await gm.game.actors.importFromCompendium(pack, (await pack.importDocument(actor)).id);
  }),
  "copies an actor by JSON": copyActorBy(async (gm, actor) => {
    const blank = await gm.Actor.create({ name: "Blank", type: actor.type });
    await blank.importFromJSON(fileOf(gm, actor));
  }),
  async "deletes a container by delete()"(table) {
    const item = pickItem(table);
    if (!item) return;
    table.ledger.remove([item]);
    await item.delete();
  },
  async "duplicates an item"(table) {
    const item = pickItem(table, () => true);
    const items = item && withContents(item).map((each) => each.toObject());
    if (await item?.clone({}, { save: true, addSource: true })) table.ledger.add(items);
  },
  "copies a container by the sidebar": copyItemBy(({ game }, item) => game.items.takeDrop(item.toDragData())),
  "copies a container by a compendium": copyItemBy(async (gm, item) => {
    const pack = await packOf(gm, "Item");
    return gm.game.items.importFromCompendium(pack, (await pack.importDocument(item)).id);
  }),
  "copies a container by JSON": copyItemBy(async (gm, item) => {
    const blank = await gm.Item.create({ name: "Blank", type: item.type });
    return blank.importFromJSON(fileOf(gm, item));
  }),
};

/** To bring an original into play again once its tokens are gone would ask for a copy. */
const pickUnspent = (table, wanted) =>
  pickActor(table, ({ id, type }) => !table.ledger.spent.has(id) && type === (wanted ?? type));

/** These bring an actor into play and change no total, so they are made while players' changes are under way. */
export const GESTURES_IN_PLAY = {
  "gives a player an actor": (table) =>
    pickUnspent(table)?.update({ ownership: { [pickPlayer(table).id]: 3 } }),
  "lets players see an actor": (table) => pickUnspent(table)?.update({ "ownership.default": 2 }),
  "opens a stash": (table) => pickUnspent(table, "stash")?.update({ "system.lootable": true }),
  "adds to the party": (table) => {
    const { api } = table.gm.game.system;
    return api.setPartyMembers([...api.partyMembers(), pickUnspent(table)]);
  },
  "seats a rider": (table) => {
    const mount = table.pick(table.ledger.holders(table.gm).filter(({ type }) => type === "creature"));
    return mount && pickHolder(table).ride(mount);
  },
  "hands out loot": (table) => {
    const item = pickItem(table, () => true);
    return item?.giveTo(pickHolder(table));
  },
  "has a token drop its pack": (table) => pickHolder(table).dropPack(),
};
