import { capacityOf } from "../rules/figure/item.ts";
import { getOrAdd } from "../rules/get-or-add.ts";
import { Inventory } from "../rules/inventory/inventory.ts";
import { LIMITS } from "../rules/limits.ts";
import { exceeds, fromTicks } from "../rules/measure/ticks.ts";
import { type Outcome, type Refusal, refuse } from "../rules/refusal.ts";
import { error, type GearItem, makesItem, type ParseOptions, type Row } from "./list.ts";
import { itemOfRow } from "./matching.ts";

/** `Pouch #2` is the second container of that name, from the top. */
export const NUMBERED: RegExp = /^(.*) #(\d+)$/s;

export function nameKey(name: string): string {
  return name.normalize().toLowerCase();
}

function findContainer(name: string, containers: ReadonlyMap<string, Row[]>): Outcome<{ container: Row }> {
  const [, stem = "", number] = NUMBERED.exec(name) ?? [];
  const numbered = containers.get(nameKey(stem))?.[Number(number) - 1];
  const [container, twin] = numbered ? [numbered] : (containers.get(nameKey(name)) ?? []);
  if (!container) return refuse("unknownContainer", { name });
  return twin ? refuse("twinContainers", { name }) : { ok: true, container };
}

/** Why a row cannot be where the list puts it. */
function checkNesting(row: Row, parents: ReadonlyMap<Row, Row>, isContainer: boolean): Refusal | null {
  let depth = Number(isContainer);
  for (let outer = parents.get(row); outer; outer = parents.get(outer)) {
    if (outer === row) return refuse("intoItself", { name: row.name });
    if (!makesItem(outer)) return refuse("containerLeftOut", { name: outer.name });
    if (++depth > LIMITS.containerDepth) return refuse("tooDeep", { limit: LIMITS.containerDepth });
  }
  return null;
}

function reject(row: Row, refusal: Refusal | null): void {
  if (refusal && makesItem(row)) row.problems.push(error(row.row, refusal));
}

/** The container that each row names, or is indented under. */
function parentsOf(rows: readonly Row[]): Map<Row, Row> {
  const containers = new Map<string, Row[]>();
  for (const row of rows.filter(({ type = "container", isHeading }) => type === "container" && !isHeading))
    getOrAdd(containers, nameKey(row.name), []).push(row);
  const parents = new Map<Row, Row>();
  for (const row of rows) {
    const { under, container = "" } = row;
    const outcome = /[^-–—]/.test(container) ? findContainer(container, containers) : null;
    const isUnderContainer = under && makesItem(under) && (under.type ?? under.match?.type) === "container";
    if (outcome?.ok) parents.set(row, outcome.container);
    else if (isUnderContainer && (under.system.quantity ?? 1) === 1) parents.set(row, under);
    else reject(row, outcome ?? (row.system.place === "container" ? refuse("whichContainer") : null));
  }
  return parents;
}

/** Makes each row's item, in the container that it names. A container that is left out takes its contents along. */
export function nest(rows: readonly Row[], { checkItem }: ParseOptions): Map<Row, GearItem> {
  const parents = parentsOf(rows);
  const filled = new Set(parents.values());
  for (const row of filled)
    if ((row.system.quantity ?? 1) !== 1) reject(row, refuse("filledStack", { name: row.name }));
  const items = new Map(rows.map((row) => [row, itemOfRow(row, filled.has(row))]));
  for (const [row, item] of items) {
    if (row.isUnchecked && checkItem) reject(row, checkItem(item));
    const parent = parents.get(row);
    if (parent) Object.assign(item.system, { place: "container", containerId: parent._id });
    reject(row, checkNesting(row, parents, item.type === "container"));
  }

  const sound = [...items].filter(([row]) => makesItem(row));
  const { entries } = new Inventory({ items: sound.map(([, item]) => item) });
  for (const [row, item] of sound) {
    const mass = fromTicks(entries.get(row._id)?.inside ?? 0) - (capacityOf(item) ?? Infinity);
    if (!exceeds(mass, 0)) continue;
    // A capacity that came from a match gives way to what the list puts inside.
    if (row.system.capacity === undefined) item.system.capacity = Math.ceil(mass + (capacityOf(item) ?? 0));
    else reject(row, refuse("overfilled", { name: row.name, mass }));
  }
  for (const row of rows) reject(row, checkNesting(row, parents, false));
  return items;
}
