import { tellGm } from "../chat/post.ts";
import { OWN_WRITE } from "../data/own-write.ts";
import { t } from "../i18n.ts";
import { SYSTEM_ID } from "../id.ts";
import { notify } from "../notify.ts";
import { sourceOf } from "../queries/actors.ts";
import type { Changes, Source } from "./changes.ts";

type Pack = foundry.documents.collections.CompendiumCollection.Any;

interface Stored {
  _id?: string;
  name?: string | null;
  type?: string | null;
  system?: Source | null;
  flags?: Source | null;
  items?: readonly Stored[];
}

/** A migration's changes to stored data, and its other work. Each piece of that says whether it was done. */
export interface Steps extends Changes {
  first?: () => Promise<boolean>;
  /** Runs last, for each actor in the sidebar or in one of the world's compendia. */
  eachActor?: (actor: Actor.Implementation) => Promise<boolean>;
  /** Likewise for the sidebar's items, as null, and for each of the world's Item compendia. It throws if it fails. */
  eachItemList?: (pack: string | null) => Promise<void>;
  /** Likewise for each scene. */
  eachScene?: (scene: Scene.Implementation) => Promise<boolean>;
  eachCombat?: (combat: Combat) => Promise<boolean>;
}

/** The names of what could not be migrated. */
interface Leftovers {
  failed: string[];
  /** Unlinked tokens whose actor is gone, which cannot be opened in any format. */
  orphans: string[];
}

const STAMP = "migratedTo";

/**
 * The update that brings stored data to a format, if it needs one. The update stamps the document,
 * so that a run which broke off can be repeated without migrating anything twice.
 */
function updateFor(stored: Stored, type: string, step: Changes["item"], format: number): Stored[] {
  const stamp = foundry.utils.getProperty(stored, `flags.${SYSTEM_ID}.${STAMP}`);
  if (!step || !stored.system || (typeof stamp === "number" && stamp >= format)) return [];
  const system = foundry.utils.deepClone(stored.system);
  step(system, type, stored.name ?? "");
  if (JSON.stringify(system) === JSON.stringify(stored.system)) return [];
  return [{ _id: stored._id, system, flags: { [SYSTEM_ID]: { [STAMP]: format } } }];
}

/** Foundry may drop an update without throwing. */
function demand(written: unknown): void {
  if (!written) throw new Error("Foundry refused the update.");
}

async function migrateItems(
  items: readonly Stored[],
  where: { parent?: Actor.Implementation; pack: string | null },
  { item }: Changes,
  format: number,
): Promise<void> {
  const updates = items.flatMap((stored) => updateFor(stored, stored.type ?? "", item, format));
  if (updates.length === 0) return;
  const options = { ...where, diff: false, packAndPaceCount: updates.length };
  demand(
    (await Item.implementation.updateDocuments(updates as Item.UpdateData[], options)).length ===
      updates.length,
  );
}

/** `stored` is a world actor's data, or what a token overrides of it. */
async function migrateActor(
  actor: Actor.Implementation,
  stored: Stored,
  changes: Changes,
  format: number,
): Promise<void> {
  for (const { system, flags } of updateFor(stored, actor.type, changes.actor, format)) {
    demand(await actor.update({ system, flags } as Actor.UpdateData, { ...OWN_WRITE, diff: false }));
  }
  await migrateItems(stored.items ?? [], { parent: actor, pack: actor.pack }, changes, format);
}

async function migrateHouseRules({ houseRules }: Changes, format: number): Promise<void> {
  const stored = foundry.utils.deepClone(game.settings.get(SYSTEM_ID, "houseRules")) as Source;
  if (!houseRules || foundry.utils.isEmpty(stored) || Number(stored[STAMP]) >= format) return;
  houseRules(stored);
  await game.settings.set(SYSTEM_ID, "houseRules", { ...stored, [STAMP]: format });
}

/** The Actor, Item and Scene compendia that belong to the world, and to no system or module. */
function worldPacks(): Pack[] {
  return game.packs.filter(
    ({ metadata }) => metadata.packageType === "world" && ["Actor", "Item", "Scene"].includes(metadata.type),
  );
}

/** A locked compendium is unlocked for as long as the work takes. */
async function whileUnlocked(pack: Pack, work: () => Promise<void>): Promise<void> {
  if (!pack.locked) return work();
  await pack.configure({ locked: false });
  await work().finally(() => pack.configure({ locked: true }));
}

/** Brings the world, its compendia and its house rules to a format. One failure stops nothing else. */
async function migrateWorld(steps: Steps, format: number, only?: readonly unknown[]): Promise<Leftovers> {
  const leftovers: Leftovers = { failed: [], orphans: [] };
  const attempt = (name: string, work: Promise<void>): Promise<void> =>
    work.catch((error: unknown) => {
      console.warn(error);
      leftovers.failed.push(name);
    });

  async function migrateToken(token: TokenDocument.Implementation): Promise<void> {
    if (token.actorLink || !token.actorId || !(steps.actor ?? steps.item)) return;
    if (token.actor) await migrateActor(token.actor, (token.toObject().delta ?? {}) as Stored, steps, format);
    else leftovers.orphans.push(token.name);
  }

  async function migrateAll(documents: readonly unknown[]): Promise<void> {
    const actors = documents.filter((each): each is Actor.Implementation => each instanceof Actor);
    const items = documents.filter((each): each is Item.Implementation => each instanceof Item);
    const scenes = documents.filter((each): each is Scene.Implementation => each instanceof Scene);
    for (const actor of actors)
      await attempt(actor.name, migrateActor(actor, sourceOf(actor) as Stored, steps, format));
    for (const item of items)
      await attempt(item.name, migrateItems([item.toObject() as Stored], { pack: item.pack }, steps, format));
    const [item] = items;
    if (item && steps.eachItemList)
      await attempt(item.compendium?.title ?? t("Exchange.worldItems"), steps.eachItemList(item.pack));
    for (const token of scenes.flatMap((scene) => scene.tokens.contents))
      await attempt(token.name, migrateToken(token));
    if (steps.eachScene)
      for (const scene of scenes) await attempt(scene.name, steps.eachScene(scene).then(demand));
    if (steps.eachActor)
      for (const actor of actors) await attempt(actor.name, steps.eachActor(actor).then(demand));
  }

  if (only) return migrateAll(only).then(() => leftovers);
  // Later steps may depend on this one, so it is the only step whose failure stops the migration.
  if (steps.first) await attempt(t("Holder.transfers"), steps.first().then(demand));
  if (leftovers.failed.length > 0) return leftovers;
  await migrateAll([...game.actors, ...game.items, ...game.scenes]);
  for (const pack of worldPacks())
    await attempt(
      pack.title,
      whileUnlocked(pack, async () => migrateAll(await pack.getDocuments())),
    );
  if (steps.eachCombat)
    for (const combat of game.combats)
      await attempt(t("Format.combat"), steps.eachCombat(combat).then(demand));
  await attempt("houseRules", migrateHouseRules(steps, format));
  return leftovers;
}

/** Brings a world, or `only` some of its documents, to a format, and says whether all of it got there. */
export type Migration = (format: number, only?: readonly unknown[]) => Promise<boolean>;

export function migration(changes: Steps): Migration {
  return async (format, only) => {
    const { failed, orphans } = await migrateWorld(changes, format, only);
    if (orphans.length > 0) await tellGm(t("Format.orphans", { names: orphans.join(", ") }));
    if (failed.length > 0)
      notify("error", t("Format.failed", { names: failed.join(", ") }), { permanent: true });
    return failed.length === 0;
  };
}

/**
 * Passes over the world that lead to one format. Each begins once the one before it is whole, and all are repeated
 * if one breaks off. A document is stamped once for each format, so only one pass may have `Changes` for it.
 */
export function inOrder(...passes: Migration[]): Migration {
  return async (format, only) => {
    for (const pass of passes) if (!(await pass(format, only))) return false;
    return true;
  };
}
