import { writeRecord } from "../commands/costs/write-record.ts";
import { withFallback } from "../fallback.ts";
import { SYSTEM_ID } from "../id.ts";
import { BLANK_RECORD, recordOf } from "../queries/combat/turn-record.ts";
import { distanceMoved } from "../queries/movement/covered.ts";

declare module "fvtt-types/configuration" {
  interface DocumentClassConfig {
    Combat: typeof PackCombat<Combat.SubType>;
  }
}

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

export class PackCombat<SubType extends Combat.SubType = Combat.SubType> extends Combat<SubType> {
  override async startCombat(): Promise<this> {
    await withFallback(
      "Combat#startCombat",
      () => clearRecords(this),
      () => Promise.resolve(),
    );
    return super.startCombat();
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
