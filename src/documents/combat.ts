import { changesForRound, stepCombat, stepsThroughWriter } from "../commands/combat/phases.ts";
import { writeRecord } from "../commands/costs/write-record.ts";
import { noteEngaged } from "../commands/movement/engagement.ts";
import { setting } from "../data/settings.ts";
import { awaitOrSkip, orSkip, withFallback } from "../fallback.ts";
import { SYSTEM_ID } from "../id.ts";
import { phasedRoundOf } from "../queries/combat/phases.ts";
import { BLANK_RECORD, recordOf } from "../queries/combat/turn-record.ts";
import { distanceMoved } from "../queries/movement/covered.ts";
import { placeIn } from "../rules/combat/phases.ts";

/** Everyone starts a combat full, also one that was wound back to before its start. */
async function clearRecords({ started, combatants }: Combat.Implementation): Promise<void> {
  const used = started ? [] : combatants.filter(({ flags }) => SYSTEM_ID in flags);
  for (const combatant of used) await writeRecord(combatant, BLANK_RECORD);
}

/** A rewind must not refund distance: a turn that has begun keeps its history, and an earlier one its total. */
async function bankMovement(combatant: Combatant.Implementation, startingRound: number): Promise<void> {
  const { trails } = recordOf(combatant);
  const open = trails.filter(({ uncharged }) => uncharged !== null);
  if (open.some(({ round }) => round >= startingRound)) return;
  const closed = trails.map((movement) => {
    const { moved, cells } = distanceMoved(combatant, movement.uncharged);
    return {
      round: movement.round,
      uncharged: null,
      banked: moved ? (movement.banked ?? 0) + cells : movement.banked,
    };
  });
  if (open.length > 0) await writeRecord(combatant, { trails: closed });
  // Only this combatant's distance was saved, so clear only its history, even if Foundry would clear everyone's.
  await combatant.clearMovementHistory();
}

function placeOf({ id, parent }: Combatant.Implementation): number {
  return placeIn(phasedRoundOf(parent)?.order ?? [], id ?? "");
}

export class PackCombat<SubType extends Combat.SubType = Combat.SubType> extends Combat<SubType> {
  // Foundry makes `turns` at the end of a combat's first preparation. Whatever reads it sooner, as `combatant` does, gets this.
  static {
    this.prototype.turns = [];
  }

  /** The fallen are skipped unless the GM turns that off. */
  override get settings(): Combat["settings"] {
    const settings = super.settings;
    return { resource: "", ...settings, skipDefeated: settings.skipDefeated || setting("skipFallen") };
  }

  override async startCombat(): Promise<this> {
    await awaitOrSkip("Combat#startCombat", () => clearRecords(this));
    return super.startCombat();
  }

  /** Foundry sorts again when a combatant changes, but the order of a phase changes with the combat itself. */
  override prepareDerivedData(): void {
    super.prepareDerivedData();
    orSkip("Combat#prepareDerivedData", () => {
      if (!this.flags[SYSTEM_ID]?.phasedRounds) return;
      this.turns.sort((a, b) => this._sortCombatants(a, b));
      this.turns.forEach((combatant, turnNumber) => this.started && Object.assign(combatant, { turnNumber }));
    });
  }

  protected override _onCreateDescendantDocuments(...args: Combat.OnCreateDescendantDocumentsArgs): void {
    super._onCreateDescendantDocuments(...args);
    Hooks.callAll("packAndPace.turnsChanged", this);
  }

  protected override _onUpdateDescendantDocuments(...args: Combat.OnUpdateDescendantDocumentsArgs): void {
    super._onUpdateDescendantDocuments(...args);
    Hooks.callAll("packAndPace.turnsChanged", this);
  }

  protected override _onDeleteDescendantDocuments(...args: Combat.OnDeleteDescendantDocumentsArgs): void {
    super._onDeleteDescendantDocuments(...args);
    Hooks.callAll("packAndPace.turnsChanged", this);
  }

  /** Foundry calls this without `this`. */
  protected override _sortCombatants(a: Combatant.Implementation, b: Combatant.Implementation): number {
    return placeOf(a) - placeOf(b) || super._sortCombatants(a, b);
  }

  override async nextTurn(): Promise<this> {
    if (!stepsThroughWriter(this)) return super.nextTurn();
    await stepCombat(this, 1);
    return this;
  }

  override async previousTurn(): Promise<this> {
    if (!phasedRoundOf(this)) return super.previousTurn();
    await stepCombat(this, -1);
    return this;
  }

  protected override async _preUpdate(...args: Parameters<Combat["_preUpdate"]>): Promise<boolean | void> {
    const [changes, , user] = args;
    const { round } = changes;
    if (user.isGM && typeof round === "number" && round !== this.round)
      await awaitOrSkip("Combat#_preUpdate", async () =>
        foundry.utils.mergeObject(changes, (await changesForRound(this, round)) ?? {}),
      );
    return super._preUpdate(...args);
  }

  protected override async _onStartRound(context: Combat.RoundEventContext): Promise<void> {
    await super._onStartRound(context);
    await awaitOrSkip("Combat#_onStartRound", () => noteEngaged(this, context.round));
    // In phases every figure's turn begins with the round.
    if (phasedRoundOf(this)?.round !== context.round) return;
    await awaitOrSkip("Combat#_onStartRound", () =>
      Promise.all(this.turns.map((combatant) => bankMovement(combatant, context.round))),
    );
  }

  protected override _clearMovementHistoryOnStartTurn(
    combatant: Combatant.Implementation,
    context: Combat.TurnEventContext,
  ): Promise<void> {
    return withFallback(
      "Combat#_clearMovementHistoryOnStartTurn",
      () => bankMovement(combatant, context.round),
      () => super._clearMovementHistoryOnStartTurn(combatant, context),
    );
  }
}
