import { asFigureItem } from "../../data/adapter.ts";
import { findActor, tokensOf } from "../../queries/actors.ts";
import { type Bond, namedIn, storedBearers, storedBurdens } from "../../queries/burdens.ts";
import { turnOf } from "../../queries/combat/turn.ts";
import { isHelpless } from "../../queries/defeat.ts";
import { worldTime } from "../../queries/light.ts";
import { spotOf } from "../../queries/space/spots.ts";
import type { Spot } from "../../rules/figure/item.ts";
import { getOrAdd } from "../../rules/get-or-add.ts";
import { hash } from "../../rules/hash.ts";
import { fingerprintOf, locksOf } from "../../rules/inventory/fingerprint.ts";
import { kindOf } from "../../rules/inventory/identity.ts";
import { groundSpotOf } from "../../rules/inventory/inventory.ts";
import type { Plan } from "../../rules/inventory/operations.ts";
import type { Reversal, StackChange } from "../../rules/inventory/undo.ts";
import { dependsOnTime } from "../../rules/light/plan.ts";
import { LIMITS } from "../../rules/limits.ts";
import { defineMessage, type Tab, thisTab } from "../../writer/socket.ts";
import { isTabOpen } from "../../writer/tabs.ts";
import { type Act, uuidOfWrite, writesIn } from "../../writer/write.ts";
import { noteUndone } from "../pending/made.ts";
import { type Done, doneBy } from "./reverse.ts";

/** A holder as an act left it. */
export interface HolderState {
  key: string;
  /** What the act did to its stacks, and a hash of what kind of thing each is. */
  stacks: (StackChange & { kind?: number })[];
  items: number;
  locks: number;
  turn: string | null;
}

/** What every tab is told of an act: enough to tell whether undoing it would work. */
export interface UndoOffer {
  stepId: string;
  /** The spend that paid for it. */
  spendId?: string;
  /** The shops that took part. An endless one is no holder, since nothing of it changes. */
  shops: string[];
  userId: string | null;
  sceneId: string | null;
  holders: HolderState[];
  /** Where the act put things on the ground. */
  dropped: { key: string; name: string; spot: Spot }[];
  /** The world time of an act that lit a thing or put one out. It can be undone only then. */
  time: number | null;
  /** An act that lifted or put down can be undone only while its burdens and bearers are as it left them. */
  places?: Places;
}

/** By tab and actor, oldest first. */
const offers = new Map<string, { tab: Tab; byActor: Map<string, UndoOffer[]> }>();
/** What is to be put back stays in the writer's tab, where nobody can forge it. */
const done = new WeakMap<UndoOffer, Done>();

/** Changes when the figure's next turn starts, when it rolls dice, and when its combat ends. Null outside combat. */
export function turnStampOf(actor: Actor.Implementation, sceneId: string | null): string | null {
  const turn = turnOf(actor, sceneId);
  return turn && [turn.combatant.id, turn.round, turn.spends.findLast(({ final }) => final)?.id].join();
}

/** Some burdens and bearers, and a hash that changes when any of them moves, lifts, puts down, falls or gets up. */
export interface Places {
  uuids: readonly string[];
  hash: number;
}

export function placesOf(uuids: readonly string[]): Places {
  const borne = storedBurdens().flatMap(storedBearers);
  const places = uuids
    .map(findActor)
    .map(
      (actor) =>
        actor && [
          storedBearers(actor),
          borne.filter((uuid) => uuid === actor.uuid).length,
          tokensOf(actor).map(spotOf),
          isHelpless(actor),
        ],
    );
  return { uuids, hash: hash(JSON.stringify(places)) };
}

export function isAsLeft(places: Places): boolean {
  return placesOf(places.uuids).hash === places.hash;
}

/** The burdens that an act lifts or puts down, and their bearers before and after. Call it before the act is written. */
export function tiedBy(act: Act): string[] {
  return writesIn(act).flatMap((write) => {
    const bond = write.data.system as Bond | undefined;
    const burden = bond?.bearers && findActor(uuidOfWrite(write));
    return burden ? [burden.uuid, ...storedBearers(burden), ...namedIn(bond)] : [];
  });
}

export function kindIn(actor: Actor.Implementation, id: string): number | undefined {
  const item = actor.items.get(id);
  return item && hash(kindOf(asFigureItem(item)));
}

function stateOf({ key, stacks }: Reversal, sceneId: string | null): HolderState[] {
  const actor = findActor(key);
  if (!actor) return [];
  const { figure } = actor;
  const kinds = stacks.map(({ data: _data, ...change }) => ({ ...change, kind: kindIn(actor, change._id) }));
  return [
    {
      key,
      stacks: kinds,
      items: fingerprintOf(figure),
      locks: locksOf(figure),
      turn: turnStampOf(actor, sceneId),
    },
  ];
}

function tellSheets(keys: Iterable<string>): void {
  for (const key of keys) {
    const actor = findActor(key);
    if (actor) Hooks.callAll("packAndPace.undoChanged", actor);
  }
}

function offersOf(tab: Tab): Map<string, UndoOffer[]> {
  return getOrAdd(offers, tab.id, { tab, byActor: new Map() }).byActor;
}

export function offersFrom(tab: Tab, key: string): readonly UndoOffer[] {
  return offers.get(tab.id)?.byActor.get(key) ?? [];
}

/** An offer to add, the id of one to drop, or all that a tab has. */
type News = { add: UndoOffer } | { drop: string } | { all: [string, UndoOffer[]][] };

function take(news: News, tab: Tab): void {
  const byActor = offersOf(tab);
  const changed = new Map("all" in news ? news.all : []);
  if ("add" in news)
    for (const { key } of news.add.holders)
      changed.set(key, [...offersFrom(tab, key), news.add].slice(-LIMITS.undoSteps));
  if ("drop" in news)
    for (const [key, list] of byActor)
      if (list.some(({ stepId }) => stepId === news.drop))
        changed.set(
          key,
          list.filter(({ stepId }) => stepId !== news.drop),
        );
  for (const [key, list] of changed) byActor.set(key, list);
  tellSheets(changed.keys());
}

const sendNews = defineMessage("undoOffers", take);

function announce(news: News): void {
  take(news, thisTab());
  sendNews(news);
}

export function doneIn(offer: UndoOffer): Done | undefined {
  return done.get(offer);
}

export function forgetStep({ stepId }: UndoOffer): void {
  noteUndone(stepId);
  announce({ drop: stepId });
}

function droppedBy({ moves, drafts }: Plan): UndoOffer["dropped"] {
  const dropped = new Map<string, UndoOffer["dropped"][number]>();
  for (const { to, landedId } of moves) {
    const entry = drafts.get(to)?.entries.get(landedId);
    const spot = entry && groundSpotOf(entry);
    if (spot)
      dropped.set([to, spot.sceneId, spot.x, spot.y].join(), { key: to, name: entry.item.name ?? "", spot });
  }
  return [...dropped.values()];
}

export interface Step extends Pick<UndoOffer, "stepId" | "spendId" | "sceneId"> {
  user: User.Implementation;
  /** Whose Undo takes back an act that changes no gear, such as a spell. */
  key?: string;
  /** The same for a lift: the burden and its bearers. */
  train?: readonly string[];
}

/** The same act, but the writer keeps it for Undo once it is written. `gear` is the plan behind its writes of Items. */
export function undoable(act: Act, gear: Plan | undefined, { user, key, train, ...step }: Step): Act {
  const [changes, tied] = [doneBy(act, gear), tiedBy(act)];
  const time = gear && dependsOnTime(gear) ? worldTime() : null;
  const remember = (): void => {
    const keys = changes.reversals.length > 0 ? [] : (train ?? (key ? [key] : []));
    const reversals = [...changes.reversals, ...keys.map((each) => ({ key: each, stacks: [] }))];
    const offer = {
      ...step,
      userId: user.id,
      shops: gear?.receipts.map(({ shop }) => shop) ?? [],
      holders: reversals.flatMap((reversal) => stateOf(reversal, step.sceneId)),
      dropped: gear ? droppedBy(gear) : [],
      time,
      ...(tied.length > 0 && { places: placesOf(tied) }),
    };
    done.set(offer, changes);
    if (offer.holders.length > 0) announce({ add: offer });
  };
  return [...act, remember];
}

/** Tells each tab that opens what can be undone, and drops what belonged to tabs and actors that are gone. */
export function shareUndoOffers(): void {
  Hooks.on("updateWorldTime", () => {
    for (const { byActor } of offers.values())
      for (const [key, list] of byActor) if (list.some(({ time }) => time !== null)) tellSheets([key]);
  });
  Hooks.on("packAndPace.tabsChanged", () => {
    const own = offersOf(thisTab());
    for (const key of own.keys()) if (!findActor(key)) own.delete(key);
    if (own.size > 0) announce({ all: [...own] });
    for (const { tab, byActor } of offers.values()) {
      if (!isTabOpen(tab)) offers.delete(tab.id);
      if (tab !== thisTab()) tellSheets(byActor.keys());
    }
  });
}
