import { adding, type Gesture, moving } from "../../commands/inventory/gestures.ts";
import type { Destination, TopPlace } from "../../rules/inventory/inventory.ts";
import { openPages } from "../pages.ts";

/** Foundry's drag data, with the other rows that were selected. */
export interface DragData {
  type?: string;
  uuid?: string;
  itemIds?: string[];
  /** The id of a whole compendium. */
  collection?: string;
}

/** Where a pointer is aiming. With no destination, each item finds its own place. */
export interface DropAim {
  destination?: Destination;
  beforeId?: string;
  /** The element to mark, and how. */
  element?: HTMLElement;
  mark?: "into" | "before" | "after";
}

let dragged: DragData | null = null;

export function readDrag(event: DragEvent): DragData {
  return foundry.applications.ux.TextEditor.implementation.getDragEventData(event) as DragData;
}

/** What is being dragged now. A browser shows that only when a drag starts and when it ends. */
export function currentDrag(): DragData | null {
  return dragged;
}

/** A what-if redraws the gauges, and a drop on a replaced element is lost, so the style sheet keeps drops off them. */
function markDragging(isOn: boolean): void {
  for (const page of openPages()) page.documentElement.toggleAttribute("data-pp-dragging", isOn);
}

/** Foundry stops a drag's first event once it has filled it in, so this listens on each element that it passes. */
function noteDrag(start: DragEvent): void {
  const note = (): void => void (dragged = readDrag(start));
  const path = start.composedPath();
  markDragging(true);
  for (const target of path) target.addEventListener("dragstart", note);
  setTimeout(() => path.forEach((target) => target.removeEventListener("dragstart", note)));
}

function forgetDrag(): void {
  dragged = null;
  markDragging(false);
}

/** Keeps `currentDrag` up to date for drags that start on a page. Calling it again changes nothing. */
export function watchDrags(page: Document): void {
  page.addEventListener("dragstart", noteDrag, true);
  for (const type of ["drop", "dragend", "pointerdown"] as const)
    page.addEventListener(type, forgetDrag, true);
}

function destinationOf(row: HTMLElement): Destination | undefined {
  const { place, containerId } = row.closest<HTMLElement>("[data-group-of]")?.dataset ?? {};
  const parent = row.dataset.parentId ?? containerId;
  if (parent) return { place: "container", containerId: parent };
  return place ? { place: place as TopPlace } : undefined;
}

/** The top edge of a container's row sorts in front of it, and the rest of the row goes inside. */
export function aimOf(event: DragEvent): DropAim {
  const target = event.target as HTMLElement;
  const row = target.closest<HTMLElement>(".pp-item");
  if (!row) {
    const group = target.closest<HTMLElement>("[data-group-of]");
    return group ? { destination: destinationOf(group), element: group, mark: "into" } : {};
  }
  const { top, height } = row.getBoundingClientRect();
  const depth = (event.clientY - top) / height;
  if (row.classList.contains("holder") && (depth > 0.2 || depth < 0)) {
    return {
      destination: { place: "container", containerId: row.dataset.itemId ?? "" },
      element: row,
      mark: "into",
    };
  }
  const after = depth > 0.5;
  const beforeId = after ? (row.dataset.nextId ?? "") : row.dataset.itemId;
  return { destination: destinationOf(row), beforeId, element: row, mark: after ? "after" : "before" };
}

/** An actor's item moves, to its own actor or to another. Any other item is copied in. */
export async function gestureFor(
  actor: Actor.Implementation,
  item: Item.Implementation,
  data: DragData,
  aim: DropAim,
  quantity?: number,
): Promise<Gesture> {
  const { destination, beforeId } = aim;
  if (!item.actor || item.actor.pack) return adding(actor, [item], { destination, beforeId });
  const itemIds = Array.isArray(data.itemIds) ? data.itemIds : [item.id ?? ""];
  const isAimless = item.actor.uuid === actor.uuid && !destination;
  return {
    ok: true,
    operations: isAimless ? [] : [moving(item.actor, itemIds, actor, { destination, beforeId, quantity })],
  };
}
