import { changesTo, onEach, onUpdate } from "../../hooks.ts";
import { SYSTEM_ID } from "../../id.ts";
import { report } from "../../notify.ts";
import {
  isUp,
  movingSideOf,
  participantsOf,
  phasedRoundOf,
  phasedRoundsOf,
} from "../../queries/combat/phases.ts";
import { combatRules } from "../../queries/combat/rules.ts";
import { turnOfCombatant } from "../../queries/combat/turn.ts";
import {
  firstStep,
  lastStep,
  MOVING_SIDES,
  nextStep,
  type PhasedRound,
  previousStep,
  type RoundStep,
  type SideRolls,
  sideToMove,
} from "../../rules/combat/phases.ts";
import { type Outcome, refuse } from "../../rules/refusal.ts";
import { asWriter, defineRequest } from "../../writer/requests.ts";
import { recent } from "../costs/write-record.ts";

interface StepChanges {
  turn?: number | null;
  flags: { [SYSTEM_ID]: { phasedRounds: PhasedRound[] } };
}

/** Later rounds are dropped, since each is begun afresh when the combat comes to it again. */
function changesFor(combat: Combat, round: number, step: RoundStep | null): StepChanges {
  const earlier = recent(phasedRoundsOf(combat), round).filter((each) => each.round < round);
  const flags = { [SYSTEM_ID]: { phasedRounds: step ? [...earlier, step.state] : earlier } };
  return step ? { turn: step.turn, flags } : { flags };
}

/** Loaded dice could tie for ever. After this many throws, tied sides move in their usual order. */
const MOST_THROWS = 12;

/** One die for each side, thrown again until no two tie. A side that is alone rolls too, or its roll would tell of hidden foes. */
async function rollSides(combat: Combat, faces: number): Promise<SideRolls> {
  const sides = MOVING_SIDES.filter((side) => combat.turns.some((each) => movingSideOf(each) === side));
  const rolls: SideRolls = {};
  for (let throws = 0; throws < MOST_THROWS; throws++) {
    for (const side of sides) rolls[side] = (await new Roll(`1d${faces}`).evaluate()).total;
    if (new Set(Object.values(rolls)).size === sides.length) break;
  }
  return rolls;
}

/** What to add to an update that takes a combat to another round, however that was asked for. */
export async function changesForRound(combat: Combat, round: number): Promise<StepChanges | null> {
  const { phases, sideDie } = combatRules(combat);
  const played = phasedRoundsOf(combat);
  if (!phases && played.length === 0) return null;
  const rolls = phases && sideDie && round > combat.round ? await rollSides(combat, sideDie) : undefined;
  const participants = participantsOf(combat, rolls ?? null);
  const state = played.find((each) => each.round === round);
  const ahead = phases ? firstStep(round, participants, rolls) : null;
  const step = round > combat.round ? ahead : state ? lastStep(state, participants) : null;
  const changes = changesFor(combat, round, step);
  // Foundry carries a turn of null into the next round, which would leave nobody up in one without phases.
  if (step || round === 0 || combat.turn !== null) return changes;
  return { ...changes, turn: round > combat.round ? 0 : Math.max(0, participants.length - 1) };
}

/** Tells one step from another. It stays the same while a side's players end their moves one by one. */
function stampOf(combat: Combat): string {
  const state = phasedRoundOf(combat);
  return [combat.round, state?.phase, state?.side ?? combat.combatant?.id].join();
}

async function goTo(combat: Combat, step: RoundStep, direction: 1 | -1): Promise<void> {
  const { round } = combat;
  const options = { direction, worldTime: { delta: 0 } };
  Hooks.callAll(
    "combatTurn",
    combat as Combat.Implementation,
    { round, turn: step.turn ?? 0 },
    options as never,
  );
  await combat.update(changesFor(combat, round, step), options);
}

interface StepRequest {
  combatId: string;
  direction: 1 | -1;
  stamp: string;
}

const requestStep = defineRequest<StepRequest>("stepCombat", {
  actors: () => [],
  async plan({ combatId, direction, stamp }, user) {
    const combat = game.combats.get(combatId);
    if (!combat || stampOf(combat) !== stamp) return refuse("turnOver");
    const isOwn = (id: string): boolean => !!combat.combatants.get(id)?.testUserPermission(user, "OWNER");
    if (!user.isGM && direction < 0) return refuse("gmOnly");
    if (!user.isGM && !combat.turns.some((each) => isUp(each) && isOwn(each.id ?? "")))
      return refuse("noneUp");
    const state = phasedRoundOf(combat);
    if (!state) {
      await (direction > 0 ? combat.nextTurn() : combat.previousTurn());
      return { ok: true };
    }
    const [here, participants] = [{ state, turn: combat.turn ?? null }, participantsOf(combat)];
    const step =
      direction > 0
        ? nextStep(here, participants, (id) => user.isGM || isOwn(id))
        : previousStep(here, participants);
    if (step) await goTo(combat, step, direction);
    else await (direction > 0 ? combat.nextRound() : combat.previousRound());
    return { ok: true };
  },
});

/** A player may not write a combat's flags, so a step that may begin a round in phases goes to the GM as well. */
export function stepsThroughWriter(combat: Combat): boolean {
  if (phasedRoundOf(combat)) return true;
  return !game.user.isGM && !!game.users.activeGM && combat.started && combatRules(combat).phases;
}

/** Takes a combat one step on or back. Two users who ask for the same step get one. */
export async function stepCombat(combat: Combat, direction: 1 | -1): Promise<Outcome> {
  if (!game.users.activeGM) return report(refuse("noGm"));
  return report(await requestStep({ combatId: combat.id ?? "", direction, stamp: stampOf(combat) }));
}

function hasBegun(combatant: Combatant.Implementation): boolean {
  const turn = turnOfCombatant(combatant);
  return !!turn?.active && (turn.moved || turn.spends.length > 0);
}

/** The step that mends the movement phase, if its side is no longer the one to move. */
function mendedStep(combat: Combat): RoundStep | null {
  const state = phasedRoundOf(combat);
  if (state?.phase !== "movement") return null;
  const isUnderWay = combat.turns.some(hasBegun);
  const side = sideToMove(participantsOf(combat), state.moved, isUnderWay ? state.side : null);
  return side === state.side && combat.turn === null ? null : { state: { ...state, side }, turn: null };
}

/**
 * Picks the moving side again after initiative is rolled or reset, or figures join, leave, fall, hide, mount or change sides.
 * A side that has begun to move finishes first.
 */
async function reviewMovingSide(combat: Combat): Promise<void> {
  if (!game.user.isGM || !mendedStep(combat)) return;
  await asWriter([], async () => {
    const step = game.combats.has(combat.id ?? "") && mendedStep(combat);
    if (step) await combat.update(changesFor(combat, combat.round, step));
    return { ok: true };
  });
}

export function keepMovingSide(): void {
  Hooks.on("packAndPace.turnsChanged", (combat) => void reviewMovingSide(combat));
  // Resetting everyone's initiative is an update of the combat.
  onUpdate("Combat", ["combatants"], reviewMovingSide);
  const ofAll = (): void => game.combats.forEach((combat) => void reviewMovingSide(combat));
  onUpdate("Token", ["disposition"], ofAll);
  onUpdate("Actor", ["system.hp"], ofAll);
  // Foundry's own status for the dead is an effect.
  onEach([...changesTo("ActiveEffect"), "packAndPace.ridersChanged"], ofAll);
}
