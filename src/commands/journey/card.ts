import type { GroupCard } from "../../chat/card.ts";
import { gmIds, speakingToken } from "../../chat/speaker.ts";
import { formatList, t } from "../../i18n.ts";
import { type FigureActor, publicName } from "../../queries/actors.ts";
import { formatDistance } from "../../queries/journey.ts";
import { type Need, NEEDS } from "../../rules/figure/figure.ts";
import type { Notice } from "../../rules/inventory/operations.ts";
import type { Journey } from "../../rules/journey/days.ts";
import type { JourneyTerms } from "../../rules/journey/terms.ts";

export interface Told {
  id: string;
  terms: JourneyTerms;
  journey: Journey;
  /** In the order of the journey's members. */
  members: { actor: FigureActor; healed: number }[];
  notices: readonly Notice[];
  /** Who may read it under the roll mode of the GM who asked. Empty for everyone. */
  whisper: string[];
}

function isHidden(actor: FigureActor): boolean {
  return !actor.hasPlayerOwner && !!speakingToken(actor)?.hidden;
}

/** "3 days of food and 1 day of water", or an empty text. */
function listDays(daysOf: (supply: Need) => number): string {
  const counts = NEEDS.map((supply) => ({ supply, count: daysOf(supply) })).filter(({ count }) => count > 0);
  return formatList(counts.map(({ supply, count }) => t(`Journey.Days.${supply}`, { count })));
}

function describeWay({ terms: { rest, terrain = "road", water, grazing }, journey }: Told): string {
  const stood = journey.days.filter(({ km }) => km === 0).length;
  const sentences = [
    !rest && t(`Journey.Terrain.${terrain}`),
    water && t("Journey.water"),
    grazing && t("Journey.grazing"),
    !rest && stood > 0 && t("Journey.stood", { count: stood }),
  ];
  return sentences.filter(Boolean).join(" ");
}

function describeLack({ days }: Journey, actor: FigureActor, member: number): string {
  const lacks = days.flatMap(({ short }) => short.filter((each) => each.member === member));
  const lists = NEEDS.flatMap((supply) => {
    const count = lacks.filter((each) => each.supply === supply).length;
    return count > 0 ? t(`Journey.Lack.${supply}`, { count }) : [];
  });
  return lists.length > 0 ? t("Journey.short", { name: publicName(actor), list: formatList(lists) }) : "";
}

export function journeyCard(told: Told): GroupCard {
  const { id, terms, journey, members, notices } = told;
  const count = journey.days.length;
  const title = t(terms.rest ? "Journey.rested" : "Journey.traveled", {
    count,
    distance: formatDistance(journey.km),
  });
  const isSecret = members.every(({ actor }) => isHidden(actor));
  const isNamed = (actor: FigureActor): boolean => isSecret || !isHidden(actor);
  const used = listDays((supply) => journey.members.reduce((sum, member) => sum + member.used[supply], 0));
  const healed = members
    .filter(({ actor, healed }) => healed > 0 && isNamed(actor))
    .map(({ actor, healed }) => t("Journey.healedOne", { name: publicName(actor), healed }));
  const burnt = notices.flatMap(({ code, details }) => (code === "burntOut" ? String(details.name) : []));
  const lines = [
    describeWay(told),
    used ? t("Journey.used", { list: used }) : t("Journey.usedNothing"),
    ...members.map(({ actor }, member) => (isNamed(actor) ? describeLack(journey, actor, member) : "")),
    healed.length > 0 ? t("Journey.healed", { list: formatList(healed) }) : "",
    burnt.length > 0 ? t("Journey.burntOut", { list: formatList(burnt) }) : "",
  ];
  return { id, title, lines, alias: t("Journey.speaker"), whisper: isSecret ? gmIds() : told.whisper };
}
