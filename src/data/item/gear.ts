import { orRefuse } from "../../fallback.ts";
import { describeRefusal } from "../../i18n.ts";
import { report } from "../../notify.ts";
import { fieldsWith, UNPLACED } from "../../rules/figure/item-fields.ts";
import { ITEM_DEFAULTS as DEFAULTS, type ItemSystem } from "../../rules/figure/item.ts";
import { shutting } from "../../rules/inventory/keys.ts";
import { type Refusal, refuse } from "../../rules/refusal.ts";
import { asItemChanges } from "../adapter.ts";
import { asPlainUpdate, valueAfter } from "../operators.ts";
import type { ItemDerived } from "./derived.ts";
import { HOMEMADE, type Naming, namingAfter } from "./keys.ts";
import { itemSchema, type ItemSchema } from "./schema.ts";
import { disguiseNewItem, editsSecrets, swapIdentity, type WithSecrets } from "./secrets.ts";

/** Why an item cannot hold its uses or rounds. Foundry may pass only some fields, so one that is left out says nothing. */
function checkAmounts({ uses, loaded, magazine }: Partial<ItemSystem>): Refusal | null {
  if (uses && Number(uses.value) > Number(uses.max))
    return refuse("tooManyUses", { value: uses.value, max: uses.max });
  const isOverfull =
    loaded && magazine !== undefined && Number(loaded.quantity) > (magazine ? Number(magazine.max) : 0);
  return isOverfull ? refuse("tooManyRounds", { count: loaded.quantity }) : null;
}

/** Whether a write comes from a plan, which has been checked as a whole. */
export function isPlanned(options: object): boolean {
  return "packAndPaceCount" in options;
}

/** Makes new data what it says that it is, before it is stored. `maker` is null for a thing that is not really new. */
export function completeNewItem(item: Item.Implementation, maker: User.Implementation | null): void {
  disguiseNewItem(item);
  const { locked, closure, homemade } = asItemChanges(item._source).system ?? {};
  const system = {
    ...(maker && locked && closure && shutting(closure)),
    ...(maker?.isGM === false && homemade !== undefined && HOMEMADE),
  };
  if (Object.keys(system).length > 0) item.updateSource({ system } as Item.UpdateData);
}

export interface UpdateOptions {
  recursive?: boolean | null;
}

export class ItemModel<Schema extends foundry.data.fields.DataSchema> extends foundry.abstract.TypeDataModel<
  Schema,
  Item.Implementation
> {
  static override LOCALIZATION_PREFIXES: string[] = ["PACKPACE.Item"];

  /** Set by the Item as it is prepared. A skill has none. */
  declare derived: ItemDerived;

  /** Naming a container is enough to put an item in it. This holds for whole data and for an update alike. */
  static override migrateData(source: Record<string, unknown>): Record<string, unknown> {
    if (typeof source.containerId === "string" && source.containerId && source.place === undefined)
      source.place = "container";
    return super.migrateData(source);
  }

  protected override async _preCreate(_data: object, options: object = {}): Promise<boolean> {
    return orRefuse("ItemModel#_preCreate", () => {
      // What a plan creates on an actor has only changed hands, or was marked as the plan was made.
      completeNewItem(this.parent, this.parent.actor && isPlanned(options) ? null : game.user);
      if (foundry.utils.getProperty(this, "arrival"))
        this.parent.updateSource({ system: { arrival: null } } as object);
      return true;
    });
  }

  static override validateJoint(source: object): void {
    const refusal = checkAmounts(source);
    if (refusal) throw new Error(describeRefusal(refusal));
  }

  protected override async _preUpdate(changes: object, options: UpdateOptions = {}): Promise<boolean> {
    return orRefuse("ItemModel#_preUpdate", () => {
      const { system } = asItemChanges(changes);
      const isWhole = options.recursive === false && !!system;
      const after = valueAfter<Partial<ItemSystem>>(isWhole ? {} : this._source, system);
      return asPlainUpdate(changes, () => {
        const refusal = this.checkUpdate(after, options);
        if (refusal) return report(refusal).ok;
        this.completeUpdate(changes, after);
        if (!isPlanned(options)) this.#noteNaming(changes, after, options);
        return true;
      });
    });
  }

  /** Why an update may not leave the item with these fields. */
  protected checkUpdate(after: Partial<ItemSystem>, _options: UpdateOptions): Refusal | null {
    if (!game.user.isGM && editsSecrets(this._source, after))
      return refuse("secretsAreGms", { name: this.parent.name });
    // Foundry may check an update only field by field, and would then store an item that it refuses to load.
    return checkAmounts(after);
  }

  #noteNaming(
    changes: { name?: string; system?: object },
    after: Partial<Naming>,
    options: UpdateOptions,
  ): void {
    const naming = namingAfter(this.parent._source as WithSecrets & { system: Naming }, changes.name);
    const isAsIs = Object.entries(naming).every(
      ([key, value]) => (after[key as keyof Naming] || "") === (value || ""),
    );
    if (isAsIs || !("gmName" in this._source)) return;
    changes.system = { ...(changes.system ?? (options.recursive === false && this._source)), ...naming };
  }

  /** Fields that depend on an item's place are reset when it moves, even by a macro's plain update. */
  protected completeUpdate(changes: object, _after: Partial<ItemSystem>): void {
    swapIdentity(this.parent._source as WithSecrets, changes);
    const { system } = asItemChanges(changes);
    const now = this as Partial<ItemSystem>;
    if (system?.natural && "natural" in now) Object.assign(system, UNPLACED);
    if (system?.containerId === null && now.place === "container") system.place ??= DEFAULTS.place;
    if (!system?.place) return;
    if (system.place !== "container") system.containerId = null;
    if (system.place !== "ground") system.ground = null;
    const moved = system.place !== now.place || (system.containerId ?? now.containerId) !== now.containerId;
    if (moved) for (const key of fieldsWith("midDraw")) system[key] ??= DEFAULTS[key];
  }
}

/** Clothing and coins have no fields of their own. */
export class PlainGearData extends ItemModel<ItemSchema<"clothing">> {
  static override defineSchema(): ItemSchema<"clothing"> {
    return itemSchema("clothing");
  }
}

export class GearData extends ItemModel<ItemSchema<"gear">> {
  static override defineSchema(): ItemSchema<"gear"> {
    return itemSchema("gear");
  }
}

export class ArmorData extends ItemModel<ItemSchema<"armor">> {
  static override defineSchema(): ItemSchema<"armor"> {
    return itemSchema("armor");
  }
}
