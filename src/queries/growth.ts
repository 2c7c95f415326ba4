import { activeRuleset } from "../data/ruleset-setting.ts";
import { setting, type TreasureCount } from "../data/settings.ts";
import { t } from "../i18n.ts";
import { SYSTEM_ID } from "../id.ts";
import { type Derived, deriveFigure } from "../rules/figure/derive.ts";
import type { Ability } from "../rules/figure/figure.ts";
import { experienceFor, hitPointsGained, isLevelDue, type Progress } from "../rules/growth.ts";
import type { Plan } from "../rules/inventory/operations.ts";
import { sumOf } from "../rules/party/sums.ts";
import { type Outcome, refuse } from "../rules/refusal.ts";
import { worthOfItems } from "../rules/trade/worth.ts";
import { type FigureActor, nameFor } from "./actors.ts";
import { burdensOf } from "./burdens.ts";
import { isBlankCharacter } from "./creation.ts";
import { affectedAfter } from "./inventory/worn-effects.ts";
import { wholeParty } from "./party.ts";
import { isShop, isTemplate } from "./template-actors.ts";

/** What a level raises: one of the two. */
export interface LevelChoice {
  ability?: Ability;
  skillId?: string;
}

export interface Level {
  /** The one that is gained. */
  level: number;
  /** The score or the skill, and what it rises to. */
  name: string;
  value: number;
  /** What is added to maximum hit points. */
  hitPoints: number;
}

/** What is stored. A level is written on top of that, and never on top of what effects make of it. */
function storedOf(actor: FigureActor): FigureActor["system"] {
  return actor._source.system as FigureActor["system"];
}

export function progressOf(actor: FigureActor): Progress {
  return storedOf(actor).details;
}

export function hasLevelDue(actor: FigureActor): boolean {
  return isLevelDue(progressOf(actor), activeRuleset().growth);
}

/** The next level with one choice, and its changes to the actor's `system`. The window and the writer both ask this. */
export function planLevel(
  actor: FigureActor,
  choice: LevelChoice,
  user: User.Implementation,
): Outcome<Level & { system: object }> {
  const [ruleset, { abilities, details, hp }] = [activeRuleset(), storedOf(actor)];
  const { ability, skillId } = choice ?? {};
  const skill = actor.items.find(({ id, type }) => type === "skill" && id === skillId);
  if (skillId ? !skill || ability : !ability || !ruleset.abilities.includes(ability))
    return refuse("badLevelChoice", { abilities: ruleset.abilities.join(", ") });
  const level = details.level + 1;
  if (!hasLevelDue(actor)) {
    const needed = Math.max(1, experienceFor(level, ruleset.growth));
    return refuse("noLevelDue", {
      name: nameFor(user, actor),
      level,
      needed,
      experience: details.experience,
    });
  }
  const raised = ability
    ? { name: t(`Ability.${ability}`), value: abilities[ability] + 1 }
    : {
        name: skill?.name ?? "",
        value: Number(foundry.utils.getProperty(skill?._source ?? {}, "system.level")) + 1,
      };
  const hitPoints = hitPointsGained(ability, ruleset);
  const system = {
    details: { level },
    hp: { max: hp.max + hitPoints },
    ...(ability && { abilities: { [ability]: raised.value } }),
  };
  return { ok: true, level, ...raised, hitPoints, system };
}

/** What a choice would make of a figure's load and movement, with its effects applied. */
export function previewLevel(actor: FigureActor, choice: LevelChoice): Outcome<Level & { derived: Derived }> {
  const planned = planLevel(actor, choice, game.user);
  if (!planned.ok) return planned;
  const { system, ...level } = planned;
  return {
    ...level,
    derived: deriveFigure({ ...actor.figure, ...affectedAfter(actor, system) }, activeRuleset()),
  };
}

/** What a figure or a cart came into the world with. A character that was filled in by hand had the starting money. */
function startingWorthOf(actor: Actor.Implementation): number {
  const isByHand = actor.type === "character" && !isBlankCharacter(actor);
  return actor.flags[SYSTEM_ID]?.startingWorth ?? (isByHand ? activeRuleset().creation.money : 0);
}

/** What one actor owns, now or after a plan. */
export function treasureOf(actor: Actor.Implementation, plan?: Pick<Plan, "drafts">): TreasureCount[string] {
  const { items = [] } = plan?.drafts.get(actor.uuid)?.toFigure() ?? actor.figure;
  return { worth: worthOfItems(items), start: startingWorthOf(actor) };
}

/**
 * What the party owns, now or after a plan. Its carts and the stashes that players own count too, so that putting a
 * thing away changes nothing. One who has left stays in the count, so that its old gear is neither lost with it, nor new
 * when it comes back or is looted. But what it has found since is not brought home.
 */
export function countTreasure(plan?: Pick<Plan, "drafts">): TreasureCount {
  const members = wholeParty();
  const stashes = game.actors.filter(
    (actor) => actor.type === "stash" && actor.hasPlayerOwner && !isShop(actor) && !isTemplate(actor),
  );
  const carts = members.flatMap((actor) => burdensOf(actor)).filter(({ type }) => type === "stash");
  const count: TreasureCount = {};
  for (const actor of new Set([...members, ...carts, ...stashes]))
    count[actor.id ?? ""] = treasureOf(actor, plan);
  for (const [id, last] of Object.entries(setting("treasureCount"))) {
    const gone = count[id] ? undefined : game.actors.get(id);
    if (!gone) continue;
    const { worth, start } = treasureOf(gone, plan);
    count[id] = { worth: Math.min(worth, last.worth + start - last.start), start };
  }
  return count;
}

/** By actor id, a rise or a fall in worth. */
export type Gains = Record<string, number>;

/** How a count differs from the stored one. What a newcomer started with is no gain. */
export function gainsIn(count: TreasureCount): Gains {
  const stored = setting("treasureCount");
  const gainOf = (id: string): number => {
    const { worth = 0, start = 0 } = stored[id] ?? {};
    return count[id] ? count[id].worth - worth - (count[id].start - start) : -worth;
  };
  return Object.fromEntries(Object.keys({ ...stored, ...count }).map((id) => [id, gainOf(id)]));
}

/** Never below 0. It is rounded, since a difference of two decimals can fall a hair short of a whole point. */
function netOf(gains: Gains): number {
  return Math.max(0, Number(sumOf(Object.values(gains), Number).toFixed(6)));
}

/** The count against which these gains are still new. */
export function countWithout(gains: Gains, count: TreasureCount = setting("treasureCount")): TreasureCount {
  const lessened = Object.entries(gains).map(([id, gain]) => {
    const { worth = 0, start = 0 } = count[id] ?? {};
    return [id, { worth: worth - gain, start }];
  });
  return { ...count, ...Object.fromEntries(lessened) };
}

/**
 * What the party has gained since its treasure was last counted. Totals are kept, and no mark on each thing, so a gem
 * that is sold, split or handed on is not new again.
 */
export function newTreasure(): { worth: number; points: number } {
  const gain = netOf(gainsIn(countTreasure()));
  const points = gain * activeRuleset().growth.treasureExperience;
  return { worth: gain, points: Math.floor(Number(points.toFixed(6))) };
}

/** The count that leaves the new treasure as it is now, so that neither a plan nor earlier spending comes off a haul. */
export function countAfterExpenses(plan: Pick<Plan, "drafts">): TreasureCount {
  const gains = gainsIn(countTreasure());
  return countWithout(netOf(gains) > 0 ? gains : {}, countTreasure(plan));
}
