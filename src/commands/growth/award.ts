import { audience } from "../../chat/audience.ts";
import { cardOf, groupMessage } from "../../chat/card.ts";
import { activeRuleset } from "../../data/ruleset-setting.ts";
import { formatList, t } from "../../i18n.ts";
import { report } from "../../notify.ts";
import { type FigureActor, findActor, isListOfObjects, publicName, uuidOf } from "../../queries/actors.ts";
import { countTreasure, type Gains, newTreasure, progressOf } from "../../queries/growth.ts";
import { experienceFor, isLevelDue } from "../../rules/growth.ts";
import { LIMITS } from "../../rules/limits.ts";
import { type Outcome, refuse } from "../../rules/refusal.ts";
import type { Planned } from "../../writer/carry-out.ts";
import { defineRequest } from "../../writer/requests.ts";
import { posting, updating } from "../../writer/write.ts";
import { type Done, doneBy, markingUndone, planReversal } from "../undo/reverse.ts";
import { counting, uncounting } from "./treasure.ts";

export interface AwardOptions {
  /** Adds the treasure that the party has gained since it was last counted, and counts it. */
  treasure?: boolean;
}

interface Request extends AwardOptions {
  uuids: string[];
  points: number;
}

export interface Award {
  /** With those for treasure. */
  points: number;
  each: number;
}

/** What an award's card stores, so that any GM can undo it from any tab. */
interface PastAward extends Done {
  each: number;
  /** The treasure that it was for. */
  gains?: Gains;
  /** By UUID, the level that each figure had. */
  levels: Record<string, number>;
}

/** What an award would come to, and who would have a level due after it. The window and the writer both ask this. */
export function planAward({
  uuids,
  points,
  treasure,
}: Request): Outcome<Award & { actors: FigureActor[]; due: FigureActor[] }> {
  const actors: FigureActor[] = [];
  for (const actor of [...new Set(uuids)].map(findActor)) {
    if (!actor) return refuse("actorMissing");
    if (!actor.isFigure()) return refuse("gainsNoExperience", { name: actor.name });
    actors.push(actor);
  }
  if (actors.length === 0) return refuse("nobodyChosen");
  if (!Number.isFinite(points) || points < 0 || points > LIMITS.amount || (points === 0 && !treasure))
    return refuse("badExperience", { given: String(points), most: LIMITS.amount });
  const total = points + (treasure ? newTreasure().points : 0);
  if (total === 0) return refuse("noNewTreasure");
  const each = Math.floor(total / actors.length);
  const due = actors.filter((actor) => {
    const { level, experience } = progressOf(actor);
    return isLevelDue({ level, experience: experience + each }, activeRuleset().growth);
  });
  return { ok: true, points: total, each, actors, due };
}

const requestAward = defineRequest<Request & { whisper: string[] }, Award & { messageId: string }>(
  "awardExperience",
  {
    actors: ({ uuids }) => uuids,
    plan(request, user) {
      const planned = user.isGM ? planAward(request) : refuse("experienceByGm");
      if (!planned.ok) return planned;
      const { points, each, actors, due } = planned;
      const changes = actors.map((actor) =>
        updating(actor, { system: { details: { experience: progressOf(actor).experience + each } } }),
      );
      const { writes, gains } = counting(request.treasure ? countTreasure() : null);
      const levels = Object.fromEntries(actors.map((actor) => [actor.uuid, progressOf(actor).level]));
      const past: PastAward = { each, gains, levels, ...doneBy(changes) };
      const list = (some: readonly FigureActor[]): string => formatList(some.map(publicName));
      const lines = [
        t("Growth.gets", { names: list(actors), each, count: actors.length }),
        request.treasure ? t("Growth.forTreasure", { points: points - request.points }) : "",
        due.length > 0 ? t("Growth.dueFor", { names: list(due) }) : "",
      ];
      const id = foundry.utils.randomID();
      const told = {
        id,
        title: t("Growth.awarded", { points }),
        lines,
        alias: t("Growth.title"),
        whisper: request.whisper,
      };
      const card = groupMessage(told, { kind: "award", past: JSON.stringify(past) });
      return { ok: true, points, each, messageId: id, act: [...changes, ...writes, posting(card, user)] };
    },
  },
);

/** Splits experience evenly among some figures, rounded down. */
export async function awardExperience(
  actors: readonly Actor.Implementation[],
  points: number,
  options: AwardOptions = {},
): Promise<Outcome<Award & { messageId: string }>> {
  if (!game.user.isGM) return report(refuse("experienceByGm"));
  if (!isListOfObjects(actors)) return report(refuse("notAList"));
  const request = { uuids: actors.map(uuidOf), points, treasure: !!options?.treasure };
  const planned = planAward(request);
  return report(planned.ok ? await requestAward({ ...request, whisper: audience().whisper }) : planned);
}

function planAwardUndo(message: ChatMessage.Implementation | undefined): Planned {
  // A player could write a card whose Undo hands out anything at all.
  const card = message?.author?.isGM ? cardOf(message) : undefined;
  if (!message || card?.kind !== "award" || !card.past) return refuse("nothingToUndo");
  const past = JSON.parse(card.past) as PastAward;
  for (const [uuid, before] of Object.entries(past.levels)) {
    const actor = findActor(uuid);
    if (!actor?.isFigure()) continue;
    const { level, experience } = progressOf(actor);
    const needed = level > before ? experienceFor(level, activeRuleset().growth) : 0;
    if (experience - past.each < needed) return refuse("experienceSpent", { name: actor.name });
  }
  const planned = planReversal(past);
  if (!planned.ok) return planned;
  return {
    ok: true,
    act: [...planned.act, ...uncounting(past.gains), ...markingUndone(message, { past: "" })],
  };
}

const requestUndo = defineRequest<{ id: string }>("undoAward", {
  actors: () => [],
  plan: ({ id }, user) => (user.isGM ? planAwardUndo(game.messages.get(id)) : refuse("experienceByGm")),
});

/** Takes back the experience that a card tells of. Its treasure is then new again. */
export async function undoAward(message: ChatMessage.Implementation): Promise<Outcome> {
  return report(game.user.isGM ? await requestUndo({ id: message?.id ?? "" }) : refuse("experienceByGm"));
}
