import { activeRuleset } from "../../data/ruleset-setting.ts";
import { onUpdate } from "../../hooks.ts";
import { SYSTEM_ID } from "../../id.ts";
import { report } from "../../notify.ts";
import {
  allActors,
  findActor,
  findToken,
  nameFor,
  owns,
  uuidOf,
  viewedSceneId,
} from "../../queries/actors.ts";
import {
  bearersOf,
  type Bond,
  bondTo,
  burdensOf,
  isRider,
  type Lift,
  namedIn,
  releasedBy,
  storedBearers,
} from "../../queries/burdens.ts";
import { type CombatantTurn, turnOf, turnThisRound } from "../../queries/combat/turn.ts";
import { isConscious } from "../../queries/defeat.ts";
import { checkStashes, figuresOf } from "../../queries/inventory/stash-reach.ts";
import { type Asker, askerHere, checkConsent, checkLift, newBearers } from "../../queries/lifting.ts";
import { isOn, placeOn, tokenNear } from "../../queries/space/formation.ts";
import { tokenFor } from "../../queries/space/spots.ts";
import { isOpenStash, isTemplate, originalOf } from "../../queries/template-actors.ts";
import { checkCharges } from "../../rules/costs/afford.ts";
import { type Charge, chargeFor } from "../../rules/costs/turn.ts";
import { handsOf } from "../../rules/figure/figure.ts";
import { freeHands } from "../../rules/inventory/hands.ts";
import { Inventory } from "../../rules/inventory/inventory.ts";
import { type Outcome, type Refusal, refuse } from "../../rules/refusal.ts";
import type { Planned } from "../../writer/carry-out.ts";
import { asWriter, defineRequest } from "../../writer/requests.ts";
import { type Act, updating, type Write } from "../../writer/write.ts";
import { charging } from "../costs/spend.ts";
import { isLinkable, linkActor } from "../holders/linking.ts";
import type { ChangeOptions } from "../inventory/change.ts";
import { undoable } from "../undo/history.ts";

type AnyActor = Actor.Implementation;

/** The write that gives a burden its bearers, or with none puts it down. It checks nothing. */
export function bearing({ burden, bearers, steers }: Lift): Write {
  return updating(burden, { system: bondTo(burden, bearers.map(uuidOf), !!steers) });
}

/** Who pays what for a lift. A figure that gets up by itself pays as for mounting, and otherwise each new bearer does. */
export function chargesOf(lift: Lift, { user, sceneId, waive }: Asker): [CombatantTurn, Charge][] {
  const { burden, bearers, steers } = lift;
  const { turn: rules } = activeRuleset();
  const climbs = steers || (!bearers[0]?.isFigure() && isConscious(burden) && bearersOf(burden).length === 0);
  const charge: Charge = climbs
    ? chargeFor("mount", rules)
    : { activity: "lift", cost: activeRuleset().lifting.cost };
  const payers = waive && user.isGM ? [] : climbs ? [burden] : newBearers(lift);
  const turns = payers.flatMap((payer) => turnOf(payer, sceneId) ?? []);
  // All lift at once, on the turn of any one of them.
  const active = turns.some((turn) => turn.active);
  return turns.map((turn) => [active ? { ...turnThisRound(turn), active } : turn, { ...charge, gear: true }]);
}

function checkCosts(lift: Lift, asker: Asker): Refusal | null {
  const { user, sceneId } = asker;
  const charges = chargesOf(lift, asker);
  for (const [turn, charge] of charges) {
    const { figure } = turn.actor;
    const name = nameFor(user, turn.actor);
    const refusal = checkCharges(turn, [charge]);
    if (refusal)
      return charges.length > 1 && refusal.reason !== "offTurn" ? refuse("cannotHelp", { name }) : refusal;
    // A beast has no hands, and is hitched or loaded instead.
    if (charge.activity === "lift" && handsOf(figure) > 0 && freeHands(new Inventory(figure)) < 1)
      return refuse("noHandToLift", { name });
  }
  const stash = lift.bearers.find((bearer) => !bearer.isFigure());
  if (!stash || user.isGM) return null;
  // A stash has no turn to pay from. So in combat a body gets into it only from the arms of those who paid to lift it.
  const isLifted = charges.length > 0 || bearersOf(lift.burden).some((bearer) => bearer.isFigure());
  if (!isLifted && figuresOf(user, sceneId).some((figure) => turnOf(figure, sceneId)))
    return refuse("liftFirst", { name: nameFor(user, lift.burden) });
  return checkStashes([stash], user, sceneId);
}

/** Why a lift cannot be made now, if all its owners agree. */
export function checkLiftNow(lift: Lift, asker: Asker): Refusal | null {
  return checkLift(lift, asker) ?? checkCosts(lift, asker);
}

/** Puts the token of a rider on its mount, facing the same way, or that of a figure in its stash. It is drawn on top. */
export function seating({ burden, bearers: [bearer], steers }: Lift, { sceneId }: Asker): Write[] {
  const token = tokenFor(burden, sceneId);
  const under = token && bearer && (steers || !bearer.isFigure()) && tokenNear(bearer, token);
  if (!token || !under) return [];
  const place = isOn(token, under) ? {} : placeOn(token, under);
  const facing = steers && { rotation: under._source.rotation };
  return [updating(token, { ...place, ...facing, sort: Math.max(token.sort, under.sort + 1) })];
}

/** The writes of a lift, with what it costs. `agreeing` are the users who have given their consent. */
function planLift(
  lift: Lift,
  asker: Asker,
  agreeing: readonly User.Implementation[] = [],
): Outcome<{ act: Act; spendId: string }> {
  const refusal = checkLiftNow(lift, asker) ?? checkConsent(lift, [asker.user, ...agreeing]);
  if (refusal) return refusal;
  const spendId = foundry.utils.randomID();
  const paid = chargesOf(lift, asker).flatMap(([turn, charge]) => charging(turn, [charge], {}, spendId));
  return { ok: true, spendId, act: [...paid, bearing(lift), ...seating(lift, asker)] };
}

/** Makes one holder of each actor of a lift and its only token. A burden that is a token's actor stays so. */
export async function linkLift({ burden, bearers }: Lift): Promise<void> {
  for (const actor of [...(burden.isToken ? [] : [burden]), ...bearers].map(originalOf))
    if (game.user.isGM && isLinkable(actor) && !isTemplate(actor)) await linkActor(actor);
}

/** The actor with this UUID. If it was an unlinked token's, and that token has since been linked, the token's new actor. */
export function holderAt(uuid: string = ""): AnyActor | null {
  return findActor(uuid) ?? findToken(uuid)?.actor ?? null;
}

/** A lift as it is sent. The first of `bearers` is the one that was asked, or else with `steers` the mount. */
export interface LiftOrder {
  burden: string;
  bearers: string[];
  steers?: boolean;
  sceneId: string | null;
  waive?: boolean;
}

/** The actors that an order names. Figures that lift what others already carry join those, and do not replace them. */
export function liftOf({ burden: uuid, bearers: uuids, steers }: LiftOrder): Outcome<{ lift: Lift }> {
  const [burden, asked] = [holderAt(uuid), uuids.map((each) => holderAt(each))];
  if (!burden || asked.length === 0 || !asked.every((actor) => actor !== null)) return refuse("actorMissing");
  const areFigures = (actors: AnyActor[]): boolean => actors.every((actor) => actor.isFigure());
  const present = isRider(burden) ? [] : bearersOf(burden);
  const joined = !steers && areFigures([...present, ...asked]) ? present : [];
  return {
    ok: true,
    lift: { burden, bearers: steers ? asked.slice(0, 1) : [...new Set([...joined, ...asked])], steers },
  };
}

export function isUsable(actor: AnyActor, user: User.Implementation): boolean {
  return owns(user, actor) || (isOpenStash(actor) && !checkStashes([actor], user));
}

export async function planOrder(
  order: LiftOrder,
  user: User.Implementation,
  agreeing?: readonly User.Implementation[],
): Promise<Planned> {
  const found = liftOf(order);
  const actor = holderAt(order.steers ? order.burden : order.bearers[0]);
  if (!found.ok || !actor) return refuse("actorMissing");
  const name = nameFor(user, actor);
  if (!owns(user, actor) && (order.steers || !isOpenStash(actor))) return refuse("notYours", { name });
  if (order.steers && !actor.isFigure()) return refuse("notAFigure", { name });
  const asker = { ...order, user };
  const allowed = planLift(found.lift, asker, agreeing);
  if (!allowed.ok) return allowed;
  // Only an allowed lift may link tokens. Linking replaces their actors, so the lift is then planned again.
  await linkLift(found.lift);
  const linked = liftOf(order);
  if (!linked.ok) return linked;
  const { lift } = linked;
  const planned = planLift(lift, asker, agreeing);
  if (!planned.ok) return planned;
  const train = [lift.burden, ...(lift.steers ? [] : lift.bearers)].map(uuidOf);
  const step = { stepId: planned.spendId, spendId: planned.spendId, user, sceneId: order.sceneId, train };
  return { ok: true, act: undoable(planned.act, undefined, step) };
}

const requestLift = defineRequest<LiftOrder>("lift", {
  actors: ({ burden }) => [burden],
  plan: (order, user) => planOrder(order, user),
});

export interface CarryOptions extends ChangeOptions {
  /** The other bearers. */
  with?: readonly AnyActor[];
}

export function orderToCarry(bearer: AnyActor, burden: AnyActor, options?: CarryOptions | null): LiftOrder {
  const bearers = [bearer, ...[options?.with ?? []].flat()].map(uuidOf);
  return { burden: uuidOf(burden), bearers, sceneId: viewedSceneId(), waive: options?.waive };
}

/** Has figures take up a figure or a stash, or lays a figure in a stash. */
export async function carry(bearer: AnyActor, burden: AnyActor, options?: CarryOptions): Promise<Outcome> {
  return report(await requestLift(orderToCarry(bearer, burden, options)));
}

export async function ride(rider: AnyActor, mount: AnyActor, options?: ChangeOptions): Promise<Outcome> {
  return report(await requestLift({ ...orderToCarry(mount, rider, options), steers: true }));
}

/** A burden's owner can always get it down, and so can that of any bearer. */
export function mayPutDown(burden: AnyActor, user: User.Implementation = game.user): boolean {
  return owns(user, burden) || bearersOf(burden).some((bearer) => isUsable(bearer, user));
}

/** Who stores that a burden is put down. With no GM connected, for another's burden that is the user's own bearer. */
function noterOf(burden: AnyActor, user: User.Implementation): AnyActor {
  const isWritable = game.users.activeGM || owns(user, burden);
  return (!isWritable && bearersOf(burden).find((bearer) => owns(user, bearer))) || burden;
}

function releasing(bearer: AnyActor, released: { id: string }[]): Write {
  return updating(bearer, { flags: { [SYSTEM_ID]: { released } } });
}

function puttingDown(burdens: AnyActor[], user: User.Implementation): Write[] {
  return [...new Set(burdens.map((burden) => noterOf(burden, user)))].map((noter) => {
    if (burdens.includes(noter)) return bearing({ burden: noter, bearers: [] });
    const own = burdens.filter((burden) => noterOf(burden, user) === noter);
    return releasing(noter, [...releasedBy(noter), ...own.map(({ uuid }) => ({ id: uuid }))]);
  });
}

/** A GM who connects puts down what bearers have let go of meanwhile. */
export function finishLettingGo(): void {
  const finishing = (): Write[] =>
    allActors().flatMap((bearer) => {
      const burdens = releasedBy(bearer).flatMap(({ id }) => findActor(id) ?? []);
      const naming = burdens.filter((burden) => storedBearers(burden).includes(bearer.uuid));
      const writes = naming.map((burden) => bearing({ burden, bearers: [] }));
      return releasedBy(bearer).length > 0 ? [...writes, releasing(bearer, [])] : [];
    });
  const finish = (): void => {
    if (game.user.isGM && finishing().length > 0) void asWriter([], () => ({ ok: true, act: finishing() }));
  };
  finish();
  // The note may have been on its way as the GM connected.
  onUpdate("Actor", [`flags.${SYSTEM_ID}.released`], finish);
}

const requestPutDown = defineRequest<{ uuids: string[]; sceneId: string | null }>("putDown", {
  actors: ({ uuids }) =>
    uuids.map(findActor).map((burden) => uuidOf(burden ? noterOf(burden, game.user) : undefined)),
  plan({ uuids, sceneId }, user) {
    const burdens = uuids.flatMap((uuid) => findActor(uuid) ?? []);
    const kept = burdens.find((burden) => !mayPutDown(burden, user));
    if (kept) return refuse("notYours", { name: nameFor(user, bearersOf(kept)[0] ?? kept) });
    const borne = burdens.filter((burden) => storedBearers(burden).length > 0);
    const train = [...new Set(borne.flatMap((burden) => [burden, ...bearersOf(burden)]))].map(uuidOf);
    const act = puttingDown(borne, user);
    return {
      ok: true,
      act: undoable(act, undefined, { stepId: foundry.utils.randomID(), user, sceneId, train }),
    };
  },
});

/** Takes a burden off its bearers, or a rider off its mount. That is free. */
export async function setDown(...burdens: AnyActor[]): Promise<Outcome> {
  return report(await requestPutDown({ uuids: burdens.map(uuidOf), sceneId: viewedSceneId() }));
}

/** Puts down one of an actor's burdens, or all. Its fellow bearers let go too. */
export async function putDown(bearer: AnyActor, burden?: AnyActor): Promise<Outcome> {
  const name = nameFor(game.user, bearer);
  if (!isUsable(bearer, game.user)) return report(refuse("notYours", { name }));
  const burdens = burdensOf(bearer).filter((each) => each === (burden ?? each));
  return burdens.length > 0 ? setDown(...burdens) : report(refuse("noSuchBurden", { name }));
}

/**
 * Holds a plain update of `system.mountUuid` or `system.bearers` to the rules of a lift, though not to its cost. An
 * update that fills one of the two is made to clear the other.
 */
export function checkBondChange(burden: AnyActor, changes: { system?: unknown }): Refusal | null {
  const given = (changes.system ?? {}) as Bond;
  const steers = !!given.mountUuid;
  const uuids = namedIn({ ...given, bearers: Object.values(given.bearers ?? {}) });
  const isSame = uuids.join() === storedBearers(burden).join() && steers === isRider(burden);
  if (uuids.length === 0 || isSame) return null;
  const bearers = uuids.map(findActor);
  if (!bearers.every((actor) => actor !== null)) return refuse("actorMissing");
  Object.assign(given, bondTo(burden, uuids, steers));
  const lift = { burden, bearers, steers };
  const asker = { ...askerHere(), waive: true };
  return checkLift(lift, asker) ?? checkConsent(lift, [game.user]);
}
