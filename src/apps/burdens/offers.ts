import { carry, mayPutDown, ride, setDown } from "../../commands/combat/lifting.ts";
import { t } from "../../i18n.ts";
import { report } from "../../notify.ts";
import { isHiddenFrom, nameFor, viewedSceneId } from "../../queries/actors.ts";
import { bearersOf, burdensOf, isBorne, isVehicle, type Lift } from "../../queries/burdens.ts";
import { isFoeOf } from "../../queries/combat/sides.ts";
import { isConscious } from "../../queries/defeat.ts";
import { askerHere, checkLift, isAtHand, unwilling } from "../../queries/lifting.ts";
import { isSeen } from "../../queries/space/sight.ts";
import { tokenFor } from "../../queries/space/spots.ts";
import { refuse } from "../../rules/refusal.ts";
import { knownActors } from "../dialogs.ts";
import type { Keys } from "../dom.ts";
import { type MenuEntry, menuEntry } from "../menu.ts";
import { openLift } from "../on-demand.ts";

// What a figure or a stash can lift, mount, lay in or put down, as the HUD and the sheet offer it.

type AnyActor = Actor.Implementation;

/** Those in sight beside an actor's token. For an actor with no token, all that the user knows. */
export function actorsBeside(actor: AnyActor): AnyActor[] {
  const tokens = tokenFor(actor, viewedSceneId())?.parent?.tokens.filter((token) => isSeen(token));
  return [...new Set(tokens?.flatMap((token) => token.actor ?? []) ?? knownActors())].filter(
    (other) => other !== actor && !isHiddenFrom(game.user, other) && isAtHand(actor, other, askerHere()),
  );
}

/** More bearers may make light what is too heavy for one. */
export function isWorthOffering(lift: Lift): boolean {
  const refusal = checkLift(lift, askerHere());
  const isNew = lift.bearers.some((bearer) => !bearersOf(lift.burden).includes(bearer));
  return isNew && (!refusal || ["tooHeavyToLift", "overloaded"].includes(refusal.reason));
}

function isPlayersToSee(actor: AnyActor): boolean {
  return game.users.some((user) => !user.isGM && actor.testUserPermission(user, "OBSERVER"));
}

/** A new creature's token is hostile, so one that the GM lets a player observe is taken for tame all the same. */
function isTame(mount: AnyActor, rider: AnyActor): boolean {
  return !isFoeOf(rider, mount) || (isPlayersToSee(mount) && !mount.hasPlayerOwner);
}

/** The steeds beside a rider, and those of the players that need no token. The GM's whole bestiary would be too many. */
export function mountEntries(rider: AnyActor): MenuEntry[] {
  if (!rider.isFigure() || !isConscious(rider) || isBorne(rider)) return [];
  return [...new Set([...actorsBeside(rider), ...knownActors().filter(isPlayersToSee)])]
    .filter(
      (mount) => isTame(mount, rider) && isWorthOffering({ burden: rider, bearers: [mount], steers: true }),
    )
    .map((mount) => {
      const label = t("Burden.mount", { name: nameFor(game.user, mount) });
      return menuEntry("mount", "horse", label, ({ altKey }: Keys) => ride(rider, mount, { waive: altKey }));
    });
}

export function liftVerb(bearer: AnyActor, burden: AnyActor): "layIn" | "hitch" | "lift" {
  if (!bearer.isFigure()) return "layIn";
  return bearer.type === "creature" && !burden.isFigure() ? "hitch" : "lift";
}

const LIFT_ICONS = { layIn: "bed", hitch: "link", lift: "people-carry-box" };

function liftEntry(actor: AnyActor, bearer: AnyActor, burden: AnyActor): MenuEntry[] {
  const lift = { burden, bearers: [bearer] };
  if (!isWorthOffering(lift)) return [];
  const names = { name: nameFor(game.user, burden), bearer: nameFor(game.user, bearer) };
  const verb = liftVerb(bearer, burden);
  const label = t(`Burden.${verb === "lift" && bearer !== actor ? "liftBy" : verb}`, names);
  // A stash has no helpers to choose, so its window is needed only to ask for consent.
  const run = ({ altKey }: Keys): unknown =>
    verb === "layIn" && unwilling(lift, [game.user]).length === 0
      ? carry(bearer, burden, { waive: altKey })
      : openLift(bearer, burden);
  return [menuEntry("burden", LIFT_ICONS[verb], label, run)];
}

/** A figure that can walk is lifted only by dragging it onto a sheet. */
function isCargo(actor: AnyActor): boolean {
  return !actor.isFigure() || !isConscious(actor);
}

export function burdenEntries(actor: AnyActor): MenuEntry[] {
  const near = actorsBeside(actor);
  const carried = burdensOf(actor);
  const bodies = [...new Set([...carried, ...near])].filter((each) => each.isFigure() && isCargo(each));
  const pairs: [bearer: AnyActor, burden: AnyActor][] = [
    ...near.filter(isCargo).map((burden): [AnyActor, AnyActor] => [actor, burden]),
    ...(isCargo(actor) ? near : [])
      .filter((bearer) => bearer.isOwner && (bearer.isFigure() || isVehicle(bearer)))
      .map((bearer): [AnyActor, AnyActor] => [bearer, actor]),
    ...(isCargo(actor) ? [] : near.filter(isVehicle)).flatMap((stash) =>
      bodies.map((body): [AnyActor, AnyActor] => [stash, body]),
    ),
  ];
  const down = [...carried, ...(isBorne(actor) ? [actor] : [])].filter((burden) => mayPutDown(burden));
  return [
    ...down.map((burden) => {
      const label = burden === actor && !isCargo(actor) ? "Burden.getDown" : "Burden.putDownName";
      return menuEntry("down", "arrow-down", t(label, { name: nameFor(game.user, burden) }), () =>
        setDown(burden),
      );
    }),
    ...pairs.flatMap(([bearer, burden]) => liftEntry(actor, bearer, burden)),
  ];
}

/** A standing creature is ridden by a figure, and hitched to a stash. Any other actor is lifted, or laid in. */
export async function dropActor(onto: AnyActor, dropped: AnyActor, { altKey }: Keys): Promise<unknown> {
  if (dropped.pack || onto.pack) return report(refuse("actorMissing"));
  if (dropped.type !== "creature" || !isConscious(dropped)) return openLift(onto, dropped);
  return onto.isFigure() ? ride(onto, dropped, { waive: altKey }) : openLift(dropped, onto);
}
