import { activeRuleset } from "../../data/ruleset-setting.ts";
import { type FigureActor, isListOfObjects, nameFor, observes, owns } from "../../queries/actors.ts";
import { denied, isLootable } from "../../queries/inventory/permission.ts";
import { visibleFigure } from "../../queries/inventory/secrets.ts";
import { checkAnyFigure, checkStashes } from "../../queries/inventory/stash-reach.ts";
import { paceScale } from "../../queries/party.ts";
import { mountOf } from "../../queries/riders.ts";
import type { Figure } from "../../rules/figure/figure.ts";
import {
  type Member,
  type Party,
  planShareInSteps,
  type Sharing,
  type Pausable,
} from "../../rules/party/solver/index.ts";
import { sumOf } from "../../rules/party/sums.ts";
import { type Outcome, type Refusal, refuse } from "../../rules/refusal.ts";
import { announce, type Changed, type ChangeOptions } from "../inventory/change.ts";
import { applyProposal, type Proposal, propose } from "./proposal.ts";

export type ShareOptions = Pick<Party, "scale" | "heaviest"> &
  Pick<ChangeOptions, "waive"> & { hoard?: Actor.Implementation | null };

/** Milliseconds of planning between two chances for the page to draw. */
const SLICE = 6;

/** Timing affects only when the task pauses, never its result. */
async function runInSlices<Result>(task: Pausable<Result>): Promise<Result> {
  for (let start = performance.now(); ;) {
    const step = task.next();
    if (step.done) return step.value;
    if (performance.now() - start < SLICE) continue;
    await new Promise((resolve) => setTimeout(resolve));
    start = performance.now();
  }
}

/** A snapshot of a figure, since its documents may change while the plan is being made. */
function snapshotOf(actor: Actor.Implementation): Figure {
  const figure = visibleFigure(actor);
  const items = figure.items?.map(({ _id, type, name, sort, signature, system }) => ({
    _id,
    type,
    name,
    sort,
    signature,
    system: { ...system },
  }));
  return { ...figure, items };
}

export function mayLoot(actor: Actor.Implementation): boolean {
  return actor.type === "stash" && (owns(game.user, actor) || isLootable(actor));
}

/**
 * Those that the user does not own, those that are `tooFar` from the hoard, and mounts that were not asked for, count
 * toward the pace and keep their loads.
 */
function membersOf(figures: readonly FigureActor[], tooFar: (actor: FigureActor) => boolean): Member[] {
  const all = [...new Set(figures.flatMap((actor) => [actor, mountOf(actor) ?? actor]))].filter(observes);
  return all.map((actor) => {
    const mount = mountOf(actor);
    const figure = snapshotOf(actor);
    const listed = sumOf(all, (rider) =>
      mountOf(rider) === actor ? rider.system.bodyMass + rider.system.derived.load.mass : 0,
    );
    const isSeated = !!mount && all.includes(mount);
    return {
      key: actor.uuid,
      figure: { ...figure, riderMass: Math.max(0, (figure.riderMass ?? 0) - listed) },
      mount: isSeated ? mount.uuid : undefined,
      // A rider whose mount is not in the plan keeps its load, since we cannot tell what more would do to the mount.
      bystander: !actor.isOwner || !figures.includes(actor) || tooFar(actor) || (!!mount && !isSeated),
    };
  });
}

/** Works out how to share the load, without holding up the page. It changes nothing. */
export async function proposeSharing(
  actors: readonly Actor.Implementation[],
  { hoard, scale = paceScale(), heaviest, waive }: ShareOptions = {},
): Promise<Outcome<Sharing & Proposal>> {
  if (!isListOfObjects(actors)) return refuse("notAList");
  if (!actors.every(observes)) return refuse("notObserved");
  const stash = actors.find((actor) => !actor.isFigure());
  if (stash) return refuse("carriesNothing", { name: nameFor(game.user, stash) });
  if (hoard && !mayLoot(hoard))
    return hoard.type === "stash"
      ? denied(hoard, game.user)
      : refuse("notAHoard", { name: nameFor(game.user, hoard) });
  const checkReach = (actor: Actor.Implementation): Refusal | null =>
    hoard && !(waive && game.user.isGM) ? checkStashes([hoard, actor]) : null;
  const noneNear = checkAnyFigure(
    actors.filter(({ isOwner }) => isOwner),
    checkReach,
  );
  if (noneNear) return noneNear;
  const members = membersOf(
    actors.filter((actor) => actor.isFigure()),
    (actor) => !!checkReach(actor),
  );
  const loot = hoard ? { key: hoard.uuid, figure: snapshotOf(hoard) } : undefined;
  const planned = await runInSlices(
    planShareInSteps({ members, hoard: loot, scale, heaviest }, activeRuleset()),
  );
  if (!planned.ok) return planned;
  const figures = new Map([...members, ...(loot ? [loot] : [])].map(({ key, figure }) => [key, figure]));
  return { ...planned, ...propose(planned.operations, (key) => figures.get(key)) };
}

export async function shareLoad(
  actors: readonly Actor.Implementation[],
  options: ShareOptions & ChangeOptions = {},
): Promise<Changed> {
  const proposal = await proposeSharing(actors, options);
  return proposal.ok ? applyProposal(proposal, options) : announce(proposal, options.quiet);
}
