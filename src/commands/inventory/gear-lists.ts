import { activeDenominations } from "../../data/denomination-setting.ts";
import { checkFormula } from "../../data/formulas.ts";
import { WEAPON_FORMULAS } from "../../data/item/weapon.ts";
import { massUnit } from "../../data/settings.ts";
import { formatGear } from "../../exchange/format-gear.ts";
import {
  type GearItem,
  type GearList,
  type ParseOptions,
  type Problem,
  warning,
} from "../../exchange/list.ts";
import { parseGear } from "../../exchange/parse-gear.ts";
import { describeRefusal, t } from "../../i18n.ts";
import { notify, report } from "../../notify.ts";
import { findActor, nameFor, owns } from "../../queries/actors.ts";
import { complete } from "../../queries/inventory/item-sources.ts";
import { knownItems } from "../../queries/inventory/known-items.ts";
import { readableData, visibleDocuments } from "../../queries/inventory/secrets.ts";
import { worldTime } from "../../queries/light.ts";
import { type FigureItem, isUnidentified, massOfOne, withFields } from "../../rules/figure/item.ts";
import { isLit, secondsBurnt, secondsEach } from "../../rules/light/burning.ts";
import { type Outcome, type Refusal, refuse } from "../../rules/refusal.ts";

export type Imported = Outcome<{ count: number; warnings?: string[] }>;

export function describeProblem(problem: Problem): string {
  const cause = describeRefusal({ ok: false, ...problem });
  const text = problem.unused ? t(`Exchange.unused.${problem.unused}`, { cause }) : cause;
  if (problem.row === null) return text;
  return t(problem.column ? "Exchange.inCell" : "Exchange.inRow", {
    row: problem.row,
    column: problem.column ?? "",
    text,
  });
}

/** Why an actor cannot take a skill, besides those that it is `learning`. */
export function checkLearning(
  actor: Actor.Implementation,
  skill: string,
  learning?: ReadonlySet<string>,
): Refusal | null {
  if (!actor.isFigure()) return refuse("notGear");
  const name = nameFor(game.user, actor);
  if (!owns(game.user, actor)) return refuse("notYours", { name });
  return learning?.has(skill) || actor.itemTypes.skill.some((known) => known.name === skill)
    ? refuse("hasSkill", { name, skill })
    : null;
}

/** Leaves out the skills that the actor cannot take, and ends the loans that cannot go on. It warns of each. */
function fitTo(actor: Actor.Implementation | undefined, list: GearList): GearList {
  const listed = new Set<string>();
  for (const row of list.rows.filter(({ status }) => status === "imported")) {
    const { name, type, system } = row.item;
    const refusal = actor && type === "skill" && checkLearning(actor, name, listed);
    if (type === "skill") listed.add(name);
    if (refusal) {
      row.status = "leftOut";
      list.problems.push(warning(null, refusal));
    } else if (system.ownerUuid && !(actor?.isFigure() && findActor(system.ownerUuid))) {
      system.ownerUuid = null;
      list.problems.push(warning(null, refuse("loanEnds", { name })));
    }
  }
  return { ...list, items: list.rows.flatMap(({ status, item }) => (status === "imported" ? item : [])) };
}

/** Reads a list in the world's unit and coins, for an actor or else the sidebar, and checks what only Foundry can. */
export function readGear(text: string, options: ParseOptions, actor?: Actor.Implementation): GearList {
  const list = parseGear(text, {
    unit: massUnit(),
    denominations: activeDenominations(),
    checkFormula: (key, formula) => checkFormula(formula, WEAPON_FORMULAS[key]),
    checkItem(item) {
      const outcome = complete(item);
      return outcome.ok ? null : outcome;
    },
    ...options,
  });
  return fitTo(actor, list);
}

async function addToWorld(items: readonly GearItem[]): Promise<Outcome> {
  if (!game.user.can("ITEM_CREATE")) return refuse("mayNotCreate");
  const ids = new Map<string | null | undefined, string>(
    items.map(({ _id }) => [_id, foundry.utils.randomID()]),
  );
  const data = items.map(({ _id, system, ...item }) => ({
    ...item,
    _id: ids.get(_id),
    system: { ...system, containerId: ids.get(system.containerId) ?? null },
  }));
  // Foundry drops what is invalid or vetoed and creates the rest. With the count, it is all or nothing.
  const options = { keepId: true, packAndPaceCount: data.length };
  const created = await Item.implementation
    .createDocuments(data as Item.CreateData[], options)
    .catch((error: unknown) => console.warn(error));
  return created?.length === data.length ? { ok: true } : refuse("listNotSaved");
}

/** Makes the items of a list in one write: on an actor, or with none in the world's Items. */
export async function addGear(items: readonly GearItem[], actor?: Actor.Implementation): Promise<Imported> {
  if (items.length === 0) return refuse("emptyList");
  const outcome = await (actor
    ? actor.addItems(items, { merge: false, lend: true, quiet: true })
    : addToWorld(items));
  return outcome.ok ? { ok: true, count: items.length } : outcome;
}

/** Imports a gear list whole, or not at all if a row has an error. */
export async function importGear(text: string, actor?: Actor.Implementation): Promise<Imported> {
  const { items, problems } = readGear(text, { match: await knownItems() }, actor);
  const fault = problems.find(({ severity }) => severity === "error");
  const outcome = report(
    fault ? refuse("badList", { cause: describeProblem(fault) }) : await addGear(items, actor),
  );
  const warnings = problems.map(describeProblem);
  if (!outcome.ok || !warnings[0]) return outcome;
  // A macro has no preview to show these in.
  notify("warn", t("Exchange.warned", { text: warnings[0], count: warnings.length }));
  return { ...outcome, warnings };
}

/** A burning light is imported unlit, so the list must count what it has burnt since it was lit. */
function withTimeBurnt(item: FigureItem): FigureItem {
  const burnsDown = isLit(item) && secondsEach(item) < Infinity;
  return burnsDown ? withFields(item, { burnt: secondsBurnt(item, worldTime()) }) : item;
}

function exportedData(item: FigureItem): FigureItem {
  const data = withTimeBurnt(readableData(item));
  // A player is not told of the uses of an unidentified item, but can feel what they weigh.
  return isUnidentified(item) && !isUnidentified(data) ? withFields(data, { mass: massOfOne(item) }) : data;
}

/** What the user may see of an actor's gear, or with no actor of the world's Items, as CSV. Effects on it are not applied. */
export function exportGear(actor?: Actor.Implementation): string {
  const items = (actor?.items ?? game.items).contents;
  return formatGear(visibleDocuments(items).map(exportedData));
}
