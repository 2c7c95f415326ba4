// oxlint-disable typescript/no-unsafe-declaration-merging -- `addMethods` supplies what the interface declares.
import { activate } from "../commands/activation/activate.ts";
import { checkActivationChange } from "../commands/activation/plan.ts";
import { previewUse } from "../commands/activation/preview.ts";
import { attack } from "../commands/combat/attack.ts";
import { rollSkill } from "../commands/combat/checks.ts";
import { rollDamage } from "../commands/combat/damage.ts";
import { type Changed, changeInventory, type ChangeOptions } from "../commands/inventory/change.ts";
import { refilling, reloading, unloading } from "../commands/inventory/filling.ts";
import {
  changeQuantity,
  type GiveOptions,
  type MoveOptions,
  moving,
  perform,
  toDestination,
  type Where,
} from "../commands/inventory/gestures.ts";
import { light } from "../commands/light/light.ts";
import {
  createCopies,
  flagCopy,
  type Home,
  noteDrop,
  unpackPending,
  updateCopies,
} from "../commands/plain-writes/copies.ts";
import { allowsCreation, allowsOutsideActors, allowsUpdate } from "../commands/plain-writes/guard.ts";
import { thenRepairTokens } from "../commands/plain-writes/repair-tokens.ts";
import { repairNewItems } from "../commands/plain-writes/repair.ts";
import { spillContents } from "../commands/plain-writes/spill.ts";
import { finishDrawing, putBack } from "../commands/retrieval/endings.ts";
import { open, retrieve } from "../commands/retrieval/retrieve.ts";
import { asFigureItem, asFigureItems, asItemChanges } from "../data/adapter.ts";
import { deriveItem } from "../data/item/derived.ts";
import { isPlanned, ItemModel } from "../data/item/gear.ts";
import { asPlainUpdate } from "../data/operators.ts";
import { orElse, orRefuse, orSkip } from "../fallback.ts";
import { t } from "../i18n.ts";
import { defaultIcon } from "../id.ts";
import { report } from "../notify.ts";
import { viewedSceneId } from "../queries/actors.ts";
import { neighborsOf } from "../queries/inventory/item-sources.ts";
import { expireItems } from "../queries/inventory/prepared-items.ts";
import { withoutGmSecrets } from "../queries/inventory/secrets.ts";
import { signatureOf } from "../queries/inventory/signature.ts";
import { whereIs } from "../queries/space/spots.ts";
import { type FigureItem, GEAR_TYPES, storedPlace } from "../rules/figure/item.ts";
import type { ItemState, Operation } from "../rules/inventory/operations.ts";
import { refuse } from "../rules/refusal.ts";
import type { ActOptions } from "../writer/batch.ts";
import { addMethods, type Methods } from "./methods.ts";

interface Owned {
  actor: Actor.Implementation;
  holder: string;
  itemId: string;
}

async function change(
  { actor, id }: Item.Implementation,
  operation: (owned: Owned) => Operation,
  options: ChangeOptions = {},
): Promise<Changed> {
  if (!actor || !id) return report(refuse("notOnActor"));
  return changeInventory([operation({ actor, holder: actor.uuid, itemId: id })], options);
}

/**
 * A plan's operation goes through whole or not at all. Null for any other. It throws where an entry has been dropped
 * or its quantity altered, since refusing the operation would leave the rest of its batch to be written.
 */
function isWholePlan(entries: readonly object[], operation: object): true | null {
  const { packAndPaceCount: count, packAndPaceQuantities: planned = [] } = operation as ActOptions;
  const isAltered = entries.some((entry, index) => {
    const quantity = asItemChanges(entry).system?.quantity;
    return (planned[index] ?? quantity) !== quantity;
  });
  if (count !== undefined && (entries.length !== count || isAltered)) throw new Error(t("Writer.vetoed"));
  return count === undefined ? null : true;
}

/** Puts right what it can of items that are created without a plan, and checks the rest. */
async function admit(documents: Item.Implementation[], operation: Home): Promise<boolean> {
  await unpackPending(documents, operation);
  const keepId = !!operation.keepId;
  await repairNewItems(documents, keepId);
  const { actor, pack = null } = documents[0] ?? {};
  const created = asFigureItems(documents);
  return actor ? allowsCreation(actor, created, keepId) : allowsOutsideActors(pack, [], created);
}

/** What a plain update puts on the ground lies where the token stands, as if it had been dropped. */
function admitUpdate(item: Item.Implementation, changes: object): boolean {
  const refusal = checkActivationChange(item, changes);
  if (refusal) return report(refusal).ok;
  const { system } = asItemChanges(changes);
  if (item.actor && system?.place === "ground" && storedPlace(asFigureItem(item)) !== "ground")
    system.ground ??= whereIs(item.actor, viewedSceneId());
  return true;
}

/** The macro API that is just a command, with the item as its first argument. The class has the rest. */
const COMMANDS = {
  light,
  open,
  retrieve,
  finishDrawing,
  putBack,
  activate,
  previewUse,
  attack,
  rollDamage,
  rollSkill,
};

// oxlint-disable-next-line no-unused-vars -- It must repeat the type parameter of the class.
export interface PackItem<SubType extends Item.SubType = Item.SubType> extends Methods<typeof COMMANDS> {}

export class PackItem<SubType extends Item.SubType = Item.SubType> extends Item<SubType> {
  static override getDefaultArtwork(data?: Item.CreateData): Item.GetDefaultArtworkReturn {
    const type = String(data?.type);
    // A module can add types of its own, which have no icon here.
    return [...GEAR_TYPES, "skill"].includes(type)
      ? { img: defaultIcon(type) }
      : super.getDefaultArtwork(data as Item.CreateData);
  }

  static override async fromDropData(
    ...details: Parameters<typeof Item.fromDropData>
  ): ReturnType<typeof Item.fromDropData> {
    const item = await super.fromDropData(...details);
    if (item) orSkip("Item.fromDropData", () => noteDrop(item));
    return item;
  }

  static override createDocuments<Temporary extends boolean | undefined = undefined>(
    data: (Item.Implementation | Item.CreateData)[] = [],
    operation: Item.Database.CreateDocumentsOperation<Temporary> = {},
  ): Promise<Item.TemporaryIf<Temporary>[]> {
    if (isPlanned(operation)) return super.createDocuments(data, operation);
    const created = createCopies(data, operation, (entries, options) =>
      super.createDocuments(entries as Item.CreateData[], options),
    );
    return thenRepairTokens(created) as Promise<Item.TemporaryIf<Temporary>[]>;
  }

  static override updateDocuments(
    updates: Item.UpdateData[] = [],
    operation: Item.Database.UpdateDocumentsOperation = {},
  ): Promise<Item.Implementation[]> {
    if (isPlanned(operation)) return super.updateDocuments(updates, operation);
    return thenRepairTokens(
      updateCopies(updates, operation, (entries, options) => super.updateDocuments(entries, options)),
    );
  }

  protected static override async _preCreateOperation(
    documents: Item.Implementation[],
    operation: Item.Database.PreCreateOperation,
    user: User.Implementation,
  ): Promise<boolean | void> {
    const allowed =
      isWholePlan(documents, operation) ??
      (await orRefuse("Item._preCreateOperation", () => admit(documents, operation)));
    return allowed && super._preCreateOperation(documents, operation, user);
  }

  protected static override async _preUpdateOperation(
    documents: Item.Implementation[],
    operation: Item.Database.PreUpdateOperation,
    user: User.Implementation,
  ): Promise<boolean | void> {
    const { actor, pack = null } = documents[0] ?? {};
    const updates = operation.updates as Partial<FigureItem>[];
    const allows = (): boolean | Promise<boolean> =>
      actor ? allowsUpdate(actor, updates) : allowsOutsideActors(pack, updates, []);
    const allowed =
      isWholePlan(operation.updates, operation) ?? (await orRefuse("Item._preUpdateOperation", allows));
    return allowed && super._preUpdateOperation(documents, operation, user);
  }

  protected static override async _preDeleteOperation(
    documents: Item.Implementation[],
    operation: Item.Database.PreDeleteOperation,
    user: User.Implementation,
  ): Promise<boolean | void> {
    const allowed = isWholePlan(documents, operation) ?? (await spillContents(documents));
    return allowed && super._preDeleteOperation(documents, operation, user);
  }

  protected override async _preUpdate(...details: Parameters<Item["_preUpdate"]>): Promise<boolean | void> {
    const [changes] = details;
    const allows = (): boolean => asPlainUpdate(changes, () => admitUpdate(this, changes));
    return orRefuse("Item#_preUpdate", allows) && super._preUpdate(...details);
  }

  override clone<Save extends boolean | null | undefined = false>(
    ...[data, context]: Parameters<Item["clone"]>
  ): foundry.abstract.Document.Clone<this, Save> {
    return super.clone(
      context?.save ? orElse("Item#clone", () => flagCopy({ ...data }, this), { ...data }) : data,
      context,
    ) as foundry.abstract.Document.Clone<this, Save>;
  }

  /** With no compendium of items as its target, the data goes into a file or, under its own id, an Adventure. */
  override toCompendium<Options extends ClientDocument.ToCompendiumOptions | undefined = undefined>(
    pack?: Parameters<Item["toCompendium"]>[0],
    options?: Options,
  ): ClientDocument.ToCompendiumReturnType<"Item", Options> {
    const neighbors = this.actor?.items ?? (this.pack ? game.packs.get(this.pack) : game.items);
    const data = super.toCompendium(pack, options);
    orSkip("Item#toCompendium", () =>
      pack?.documentName === "Item"
        ? flagCopy(data, this)
        : flagCopy(data, this, neighbors?.contents as Item.Implementation[], !!options?.keepId),
    );
    // This has no fallback, since Foundry's own data would give the GM's secrets away.
    return pack ? data : withoutGmSecrets(data);
  }

  override exportToJSON(options?: ClientDocument.ToCompendiumOptions): void {
    // A compendium holds only the documents that have been asked for lately.
    if (this.pack) void neighborsOf(this).then(() => super.exportToJSON(options));
    else super.exportToJSON(options);
  }

  /** `updateSource` and `reset` prepare an Item without its actor. */
  override prepareData(): void {
    if (this.parent) expireItems(this.parent);
    super.prepareData();
  }

  override prepareDerivedData(): void {
    super.prepareDerivedData();
    orSkip("Item#prepareDerivedData", () => {
      if (this.type !== "skill" && this.system instanceof ItemModel)
        this.system.derived = deriveItem(asFigureItem(this));
    });
  }

  get signature(): string {
    return signatureOf(this._source);
  }

  moveTo(destination: Where, options: MoveOptions = {}): Promise<Changed> {
    const move = ({ actor, itemId }: Owned): Operation =>
      moving(actor, [itemId], actor, { ...options, destination: toDestination(destination, actor) });
    return change(this, move, options);
  }

  /** Puts the item back with its kind, or in its usual place. */
  stow(options: MoveOptions = {}): Promise<Changed> {
    return change(this, ({ actor, itemId }) => moving(actor, [itemId], actor, options), options);
  }

  giveTo(receiver: Actor.Implementation, options: GiveOptions = {}): Promise<Changed> {
    return change(this, ({ actor, itemId }) => moving(actor, [itemId], receiver, options), options);
  }

  split(quantity: number): Promise<Changed> {
    return change(this, ({ holder, itemId }) => ({ kind: "split", holder, itemId, quantity }));
  }

  /** Gathers the like stacks beside this one into it. */
  merge(): Promise<Changed> {
    return change(this, ({ holder, itemId }) => ({ kind: "merge", holder, itemId }));
  }

  use(quantity?: number): Promise<Changed> {
    return change(this, ({ holder, itemId }) => ({ kind: "use", holder, itemId, quantity }));
  }

  extinguish(options: ChangeOptions = {}): Promise<Changed> {
    return change(this, ({ holder, itemId }) => ({ kind: "extinguish", holder, itemId }), options);
  }

  /** For the GM: how long a light has still to burn. */
  setTimeLeft(minutes: number): Promise<Changed> {
    return change(this, ({ holder, itemId }) => ({ kind: "setTimeLeft", holder, itemId, minutes }));
  }

  /** With no source, water is filled from nothing. */
  refill(source?: Item.Implementation | null, options: ChangeOptions = {}): Promise<Changed> {
    return perform(refilling(this, source), options);
  }

  reload(options: ChangeOptions = {}): Promise<Changed> {
    return perform(reloading(this, options), options);
  }

  unload(options: ChangeOptions = {}): Promise<Changed> {
    return perform(unloading(this), options);
  }

  setQuantity(quantity: number): Promise<Changed> {
    return changeQuantity(this, quantity);
  }

  setState(
    state: Pick<ItemState, "opened" | "locked" | "keep">,
    options: ChangeOptions = {},
  ): Promise<Changed> {
    return change(
      this,
      ({ holder, itemId }) => ({ kind: "setState", holder, itemIds: [itemId], state }),
      options,
    );
  }

  close(options: ChangeOptions = {}): Promise<Changed> {
    return this.setState({ opened: false }, options);
  }
}

addMethods(PackItem.prototype, COMMANDS);
