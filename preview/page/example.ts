import { instances } from "../apps/application.ts";
import { CONST, configOf, game } from "../core/globals.ts";
import type { Pack } from "../documents/compendium.ts";
import type { Document } from "../documents/document.ts";
import type { Scene } from "../documents/scene.ts";
import { userIdOf } from "../store/protocol.ts";

const HERO = "Vala Tan";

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

/** Fills a new world from the system's compendia. */
export async function createExample(): Promise<void> {
  if (!game.user.isGM || game.user.getFlag("world", "hasExample")) return;
  for (const pack of packsOf("Scene"))
    for (const scene of await pack.getDocuments()) await importDocument(scene);
  if (!game.actors.getName(HERO))
    await configOf("Actor").documentClass.create({ name: HERO, type: "character" });
  const hero = game.actors.getName(HERO);
  const player = game.users.get(userIdOf("player1"));
  await hero?.update({ [`ownership.${player?.id}`]: CONST.DOCUMENT_OWNERSHIP_LEVELS.OWNER });
  await player?.update({ character: hero?.id });
  const isHexagonal = ({ _source }: Scene): boolean => (_source.grid as { type: number }).type > 1;
  await game.scenes.find(isHexagonal)?.activate();
  await game.user.setFlag("world", "hasExample", true);
}

export async function openExample(): Promise<void> {
  const hero = game.actors.getName(HERO);
  const others = [...instances.values()].filter(({ hasFrame }) => hasFrame);
  if (hero?.visible) await hero.sheet?.render({ force: true, position: { left: 52, top: 56 } });
  for (const app of others) app.bringToFront();
}
