import { t } from "../../i18n.ts";
import { notify, report } from "../../notify.ts";
import type { Notice, Operation } from "../../rules/inventory/operations.ts";
import { type Outcome, refuse } from "../../rules/refusal.ts";
import { defineRequest } from "../requests/requests.ts";
import type { Toll } from "../turn/toll.ts";
import { actorsIn, type Change, planChange, type PlannedChange } from "./plan.ts";
import { areSettled, writePlan } from "./transfers.ts";
import { prepareUndo } from "./undo.ts";

/** `itemIds` are the stacks that moved things ended up in. */
export type Changed = Outcome<{ itemIds: string[]; notices: Notice[] }>;

export interface ChangeOptions extends Pick<Change, "waive"> {
  /** Leaves it to the caller to tell the user of a refusal. */
  quiet?: boolean;
}

const MOST_NOTICES = 3;

interface Charging {
  free?: boolean;
  /** Is paid in place of the usual toll. */
  toll?: Toll;
}

/**
 * Plans and writes a change. Only a request's handler may call it, since only there is it alone.
 * A `free` change is one that the caller charges for itself, and it cannot be undone.
 */
export async function carryOut(
  change: Change,
  user: User.Implementation,
  { free = false, toll: given }: Charging = {},
): Promise<Changed> {
  if (!(await areSettled(actorsIn(change)))) return refuse("transferPending");
  const planned = planChange(change, user, free || !!given);
  if (!planned.ok) return planned;
  const { plan } = planned;
  const toll = given ?? planned.toll;
  if (toll?.defer) return toll.defer();
  const rememberForUndo = free ? undefined : prepareUndo(plan, user, toll);
  if (!(await writePlan(plan))) return refuse("writeFailed");
  rememberForUndo?.();
  await toll?.pay();
  const itemIds = plan.moves.filter((move) => !move.carried).map((move) => move.landedId);
  return { ok: true, itemIds: [...new Set(itemIds)], notices: plan.notices.slice(0, MOST_NOTICES) };
}

const requestChange = defineRequest("changeInventory", { actors: actorsIn, handle: carryOut });

export function viewedSceneId(): string | null {
  return game.scenes.viewed?.id ?? null;
}

/** Tells the user of a change's notices or, unless `quiet`, of its refusal. */
export function announce(outcome: Changed, quiet?: boolean): Changed {
  if (outcome.ok)
    for (const { code, details } of outcome.notices) notify("info", t(`Notice.${code}`, details));
  return quiet ? outcome : report(outcome);
}

/** The one way to change inventories. The operations go ahead together, or the user is told why not. */
export async function changeInventory(
  operations: readonly Operation[],
  { waive, quiet }: ChangeOptions = {},
): Promise<Changed> {
  return announce(await requestChange({ operations, sceneId: viewedSceneId(), waive }), quiet);
}

/** What `changeInventory` would do now. */
export function previewInventory(
  operations: readonly Operation[],
  { waive }: ChangeOptions = {},
): PlannedChange {
  return planChange({ operations, sceneId: viewedSceneId(), waive }, game.user);
}
