import { configOf, CONST, game } from "../core/globals.ts";
import { getProperty } from "../core/utils.ts";
import * as fields from "../data/fields.ts";
import type { DataModel } from "../data/model.ts";
import { applyDelta } from "../store/changes.ts";
import type { Data, Source, Write } from "../store/protocol.ts";
import type { Actor } from "./actor.ts";
import type { Combatant } from "./combatant.ts";
import { defineDocument, type Document, numberField } from "./document.ts";
import type { User } from "./user.ts";

const synthetic = new WeakMap<TokenDocument, Actor>();

const bar = (initial: string | null = null): fields.DataField =>
  new fields.SchemaField({ attribute: new fields.StringField({ nullable: true, blank: false, initial }) });

const BaseToken = defineDocument("Token", () => ({
  name: new fields.StringField({ required: true }),
  actorLink: new fields.BooleanField(),
  width: numberField(1, { positive: true }),
  height: numberField(1, { positive: true }),
  rotation: numberField(0),
  lockRotation: new fields.BooleanField(),
  texture: new fields.SchemaField({ src: new fields.FilePathField({ initial: CONST.DEFAULT_TOKEN }) }),
  light: new fields.SchemaField({
    bright: numberField(0),
    dim: numberField(0),
    angle: numberField(360),
    negative: new fields.BooleanField(),
  }),
  sight: new fields.SchemaField({
    enabled: new fields.BooleanField(),
    range: numberField(0, { nullable: true, min: 0 }),
  }),
  disposition: numberField(CONST.TOKEN_DISPOSITIONS.HOSTILE),
  displayName: numberField(0),
  displayBars: numberField(0),
  bar1: bar(game.system.primaryTokenAttribute),
  bar2: bar(game.system.secondaryTokenAttribute),
  movementAction: new fields.StringField({ nullable: true, blank: false, initial: null }),
  actorId: new fields.DocumentIdField(),
  delta: new fields.ObjectField(),
  x: numberField(0, { integer: true }),
  y: numberField(0, { integer: true }),
  elevation: numberField(0),
  shape: numberField(4),
  sort: numberField(0),
  hidden: new fields.BooleanField(),
  locked: new fields.BooleanField(),
}));

const PLACED_ONLY = ["_id", "actorId", "delta", "x", "y", "elevation", "shape", "sort", "hidden", "locked"];

/** The fields that an actor's prototype token shares with a placed one. */
export const prototypeFields = (): fields.Schema =>
  Object.fromEntries(
    Object.entries(BaseToken.defineSchema()).filter(([name]) => !PLACED_ONLY.includes(name)),
  );

export class TokenDocument extends BaseToken {
  /** The token on the canvas, which the map supplies. */
  get object(): object | null {
    return null;
  }
  get baseActor(): Actor | undefined {
    return game.actors.get(this.actorId);
  }
  get actor(): Actor | null {
    const base = this.baseActor;
    if (!base || this.actorLink) return base ?? null;
    if (!synthetic.has(this)) {
      const actor = new (configOf("Actor").documentClass)(this.syntheticSource(base), {
        parent: this,
        trusted: true,
      });
      synthetic.set(this, actor as Actor);
    }
    return synthetic.get(this) ?? null;
  }
  get combatant(): Combatant | null {
    return game.combat?.getCombatantsByToken(this)[0] ?? null;
  }
  get inCombat(): boolean {
    return this.combatant !== null;
  }

  override prepareBaseData(): void {
    this.name ||= this.baseActor?.name ?? "Unknown";
    // Foundry's delta is a document, of which only these methods are here.
    const restore = (): Promise<unknown> => this.update({ "==delta": {} });
    const updateSyntheticActor = (): void => this.refreshActor({});
    for (const [name, value] of Object.entries({ restore, updateSyntheticActor }))
      Object.defineProperty(this.delta ?? {}, name, { value, configurable: true });
  }

  private syntheticSource(base: Actor): Source {
    const cls = configOf("Actor").documentClass;
    return cls.cleanData(
      cls.migrateDataSafe(applyDelta(base.toObject() as Source, this._source.delta as Data)),
    ) as Source;
  }

  /** Brings an unlinked token's actor up to date with its base and its delta. Not part of Foundry's API. */
  refreshActor({ render }: Data): void {
    const [actor, base] = [synthetic.get(this), this.baseActor];
    if (!actor || !base) return;
    actor._source = this.syntheticSource(base);
    actor.reset();
    if (render) actor.render();
  }

  override getEmbeddedDocument(name: string, id: string): Document | undefined {
    return name === "Actor" && this.actorId === id ? (this.actor ?? undefined) : undefined;
  }
  override getUserLevel(user: User): number {
    return this.actor?.getUserLevel(user) ?? CONST.DOCUMENT_OWNERSHIP_LEVELS.NONE;
  }
  override canUserModify(user: User, action: Write["action"]): boolean {
    return user.isGM || (action === "update" && this.testUserPermission(user, "OWNER"));
  }
  override _onUpdate(changed: Data, options: Data, userId: string): void {
    if (["delta", "actorId", "actorLink"].some((key) => key in changed)) this.refreshActor(options);
    super._onUpdate(changed, options, userId);
  }

  getBarAttribute(bar: string): Data | null {
    const attribute = getProperty(this, `${bar}.attribute`) as string | null;
    const system = this.actor?.system as DataModel | undefined;
    const data = attribute ? (getProperty(system, attribute) as Data | number | undefined) : undefined;
    // Only what is stored can be edited.
    const isField = (path: string): boolean => !!system?.schema.getField(path);
    if (!attribute || data === undefined) return null;
    if (typeof data === "number")
      return { type: "value", attribute, value: data, editable: isField(attribute) };
    return {
      type: "bar",
      attribute,
      value: data.value,
      max: data.max,
      editable: isField(`${attribute}.value`),
    };
  }

  async toggleCombatant({ active = !this.inCombat } = {}): Promise<boolean> {
    if (!active) await this.combatant?.delete();
    else if (!this.inCombat) {
      const scene = this.parent?.id;
      const combat =
        game.combat ?? ((await configOf("Combat").documentClass.create({ scene, active: true })) as Document);
      const data = { tokenId: this.id, sceneId: scene, actorId: this.actorId, hidden: this.hidden };
      await combat.createEmbeddedDocuments("Combatant", [data]);
    }
    return this.inCombat;
  }
}
