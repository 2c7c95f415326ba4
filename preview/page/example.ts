import { CONST, configOf, game } from "../core/globals.ts";
import type { Pack } from "../documents/compendium.ts";
import type { Document } from "../documents/document.ts";
import { canvas } from "../map/canvas.ts";
import { userIdOf } from "../store/protocol.ts";
import { byId } from "./overlays.ts";

export const HERO = "Vala Tan";
export const FOE = "Bandit";
export const SHOP = "General store";
export const FIRST_SCENE = "Practice: Hexes";
/** She starts hurt, so that the tour's potion has something to heal. */
const HERO_HIT_POINTS = 8;
/** By the name of a player in the page's address. */
const CHARACTERS = { player1: HERO, player2: "Duelist" };
const TOKEN_ROOM = 130;

const packsOf = (documentName: string): Pack[] =>
  game.packs.filter((pack) => pack.documentName === documentName);

/** Brings a compendium's document into the world. A scene brings the actors that its tokens stand for. */
export async function importDocument({ id, documentName, compendium, _source }: Document): Promise<void> {
  const collection = game.collections.get(documentName);
  if (!collection || !compendium) return;
  for (const { actorId } of (_source.tokens ?? []) as { actorId: string }[]) {
    const actor = await packsOf("Actor")
      .find(({ index }) => index.has(actorId))
      ?.getDocument(actorId);
    if (actor && !game.actors.has(actorId)) await importDocument(actor);
  }
  await collection.importFromCompendium(
    compendium,
    id,
    {},
    { keepId: !collection.has(id), clearFolder: true },
  );
}

/** Whether the user is the GM of the example world. */
export function leadsExample(): boolean {
  return !!game.user.getFlag("world", "hasExample");
}

/** Fills a new world from the system's compendia. */
export async function createExample(): Promise<void> {
  if (!game.user.isGM || leadsExample()) return;
  for (const pack of packsOf("Scene"))
    for (const scene of await pack.getDocuments()) await importDocument(scene);
  for (const pack of packsOf("Actor"))
    for (const actor of await pack.getDocuments()) if (actor.name === SHOP) await importDocument(actor);
  await game.actors.getName(HERO)?.update({ "system.hp.value": HERO_HIT_POINTS });
  for (const [user, name] of Object.entries(CHARACTERS)) {
    if (!game.actors.getName(name)) await configOf("Actor").documentClass.create({ name, type: "character" });
    const [hero, player] = [game.actors.getName(name), game.users.get(userIdOf(user))];
    await hero?.update({ [`ownership.${player?.id}`]: CONST.DOCUMENT_OWNERSHIP_LEVELS.OWNER });
    await player?.update({ character: hero?.id });
  }
  await game.scenes.getName(FIRST_SCENE)?.activate();
  await game.user.setFlag("world", "hasExample", true);
}

/** Keeps the system's first-run window from opening over an empty world. */
export async function skipWelcome(): Promise<void> {
  const { settings, system, user } = game;
  if (user.isGM && settings.settings.has(`${system.id}.welcomed`))
    await settings.set(system.id, "welcomed", true);
}

/** Opens the user's character, or for the GM the first player's, between the map and the sidebar, where gear is a short drag away. */
export async function openExample(): Promise<void> {
  const hero = game.user.isGM ? game.actors.getName(HERO) : game.actors.get(game.user.character?.id);
  const sheet = hero?.visible ? hero.sheet : null;
  if (!sheet) return;
  await sheet.render({ force: true, position: { top: 56 } });
  const { left = 0 } = sheet.setPosition({
    left: byId("sidebar").offsetLeft - sheet.element.offsetWidth - 8,
  });
  const token = game.scenes.viewed?.tokens.find(({ actorId }) => actorId === hero?.id);
  // On a small screen the map shifts, to keep the hero's token in sight.
  if (token && left > TOKEN_ROOM)
    canvas.panBy(Math.min(left - TOKEN_ROOM - canvas.clientCoordinatesFromCanvas(token).x, 0), 0);
}
