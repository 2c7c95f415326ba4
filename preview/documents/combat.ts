import { CONFIG, game, host } from "../core/globals.ts";
import { Hooks } from "../core/hooks.ts";
import { reportError, violation } from "../core/violations.ts";
import * as fields from "../data/fields.ts";
import type { Data, Write } from "../store/protocol.ts";
import type { Actor } from "./actor.ts";
import { ChatMessage } from "./chat-message.ts";
import type { Combatant } from "./combatant.ts";
import { defineDocument, type DescendantEvent, numberField } from "./document.ts";
import { EmbeddedCollectionField, typeFields } from "./embedded.ts";
import { expireEffects } from "./effect-expiry.ts";
import type { Scene } from "./scene.ts";
import type { TokenDocument } from "./token.ts";
import type { User } from "./user.ts";

interface TurnState {
  round: number;
  turn: number | null;
  combatantId: string | null;
  tokenId: string | null;
}

const inBackground = (work: Promise<unknown>): void =>
  void work.catch((error: unknown) => reportError("Combat", error));

const BaseCombat = defineDocument("Combat", () => ({
  ...typeFields("Combat", ["base"]),
  scene: new fields.DocumentIdField<Scene>(),
  combatants: new EmbeddedCollectionField<Combatant>("Combatant"),
  active: new fields.BooleanField(),
  round: numberField(0, { integer: true, min: 0 }),
  turn: new fields.NumberField({ required: true, integer: true, min: 0 }),
}));

export class Combat extends BaseCombat {
  declare turns: Combatant[];
  declare current: TurnState;
  declare previous: TurnState;

  get combatant(): Combatant | undefined {
    return this.turn === null ? undefined : this.turns[this.turn];
  }
  get started(): boolean {
    return this.round > 0;
  }
  get settings(): { skipDefeated: boolean } {
    return game.settings.get("core", "combatTrackerConfig") as { skipDefeated: boolean };
  }
  override get visible(): boolean {
    return true;
  }

  override prepareBaseData(): void {
    this.scene = game.scenes.get(this._source.scene as string) ?? null;
  }
  override prepareDerivedData(): void {
    if (!this.turns?.length) this.setupTurns();
  }
  setupTurns(): Combatant[] {
    this.turns = this.combatants.contents.sort((a, b) => this._sortCombatants.call(undefined, a, b));
    this.turns.forEach((combatant, index) => (combatant.turnNumber = this.started ? index : null));
    if (this.turn !== null) this.turn = Math.min(this.turn, Math.max(this.turns.length - 1, 0));
    this.current ??= this._getCurrentState();
    this.previous ??= { ...this.current };
    return this.turns;
  }
  _sortCombatants(this: void, a: Combatant, b: Combatant): number {
    return (b.initiative ?? -Infinity) - (a.initiative ?? -Infinity) || (a.id > b.id ? 1 : -1);
  }
  _getCurrentState(): TurnState {
    const { round, turn, combatant } = this;
    return { round, turn, combatantId: combatant?.id ?? null, tokenId: combatant?.tokenId ?? null };
  }

  getCombatantsByToken(token: TokenDocument | string): Combatant[] {
    return this.combatants.filter(
      ({ tokenId }) => tokenId === (typeof token === "string" ? token : token.id),
    );
  }
  getCombatantsByActor(actor: Actor | string): Combatant[] {
    if (typeof actor !== "string" && actor.token) return this.getCombatantsByToken(actor.token);
    return this.combatants.filter(
      ({ actorId }) => actorId === (typeof actor === "string" ? actor : actor.id),
    );
  }

  /** A player may only pass the turn on, and only from a combatant of their own. */
  override canUserModify(user: User, action: Write["action"], data: Data = {}): boolean {
    const isTurnChange =
      action === "update" && Object.keys(data).every((key) => ["_id", "round", "turn"].includes(key));
    return user.isGM || (isTurnChange && (this.combatant?.testUserPermission(user, "OWNER") ?? false));
  }

  async activate(): Promise<unknown> {
    return Combat.updateDocuments(game.combats.map(({ id }) => ({ _id: id, active: id === this.id })));
  }
  async startCombat(): Promise<this> {
    return this.#goTo("combatStart", 1, 0, 1);
  }
  async nextTurn(): Promise<this> {
    const turn = this.#turnAfter(this.turn ?? -1);
    return this.started && turn >= 0 ? this.#goTo("combatTurn", this.round, turn, 1) : this.nextRound();
  }
  async previousTurn(): Promise<this> {
    return this.turn ? this.#goTo("combatTurn", this.round, this.turn - 1, -1) : this.previousRound();
  }
  async nextRound(): Promise<this> {
    return this.#goTo(
      "combatRound",
      this.round + 1,
      this.turns.length > 0 ? Math.max(0, this.#turnAfter(-1)) : null,
      1,
    );
  }
  /** The defeated are skipped only going forward. -1 if nobody is left in the round. */
  #turnAfter(turn: number): number {
    const { skipDefeated } = this.settings;
    return this.turns.findIndex((each, index) => index > turn && !(skipDefeated && each.isDefeated));
  }
  async previousRound(): Promise<this> {
    const round = Math.max(this.round - 1, 0);
    return this.#goTo("combatRound", round, round > 0 ? Math.max(this.turns.length - 1, 0) : null, -1);
  }
  /** Foundry asks for confirmation first. */
  async endCombat(): Promise<this> {
    await this.delete();
    return this;
  }
  /** The clock starts with the first round. */
  getTimeDelta(fromRound: number, _fromTurn: number | null, toRound: number, _toTurn: number | null): number {
    return (Math.max(toRound, 1) - Math.max(fromRound, 1)) * CONFIG.time.roundTime;
  }
  async #goTo(hook: string, round: number, turn: number | null, direction: number): Promise<this> {
    const delta = this.getTimeDelta(this.round, this.turn, round, turn);
    const [changes, options] = [
      { round, turn },
      { direction, worldTime: { delta } },
    ];
    Hooks.callAll(hook, this, changes, options);
    await this.update(changes, options);
    return this;
  }

  async setInitiative(id: string, initiative: number): Promise<void> {
    await this.combatants.get(id)?.update({ initiative });
  }
  async rollInitiative(ids: string | string[]): Promise<this> {
    const [updates, messages]: [Data[], Data[]] = [[], []];
    for (const combatant of [ids].flat().flatMap((id) => this.combatants.get(id) ?? [])) {
      if (!combatant.isOwner) continue;
      const roll = await combatant.getInitiativeRoll().evaluate();
      const speaker = ChatMessage.getSpeaker({ actor: combatant.actor, token: combatant.token });
      updates.push({ _id: combatant.id, initiative: roll.total });
      messages.push((await roll.toMessage({ speaker, flavor: "Initiative" }, { create: false })) as Data);
    }
    await this.updateEmbeddedDocuments("Combatant", updates);
    await ChatMessage.createDocuments(messages);
    return this;
  }
  async rollAll(): Promise<this> {
    return this.rollInitiative(
      this.combatants.filter((each) => each.initiative === null).map(({ id }) => id),
    );
  }

  override async _preUpdate(changes: Data, options: Data, user: User): Promise<boolean | void> {
    if ("advanceTime" in options) violation("api", "advanceTime is deprecated for worldTime.delta");
    return super._preUpdate(changes, options, user);
  }
  override _onUpdate(changed: Data, options: Data, userId: string): void {
    super._onUpdate(changed, options, userId);
    if ("combatants" in changed || this.current.round === 0) this.setupTurns();
    this.#noteState(("round" in changed || "turn" in changed) && options.turnEvents !== false);
  }
  /** `previous` is overwritten in place, also by an update that changes no turn. */
  #noteState(hasTurnEvents: boolean): void {
    Object.assign(this.previous, this.current);
    this.current = this._getCurrentState();
    if (hasTurnEvents) inBackground(this._manageTurnEvents());
  }
  override _onDelete(options: Data, userId: string): void {
    super._onDelete(options, userId);
    this.#exit(this.combatants.contents);
    inBackground(expireEffects("combatEnd", { combat: this }));
  }
  override _onCreateDescendantDocuments(...event: DescendantEvent): void {
    super._onCreateDescendantDocuments(...event);
    this.#keepTurn();
  }
  override _onUpdateDescendantDocuments(...event: DescendantEvent): void {
    super._onUpdateDescendantDocuments(...event);
    this.#keepTurn();
  }
  override _onDeleteDescendantDocuments(...event: DescendantEvent): void {
    super._onDeleteDescendantDocuments(...event);
    this.#keepTurn();
    this.#exit(event[2] as Combatant[]);
  }

  /** The order is rebuilt only here, after the combatants' hooks. The turn stays with the combatant who had it. */
  #keepTurn(): void {
    this.setupTurns();
    const turn = this.turns.findIndex(({ id }) => id === this.current.combatantId);
    if (!this.started || this.combatant?.id === this.current.combatantId) return;
    if (turn < 0) this.#noteState(true);
    else if (game.user.isActiveGM) inBackground(this.update({ turn }, { turnEvents: false }));
  }
  #exit(combatants: Combatant[]): void {
    if (!game.user.isActiveGM) return;
    for (const each of combatants) inBackground(each.clearMovementHistory());
  }

  /** Only the active GM runs the turn events. Every client gets the hook. */
  async _manageTurnEvents(): Promise<void> {
    const [from, to] = [{ ...this.previous }, this.current];
    const isForward =
      to.round > from.round || (to.round === from.round && (to.turn ?? 0) >= (from.turn ?? 0));
    if (game.user.isActiveGM && this.started && (isForward || host.switches.rewindRunsTurnEvents))
      await this.#runEvents(from, to);
    Hooks.callAll("combatTurnChange", this, this.previous, this.current);
  }
  /** The turns and rounds that lie between the two run their events too, as skipped. */
  async #runEvents(from: TurnState, to: TurnState): Promise<void> {
    const { turns, combatant } = this;
    const expire = (event: string): Promise<void> => expireEffects(event, { combat: this });
    const startTurn = async (each: Combatant, context: Data): Promise<void> => {
      await this._onStartTurn(each, context);
      if (each.token) await this._clearMovementHistoryOnStartTurn(each, context);
    };
    const last = from.round > 0 ? this.combatants.get(from.combatantId) : undefined;
    if (last) await expire("turnEnd");
    if (from.round === 0) await expire("combatStart");
    for (let round = Math.max(from.round, 1); round <= to.round; round++) {
      if (round > from.round) {
        await this._onStartRound({ round, skipped: round < to.round });
        await expire("roundStart");
      }
      const first = round === from.round ? (from.turn ?? -1) + 1 : 0;
      const end = round === to.round ? (to.turn ?? 0) : turns.length;
      for (const [index, each] of turns.slice(first, end).entries())
        await startTurn(each, { round, turn: first + index, skipped: true });
      if (round === to.round) break;
      await expire("roundEnd");
    }
    if (!combatant) return;
    await startTurn(combatant, { round: to.round, turn: to.turn, skipped: false });
    await expire("turnStart");
  }
  async _onStartRound(_context: Data): Promise<void> {}
  async _onStartTurn(_combatant: Combatant, _context: Data): Promise<void> {}
  async _clearMovementHistoryOnStartTurn(combatant: Combatant, _context: Data): Promise<void> {
    await combatant.clearMovementHistory();
  }
}
