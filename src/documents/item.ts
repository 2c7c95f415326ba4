import { defaultIcon } from "../id.ts";
import { report } from "../notify.ts";
import { type FigureItem, storedPlace } from "../rules/figure/item.ts";
import type { ItemState, Operation } from "../rules/inventory/operations.ts";
import { type Outcome, refuse } from "../rules/refusal.ts";
import { type Changed, changeInventory, type ChangeOptions, viewedSceneId } from "./inventory/change.ts";
import type { PlannedOptions } from "./inventory/commit.ts";
import {
  type GiveOptions,
  type MoveOptions,
  moving,
  toDestination,
  type Where,
} from "./inventory/gestures.ts";
import { allowsCreation, allowsUpdate } from "./inventory/guard.ts";
import { likenessOf } from "./inventory/item-data.ts";
import { whereIs } from "./inventory/reach.ts";
import { attack, type AttackOptions } from "./play/attack.ts";
import { type Rolled, type RollOptions, rollSkill } from "./play/checks.ts";
import { rollDamage } from "./play/damage.ts";
import { open, retrieve, type Retrieved, type RetrieveOptions } from "./retrieval/retrieve.ts";
import { type EndingOptions, finishDrawing, putBack } from "./retrieval/settle.ts";

declare module "fvtt-types/configuration" {
  interface DocumentClassConfig {
    Item: typeof PackItem<Item.SubType>;
  }
  interface ConfiguredItem<SubType extends Item.SubType> {
    document: PackItem<SubType>;
  }
}

interface Owned {
  actor: Actor.Implementation;
  holder: string;
  itemId: string;
}

async function change(
  { actor, id }: Item.Implementation,
  operation: (owned: Owned) => Operation,
  options?: ChangeOptions,
): Promise<Changed> {
  if (!actor || !id) return report(refuse("notOnActor"));
  return changeInventory([operation({ actor, holder: actor.uuid, itemId: id })], options);
}

/** A plan's request goes through whole or not at all, even if a module vetoes one of its items. Null for any other. */
function isWholePlan(documents: readonly unknown[], operation: object): boolean | null {
  const count = (operation as PlannedOptions).packAndPaceCount;
  return count === undefined ? null : documents.length === count;
}

/** The instance methods here are the macro API. Each hands over to the module that does the work. */
export class PackItem<SubType extends Item.SubType = Item.SubType> extends Item<SubType> {
  static override getDefaultArtwork({ type }: Item.CreateData): Item.GetDefaultArtworkReturn {
    return { img: defaultIcon(String(type)) };
  }

  protected static override async _preCreateOperation(
    documents: Item.Implementation[],
    operation: Item.Database.PreCreateOperation,
    user: User.Implementation,
  ): Promise<boolean | void> {
    const actor = documents[0]?.actor;
    const allowed =
      isWholePlan(documents, operation) ??
      (!actor || allowsCreation(actor, documents as unknown as FigureItem[], !!operation.keepId));
    return allowed && super._preCreateOperation(documents, operation, user);
  }

  protected static override async _preUpdateOperation(
    documents: Item.Implementation[],
    operation: Item.Database.PreUpdateOperation,
    user: User.Implementation,
  ): Promise<boolean | void> {
    const actor = documents[0]?.actor;
    const allowed =
      isWholePlan(documents, operation) ??
      (!actor || allowsUpdate(actor, operation.updates as Partial<FigureItem>[]));
    return allowed && super._preUpdateOperation(documents, operation, user);
  }

  protected static override async _preDeleteOperation(
    documents: Item.Implementation[],
    operation: Item.Database.PreDeleteOperation,
    user: User.Implementation,
  ): Promise<boolean | void> {
    return (
      isWholePlan(documents, operation) !== false && super._preDeleteOperation(documents, operation, user)
    );
  }

  /** What a plain update puts on the ground lies where the token stands, as if it had been dropped. */
  protected override async _preUpdate(...details: Parameters<Item["_preUpdate"]>): Promise<boolean | void> {
    const { system } = details[0] as Partial<FigureItem>;
    if (this.actor && system?.place === "ground" && storedPlace(this as FigureItem) !== "ground")
      system.ground ??= whereIs(this.actor, viewedSceneId());
    return super._preUpdate(...details);
  }

  get likeness(): string {
    return likenessOf(this._source);
  }

  moveTo(destination: Where, options?: MoveOptions): Promise<Changed> {
    return change(
      this,
      ({ actor, itemId }) =>
        moving(actor, [itemId], actor, { ...options, destination: toDestination(destination, actor) }),
      options,
    );
  }

  /** Puts the item back with its kind, or in its usual place. */
  stow(options?: MoveOptions): Promise<Changed> {
    return change(this, ({ actor, itemId }) => moving(actor, [itemId], actor, options), options);
  }

  giveTo(receiver: Actor.Implementation, options?: GiveOptions): Promise<Changed> {
    return change(this, ({ actor, itemId }) => moving(actor, [itemId], receiver, options), options);
  }

  split(quantity: number): Promise<Changed> {
    return change(this, ({ holder, itemId }) => ({ kind: "split", holder, itemId, quantity }));
  }

  /** Gathers the like stacks beside this one into it. */
  merge(): Promise<Changed> {
    return change(this, ({ holder, itemId }) => ({ kind: "merge", holder, itemId }));
  }

  use(quantity: number = 1): Promise<Changed> {
    return change(this, ({ holder, itemId }) => ({ kind: "use", holder, itemId, quantity }));
  }

  setQuantity(quantity: number): Promise<Changed> {
    return change(this, ({ holder, itemId }) => ({ kind: "setQuantity", holder, itemId, quantity }));
  }

  setState(state: Pick<ItemState, "opened" | "locked" | "keep">, options?: ChangeOptions): Promise<Changed> {
    return change(
      this,
      ({ holder, itemId }) => ({ kind: "setState", holder, itemIds: [itemId], state }),
      options,
    );
  }

  close(options?: ChangeOptions): Promise<Changed> {
    return this.setState({ opened: false }, options);
  }

  open(options?: RetrieveOptions): Promise<Retrieved | Outcome> {
    return open(this, options);
  }

  retrieve(options?: RetrieveOptions): Promise<Retrieved | Outcome> {
    return retrieve(this, options);
  }

  finishDrawing(options?: EndingOptions): Promise<Outcome> {
    return finishDrawing(this, options);
  }

  putBack(options?: EndingOptions): Promise<Outcome> {
    return putBack(this, options);
  }

  attack(options?: AttackOptions): Promise<Rolled> {
    return attack(this, options);
  }

  rollDamage(): Promise<Rolled> {
    return rollDamage(this);
  }

  rollSkill(options?: RollOptions): Promise<Rolled> {
    return rollSkill(this, options);
  }
}
