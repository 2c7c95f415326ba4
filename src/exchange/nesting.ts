import { capacityOf, ITEM_DEFAULTS } from "../rules/figure/item.ts";
import { getOrAdd } from "../rules/get-or-add.ts";
import { Inventory } from "../rules/inventory/inventory.ts";
import { LIMITS } from "../rules/limits.ts";
import { exceeds, fromTicks } from "../rules/measure/ticks.ts";
import { type Outcome, type Refusal, refuse } from "../rules/refusal.ts";
import { error, type GearItem, type GearList, type Reading, type Row } from "./list.ts";

/** `Pouch #2` is the second container of that name, from the top. */
export const NUMBERED: RegExp = /^(.*) #(\d+)$/s;

export function nameKey(name: string): string {
  return name.normalize().toLowerCase();
}

function idOf({ row }: Row): string {
  return `gearRow${String(row).padStart(9, "0")}`;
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
    if (outer.isFaulty) return refuse("containerLeftOut", { name: outer.name });
    if (++depth > LIMITS.containerDepth) return refuse("tooDeep", { limit: LIMITS.containerDepth });
  }
  return null;
}

function itemOf(row: Row, parent: Row | undefined, isFilled: boolean): GearItem {
  const { name, type = isFilled ? "container" : "gear", img, effects } = row;
  const {
    mass = ITEM_DEFAULTS.mass,
    quantity = ITEM_DEFAULTS.quantity,
    place = ITEM_DEFAULTS.place,
  } = row.system;
  const where = parent
    ? { place: "container" as const, containerId: idOf(parent) }
    : { place, containerId: null };
  const system = { ...row.system, mass, quantity, ...where };
  return { _id: idOf(row), name, type, ...(img && { img }), ...(effects && { effects }), system };
}

/** Puts each row into the container that it names. A container that is left out takes its contents along. */
export function nest({ rows, problems }: Reading): GearList {
  const reject = (row: Row, refusal: Refusal | null): void => {
    if (!refusal || row.isFaulty) return;
    row.isFaulty = true;
    problems.push(error(row.row, refusal));
  };
  const containers = new Map<string, Row[]>();
  for (const row of rows.filter(({ type = "container" }) => type === "container"))
    getOrAdd(containers, nameKey(row.name), []).push(row);
  const parents = new Map<Row, Row>();
  for (const row of rows) {
    const outcome =
      row.container && /[^-–—]/.test(row.container) ? findContainer(row.container, containers) : null;
    if (outcome?.ok) parents.set(row, outcome.container);
    else reject(row, outcome ?? (row.system.place === "container" ? refuse("whichContainer") : null));
  }
  const filled = new Set(parents.values());
  for (const row of filled)
    if ((row.system.quantity ?? 1) !== 1) reject(row, refuse("filledStack", { name: row.name }));
  for (const row of rows)
    reject(row, checkNesting(row, parents, filled.has(row) || row.type === "container"));

  const sound = new Map(
    rows
      .filter(({ isFaulty }) => !isFaulty)
      .map((row) => [itemOf(row, parents.get(row), filled.has(row)), row]),
  );
  for (const entry of new Inventory({ items: [...sound.keys()] }).entries.values()) {
    const mass = fromTicks(entry.inside) - (capacityOf(entry.item) ?? Infinity);
    const row = sound.get(entry.item as GearItem);
    if (row && exceeds(mass, 0)) reject(row, refuse("overfilled", { name: row.name, mass }));
  }
  for (const row of rows) reject(row, checkNesting(row, parents, false));
  const items = [...sound].filter(([, row]) => !row.isFaulty).map(([item]) => item);
  return { items, problems: problems.sort((a, b) => (a.row ?? 0) - (b.row ?? 0)) };
}
