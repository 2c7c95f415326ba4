// Foundry copies one document at a time, and knows nothing of containers. So wherever it turns an item into data to
// be copied, a flag is added that says what is in it. Creating the copy takes the flag off, and creates the contents.
import { dataOf, isItem, type ItemData } from "../../data/adapter.ts";
import { orRefuse, withFallback } from "../../fallback.ts";
import { SYSTEM_ID } from "../../id.ts";
import { contentsIn, itemsOutsideActors, withContents } from "../../queries/inventory/item-sources.ts";
import { readableData, visibleDocuments } from "../../queries/inventory/secrets.ts";
import { field, type FigureItem, type Place, storedPlace, withFields } from "../../rules/figure/item.ts";
import { LAPSED } from "../../rules/figure/item-fields.ts";
import { Inventory } from "../../rules/inventory/inventory.ts";
import { showSheet } from "../../show-sheet.ts";

interface Original {
  uuid: string;
  /** The same for all the items that one gesture copies. */
  gesture?: string;
  /** Left out, they are read from the original when the copy is made. */
  contents?: ItemData[];
  /** An Adventure restores each of its items under its own id, over any that has it. */
  isInAdventure?: boolean;
}

type CopyData = ItemData & {
  folder?: string | null;
  ownership?: object;
  _stats?: { duplicateSource?: string | null };
};

type Dropped = Pick<Item.Implementation, "id" | "uuid" | "name">;

/** Where copies are made. */
export interface Home {
  parent?: Actor.Implementation | null;
  pack?: string | null;
  keepId?: boolean | null;
}

const FLAG = `flags.${SYSTEM_ID}.original`;

/**
 * The items of the latest gesture. Foundry converts a whole folder or compendium first, but may create the copies in
 * several requests, so a request alone does not show that an item's container is being copied too. A gesture ends as
 * its first copies are made, or after a pause.
 */
let latest = { id: "", uuids: new Set<string>(), endsAt: 0 };
const PAUSE_MILLISECONDS = 1000;

function joinGesture(uuid: string): string {
  if (Date.now() >= latest.endsAt) latest = { id: foundry.utils.randomID(), uuids: new Set(), endsAt: 0 };
  latest.endsAt = Date.now() + PAUSE_MILLISECONDS;
  latest.uuids.add(uuid);
  return latest.id;
}

/**
 * Flags the data that Foundry has made of an item. For a file or an Adventure, which outlives the item, pass its
 * `neighbors`.
 */
export function flagCopy<Data extends object>(
  data: Data,
  item: Item.Implementation,
  neighbors?: readonly Item.Implementation[],
  isInAdventure: boolean = false,
): Data {
  const isContainer = item.type === "container";
  const isInsideOrDropped = ["container", "ground"].includes(storedPlace(dataOf(item)));
  if (!item.id || !(isContainer || isInsideOrDropped) || foundry.utils.hasProperty(data, FLAG)) return data;
  const { uuid, id } = item;
  const original: Original = neighbors
    ? {
        uuid,
        contents: contentsIn(new Inventory({ items: visibleDocuments(neighbors) }), id).map(readableData),
        ...(isInAdventure && { isInAdventure }),
      }
    : { uuid, gesture: joinGesture(uuid) };
  foundry.utils.setProperty(data, FLAG, original);
  return data;
}

/** The sidebar copies what is dropped on it from bare data, so the item is noted while it is still known. */
let dropped: Dropped | null = null;

export function noteDrop({ id, uuid, name }: Item.Implementation): void {
  dropped = id ? { id, uuid, name } : null;
}

/** Flags bare data if it is that of the item last dropped from the sidebar or a compendium. */
export function flagDropped<Data extends { _id?: string }>(data: Data): Data {
  if (dropped && dropped.id === data._id && !dropped.uuid.includes("Actor."))
    foundry.utils.setProperty(data, FLAG, { uuid: dropped.uuid } satisfies Original);
  return data;
}

/** Takes the flag off. */
function takeOriginal(data: CopyData): Original | undefined {
  const flags = data.flags as Record<string, { original?: Original } | undefined> | undefined;
  const { original, ...others } = flags?.[SYSTEM_ID] ?? {};
  if (!flags || typeof original?.uuid !== "string") return undefined;
  if (foundry.utils.isEmpty(others)) delete flags[SYSTEM_ID];
  else flags[SYSTEM_ID] = others;
  return original;
}

/**
 * The container that Foundry says new data is a duplicate of. If the data has an id, `duplicateSource` is left over
 * from an earlier copy.
 */
function duplicatedFrom({ _id, type, _stats }: Partial<CopyData>): Original | undefined {
  const uuid = type === "container" && !_id && _stats?.duplicateSource;
  return uuid ? { uuid } : undefined;
}

/** The UUID of the item with this id that is kept beside the original. */
function uuidBeside({ uuid }: Original, id: string): string {
  return uuid.replace(/\w+$/u, id);
}

function comesWithItsContainer({ system }: CopyData, original: Original): boolean {
  return original.gesture === latest.id && latest.uuids.has(uuidBeside(original, system?.containerId ?? ""));
}

async function contentsOf(original: Original, known: Map<unknown, Inventory>): Promise<ItemData[]> {
  if (Array.isArray(original.contents)) return original.contents;
  const found: unknown = await fromUuid(original.uuid);
  return isItem(found) ? (await withContents(found, known)).slice(1) : [];
}

/** The contents that a request does not list itself. What is in a listed container comes with that one. */
function unlisted(contents: readonly ItemData[], listedIds: ReadonlySet<unknown>): ItemData[] {
  const left = new Set<unknown>();
  return contents.filter(({ _id, system }) => {
    if (listedIds.has(_id) || left.has(system?.containerId)) left.add(_id);
    return !left.has(_id);
  });
}

/** The data of a copy's contents, linked to the copy. */
function relink(copy: CopyData, contents: readonly ItemData[], keepsId: (id: string) => boolean): CopyData[] {
  const ids = new Map(contents.map(({ _id }) => [_id, keepsId(_id) ? _id : foundry.utils.randomID()]));
  const { folder = null, ownership } = copy;
  // A kit that players can see shows them what is in it, and no copy opens to those who owned the original.
  const home = { folder, ownership: ownership ?? { default: CONST.DOCUMENT_OWNERSHIP_LEVELS.NONE } };
  return contents.map((data) => {
    const containerId = ids.get(data.system?.containerId ?? "") ?? copy._id;
    return withFields(
      { ...data, ...home, _id: ids.get(data._id) ?? data._id },
      { ...LAPSED, place: "container", containerId },
    );
  });
}

/** Outside an actor, `place` says where a copy goes, so what was dropped takes the place that it came from. */
function usualPlace(item: FigureItem): Place {
  return field(item, "droppedFrom") ?? (field(item, "ground") ? "back" : storedPlace(item));
}

interface Unpacked {
  /** What was asked for, less the items that come with their container. */
  asked: ItemData[];
  contents: ItemData[];
  /** The former contents of the containers that are being replaced. */
  replacedIds: string[];
}

/**
 * Works out all that Foundry's request to create or replace items must write. Each item gets an id, so that its
 * contents can name it. Null if the request copies no container and nothing from inside one.
 */
async function unpackCopies(
  entries: readonly object[],
  home: Home,
  drop?: Dropped | null,
): Promise<Unpacked | null> {
  // The sidebar may take the id off. Only data that Foundry has stored has `_stats`.
  const isDropped = ({ _id, name, _stats }: Partial<CopyData>): boolean =>
    !!drop && (_id ? _id === drop.id : !!_stats && name === drop.name);
  // A macro may list a container and its contents as plain data, which Foundry would give unrelated ids.
  const listed = new Set<unknown>(
    home.keepId ? [] : entries.flatMap((entry: Partial<FigureItem>) => entry._id ?? []),
  );
  const isCopy = (entry: Partial<FigureItem>): boolean =>
    listed.has(entry.system?.containerId) ||
    isDropped(entry) ||
    !!duplicatedFrom(entry) ||
    foundry.utils.hasProperty(entry, FLAG) ||
    (entry instanceof Item && !!entry.id);
  if (!entries.some(isCopy)) return null;

  const present = new Inventory(
    home.parent?.figure ?? { items: await itemsOutsideActors(home.pack ?? null) },
  );
  const known = new Map<unknown, Inventory>();
  const unpacked: Unpacked = { asked: [], contents: [], replacedIds: [] };
  const copies = entries.map((entry) =>
    isItem(entry)
      ? flagCopy(entry.toObject(), entry)
      : foundry.utils.expandObject(foundry.utils.deepClone(entry)),
  ) as CopyData[];
  const newIds = new Map<unknown, string>();
  const plain: CopyData[] = [];
  const wanted: { copy: CopyData; original?: Original }[] = copies
    .map((copy) => ({
      copy,
      original: takeOriginal(copy) ?? (drop && isDropped(copy) ? drop : duplicatedFrom(copy)),
    }))
    .filter(({ copy, original }) => !original || !comesWithItsContainer(copy, original));
  latest.endsAt = 0;
  // An Adventure lists a container beside its contents, all under their own ids, so they already fit together.
  const keptIds = new Set<unknown>(home.keepId ? wanted.map(({ copy }) => copy._id) : []);
  for (const { copy, original } of wanted) {
    const keepsId = !!home.keepId && !!copy._id;
    const id = keepsId ? copy._id : foundry.utils.randomID();
    if (listed.has(copy._id)) newIds.set(copy._id, id);
    copy._id = id;
    unpacked.asked.push(copy);
    if (!original) {
      plain.push(copy);
      continue;
    }

    if (!home.parent) copy.system = { ...copy.system, ...LAPSED, place: usualPlace(copy) };
    const containerId = copy.system?.containerId ?? "";
    if (storedPlace(copy) === "container" && !present.entries.has(containerId) && !keptIds.has(containerId))
      copy.system = { ...copy.system, place: "back", containerId: null };
    if (copy.type !== "container") continue;
    // The copy may be repacked, and then a copy of it must not go back to this original.
    if (copy._stats) copy._stats = { ...copy._stats, duplicateSource: null };
    const replaced = contentsIn(present, copy._id).map(({ _id }) => _id);
    // Links to the contents go on working if they keep their ids too, but they must overwrite nothing else.
    const isFree = (id: string): boolean =>
      keepsId &&
      !home.parent &&
      original.uuid.endsWith(copy._id) &&
      (original.isInAdventure || !present.entries.has(id) || replaced.includes(id));
    unpacked.contents.push(...relink(copy, unlisted(await contentsOf(original, known), keptIds), isFree));
    unpacked.replacedIds.push(...replaced);
  }
  for (const { system } of plain)
    if (system?.containerId) system.containerId = newIds.get(system.containerId) ?? system.containerId;
  const written = new Set([...unpacked.asked, ...unpacked.contents].map(({ _id }) => _id));
  return { ...unpacked, replacedIds: unpacked.replacedIds.filter((id) => !written.has(id)) };
}

async function deleteReplaced({ replacedIds }: Unpacked, { parent, pack }: Home): Promise<void> {
  if (replacedIds.length > 0) await Item.implementation.deleteDocuments(replacedIds, { parent, pack });
}

type Write = (entries: object[], options?: object) => Promise<Item.Implementation[]>;

/** Creates items by `create`, each copied container in one write with its contents. Gives only those asked for. */
export async function createCopies(
  entries: object[],
  options: Home & { renderSheet?: boolean | null },
  create: Write,
): Promise<Item.Implementation[]> {
  const drop = options.parent ? null : dropped;
  dropped = null;
  // After a fault, a flagged copy goes on to `unpackPending`, and is refused there rather than made empty.
  const unpacked = await withFallback(
    "Item.createDocuments",
    () => unpackCopies(entries, options, drop),
    async () => null,
  );
  if (!unpacked) return create(entries, options);
  const { asked, contents } = unpacked;
  const created = await create([...asked, ...contents], { ...options, keepId: true, renderSheet: false });
  const contentIds = new Set<string | null>(contents.map(({ _id }) => _id));
  const copies = created.filter(({ id }) => !contentIds.has(id));
  if (created.length >= asked.length + contents.length) await deleteReplaced(unpacked, options);
  if (options.renderSheet) for (const copy of copies) void showSheet(copy);
  return copies;
}

/** Updates items by `update`. A container that is overwritten with a copy, as from a file, gets that one's contents. */
export async function updateCopies(
  updates: object[],
  options: Home,
  update: Write,
): Promise<Item.Implementation[]> {
  const unpacked = await orRefuse("Item.updateDocuments", () =>
    unpackCopies(updates, { ...options, keepId: true }),
  );
  if (unpacked === false) return [];
  if (!unpacked) return update(updates, options);
  const { asked, contents } = unpacked;
  const updated = await update(asked, { ...options, diff: false });
  if (updated.length < asked.length) return updated;
  const home = { parent: options.parent, pack: options.pack, keepId: true };
  const created = await Item.implementation.createDocuments(contents as Item.CreateData[], home);
  if (created.length >= contents.length) await deleteReplaced(unpacked, options);
  return updated;
}

/** A macro that calls `createDocuments` on Foundry's own Item class passes by `createCopies`, and gets here flagged. */
export async function unpackPending(documents: Item.Implementation[], operation: Home): Promise<void> {
  if (!documents.some(({ _source }) => foundry.utils.hasProperty(_source, FLAG))) return;
  const unpacked = await unpackCopies(documents.map(dataOf), operation);
  if (!unpacked) return;
  const context = { parent: operation.parent, pack: operation.pack };
  const all = [...unpacked.asked, ...unpacked.contents] as Item.CreateData[];
  documents.splice(0, documents.length, ...all.map((data) => new Item.implementation(data, context)));
  operation.keepId = true;
}
