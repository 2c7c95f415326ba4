import { activeRuleset } from "../../data/ruleset-setting.ts";
import { formatList, t } from "../../i18n.ts";
import { notify } from "../../notify.ts";
import {
  type FigureActor,
  findActor,
  isListOfObjects,
  nameFor,
  observes,
  owns,
  viewedSceneId,
} from "../../queries/actors.ts";
import { bearersOf, borneMass, burdensOf, isBorne, isVehicle, trainOf } from "../../queries/burdens.ts";
import { turnOf } from "../../queries/combat/turn.ts";
import { isConscious } from "../../queries/defeat.ts";
import { denied, isLootable } from "../../queries/inventory/permission.ts";
import { visibleFigure } from "../../queries/inventory/secrets.ts";
import { checkAnyFigure, checkStashes } from "../../queries/inventory/stash-reach.ts";
import { staysBehind } from "../../queries/journey.ts";
import { askerHere, isAtHand } from "../../queries/lifting.ts";
import { paceScale } from "../../queries/party.ts";
import { mountOf } from "../../queries/riders.ts";
import { isCopy, isOpenStash, isShop, isTemplate, originalOf } from "../../queries/template-actors.ts";
import type { Figure } from "../../rules/figure/figure.ts";
import { type Member, type Party, planShareInSteps, type Sharing } from "../../rules/party/share.ts";
import type { Pausable } from "../../rules/party/solver/index.ts";
import { sumOf } from "../../rules/party/sums.ts";
import { type Outcome, type Refusal, refuse } from "../../rules/refusal.ts";
import { mayPutDown } from "../combat/lifting.ts";
import { announce, type Changed, type ChangeOptions } from "../inventory/change.ts";
import { applyProposal, type Proposal, propose } from "./proposal.ts";

type AnyActor = Actor.Implementation;

export type ShareOptions = Pick<Party, "scale" | "heaviest"> &
  Pick<ChangeOptions, "waive"> & {
    hoard?: AnyActor | null;
    /** Left out, those of `cartsOf`. */
    carts?: readonly AnyActor[];
    /** The fallen who are not to be carried. At the GM's word they leave the party too. */
    leave?: readonly AnyActor[];
  };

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
  return actor.type === "stash" && !isShop(actor) && (owns(game.user, actor) || isLootable(actor));
}

/** In combat a lift is an action of its own, so a sharing makes none. */
export function isFighting(actors: readonly AnyActor[]): boolean {
  return actors.some((actor) => turnOf(actor, viewedSceneId()));
}

/** The carts and litters that some figures could load: their own, the players', and open ones that they can all get to. */
export function cartsOf(actors: readonly AnyActor[], hoard?: AnyActor | null): AnyActor[] {
  const tied = actors.flatMap(trainOf);
  const placed =
    game.scenes.viewed?.tokens.filter(({ hidden }) => !hidden).flatMap(({ actor }) => actor ?? []) ?? [];
  const listed = game.actors.filter(
    (actor) => !placed.some((each) => each.isToken && originalOf(each) === actor),
  );
  const own = actors.filter(({ isOwner }) => isOwner);
  const isTheirs = (cart: AnyActor): boolean =>
    (tied.includes(cart) || (!isBorne(cart) && (cart.hasPlayerOwner || isOpenStash(cart)))) &&
    own.every((actor) => !checkStashes([cart, actor]) || (hoard && checkStashes([hoard, actor])));
  return [...new Set([...tied, ...listed, ...placed])].filter(
    (cart) =>
      cart !== hoard &&
      isVehicle(cart) &&
      mayLoot(cart) &&
      !isTemplate(cart) &&
      !isCopy(cart) &&
      isTheirs(cart),
  );
}

/**
 * Those that the user does not own, those that are `tooFar` from the hoard, and mounts that were not asked for, count
 * toward the pace and keep their loads. A cart that is drawn and not among the `usable` stays as it is.
 */
function partyFor(
  figures: readonly FigureActor[],
  hoard: AnyActor | null | undefined,
  usable: readonly AnyActor[],
  tooFar: (actor: FigureActor) => boolean,
): Pick<Party, "members" | "hoard"> & { carts: Member[] } {
  const all = [...new Set(figures.flatMap((actor) => [actor, mountOf(actor) ?? actor]))].filter(observes);
  const drawn = all.flatMap(burdensOf).filter((burden) => !burden.isFigure());
  const carts = [...new Set([...usable, ...drawn])].filter((cart) => cart !== hoard);
  const listed: AnyActor[] = [...all, ...carts, ...(hoard ? [hoard] : [])];
  const [asker, isBarred] = [{ ...askerHere(), atLeisure: true }, isFighting(all)];
  const holder = (actor: AnyActor): Member => {
    const figure = snapshotOf(actor);
    const borne = sumOf(listed, (burden) => borneMass(actor, burden));
    const cannotLift = (other: AnyActor): boolean => isBarred || !isAtHand(other, actor, asker);
    const isFreight = !actor.isFigure() || !isConscious(actor);
    // One who lies in a stash that goes nowhere still needs bearers.
    const isStuck = (bearer: AnyActor): boolean =>
      isFreight && staysBehind(bearer) && !carts.includes(bearer);
    return {
      key: actor.uuid,
      figure: { ...figure, riderMass: Math.max(0, (figure.riderMass ?? 0) - borne) },
      bearers: bearersOf(actor).flatMap((bearer) => (isStuck(bearer) ? [] : bearer.uuid)),
      tooFar: isFreight ? listed.filter(cannotLift).map(({ uuid }) => uuid) : [],
    };
  };
  const members = all.map((actor): Member => {
    if (!isConscious(actor))
      return { ...holder(actor), bystander: !actor.isOwner || isBarred || tooFar(actor) };
    const mount = mountOf(actor);
    const isSeated = !!mount && all.includes(mount);
    return {
      ...holder(actor),
      ...(mount && { bearers: [], mount: isSeated ? mount.uuid : undefined }),
      // A rider whose mount is not in the plan keeps its load, since we cannot tell what more would do to the mount.
      bystander: !actor.isOwner || !figures.includes(actor) || tooFar(actor) || (!!mount && !isSeated),
    };
  });
  return {
    members,
    carts: carts.map((cart) => ({ ...holder(cart), bystander: isBarred || !usable.includes(cart) })),
    hoard: hoard ? holder(hoard) : undefined,
  };
}

/** Works out how to share the load, without holding up the page. It changes nothing. */
export async function proposeSharing(
  actors: readonly Actor.Implementation[],
  options: ShareOptions = {},
): Promise<Outcome<Sharing & Proposal>> {
  const { hoard, carts, leave = [], scale = paceScale(), heaviest, waive } = options;
  if (![actors, carts ?? [], leave].every(isListOfObjects)) return refuse("notAList");
  if (!actors.every(observes)) return refuse("notObserved");
  const stash = actors.find((actor) => !actor.isFigure());
  if (stash) return refuse("carriesNothing", { name: nameFor(game.user, stash) });
  const closed = [...(hoard ? [hoard] : []), ...(carts ?? [])].find((each) => !mayLoot(each));
  if (closed) {
    const name = nameFor(game.user, closed);
    if (closed.type !== "stash") return refuse(closed === hoard ? "notAHoard" : "notACart", { name });
    return isShop(closed) && owns(game.user, closed)
      ? refuse("onlyByTrade", { name })
      : denied(closed, game.user);
  }
  const checkReach = (actor: Actor.Implementation): Refusal | null =>
    hoard && !(waive && game.user.isGM) ? checkStashes([hoard, actor]) : null;
  const noneNear = checkAnyFigure(
    actors.filter(({ isOwner }) => isOwner),
    checkReach,
  );
  if (noneNear) return noneNear;
  const hasFreight = !!hoard || !actors.every(isConscious);
  const party = partyFor(
    actors.filter((actor) => actor.isFigure()),
    hoard,
    hasFreight ? (carts ?? cartsOf(actors, hoard)) : [],
    (actor) => !!checkReach(actor),
  );
  const left = leave
    .filter((actor) => actors.includes(actor) && (!isBorne(actor) || mayPutDown(actor)))
    .map(({ uuid }) => uuid);
  const planned = await runInSlices(
    planShareInSteps({ ...party, leave: left, scale, heaviest }, activeRuleset()),
  );
  if (!planned.ok) return planned;
  const holders = [...party.members, ...party.carts, ...(party.hoard ? [party.hoard] : [])];
  const figures = new Map(holders.map(({ key, figure }) => [key, figure]));
  const isLeft = (key: string): boolean =>
    planned.burdens.some(({ burden, bearers }) => burden === key && bearers.length === 0);
  const leaving = game.user.isGM ? left.filter(isLeft) : [];
  return { ...planned, leaving, ...propose(planned.operations, (key) => figures.get(key), planned.lifts) };
}

/** Says who cannot be carried; empty if there is nobody. */
export function describeStranded({ stranded }: Sharing): string {
  const actors = stranded.flatMap((key) => findActor(key) ?? []);
  const names = formatList(actors.map((actor) => nameFor(game.user, actor)));
  return names && t(isFighting(actors) ? "Share.liftInCombat" : "Share.stranded", { names });
}

export async function shareLoad(
  actors: readonly Actor.Implementation[],
  options: ShareOptions & ChangeOptions = {},
): Promise<Changed> {
  const proposal = await proposeSharing(actors, options);
  if (!proposal.ok) return announce(proposal, options?.quiet);
  const outcome = await applyProposal(proposal, options);
  if (outcome.ok && proposal.stranded.length > 0 && !options?.quiet)
    notify("warn", describeStranded(proposal));
  return outcome;
}
