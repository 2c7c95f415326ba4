import { type Refusal, refuse } from "../refusal.ts";
import { usualNatureOf } from "../ruleset/rulesets.ts";
import type { Activity } from "../ruleset/types.ts";
import {
  budgetOf,
  type Charge,
  countOf,
  firstMoveCost,
  isMovement,
  leftOf,
  type Phase,
  spentOf,
  totalCost,
  type Turn,
} from "./turn.ts";

const OPTIONS = ["shoot", "ready", "attack"] as const;
/** A kind of action, where the distance moved limits what a figure may still do. */
export type TurnOption = (typeof OPTIONS)[number];

const OPTION_OF: Readonly<Record<Activity["act"], TurnOption>> = {
  ranged: "shoot",
  magical: "shoot",
  melee: "attack",
  other: "ready",
};

const PHASE_OF = { move: "movement", roll: "movement", act: "action" } as const satisfies Record<
  string,
  Phase
>;

const WHILE_HALF_DRAWN: ReadonlySet<string> = new Set(["move", "finish", "putBack"]);

/** The most hexes after which an option is still open. */
function limitOf({ rules, ma }: Turn, option: TurnOption): number {
  const limits = rules.distanceLimits;
  if (!limits) return Infinity;
  return option === "attack" ? Math.floor(ma * limits.attackFraction) : limits[option];
}

/** The kinds of action that the distance moved still allows. With a thing half drawn, only ending that draw is left. */
export function optionsLeft(turn: Turn): TurnOption[] {
  // Distances are sums of quotients, hence the slack.
  const open = OPTIONS.filter((option) => turn.cells <= limitOf(turn, option) + 1e-6);
  return turn.halfDrawn === null ? open : open.filter((option) => option === "ready");
}

function checkMovement(turn: Turn, { activity }: Charge): Refusal | null {
  const { rules } = turn;
  if (activity === "sprint" && !rules.sprint) return refuse("noSprint");
  if (rules.kind === "moveAndAct" && (activity === "move" || countOf(turn, "sprint") > 0))
    return refuse("oneMove");
  return checkActed(turn);
}

function checkActed({ rules, spends }: Turn): Refusal | null {
  const actions = spends.filter(({ activity }) => !isMovement(activity));
  return rules.distanceLimits && totalCost(actions, rules) > 0 ? refuse("actedAlready") : null;
}

/** A blind roll may turn out to have failed, so until the GM confirms it, it bars all that a failure would. */
function checkDrawing({ halfDrawn, awaited }: Turn): Refusal | null {
  if (halfDrawn !== null) return refuse("halfDrawn", { name: halfDrawn });
  return awaited === undefined ? null : refuse("awaitsGm", { name: awaited });
}

/** Why a figure cannot now do something that needs its turn. */
function checkUp({ active, phase }: Turn, what: keyof typeof PHASE_OF): Refusal | null {
  if (phase && phase !== PHASE_OF[what]) return refuse(`wrongPhase.${what}`);
  return active ? null : refuse(phase === "movement" ? "notMoving" : "offTurn");
}

function checkOne(turn: Turn, charge: Charge): Refusal | null {
  const { activity, cost } = charge;
  if (cost === "free") return null;
  const { act, reaction } =
    turn.rules.activities.find(({ id }) => id === activity) ?? usualNatureOf(activity);
  const isMove = isMovement(activity);
  const untimely = reaction ? null : checkUp(turn, isMove ? "move" : "act");
  if (untimely) return untimely;
  const drawing = WHILE_HALF_DRAWN.has(activity) ? null : checkDrawing(turn);
  if (drawing) return drawing;
  if (isMove) return checkMovement(turn, charge);
  const option = OPTION_OF[act];
  if (optionsLeft(turn).includes(option)) return null;
  return refuse(`tooFar.${option}`, { moved: turn.cells, count: limitOf(turn, option) });
}

function checkAmount(turn: Turn, amount: number): Refusal | null {
  const left = leftOf(turn);
  if (amount <= left) return null;
  if (amount > Math.max(budgetOf(turn), left)) return refuse("moreThanATurn");
  return turn.rules.kind === "thirds"
    ? refuse("tooFewThirds", { costThirds: amount, leftThirds: left })
    : refuse("actionSpent");
}

/** Why a figure cannot pay for all of some charges now, or null if it can. */
export function checkCharges(turn: Turn, charges: readonly Charge[]): Refusal | null {
  if (!turn.conscious) return refuse("unconscious");
  for (const charge of charges) {
    const refusal = checkOne(turn, charge);
    if (refusal) return refusal;
  }
  return checkAmount(turn, spentOf(turn, charges) - spentOf(turn));
}

/** Why a figure cannot turn where it stands. That is free until its move ends. */
export function checkTurning(turn: Turn): Refusal | null {
  return turn.conscious ? (checkUp(turn, "move") ?? checkActed(turn)) : refuse("unconscious");
}

/** Why a figure cannot take a step now, whatever distance it has left. */
export function checkStep(turn: Turn): Refusal | null {
  const isPaid = turn.moved || turn.spends.some(({ replacesMove }) => replacesMove);
  return checkTurning(turn) ?? (isPaid ? null : checkAmount(turn, firstMoveCost(turn.rules)));
}

/** Why a figure cannot make a retrieval roll now. Distance never forbids it. */
export function checkRetrievalRoll(turn: Turn): Refusal | null {
  if (!turn.conscious) return refuse("unconscious");
  return (
    checkUp(turn, "roll") ??
    checkDrawing(turn) ??
    (countOf(turn, "retrievalRoll") > 0 ? refuse("rolledAlready") : null)
  );
}
