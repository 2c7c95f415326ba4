import type { GroupCard } from "../../chat/card.ts";
import { gmIds, isSecretMember } from "../../chat/speaker.ts";
import { formatList, formatMoney, formatStack, t } from "../../i18n.ts";
import { type FigureActor, publicName } from "../../queries/actors.ts";
import { formatDistance, unitOfTrip } from "../../queries/journey.ts";
import { legsAhead } from "../../queries/trip.ts";
import { type Need, NEEDS } from "../../rules/figure/figure.ts";
import type { Notice } from "../../rules/inventory/operations.ts";
import type { Journey, JourneyDay } from "../../rules/journey/days.ts";
import { lengthOf } from "../../rules/journey/route.ts";
import { type JourneyTerms, legsOf } from "../../rules/journey/terms.ts";
import type { Trip } from "../../rules/journey/trip.ts";
import { sumOf } from "../../rules/party/sums.ts";

export interface Told {
  id: string;
  terms: JourneyTerms;
  journey: Journey;
  /** As the journey leaves it, if that was part of one. */
  trip: Trip | null;
  /** In the order of the journey's members. */
  members: { actor: FigureActor; healed: number }[];
  notices: readonly Notice[];
  /** Who may read it under the roll mode of the GM who asked. Empty for everyone. */
  whisper: string[];
}

/** "3 days of food and 1 day of water", or for a lack "food on 3 days and water on 1 day". It may be empty. */
function listDays(wording: "Days" | "Lack", daysOf: (supply: Need) => number): string {
  const counts = NEEDS.map((supply) => ({ supply, count: daysOf(supply) })).filter(({ count }) => count > 0);
  return formatList(counts.map(({ supply, count }) => t(`Journey.${wording}.${supply}`, { count })));
}

function describeWay({ terms, journey: { days, paid } }: Told): string {
  const legs = legsOf(terms).slice(0, (days.at(-1)?.leg ?? 0) + 1);
  const terrains = new Set(terms.rest ? [] : legs.map(({ terrain = "road" }) => terrain));
  const countOf = (counts: (day: JourneyDay) => boolean): number => days.filter(counts).length;
  const stood = terms.rest ? 0 : countOf(({ km }) => km === 0);
  const [foraged, lodged] = [countOf((day) => day.foraged), countOf((day) => day.paid !== null)];
  const sentences = [
    ...[...terrains].map((terrain) => t(`Journey.Terrain.${terrain}`)),
    days.every(({ leg }) => legs[leg]?.water) && t("Journey.water"),
    days.every(({ leg }) => legs[leg]?.grazing) && t("Journey.grazing"),
    stood > 0 && t("Journey.stood", { count: stood }),
    foraged > 0 && t("Journey.foraged", { count: foraged }),
    lodged > 0 && t("Journey.lodged", { count: lodged, price: formatMoney(paid) }),
  ];
  return sentences.filter(Boolean).join(" ");
}

/** Why it ends here, and how much of the trip is left. What was met is for the GM to tell. */
function describeStop({ journey: { stop }, trip }: Told): string {
  const left = lengthOf(legsAhead(trip));
  const sentences = [
    stop !== "days" && t(`Journey.Stop.${stop}`),
    left > 0 && t("Journey.toGo", { distance: formatDistance(left, unitOfTrip(trip)) }),
  ];
  return sentences.filter(Boolean).join(" ");
}

/** One sentence for all those of `named` who lacked the same. */
function describeLacks({ journey, members }: Told, named: readonly FigureActor[]): string[] {
  const names = new Map<string, string[]>();
  const short = journey.days.flatMap((day) => day.short);
  for (const [member, { actor }] of members.entries()) {
    const lacks = short.filter((each) => each.member === member);
    const list = listDays("Lack", (supply) => lacks.filter((each) => each.supply === supply).length);
    if (list && named.includes(actor)) names.set(list, [...(names.get(list) ?? []), publicName(actor)]);
  }
  return [...names].map(([list, all]) => t("Journey.short", { name: formatList(all), list }));
}

/** "Burnt out: 2 × Torch and Candle.", of the lights that these figures bore, or an empty text. */
function describeBurntOut(notices: readonly Notice[], bearers: readonly FigureActor[]): string {
  const names = notices
    .filter(({ code, details }) => code === "burntOut" && bearers.some(({ uuid }) => uuid === details.holder))
    .map(({ details }) => String(details.name));
  const lights = [...new Set(names)].map((name) =>
    formatStack(name, names.filter((each) => each === name).length),
  );
  return lights.length > 0 ? t("Journey.burntOut", { list: formatList(lights) }) : "";
}

export function journeyCard(told: Told): GroupCard {
  const { id, terms, journey, members, notices } = told;
  const count = journey.days.length;
  const title = t(terms.rest ? "Journey.rested" : "Journey.traveled", {
    count,
    distance: formatDistance(journey.km, unitOfTrip(told.trip)),
  });
  const isSecret = members.every(({ actor }) => isSecretMember(actor));
  const named = members.map(({ actor }) => actor).filter((actor) => isSecret || !isSecretMember(actor));
  const namedAt = (index: number): FigureActor | undefined =>
    named.find((actor) => actor === members[index]?.actor);
  // Those past the figures are their carts.
  const totals = journey.members.filter((_, index) => index >= members.length || namedAt(index));
  const walking = journey.days.flatMap(({ alighted }) => alighted.flatMap((index) => namedAt(index) ?? []));
  const used = listDays("Days", (supply) => sumOf(totals, (member) => member.used[supply]));
  const healed = members
    .filter(({ actor, healed }) => healed > 0 && named.includes(actor))
    .map(({ actor, healed }) => t("Journey.healedOne", { name: publicName(actor), healed }));
  const lines = [
    describeStop(told),
    describeWay(told),
    used ? t("Journey.used", { list: used }) : t("Journey.usedNothing"),
    ...describeLacks(told, named),
    healed.length > 0 ? t("Journey.healed", { list: formatList(healed) }) : "",
    ...walking.map((actor) => t("Journey.alighted", { name: publicName(actor) })),
    describeBurntOut(notices, named),
  ];
  return { id, title, lines, alias: t("Journey.speaker"), whisper: isSecret ? gmIds() : told.whisper };
}
