import { audience } from "../../chat/audience.ts";
import { groupMessage } from "../../chat/card.ts";
import { FORMAT } from "../../migrations/format.ts";
import { report } from "../../notify.ts";
import type { FigureActor } from "../../queries/actors.ts";
import { bearersOf, namedBearersOf } from "../../queries/burdens.ts";
import { countAfterExpenses } from "../../queries/growth.ts";
import { staysBehind } from "../../queries/journey.ts";
import { worldTime } from "../../queries/light.ts";
import { partyMembers, wholeParty } from "../../queries/party.ts";
import { currentTrip, legsAhead, tripUnderWay } from "../../queries/trip.ts";
import { type Journey, passDays } from "../../rules/journey/days.ts";
import { operationsFrom } from "../../rules/journey/operations.ts";
import type { Morning, PreparedParty } from "../../rules/journey/party.ts";
import {
  checkFlags,
  checkMembers,
  checkTerms,
  type JourneyTerms,
  legsOf,
} from "../../rules/journey/terms.ts";
import { isBackAtStart, startTrip, type Trip, tripAfter, type TripPlan } from "../../rules/journey/trip.ts";
import { type Outcome, refuse } from "../../rules/refusal.ts";
import type { Planned } from "../../writer/carry-out.ts";
import { defineRequest } from "../../writer/requests.ts";
import { storingSequel } from "../../writer/sequel.ts";
import { posting, storingSetting, type Write } from "../../writer/write.ts";
import { bearing } from "../combat/lifting.ts";
import { checkEncounters } from "../encounters.ts";
import { counting } from "../growth/treasure.ts";
import { itemWrites } from "../inventory/item-writes.ts";
import { doneBy } from "../undo/reverse.ts";
import { withHooks } from "../with-hooks.ts";
import { journeyCard } from "./card.ts";
import { endingEffects, lightsLeftBehind } from "./meanwhile.ts";
import { findMembers } from "./members.ts";
import { preparedParty } from "./party.ts";
import { tokenWrites } from "./tokens.ts";
import { storingTrip } from "./trip.ts";
import type { PastJourney } from "./undo.ts";
import { planVitals } from "./vitals.ts";

export interface TravelOptions extends Omit<JourneyTerms, "rest" | "untilShort" | "untilKm"> {
  /** Left out, the party. */
  members?: readonly Actor.Implementation[];
  /** Goes on with the stored trip, as Travel does anyway without days or a route. `days` is then the most that it takes. */
  resume?: boolean;
  /** A trip does not stop before a day on which someone would go short. */
  goShort?: boolean;
}

/** `messageId` is that of the card. */
type Written = Journey & { messageId: string };
export type Traveled = Outcome<Written>;

interface Request {
  uuids: string[];
  terms: JourneyTerms;
  /** A new trip, the stored one, or null for days that are no part of a trip. */
  way: TripPlan | "stored" | null;
  /** The stored trip as the sender saw it, in JSON. If two GMs set out at once, the second has not seen the first's. */
  tripSeen: string;
  whisper: string[];
}

/** A journey as it will go unless something is met on the way. */
interface Forecast {
  actors: FigureActor[];
  party: PreparedParty;
  /** As it is at the start. */
  trip: Trip | null;
  terms: JourneyTerms;
  journey: Journey;
  morning: Morning;
}

function forecastOf({ uuids, terms: given, way, tripSeen }: Request): Outcome<Forecast> {
  if (way && tripSeen !== JSON.stringify(currentTrip())) return refuse("tripChanged");
  const trip = way === "stored" ? currentTrip() : way && startTrip(way);
  if (way === "stored" && legsAhead(trip).length === 0)
    return trip ? refuse("tripOver") : (checkTerms(given) ?? refuse("noTrip"));
  const terms = trip ? { ...given, route: legsAhead(trip), forage: given.forage ?? trip.forage } : given;
  const found = checkMembers(uuids) ?? checkTerms(terms) ?? findMembers(uuids);
  if (!found.ok) return found;
  const prepared = preparedParty(found.actors);
  if (!prepared.ok) return prepared;
  const passed = passDays(prepared.party, terms);
  if (!passed.ok) return passed;
  const { days, km } = passed.journey;
  if (days.length === 0) return refuse("wouldGoShort");
  // One click must not eat up all the supplies of a party that gets nowhere.
  if (trip && km === 0 && terms.days === undefined) return refuse("cannotSetOut");
  return { ...passed, ...prepared, ...found, trip, terms };
}

/** Cuts a journey off after its first day with an encounter. `draws` tell the GM of it. */
async function withEncounters(forecast: Forecast): Promise<Forecast & { draws: Write[] }> {
  const { party, terms, journey } = forecast;
  const legs = legsOf(terms);
  // The table that the GM has chosen for the wilds does not reach into an inn.
  const checked = terms.rest && terms.inn && !terms.encounters ? [] : journey.days;
  const { index, act: draws } = await checkEncounters(checked.map(({ leg }) => legs[leg]?.encounters));
  const days = (index ?? Infinity) + 1;
  const cut = days < journey.days.length ? passDays(party, { ...terms, days }) : null;
  if (!cut?.ok) return { ...forecast, draws };
  return { ...forecast, draws, morning: cut.morning, journey: { ...cut.journey, stop: "encounter" } };
}

/** Takes those who end the journey on foot off their mounts and bearers. */
function gettingDown(actors: readonly FigureActor[], { days, km }: Journey): Write[] {
  const alighted = days.flatMap((day) => day.alighted);
  const walks = (actor: FigureActor, member: number): boolean =>
    alighted.includes(member) ||
    // A rider whose mount is down has walked. If it still named that mount, it would ride again once the mount is healed.
    namedBearersOf(actor).length > bearersOf(actor).length ||
    (km > 0 && bearersOf(actor).some(staysBehind));
  return actors.filter(walks).map((burden) => bearing({ burden, bearers: [] }));
}

/** A party that has moved is in town if its last day ends at an inn, or if it has been there and back. */
function arriving(terms: JourneyTerms, { days, km }: Journey, trip: Trip | null): Write[] {
  const inTown = !!legsOf(terms)[days.at(-1)?.leg ?? 0]?.inn || (!!trip && isBackAtStart(trip));
  return km > 0 ? [storingSetting("whereabouts", { inTown })] : [];
}

async function planTravel(request: Request, user: User.Implementation): Promise<Planned<Written>> {
  const forecast = user.isGM ? forecastOf(request) : refuse("gmOnly");
  if (!forecast.ok) return forecast;
  const { actors, party, terms, journey, morning, draws } = await withEncounters(forecast);
  const gear = party.gearOn(morning);
  const trip = forecast.trip && { ...tripAfter(forecast.trip, journey), forage: !!terms.forage };
  const members = actors.map((actor, member) => ({ actor, ...planVitals(actor, member, journey) }));
  const behind = lightsLeftBehind(actors, journey.seconds);
  const allGear = { drafts: new Map([...gear.drafts, ...behind.drafts]) };
  const items = itemWrites(allGear);
  const isParty = wholeParty().some((actor) => actors.includes(actor));
  const { writes: counts, gains } = counting(isParty ? countAfterExpenses(allGear) : null);
  const changes = [
    ...items,
    ...endingEffects(journey.seconds, items),
    ...gettingDown(actors, journey),
    ...members.flatMap(({ act }) => act),
    ...(trip ? tokenWrites(trip) : []),
    ...(isParty ? arriving(terms, journey, trip) : []),
  ];
  const [id, from, { seconds }] = [foundry.utils.randomID(), worldTime(), journey];
  const past: PastJourney = {
    format: FORMAT,
    seconds,
    gains,
    uuids: actors.map(({ uuid }) => uuid),
    ...(forecast.trip && { trip: tripUnderWay() ?? forecast.trip }),
    ...doneBy(changes, allGear),
  };
  const { whisper } = request;
  const told = journeyCard({ id, terms, journey, trip, members, notices: gear.notices, whisper });
  const card = groupMessage(told, { kind: "journey", endTime: from + seconds, past: JSON.stringify(past) });
  const act = [
    ...changes,
    ...counts,
    ...(trip ? [storingTrip(trip)] : []),
    posting(card, user),
    ...draws,
    ...behind.told,
    storingSequel({ clock: { from, seconds } }),
  ];
  return { ok: true, ...journey, messageId: id, act };
}

const requestJourney = defineRequest<Request, Written>("journey", {
  actors: ({ uuids }) => uuids,
  plan: planTravel,
});

async function setOut(
  terms: JourneyTerms,
  way: Request["way"],
  members: readonly Actor.Implementation[] = partyMembers(),
): Promise<Traveled> {
  if (!game.user.isGM) return refuse("gmOnly");
  const refusal = checkMembers(members) ?? (way && way !== "stored" ? checkTerms(way) : null);
  if (refusal) return refusal;
  if (!members.every((member) => member instanceof Actor)) return refuse("badMembers");
  const [uuids, tripSeen] = [members.map(({ uuid }) => uuid), JSON.stringify(currentTrip())];
  const request = { uuids, terms, way, tripSeen, whisper: audience().whisper };
  const forecast = forecastOf(request);
  if (!forecast.ok) return forecast;
  const operationsOf = operationsFrom(forecast.party.gearOn(forecast.party.start));
  const told = {
    operations: operationsOf(forecast.journey),
    journey: { ...forecast.terms, members: forecast.actors },
  };
  return withHooks("InventoryChange", told, async () => {
    const traveled = await requestJourney(request);
    // An encounter may have cut it short.
    if (traveled.ok) told.operations = operationsOf(traveled);
    return traveled;
  });
}

/** Starts a trip, and travels it to its end or until something stops it. */
export async function travelTrip(
  plan: TripPlan,
  { members, days, goShort }: Pick<TravelOptions, "members" | "days" | "goShort"> = {},
): Promise<Traveled> {
  return report(await setOut({ days, untilShort: !goShort }, plan, members));
}

/** Marches along a route or for some days: eats, drinks, heals, burns lights and moves the clock, for all the members or for none. */
export async function travel(options: TravelOptions = {}): Promise<Traveled> {
  const { members, route, days, terrain, water, grazing, forage, inn, encounters, resume, goShort } = options;
  const terms = { route, days, terrain, water, grazing, forage, inn, encounters };
  const refusal =
    checkFlags({ resume, goShort }, ["resume", "goShort"]) ??
    (route === undefined ? null : checkTerms(terms));
  if (refusal) return report(refusal);
  if (route) return travelTrip({ route: legsOf(terms), forage }, options);
  const resumes = resume ?? days === undefined;
  const going = resumes ? { days, forage, untilShort: !goShort } : { ...terms, rest: false };
  return report(await setOut(going, resumes ? "stored" : null, members));
}

/** Some days in camp, or at an inn. */
export async function rest(
  options: Omit<TravelOptions, "route" | "terrain" | "resume" | "goShort"> = {},
): Promise<Traveled> {
  const { members, days, water, grazing, forage, inn, encounters } = options;
  return report(await setOut({ days, water, grazing, forage, inn, encounters, rest: true }, null, members));
}
