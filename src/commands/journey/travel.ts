import { audience } from "../../compat.ts";
import { activeRuleset } from "../../data/ruleset-setting.ts";
import { report } from "../../notify.ts";
import type { FigureActor } from "../../queries/actors.ts";
import { isDown } from "../../queries/combat/turn.ts";
import { journeyMembers } from "../../queries/journey.ts";
import { worldTime } from "../../queries/light.ts";
import { partyMembers } from "../../queries/party.ts";
import { openContext } from "../../rules/inventory/plan.ts";
import { type Journey, passDays } from "../../rules/journey/days.ts";
import { checkJourney, type JourneyTerms } from "../../rules/journey/terms.ts";
import { type Outcome, refuse } from "../../rules/refusal.ts";
import { settleActors } from "../../writer/items/recovery.ts";
import { defineRequest } from "../../writer/requests.ts";
import { healingFor, liftMarks } from "../combat/damage.ts";
import { postJourney } from "./card.ts";
import { findMembers } from "./members.ts";
import { rememberJourney } from "./undo.ts";
import { effectsOfLack, type Vitals, vitalsOf } from "./vitals.ts";
import { writePassage } from "./write.ts";

export interface TravelOptions extends Omit<JourneyTerms, "rest"> {
  /** Left out, the party. */
  members?: readonly Actor.Implementation[];
}

/** `messageId` is that of the card. */
export type Traveled = Outcome<Journey & { messageId: string }>;

interface Request {
  uuids: string[];
  terms: JourneyTerms;
  whisper: string[];
}

interface MemberChange {
  actor: FigureActor;
  uuid: string;
  before: Vitals;
  vitals: Vitals;
  healed: number;
}

function changeOf(actor: FigureActor, member: number, { days, members }: Journey): MemberChange {
  const { healing = 0, hunger = 0 } = members[member] ?? {};
  const lacks = days.at(-1)?.short.flatMap((each) => (each.member === member ? each.supply : [])) ?? [];
  const healed = actor.statuses.has("dead") ? 0 : healingFor(actor, healing);
  const before = vitalsOf(actor);
  const vitals = { hp: before.hp + healed, hunger: 0, effects: effectsOfLack(lacks, hunger) };
  return { actor, uuid: actor.uuid, before, vitals, healed };
}

async function handle({ uuids, terms, whisper }: Request, user: User.Implementation): Promise<Traveled> {
  if (!user.isGM) return refuse("gmOnly");
  const found = checkJourney(uuids, terms) ?? findMembers(uuids);
  if (!found.ok) return found;
  const { actors } = found;
  const keys = actors.map(({ uuid }) => uuid);
  // Mounts have joined, which may make too many.
  const tooMany = checkJourney(keys, terms);
  if (tooMany) return tooMany;
  await settleActors(keys);

  const holders = journeyMembers(actors).map((figure, member) => ({
    key: keys[member] ?? "",
    figure,
    mountKey: keys[figure.mount ?? -1],
  }));
  const ruleset = activeRuleset();
  const gear = openContext({ holders, ruleset, newId: () => foundry.utils.randomID(), now: worldTime() });
  const journey = passDays(gear, terms, ruleset.journey);
  const members = actors.map((actor, member) => changeOf(actor, member, journey));
  const fallen = actors.filter(isDown);
  const { seconds } = journey;
  const written = await writePassage({ gear, members, seconds }, user);
  if (!written.ok) return written;

  const id = foundry.utils.randomID();
  rememberJourney({ id, endTime: worldTime(), seconds, reversals: written.reversals, members });
  await Promise.all(fallen.filter((actor) => !isDown(actor)).map(liftMarks));
  await postJourney({ id, terms, journey, members, notices: gear.notices, whisper });
  return { ok: true, ...journey, messageId: id };
}

const requestJourney = defineRequest("journey", { actors: ({ uuids }: Request) => uuids, handle });

async function setOut(options: TravelOptions, isRest: boolean): Promise<Traveled> {
  if (!game.user.isGM) return refuse("gmOnly");
  const { members = partyMembers(), days, terrain, water, grazing } = options ?? {};
  const terms = { days, terrain, water, grazing, rest: isRest };
  const refusal = checkJourney(members, terms);
  if (refusal) return refusal;
  if (!members.every((member) => member instanceof Actor)) return refuse("badMembers");
  return requestJourney({ uuids: members.map(({ uuid }) => uuid), terms, whisper: audience().whisper });
}

/** Marches for some days: eats, drinks, heals, burns lights and moves the clock, for all the members or for none. */
export async function travel(options: TravelOptions): Promise<Traveled> {
  return report(await setOut(options, false));
}

/** The same days, spent in camp. */
export async function rest(options: Omit<TravelOptions, "terrain">): Promise<Traveled> {
  return report(await setOut(options, true));
}
