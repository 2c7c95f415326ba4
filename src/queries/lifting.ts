import { activeRuleset } from "../data/ruleset-setting.ts";
import { type Derived, deriveFigure } from "../rules/figure/derive.ts";
import { carryLimit } from "../rules/figure/load.ts";
import { exceeds } from "../rules/measure/ticks.ts";
import { type Refusal, refuse } from "../rules/refusal.ts";
import {
  type FigureActor,
  findActor,
  isHiddenFrom,
  nameFor,
  owns,
  tokensOf,
  viewedSceneId,
} from "./actors.ts";
import { bearersOf, burdensOf, figureBearing, type Lift, storedBearers, storedBurdens } from "./burdens.ts";
import { isConscious, isHelpless } from "./defeat.ts";
import { checkStashes } from "./inventory/stash-reach.ts";
import { isBeside, isWalledOff } from "./space/distance.ts";
import { tokensOnOneScene } from "./space/spots.ts";
import { isCopy, isOpenStash, isShop, isTemplate } from "./template-actors.ts";

type AnyActor = Actor.Implementation;

export interface Asker {
  user: User.Implementation;
  sceneId: string | null;
  /** The GM can waive the distance, and all that a lift costs in combat. */
  waive?: boolean;
  /** There is time to walk over, so it is enough that no wall is between. */
  atLeisure?: boolean;
}

/** This user, on the scene in view. */
export function askerHere(): Asker {
  return { user: game.user, sceneId: viewedSceneId() };
}

/** The bearers that do not bear the burden yet. */
export function newBearers({ burden, bearers }: Lift): AnyActor[] {
  const present = bearersOf(burden);
  return bearers.filter((bearer) => !present.includes(bearer));
}

/** Each figure whose load a lift adds to, as it would then be. For a stash, those are the figures that bear the stash. */
export function loadsAfter(lift: Lift): [FigureActor, Derived][] {
  return lift.bearers
    .flatMap((bearer) => [bearer, ...bearersOf(bearer)])
    .filter((bearer) => bearer.isFigure())
    .map((bearer) => {
      const figure = figureBearing(bearer, { figureOf: (each) => each.figure, lifts: [lift] });
      return [bearer, deriveFigure(figure, activeRuleset())];
    });
}

function checkMount({ burden, bearers: [mount = burden] }: Lift, { user }: Asker): Refusal | null {
  const name = nameFor(user, mount);
  if (!mount.testUserPermission(user, "OBSERVER")) return refuse("notObserved");
  if (mount.type !== "creature" || mount === burden) return refuse("notAMount", { name });
  return isHelpless(mount) ? refuse("mountIsDown", { name }) : null;
}

function checkKinds({ burden, bearers }: Lift, { user }: Asker): Refusal | null {
  const named = (actor: AnyActor): { name: string } => ({ name: nameFor(user, actor) });
  const { mostBearers: most } = activeRuleset().lifting;
  if (bearers.includes(burden)) return refuse("bearsItself", named(burden));
  if (bearers.length > most) return refuse("tooManyBearers", { most });
  if (!burden.isFigure() && (burden.type !== "stash" || isShop(burden)))
    return refuse("notABurden", named(burden));
  const stash = bearers.find((bearer) => !bearer.isFigure());
  if (stash && (stash.type !== "stash" || isShop(stash) || bearers.length > 1))
    return refuse("notABearer", named(stash));
  if (stash && !burden.isFigure()) return refuse("stashInStash");
  const fallen = bearers.find((bearer) => !isConscious(bearer));
  return fallen ? refuse("mountIsDown", named(fallen)) : null;
}

function checkChain({ burden, bearers, steers }: Lift, { user }: Asker): Refusal | null {
  const unreal = [burden, ...bearers].find((actor) => isTemplate(actor) || (!steers && isCopy(actor)));
  if (unreal) return refuse("isTemplate", { name: nameFor(user, unreal) });
  const bears = (actor: AnyActor): boolean =>
    storedBurdens().some((each) => storedBearers(each).includes(actor.uuid));
  const link =
    burden.isFigure() && bears(burden)
      ? burden
      : bearers.find((bearer) => bearer.isFigure() && storedBearers(bearer).some(findActor));
  if (!link) return null;
  return steers ? refuse("ridesItself") : refuse("bearsAndIsBorne", { name: nameFor(user, link) });
}

/** True too if either has no token. To a player, a hidden token that is not their own is nowhere near. */
export function isAtHand(one: AnyActor, other: AnyActor, { user, sceneId, atLeisure }: Asker): boolean {
  const [own, theirs] = [tokensOnOneScene(one, sceneId), tokensOf(other)];
  const known = theirs.filter(({ hidden }) => !hidden || owns(user, other));
  return (
    own.length === 0 ||
    theirs.length === 0 ||
    own.some((token) =>
      known.some((each) => (atLeisure || isBeside(token, each)) && !isWalledOff(token, each)),
    )
  );
}

function checkDistance(lift: Lift, asker: Asker): Refusal | null {
  const { burden, steers } = lift;
  const { user, waive } = asker;
  // Those who carry a figure can lay it in a stash that is beside any of them.
  const isNear = (bearer: AnyActor): boolean => {
    if (steers) return isAtHand(burden, bearer, asker);
    if (bearer.isFigure()) return isAtHand(bearer, burden, asker);
    return [burden, ...bearersOf(burden)].some((each) => isAtHand(each, bearer, asker));
  };
  const far = waive && user.isGM ? undefined : newBearers(lift).find((bearer) => !isNear(bearer));
  if (far) return refuse("burdenTooFar", { name: nameFor(user, far), burden: nameFor(user, burden) });
  // A bearer without a token is beside anything, so the user must be able to get at the stash by another figure.
  const isUnplaced = newBearers(lift).some((bearer) => tokensOf(bearer).length === 0);
  return isUnplaced ? checkStashes([burden], user, asker.sceneId) : null;
}

function checkLoads(lift: Lift, { user }: Asker): Refusal | null {
  for (const [bearer, { load }] of loadsAfter(lift)) {
    const mass = load.mass - carryLimit(load.allowance, activeRuleset().load);
    if (load.state !== "overburdened" || !exceeds(load.mass, bearer.system.derived.load.mass)) continue;
    const name = nameFor(user, bearer);
    return bearer.testUserPermission(user, "OBSERVER")
      ? refuse("tooHeavyToLift", { name, mass })
      : refuse("overloaded", { holder: name });
  }
  return null;
}

/** Why the rules forbid a lift, however light the burden is. */
export function checkBond(lift: Lift, asker: Asker): Refusal | null {
  const { burden, bearers, steers } = lift;
  if ([burden, ...bearers].some((actor) => isHiddenFrom(asker.user, actor))) return refuse("actorMissing");
  return (
    (steers ? checkMount : checkKinds)(lift, asker) ?? checkChain(lift, asker) ?? checkDistance(lift, asker)
  );
}

/** Why the rules forbid a lift, whoever agrees to it. A mount may be overburdened, and then stands still. */
export function checkLift(lift: Lift, asker: Asker): Refusal | null {
  return checkBond(lift, asker) ?? (lift.steers ? null : checkLoads(lift, asker));
}

/**
 * The actors for which none of these users can speak, and whose owner must agree to a lift: the burden, each new bearer,
 * and whoever it is taken from. The fallen and open stashes are anybody's, and so is a mount that its rider observes.
 */
export function unwilling(lift: Lift, users: readonly User.Implementation[]): AnyActor[] {
  const { burden, bearers, steers } = lift;
  const isWilling = (actor: AnyActor): boolean =>
    (actor.isFigure() ? !isConscious(actor) : isOpenStash(actor)) || users.some((user) => owns(user, actor));
  const present = bearersOf(burden);
  // Anybody may lend a hand to a player's figure, but not tie the GM's to their own.
  const isJoined = (actor: AnyActor): boolean => bearers.includes(actor) && actor.hasPlayerOwner;
  const isTaken = !present.some((each) => isJoined(each) || isWilling(each));
  const asked = [burden, ...(burden.isFigure() ? [] : burdensOf(burden)), ...newBearers(lift)];
  return steers ? [] : [...asked, ...(isTaken ? present.slice(0, 1) : [])].filter((each) => !isWilling(each));
}

export function checkConsent(lift: Lift, users: readonly User.Implementation[]): Refusal | null {
  const [[actor], [user = game.user]] = [unwilling(lift, users), users];
  return actor ? refuse("needsConsent", { name: nameFor(user, actor) }) : null;
}
