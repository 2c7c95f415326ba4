import { CONFIG, configOf, game } from "../core/globals.ts";
import { deepClone, getProperty, setProperty } from "../core/utils.ts";
import * as fields from "../data/fields.ts";
import { DataModel } from "../data/model.ts";
import { Roll } from "../dice/roll.ts";
import type { Data } from "../store/protocol.ts";
import type { Actor } from "./actor.ts";
import type { Combat } from "./combat.ts";
import { defineDocument, type Document, numberField } from "./document.ts";
import * as expiry from "./effect-expiry.ts";
import { typeFields } from "./embedded.ts";
import type { User } from "./user.ts";

/** The change types, in the order of the numbered modes that older worlds hold. */
export const CHANGE_TYPES = ["custom", "multiply", "add", "downgrade", "upgrade", "override"];

export interface Change {
  key: string;
  value: unknown;
  mode?: number;
  type?: string;
  phase?: string;
  priority?: number | null;
}

const typeOf = ({ type, mode = 2 }: Change): string => type ?? CHANGE_TYPES[mode] ?? "custom";
export const priorityOf = (change: Change): number =>
  change.priority ?? 10 * CHANGE_TYPES.indexOf(typeOf(change).replace("subtract", "add"));

export class ActiveEffectTypeDataModel extends DataModel {
  static override defineSchema(): fields.Schema {
    const { ArrayField, SchemaField, StringField, NumberField, DataField } = fields;
    const change = new SchemaField({
      key: new StringField({ required: true }),
      type: new StringField({ initial: "add" }),
      value: new DataField({ nullable: true }),
      phase: new StringField({ initial: "initial" }),
      priority: new NumberField(),
    });
    return { changes: new ArrayField(change) };
  }
}

function combine(type: string, current: unknown, delta: unknown): unknown {
  const [a, b] = [current as number, delta as number];
  if (type === "override") return delta;
  if (type === "add") return typeof current === "boolean" ? current || delta : (a ?? 0) + b;
  if (type === "subtract") return a - b;
  if (type === "multiply") return a * b;
  if (type === "upgrade") return b > a ? b : a;
  return type === "downgrade" && b < a ? b : a;
}

/** Applies one change to prepared data, through the target's field where it has one. */
export function applyChange(target: Document, change: Change): void {
  const model =
    target.system instanceof DataModel && change.key.startsWith("system.") ? target.system : undefined;
  const field = model?.schema.getField(change.key.slice("system.".length));
  const current = getProperty(target, change.key);
  let delta = change.value;
  if (field instanceof fields.NumberField || typeof current === "number") {
    delta = Roll.validate(String(delta))
      ? new Roll(String(delta)).evaluateSync({ strict: false }).total
      : Number(delta);
  } else if (typeof current === "boolean") delta = String(delta) === "true";
  const combined = combine(typeOf(change), current, delta);
  const value = field ? field.clean(combined) : combined;
  if (!field?.validate(value)) setProperty(target, change.key, value);
}

const BaseActiveEffect = defineDocument("ActiveEffect", () => ({
  name: new fields.StringField({ required: true, blank: false }),
  img: new fields.FilePathField(),
  ...typeFields("ActiveEffect", ["base"]),
  showIcon: new fields.NumberField({ initial: 1 }),
  start: new fields.ObjectField<expiry.Start | null>({ nullable: true, initial: null }),
  disabled: new fields.BooleanField(),
  duration: expiry.durationField(),
  description: new fields.HTMLField(),
  origin: new fields.StringField({ nullable: true, blank: false, initial: null }),
  tint: new fields.ColorField({ initial: "#ffffff" }),
  transfer: new fields.BooleanField({ initial: true }),
  statuses: new fields.SetField(new fields.StringField({ required: true, blank: false })),
  sort: numberField(0, { integer: true }),
  _stats: new fields.ObjectField(),
}));

export class ActiveEffect extends BaseActiveEffect {
  declare duration: expiry.Duration;

  static override migrateData(source: Data): Data {
    if (Array.isArray(source.changes)) {
      const changes = (source.changes as Change[]).map((change) => ({ ...change, type: typeOf(change) }));
      source.system = { ...(source.system as Data), changes };
      delete source.changes;
    }
    expiry.migrateDuration(source);
    return super.migrateData(source);
  }

  static getEffectStart(): expiry.Start {
    const { id: combat = null, round = null, turn = null, combatant } = game.combat ?? {};
    return { time: game.time.worldTime, combat, round, turn, combatant: combatant?.id ?? null };
  }

  static async fromStatusEffect(statusId: string, context: Data = {}): Promise<Document> {
    const status = CONFIG.statusEffects.find(({ id }) => id === statusId);
    if (!status) throw new Error(`Invalid status ID "${statusId}"`);
    const statuses = [statusId, ...((status.statuses ?? []) as string[])];
    const data = {
      ...deepClone(status),
      name: game.i18n.localize(status.name as string),
      statuses,
      showIcon: 2,
    };
    return new (configOf("ActiveEffect").documentClass)(data, context);
  }

  get isSuppressed(): boolean {
    return Boolean(getProperty(this.system, "isSuppressed") ?? this.duration.expired);
  }
  get active(): boolean {
    return !this.disabled && !this.isSuppressed;
  }
  get isTemporary(): boolean {
    return this.duration.value !== null || this.duration.expiry !== null;
  }
  get actor(): Actor | null {
    const actor = this.parent?.documentName === "Item" ? this.parent.parent : this.parent;
    return actor as Actor | null;
  }

  override prepareDerivedData(): void {
    expiry.prepareDuration(this);
  }
  /** Outside combat, any move of the clock stands for a combat's events. */
  isExpiryEvent(event: string, { combat = game.combat }: { combat?: Combat | null } = {}): boolean {
    const awaited = this.duration.expiry;
    if (event === "updateWorldTime") return !awaited || (!this.actor?.inCombat && awaited !== "combatStart");
    const state = awaited === "turnStart" ? combat?.current : combat?.previous;
    return event === awaited && (!event.startsWith("turn") || state?.combatantId === this.start?.combatant);
  }
  /** An effect on an actor's item gets a start too, even one that the item only gives to others. */
  override async _preCreate(data: Data, options: Data, user: User): Promise<boolean | void> {
    if ((await super._preCreate(data, options, user)) === false) return false;
    if (this.actor) this.updateSource({ start: { ...ActiveEffect.getEffectStart(), ...this.start } });
  }
}

export const changesOf = (effect: ActiveEffect): Change[] =>
  getProperty(effect, "system.changes") as Change[];
