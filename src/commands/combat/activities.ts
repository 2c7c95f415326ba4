import { plainMessage } from "../../chat/card.ts";
import { activeRuleset } from "../../data/ruleset-setting.ts";
import type { Acting } from "../../queries/acting.ts";
import { nameFor, observes } from "../../queries/actors.ts";
import { describeCharge, describeCostOf } from "../../queries/combat/labels.ts";
import { combatRules } from "../../queries/combat/rules.ts";
import { recordOf } from "../../queries/combat/turn-record.ts";
import { type CombatantTurn, tasksOf, turnOf } from "../../queries/combat/turn.ts";
import { mountOf } from "../../queries/riders.ts";
import { isDefense } from "../../rules/combat/attack.ts";
import { beforeWork, type Task } from "../../rules/costs/tasks.ts";
import {
  adjustmentTo,
  budgetOf,
  chargeFor,
  countOf,
  isMovement,
  leftOf,
  type Spend,
} from "../../rules/costs/turn.ts";
import { checkWhole } from "../../rules/limits.ts";
import { DISENGAGE } from "../../rules/movement/figures.ts";
import { type Outcome, type Refusal, refuse } from "../../rules/refusal.ts";
import type { Planned } from "../../writer/carry-out.ts";
import type { Act } from "../../writer/write.ts";
import { actFor } from "../costs/act.ts";
import { charging, defineSpending } from "../costs/spend.ts";
import { defineTurnRequest } from "../costs/turn-request.ts";
import { recording } from "../costs/write-record.ts";
import { requestUndo } from "../undo/request.ts";
import { settingStatus } from "./statuses.ts";

const PRONE_AFTER: Readonly<Record<string, boolean>> = { dropProne: true, standUp: false };

export function changesPosture(activity: string): boolean {
  return Object.hasOwn(PRONE_AFTER, activity);
}

/** Whether an activity would only bring about what is so already, and so is not worth offering. */
export function isDoneAlready(
  actor: Actor.Implementation,
  turn: CombatantTurn | null,
  activity: string,
): boolean {
  if (changesPosture(activity)) return PRONE_AFTER[activity] === actor.statuses.has("prone");
  if (activity === "mount") return !!mountOf(actor);
  // Where a defense does nothing by itself, the table may well charge for each one.
  const isOpposing = !!turn && !!combatRules(turn.combatant.parent).dodgeAndParry;
  return isOpposing && isDefense(activity) && countOf(turn, activity) > 0;
}

/** Lies down or stands up, if that is what an activity does, or with `isUndone` does the opposite. */
async function posturing(actor: Actor.Implementation, activity: string, isUndone: boolean): Promise<Act> {
  return changesPosture(activity) ? settingStatus(actor, "prone", PRONE_AFTER[activity] !== isUndone) : [];
}

const requestActivity = defineSpending("activity", async ({ actor }, activity: string) => ({
  ok: true,
  act: await posturing(actor, activity, false),
}));

/** Pays for one of the ruleset's activities, and says so in the chat. Outside combat it costs nothing. */
export function spend(actor: Actor.Implementation, activity: string): Promise<Outcome> {
  return actFor(actor, `spend ${activity}`, async ({ turn }) => {
    const rules = activeRuleset().turn;
    if (isMovement(activity) || !rules.activities.some(({ id }) => id === activity))
      return refuse("unknownActivity", { activity: String(activity) });
    const charge = chargeFor(activity, rules);
    const terms = turn ? describeCostOf([charge], rules) : undefined;
    const card = plainMessage(actor, { title: describeCharge(charge), terms });
    return requestActivity({ actor, turn, charge, card }, activity);
  });
}

export function checkTakeBack(turn: CombatantTurn, entry: Spend, user: User.Implementation): Refusal | null {
  if (user.isGM) return null;
  if (entry.final) return refuse("cannotTakeBack");
  const boughtSteps = isMovement(entry.activity) || entry.activity === DISENGAGE;
  return boughtSteps && turn.cells > (entry.cells ?? 0) ? refuse("movedSince") : null;
}

const requestTakeBack = defineTurnRequest(
  "takeBack",
  async ({ actor, turn, user }, spendId: string): Promise<Planned> => {
    const entry = turn?.spends.find(({ id }) => id === spendId);
    if (!turn || !entry || (entry.gear && !user.isGM)) return refuse("nothingSpent");
    const tasks = beforeWork(tasksOf(turn), entry.taskId);
    const spends = recordOf(turn.combatant).spends.filter(({ id }) => id !== spendId);
    const act = [
      recording(turn.combatant, { spends, tasks }),
      ...(await posturing(actor, entry.activity, true)),
    ];
    return checkTakeBack(turn, entry, user) ?? { ok: true, act };
  },
);

/** Takes back one of this turn's spends, by default the last, along with the change of gear that it paid for. */
export function takeBack(actor: Actor.Implementation, spendId?: string): Promise<Outcome> {
  return actFor(actor, "takeBack", async (acting) => {
    const entry = acting.turn?.spends.findLast(({ id }) => id === (spendId ?? id));
    if (!entry) return refuse("nothingSpent");
    return entry.gear
      ? requestUndo({ uuid: actor.uuid, spendId: entry.id })
      : requestTakeBack(acting, entry.id);
  });
}

/** `left` is null for a fresh turn. */
function adjust({ turn, user, actor }: Acting, left: number | null): Planned {
  if (!user.isGM) return refuse("gmOnly");
  if (!turn) return refuse("notInCombat", { name: nameFor(user, actor) });
  if (left !== null) return { ok: true, act: charging(turn, [adjustmentTo(turn, left)]) };
  const { spends, trails } = recordOf(turn.combatant);
  const isOther = ({ round }: { round: number }): boolean => round !== turn.round;
  return {
    ok: true,
    act: [recording(turn.combatant, { spends: spends.filter(isOther), trails: trails.filter(isOther) })],
  };
}

const requestAdjustment = defineTurnRequest("adjustTurn", adjust);
const MOST_LEFT = 12;

/** For the GM: sets how many thirds the turn has left, or under move and act how many actions. */
export function setTurnLeft(actor: Actor.Implementation, left: number): Promise<Outcome> {
  return actFor(
    actor,
    "adjustTurn",
    (acting) => checkWhole(left, 0, MOST_LEFT) ?? requestAdjustment(acting, left),
  );
}

/** For the GM: gives the figure its turn afresh, with its movement and its retrieval roll. */
export function resetTurn(actor: Actor.Implementation): Promise<Outcome> {
  return actFor(actor, "adjustTurn", (acting) => requestAdjustment(acting, null));
}

export interface TurnStatus extends Pick<CombatantTurn, "active" | "phase" | "spends" | "halfDrawn"> {
  /** Both in thirds, or under move and act in actions. */
  left: number;
  budget: number;
  tasks: Task[];
}

/** The total of a Sprint that was not rolled in public is kept from those who did not see it. */
function asSeen(spend: Spend): Spend {
  const isSeen = game.user.isGM || (spend.seenBy?.includes(game.user.id) ?? true);
  return isSeen ? spend : { ...spend, rolled: null };
}

/** Null outside a started combat, and for a figure that the user may not observe. */
export function turnStatus(actor: Actor.Implementation): TurnStatus | null {
  const turn = turnOf(actor);
  if (!turn || !observes(actor)) return null;
  const { active, phase, spends, halfDrawn } = turn;
  return {
    left: leftOf(turn),
    budget: budgetOf(turn),
    active,
    ...(phase && { phase }),
    spends: spends.map(asSeen),
    halfDrawn,
    tasks: tasksOf(turn),
  };
}
