import { tellGm } from "../../chat/post.ts";
import type { Changes, Source } from "../../data/migration.ts";
import { t } from "../../i18n.ts";
import { SYSTEM_ID } from "../../id.ts";
import { notify } from "../../notify.ts";
import { allTokens } from "../find.ts";

interface Stored {
  _id?: string;
  type?: string | null;
  system?: Source | null;
  flags?: Source | null;
  items?: readonly Stored[];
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
  step(system, type);
  if (JSON.stringify(system) === JSON.stringify(stored.system)) return [];
  return [{ _id: stored._id, system, flags: { [SYSTEM_ID]: { [STAMP]: format } } }];
}

/** Foundry may drop an update without throwing. */
function demand(written: unknown): void {
  if (!written) throw new Error("Foundry refused the update.");
}

async function migrateItems(
  items: readonly Stored[],
  parent: Actor.Implementation | null,
  { item }: Changes,
  format: number,
): Promise<void> {
  const updates = items.flatMap((stored) => updateFor(stored, stored.type ?? "", item, format));
  if (updates.length === 0) return;
  const options = { parent, diff: false, packAndPaceCount: updates.length };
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
    demand(await actor.update({ system, flags } as Actor.UpdateData, { diff: false }));
  }
  await migrateItems(stored.items ?? [], actor, changes, format);
}

async function migrateHouseRules({ houseRules }: Changes, format: number): Promise<void> {
  const stored = foundry.utils.deepClone(game.settings.get(SYSTEM_ID, "houseRules")) as Source;
  if (!houseRules || foundry.utils.isEmpty(stored) || Number(stored[STAMP]) >= format) return;
  houseRules(stored);
  await game.settings.set(SYSTEM_ID, "houseRules", { ...stored, [STAMP]: format });
}

/** Brings the world's actors, items, unlinked tokens and house rules to a format. One failure stops nothing else. */
async function migrateWorld(changes: Changes, format: number): Promise<Leftovers> {
  const leftovers: Leftovers = { failed: [], orphans: [] };
  const attempt = (name: string, work: Promise<void>): Promise<void> =>
    work.catch((error: unknown) => {
      console.warn(error);
      leftovers.failed.push(name);
    });
  for (const actor of game.actors)
    await attempt(actor.name, migrateActor(actor, actor.toObject() as Stored, changes, format));
  for (const item of game.items)
    await attempt(item.name, migrateItems([item.toObject() as Stored], null, changes, format));
  for (const token of allTokens()) {
    if (token.actorLink || !token.actorId) continue;
    if (token.actor)
      await attempt(
        token.name,
        migrateActor(token.actor, (token.toObject().delta ?? {}) as Stored, changes, format),
      );
    else leftovers.orphans.push(token.name);
  }
  await attempt("houseRules", migrateHouseRules(changes, format));
  return leftovers;
}

/** Brings a world to the format that it is given, and says whether all of it got there. */
export type Migration = (format: number) => Promise<boolean>;

export function migration(changes: Changes): Migration {
  return async (format) => {
    const { failed, orphans } = await migrateWorld(changes, format);
    if (orphans.length > 0) await tellGm(t("Format.orphans", { names: orphans.join(", ") }));
    if (failed.length > 0)
      notify("error", t("Format.failed", { names: failed.join(", ") }), { permanent: true });
    return failed.length === 0;
  };
}
