import { audience } from "../../chat/audience.ts";
import { dataOf } from "../../data/adapter.ts";
import { activeRuleset } from "../../data/ruleset-setting.ts";
import { FORMAT } from "../../migrations/format.ts";
import { report } from "../../notify.ts";
import type { FigureActor } from "../../queries/actors.ts";
import { isDown } from "../../queries/combat/turn.ts";
import { withSignature } from "../../queries/inventory/signature.ts";
import { journeyMembers } from "../../queries/journey.ts";
import { worldTime } from "../../queries/light.ts";
import { partyMembers } from "../../queries/party.ts";
import type { Plan } from "../../rules/inventory/operations.ts";
import { openContext, type PlanInput } from "../../rules/inventory/plan.ts";
import { reversalsOf } from "../../rules/inventory/undo.ts";
import { stageWrites } from "../../rules/inventory/writes.ts";
import { type Journey, passDays } from "../../rules/journey/days.ts";
import { operationsOf } from "../../rules/journey/operations.ts";
import { checkJourney, type JourneyTerms } from "../../rules/journey/terms.ts";
import { type Outcome, refuse } from "../../rules/refusal.ts";
import { settleActors, settleSequels } from "../../writer/items/recovery.ts";
import { defineRequest } from "../../writer/requests.ts";
import { withHooks } from "../../writer/with-hooks.ts";
import { healingFor } from "../combat/damage.ts";
import { journeyCard } from "./card.ts";
import { findMembers } from "./members.ts";
import type { PastJourney } from "./undo.ts";
import { effectsOfLack, lackOf, type VitalsChange } from "./vitals.ts";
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

/** A journey that has been lived through on drafts. */
interface Planned {
  actors: FigureActor[];
  input: PlanInput;
  gear: Plan;
  journey: Journey;
}

function plan(uuids: readonly string[], terms: JourneyTerms): Outcome<Planned> {
  const found = checkJourney(uuids, terms) ?? findMembers(uuids);
  if (!found.ok) return found;
  const { actors } = found;
  // Mounts have joined, which may make too many.
  const tooMany = checkJourney(actors, terms);
  if (tooMany) return tooMany;
  const holders = journeyMembers(actors).map((figure, member) => ({
    key: actors[member]?.uuid ?? "",
    figure,
    mountKey: actors[figure.mount ?? -1]?.uuid,
  }));
  const ruleset = activeRuleset();
  const input = { holders, ruleset, newId: () => foundry.utils.randomID(), now: worldTime() };
  const gear = openContext(input);
  return { ok: true, actors, input, gear, journey: passDays(gear, terms, ruleset.journey) };
}

function changeOf(actor: FigureActor, member: number, { days, members }: Journey): VitalsChange {
  const { healing = 0, hunger = 0 } = members[member] ?? {};
  const lacks = days.at(-1)?.short.flatMap((each) => (each.member === member ? each.supply : [])) ?? [];
  const healed = actor.statuses.has("dead") ? 0 : healingFor(actor, healing);
  const to = { hunger: 0, effects: effectsOfLack(lacks, hunger) };
  return { uuid: actor.uuid, healed, from: lackOf(actor), to };
}

async function handle({ uuids, terms, whisper }: Request, user: User.Implementation): Promise<Traveled> {
  if (!user.isGM) return refuse("gmOnly");
  if (!(await settleSequels())) return refuse("transferPending");
  const found = checkJourney(uuids, terms) ?? findMembers(uuids);
  if (found.ok) await settleActors(found.actors.map(({ uuid }) => uuid));
  const planned = plan(uuids, terms);
  if (!planned.ok) return planned;
  const { actors, gear, journey } = planned;
  const { seconds } = journey;
  const members = actors.map((actor, member) => changeOf(actor, member, journey));
  const healings = actors.map((actor, member) => ({ actor, healed: members[member]?.healed ?? 0 }));
  const woken = healings
    .filter(({ actor, healed }) => isDown(actor) && actor.system.hp.value + healed > 0)
    .map(({ actor }) => actor.uuid);
  const staged = stageWrites(gear);
  const reversals = reversalsOf(gear, staged, (item) => withSignature(dataOf(item)));
  const past: PastJourney = { format: FORMAT, seconds, reversals, members };
  const id = foundry.utils.randomID();
  const told = journeyCard({ id, terms, journey, members: healings, notices: gear.notices, whisper });
  const card = { ...told, past: JSON.stringify(past) };
  const written = await writePassage(staged, { id, members, woken, startTime: worldTime(), seconds, card });
  return written.ok ? { ok: true, ...journey, messageId: id } : written;
}

const requestJourney = defineRequest("journey", { actors: ({ uuids }: Request) => uuids, handle });

async function setOut(options: TravelOptions, isRest: boolean): Promise<Traveled> {
  if (!game.user.isGM) return refuse("gmOnly");
  const { members = partyMembers(), days, terrain, water, grazing } = options ?? {};
  const terms = { days, terrain, water, grazing, rest: isRest };
  const refusal = checkJourney(members, terms);
  if (refusal) return refusal;
  if (!members.every((member) => member instanceof Actor)) return refuse("badMembers");
  const uuids = members.map(({ uuid }) => uuid);
  const planned = plan(uuids, terms);
  if (!planned.ok) return planned;
  const operations = operationsOf(openContext(planned.input), planned.journey);
  return withHooks("InventoryChange", { operations, journey: { ...terms, members: planned.actors } }, () =>
    requestJourney({ uuids, terms, whisper: audience().whisper }),
  );
}

/** Marches for some days: eats, drinks, heals, burns lights and moves the clock, for all the members or for none. */
export async function travel(options: TravelOptions): Promise<Traveled> {
  return report(await setOut(options, false));
}

/** The same days, spent in camp. */
export async function rest(options: Omit<TravelOptions, "terrain">): Promise<Traveled> {
  return report(await setOut(options, true));
}
