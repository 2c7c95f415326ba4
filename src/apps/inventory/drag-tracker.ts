import { FORESEEN } from "../../commands/pending/gestures.ts";
import { isOverEditor } from "../editor.ts";
import { aimOf, currentDrag } from "./drag.ts";
import { previewDrop } from "./drop.ts";
import type { ShowWhatIf } from "./menus.ts";

/** Starts drags from a window's rows, marks where a drag over it would land, and shows what would come of it. */
export function trackDrags(
  element: HTMLElement,
  { actor, showWhatIf }: { actor: Actor.Implementation; showWhatIf: ShowWhatIf },
  selectionWith: (itemId: string) => string[] | undefined,
): void {
  let marked: HTMLElement | undefined;
  /** The destination whose what-if is showing. */
  let shown: string | null = null;

  function start({ target, dataTransfer }: DragEvent): void {
    const id = (target as HTMLElement).closest?.<HTMLElement>("[draggable][data-item-id]")?.dataset.itemId;
    if (!id || !FORESEEN.itemOf(actor, id)) return;
    const data = { type: "Item", uuid: `${actor.uuid}.Item.${id}`, itemIds: selectionWith(id) };
    dataTransfer?.setData("text/plain", JSON.stringify(data));
  }

  function over(event: DragEvent): void {
    if (isOverEditor(event)) return end();
    event.preventDefault();
    const data = currentDrag();
    if (data?.type !== "Item") return;
    const aim = aimOf(event);
    if (aim.element !== marked) delete marked?.dataset.aim;
    marked = aim.element;
    if (marked) marked.dataset.aim = aim.mark;
    const key = JSON.stringify([data.uuid, aim.destination, event.altKey]);
    if (key === shown) return;
    shown = key;
    void previewDrop(actor, data, aim, event).then((planned) => {
      if (key !== shown) return;
      element.classList.toggle("refusing", planned?.ok === false);
      showWhatIf(planned);
    });
  }

  function end(): void {
    delete marked?.dataset.aim;
    element.classList.remove("refusing");
    if (shown !== null) showWhatIf(null);
    shown = null;
  }

  element.addEventListener("dragstart", start);
  element.addEventListener("dragover", over, true);
  element.addEventListener("dragleave", ({ clientX, clientY }) => {
    const isOutside = !element.contains(element.ownerDocument.elementFromPoint(clientX, clientY));
    if (isOutside || clientX + clientY === 0) end();
  });
  // A drag from elsewhere that is given up here ends at its source. The pointer moves again only once it is over.
  for (const type of ["drop", "dragend", "pointermove"]) element.addEventListener(type, end, true);
}
