import { CONST, game } from "../core/globals.ts";
import { deepClone, expandObject, getProperty, mergeObject } from "../core/utils.ts";
import { violation } from "../core/violations.ts";
import * as fields from "../data/fields.ts";
import type { ModelContext, UpdateOptions } from "../data/model.ts";
import type { Data } from "../store/protocol.ts";
import { ActiveEffect, applyChange, changesOf, priorityOf } from "./active-effect.ts";
import { defineDocument, directoryFields, type Document } from "./document.ts";
import { EmbeddedCollectionField, typeFields } from "./embedded.ts";
import type { Item } from "./item.ts";
import { restoreItems, withTrueItems } from "./stale-items.ts";
import { prototypeFields, TokenDocument } from "./token.ts";
import type { User } from "./user.ts";

const defaultImage = (data: Data): string =>
  (Actor.implementation as typeof Actor).getDefaultArtwork(data).img;

const BaseActor = defineDocument("Actor", () => ({
  ...directoryFields(),
  ...typeFields("Actor"),
  img: new fields.FilePathField({ initial: defaultImage }),
  prototypeToken: new fields.SchemaField(prototypeFields()),
  items: new EmbeddedCollectionField<Item>("Item"),
  effects: new EmbeddedCollectionField<ActiveEffect>("ActiveEffect"),
}));

export class Actor extends BaseActor {
  static DEFAULT_ICON = CONST.DEFAULT_TOKEN;
  declare statuses: Set<string>;
  declare private completedPhases: Set<string> | undefined;

  static getDefaultArtwork(_data?: Data): { img: string; texture: { src: string } } {
    return { img: this.DEFAULT_ICON, texture: { src: this.DEFAULT_ICON } };
  }

  get token(): TokenDocument | null {
    return this.parent as TokenDocument | null;
  }
  get isToken(): boolean {
    return this.parent !== null;
  }
  get itemTypes(): Record<string, Item[]> {
    const types = Object.keys(game.system.documentTypes.Item ?? {});
    return Object.fromEntries(types.map((type) => [type, this.items.filter((item) => item.type === type)]));
  }
  get inCombat(): boolean {
    return (game.combat?.getCombatantsByActor(this).length ?? 0) > 0;
  }
  get appliedEffects(): ActiveEffect[] {
    return [...this.allApplicableEffects()].filter((effect) => effect.active);
  }
  get temporaryEffects(): ActiveEffect[] {
    return [...this.allApplicableEffects()].filter((effect) => effect.active && effect.isTemporary);
  }

  *allApplicableEffects(): Generator<ActiveEffect> {
    yield* this.effects;
    for (const item of this.items) if (item.effects.size > 0) yield* item.transferredEffects;
  }

  protected override _initialize(context?: ModelContext): void {
    restoreItems(this._source);
    super._initialize(context);
  }
  override updateSource(changes?: Data, options?: UpdateOptions): Data {
    restoreItems(this._source);
    return super.updateSource(changes, options);
  }
  override toObject(): Data {
    return deepClone(withTrueItems(this._source));
  }

  override prepareData(): void {
    super.prepareData();
    this.applyActiveEffects("final");
  }
  override prepareBaseData(): void {
    this.completedPhases?.clear();
  }
  override prepareEmbeddedDocuments(): void {
    super.prepareEmbeddedDocuments();
    this.applyActiveEffects("initial");
  }

  applyActiveEffects(phase?: string): void {
    if (!phase || this.completedPhases?.has(phase))
      violation("api", `the effect phase ${phase} is unknown or over`);
    (this.completedPhases ??= new Set()).add(phase ?? "");
    // Foundry asks for the roll data in each phase, and a module may list the effects just as early.
    this.getRollData();
    for (const list of ["appliedEffects", "temporaryEffects"]) Reflect.get(this, list);
    const effects = [...this.allApplicableEffects()].filter((effect) => effect.active);
    if (phase !== "final") this.statuses = new Set(effects.flatMap((effect) => [...effect.statuses]));
    const due = effects
      .flatMap(changesOf)
      .filter((change) => change.key && change.phase === phase)
      .sort((a, b) => priorityOf(a) - priorityOf(b));
    for (const change of due) applyChange(this, change);
  }

  async toggleStatusEffect(
    statusId: string,
    { active, overlay }: Data = {},
  ): Promise<Document | boolean | undefined> {
    const effect = await ActiveEffect.fromStatusEffect(statusId);
    const present = this.effects.filter(({ id, statuses }) =>
      effect.id ? id === effect.id : statuses.size === 1 && statuses.has(statusId),
    );
    if (present.length > 0) {
      if (!active)
        await this.deleteEmbeddedDocuments(
          "ActiveEffect",
          present.map(({ id }) => id),
        );
      return Boolean(active);
    }
    if (active === false) return undefined;
    if (overlay) effect.updateSource({ "flags.core.overlay": true });
    return (await this.createEmbeddedDocuments("ActiveEffect", [effect.toObject()], { keepId: true }))[0];
  }

  getRollData(): unknown {
    return this.system;
  }

  getDependentTokens({ linked = false } = {}): TokenDocument[] {
    if (this.token) return [this.token];
    const isOwn = (token: TokenDocument): boolean =>
      token.actorId === this.id && (!linked || token.actorLink);
    return game.scenes.contents.flatMap((scene) => scene.tokens.filter(isOwn));
  }

  /** Only the tokens of the scene being viewed, as in Foundry. */
  getActiveTokens(linked = false, asDocuments = false): unknown[] {
    const tokens = this.getDependentTokens({ linked }).filter((token) => token.parent === game.scenes.viewed);
    return asDocuments ? tokens : tokens.flatMap((token) => token.object ?? []);
  }

  async getTokenDocument(data: Data = {}, context: Data = {}): Promise<Document> {
    const source = { name: this.name, ...(this._source.prototypeToken as Data), actorId: this.id };
    return new TokenDocument.implementation(mergeObject(expandObject(source), data), context);
  }

  async modifyTokenAttribute(
    attribute: string,
    value: number,
    isDelta = false,
    isBar = true,
  ): Promise<unknown> {
    const path = `system.${attribute}${isBar ? ".value" : ""}`;
    const next = isDelta ? Number(getProperty(this, path)) + value : value;
    const max = Number(getProperty(this, `system.${attribute}.max`));
    return this.update({ [path]: isBar ? Math.min(Math.max(next, 0), max) : next });
  }

  async rollInitiative({ rerollInitiative = false } = {}): Promise<unknown> {
    const due = (game.combat?.getCombatantsByActor(this) ?? []).filter(
      (each) => rerollInitiative || each.initiative === null,
    );
    return game.combat?.rollInitiative(due.map(({ id }) => id)) ?? null;
  }

  override async _preCreate(data: Data, options: Data, user: User): Promise<boolean | void> {
    if ((await super._preCreate(data, options, user)) === false) return false;
    const src = getProperty(data, "prototypeToken.texture.src") ?? this.img;
    this.updateSource({ prototypeToken: { name: this.prototypeToken.name || this.name, texture: { src } } });
  }
}
