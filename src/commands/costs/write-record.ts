import { SYSTEM_ID } from "../../id.ts";
import { movementRecordOf, recordOf, type TurnRecord } from "../../queries/combat/turn-record.ts";
import { isWritten, updating, type Write } from "../../writer/write.ts";

/** How far a combat can be rewound and still find what was spent. */
const ROUNDS_KEPT = 10;

/** The write that replaces some lists of the record, and leaves the others alone. */
export function recording(combatant: Combatant.Implementation, changes: Partial<TurnRecord>): Write {
  return updating(combatant, { flags: { [SYSTEM_ID]: changes } });
}

/** The same at once, for what a moving token's own client notes outside any act. False if Foundry did not make the write. */
export async function writeRecord(
  combatant: Combatant.Implementation,
  changes: Partial<TurnRecord>,
): Promise<boolean> {
  const write = recording(combatant, changes);
  await combatant.update(foundry.utils.deepClone(write.data)).catch((error: unknown) => console.warn(error));
  // Foundry may resolve a write that it dropped, and reject one that it made. Only the document tells.
  return isWritten(write);
}

export function recent<Entry extends { round: number }>(entries: readonly Entry[], round: number): Entry[] {
  return entries.filter((entry) => entry.round > round - ROUNDS_KEPT);
}

/**
 * Stores which moves this turn does not pay for. It needs no queue, since only the client that moves the token writes
 * this.
 */
export function setUncharged(combatant: Combatant.Implementation, uncharged: string[]): Promise<boolean> {
  const movement = { ...movementRecordOf(combatant), uncharged };
  const others = recordOf(combatant).trails.filter(({ round }) => round !== movement.round);
  return writeRecord(combatant, { trails: [...recent(others, movement.round), movement] });
}

/** After a rewind, a later turn that had begun still reads the same history, and must not pay for this move. */
export async function spareLaterTurns(combatant: Combatant.Implementation, moveId: string): Promise<void> {
  const [{ round }, { trails }] = [movementRecordOf(combatant), recordOf(combatant)];
  const spared = trails.map((trail) =>
    trail.uncharged && trail.round > round ? { ...trail, uncharged: [...trail.uncharged, moveId] } : trail,
  );
  if (spared.some((trail, index) => trail !== trails[index]))
    await writeRecord(combatant, { trails: spared });
}
