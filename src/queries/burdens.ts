import { activeRuleset } from "../data/ruleset-setting.ts";
import { onEach, onUpdate } from "../hooks.ts";
import { SYSTEM_ID } from "../id.ts";
import { burdenShare, haulOf } from "../rules/figure/burden.ts";
import type { Figure } from "../rules/figure/figure.ts";
import { fromTicks, toTicks } from "../rules/measure/ticks.ts";
import { actorsWhere, type FigureActor, findActor } from "./actors.ts";
import { isHelpless } from "./defeat.ts";
import { isBeingPrepared } from "./inventory/prepared-items.ts";
import { heirOf, originalOf } from "./template-actors.ts";

// Only a burden stores who bears it: a rider in `mountUuid`, any other in `bearers`. All else is derived from that.

type AnyActor = Actor.Implementation;

/** The part of an actor's `system` that says who bears it. Each `id` is an actor's UUID. */
export interface Bond {
  mountUuid?: string | null;
  bearers?: { id: string }[];
}

export function namedIn(bond?: Bond | null): string[] {
  const { mountUuid, bearers } = bond ?? {};
  return mountUuid ? [mountUuid] : [...new Set(bearers?.map((bearer) => bearer?.id))];
}

/** Read from the stored data, since an effect could otherwise put a figure on any bearer, unchecked. */
export function bondOf(actor: AnyActor): Bond {
  return actor._source.system as Bond;
}

/** A rider is a burden that steers its one bearer. */
export function isRider(actor: AnyActor): boolean {
  return !!bondOf(actor).mountUuid;
}

/** What a burden stores for these bearers. Both fields are given, so that nothing is left of an earlier bond. */
export function bondTo(burden: AnyActor, uuids: readonly string[], steers: boolean): Bond {
  const bearers = steers ? [] : uuids.map((id) => ({ id }));
  return burden.isFigure() ? { bearers, mountUuid: (steers && uuids[0]) || null } : { bearers };
}

export function storedBearers(burden: AnyActor): string[] {
  return namedIn(bondOf(burden));
}

/** With no GM connected, a bearer cannot write to another's burden, and notes on itself that it has let go. */
export function releasedBy(bearer: AnyActor): { id: string }[] {
  return bearer.flags[SYSTEM_ID]?.released ?? [];
}

/** Every actor that names a bearer. Unlike `burdensOf`, it does not wait for them to be prepared. */
export function storedBurdens(): AnyActor[] {
  return actorsWhere((source) => namedIn((source as { system?: Bond }).system).length > 0);
}

/**
 * The bearers that a burden names and that still exist, fallen or not. A bond that the rules forbid counts as none, so
 * that no stored data can form a chain or a loop.
 */
export function namedBearersOf(burden: AnyActor): AnyActor[] {
  const uuids = storedBearers(burden);
  if (uuids.length === 0) return [];
  // Unlinked tokens inherit their sidebar actor's bond, and only one of them all may weigh on the bearers.
  const original = originalOf(burden);
  if (storedBearers(original).join() === uuids.join() && heirOf(original) !== burden) return [];
  const found = uuids.flatMap((uuid) => findActor(uuid) ?? []);
  const isSound = (bearer: AnyActor): boolean =>
    bearer.isFigure()
      ? !storedBearers(bearer).some(findActor)
      : bearer.type === "stash" && burden.isFigure() && found.length === 1;
  const isReleased = found.flatMap(releasedBy).some(({ id }) => id === burden.uuid);
  return found.every(isSound) && !isReleased ? found : [];
}

/** The figures that bear a burden, or the stash that it lies in. None, if one of them is helpless. */
export function bearersOf(burden: AnyActor): AnyActor[] {
  const bearers = namedBearersOf(burden);
  return bearers.some(isHelpless) ? [] : bearers;
}

interface Entry {
  /** The UUIDs that the burden stores. */
  named: string[];
  /** Those of them that do bear it. */
  bearers: string[];
  /** What it adds to the load of each. */
  share: number;
}

/** By the UUID of each burden. Every client keeps this, to derive a bearer's load without searching the world. */
const index = new Map<string, Entry>();

/** The results of `trainOf`, as UUIDs. They are kept because each step on the map asks for them. */
const trains = new Map<string, string[]>();

function burdensWhere(bearer: AnyActor, list: "named" | "bearers"): AnyActor[] {
  if (index.size === 0) return [];
  const [{ uuid }, found] = [bearer, [] as AnyActor[]];
  for (const [key, entry] of index) {
    const burden = entry[list].includes(uuid) && findActor(key);
    if (burden) found.push(burden);
  }
  return found;
}

/** What a figure carries, or who lies in a stash. */
export function burdensOf(bearer: AnyActor): AnyActor[] {
  return burdensWhere(bearer, "bearers");
}

/** The burdens that name an actor as a bearer, even if a fall has made them lie on the ground. */
export function burdensNaming(bearer: AnyActor): AnyActor[] {
  return burdensWhere(bearer, "named");
}

/** A litter or a cart, as against a pile, has a mass of its own. */
export function isVehicle(actor: AnyActor): boolean {
  return !actor.isFigure() && (actor.figure.system?.bodyMass ?? 0) > 0;
}

export function isBorne({ uuid }: AnyActor): boolean {
  return !!index.get(uuid)?.bearers.length;
}

/** Borne, and not as a rider. */
export function isCarried(actor: AnyActor): boolean {
  return isBorne(actor) && !isRider(actor);
}

/** An actor's shares of all that it bears, or of just one burden. */
export function borneMass(bearer: AnyActor, burden?: AnyActor): number {
  let ticks = 0;
  for (const [key, { bearers, share }] of index)
    if (bearers.includes(bearer.uuid) && (!burden || burden.uuid === key)) ticks += toTicks(share);
  return fromTicks(ticks);
}

/** In combat each burden takes a hand of those who have any. A rider holds on by itself. */
export function busyHandsOf(bearer: AnyActor): number {
  // Looking for a turn while a token's actor is being built would build it again.
  if (index.size === 0 || !bearer.isFigure() || isBeingPrepared(bearer)) return 0;
  const { length } = burdensOf(bearer).filter((burden) => !isRider(burden));
  const fights = (): boolean =>
    game.combats.some(
      ({ started, combatants }) => started && combatants.some(({ actor }) => actor === bearer),
    );
  return length > 0 && fights() ? Math.min(length, bearer.system.hands) : 0;
}

/** A burden and all who are to bear it: figures, or one stash for it to lie in. With none, it is put down. */
export interface Lift {
  burden: AnyActor;
  bearers: readonly AnyActor[];
  /** The burden rides its one bearer. */
  steers?: boolean;
}

export function bearersAfter(burden: AnyActor, lifts: readonly Lift[] = []): readonly AnyActor[] {
  return lifts.find((lift) => lift.burden === burden)?.bearers ?? bearersOf(burden);
}

/** The world as a plan or a lift would leave it. `figureOf` need not have `riderMass` right. */
export interface Supposed {
  figureOf: (actor: AnyActor) => Figure;
  /** The burdens that have other bearers than now. */
  lifts?: readonly Lift[];
}

/** An actor's figure with its shares worked out afresh. */
export function figureBearing(actor: AnyActor, supposed: Supposed): Figure {
  const { figureOf, lifts = [] } = supposed;
  let ticks = 0;
  for (const burden of new Set([...burdensOf(actor), ...lifts.map((lift) => lift.burden)])) {
    const bearers = bearersAfter(burden, lifts);
    if (bearers.includes(actor))
      ticks += toTicks(burdenShare(figureBearing(burden, supposed), bearers.length, activeRuleset()));
  }
  return { ...figureOf(actor), riderMass: fromTicks(ticks) };
}

/** Each actor that feels a pound more on a burden, and how much of it: its bearers, and those of the stash that it lies in. */
export function sharesOf(burden: AnyActor): [bearer: AnyActor, fraction: number][] {
  const bearers = bearersOf(burden);
  const fraction = bearers.length > 0 ? haulOf(burden.figure) / bearers.length : 0;
  return bearers.flatMap((bearer): [AnyActor, number][] => [[bearer, fraction], ...sharesOf(bearer)]);
}

/** All that go together: an actor, and whoever is tied to it by bearing or being borne, at any remove. */
export function trainOf(actor: AnyActor): AnyActor[] {
  if (index.size === 0) return [actor];
  const { uuid } = actor;
  if (!trains.has(uuid)) {
    const train = new Set([uuid]);
    for (const member of train) {
      for (const each of index.get(member)?.bearers ?? []) train.add(each);
      for (const [key, { bearers }] of index) if (bearers.includes(member)) train.add(key);
    }
    trains.set(uuid, [...train].slice(1));
  }
  return [actor, ...(trains.get(uuid) ?? []).flatMap((key) => findActor(key) ?? [])];
}

/** Those of an actor's train that are on their own feet. The slowest of them sets the pace. */
export function walkersOf(actor: AnyActor): FigureActor[] {
  return trainOf(actor).filter((each): each is FigureActor => each.isFigure() && !isBorne(each));
}

function entryOf(burden: AnyActor): Entry | undefined {
  const [named, bearers] = [storedBearers(burden), bearersOf(burden).map(({ uuid }) => uuid)];
  const share = bearers.length > 0 ? burdenShare(burden.figure, bearers.length, activeRuleset()) : 0;
  return named.length > 0 ? { named, bearers, share } : undefined;
}

function refresh(uuid: string): void {
  const burden = findActor(uuid);
  const [old, entry] = [index.get(uuid), burden && entryOf(burden)];
  if (entry) index.set(uuid, entry);
  else index.delete(uuid);
  trains.clear();
  const [before, after] = [old?.bearers ?? [], entry?.bearers ?? []];
  if (before.join() === after.join() && old?.share === entry?.share) return;
  for (const bearer of [...new Set([...before, ...after])].flatMap((key) => findActor(key) ?? [])) {
    bearer.reset();
    bearer.render();
    Hooks.callAll("packAndPace.ridersChanged", bearer);
  }
}

/** Called as an actor is prepared. Its bearers are prepared again afterwards, and only if their shares changed. */
export function notePrepared(actor: AnyActor): void {
  if (!actor.id || !game.ready) return;
  const isBorne = storedBearers(actor).length > 0;
  if (!isBorne && index.size === 0) return;
  const { uuid } = actor;
  const touched = [...index].flatMap(([key, { named }]) => (key === uuid || named.includes(uuid) ? key : []));
  for (const key of new Set(isBorne ? [uuid, ...touched] : touched)) void Promise.resolve(key).then(refresh);
}

/** Indexes the burdens of a world that has just loaded, and follows them as tokens come, go and are linked. */
export function trackBurdens(): void {
  const refreshAll = (): void => {
    const burdens = storedBurdens().flatMap((burden) => heirOf(burden) ?? burden);
    new Set([...index.keys(), ...burdens.map(({ uuid }) => uuid)]).forEach(refresh);
  };
  refreshAll();
  onEach(["deleteActor", "createToken", "deleteToken", "createScene", "deleteScene"], refreshAll);
  onUpdate("Token", ["actorLink", "actorId"], refreshAll);
}
