import { FORESEEN } from "../../commands/pending/gestures.ts";
import { isOverEditor } from "../editor.ts";
import { type Aim, aimOf, currentDrag } from "./drag.ts";
import { previewDrop } from "./drop.ts";
import type { ShowWhatIf } from "./menus.ts";

interface TrackedSheet {
  actor: Actor.Implementation;
  showWhatIf: ShowWhatIf;
}

/** Starts drags from a window's rows, marks where a drag over it would land, and shows what would come of it. */
export class DragTracker {
  readonly #element: HTMLElement;
  readonly #sheet: TrackedSheet;
  readonly #selectionWith: (itemId: string) => string[] | undefined;
  #aim: Aim | null = null;
  /** The destination whose what-if is showing. */
  #shown: string | null = null;

  constructor(
    element: HTMLElement,
    sheet: TrackedSheet,
    selectionWith: (itemId: string) => string[] | undefined,
  ) {
    this.#element = element;
    this.#sheet = sheet;
    this.#selectionWith = selectionWith;
  }

  listen(): void {
    const element = this.#element;
    element.addEventListener("dragstart", (event) => this.#start(event));
    element.addEventListener("dragover", (event) => this.#over(event), true);
    element.addEventListener("dragleave", ({ clientX, clientY }) => {
      if (
        !element.contains(element.ownerDocument.elementFromPoint(clientX, clientY)) ||
        clientX + clientY === 0
      )
        this.#end();
    });
    for (const type of ["drop", "dragend"]) element.addEventListener(type, () => this.#end(), true);
  }

  #start(event: DragEvent): void {
    const id = (event.target as HTMLElement).closest?.<HTMLElement>("[draggable][data-item-id]")?.dataset
      .itemId;
    const item = FORESEEN.itemOf(this.#sheet.actor, id ?? "");
    if (id && item)
      event.dataTransfer?.setData(
        "text/plain",
        JSON.stringify({
          type: "Item",
          uuid: `${this.#sheet.actor.uuid}.Item.${id}`,
          itemIds: this.#selectionWith(id),
        }),
      );
  }

  #over(event: DragEvent): void {
    if (isOverEditor(event)) return this.#end();
    event.preventDefault();
    const data = currentDrag();
    if (data?.type !== "Item") return;
    const aim = aimOf(event);
    if (aim.element !== this.#aim?.element) delete this.#aim?.element?.dataset.aim;
    if (aim.element) aim.element.dataset.aim = aim.mark;
    this.#aim = aim;
    const key = JSON.stringify([data.uuid, aim.destination, event.altKey]);
    if (key === this.#shown) return;
    this.#shown = key;
    void previewDrop(this.#sheet.actor, data, aim, event).then((planned) => {
      if (key !== this.#shown) return;
      this.#element.classList.toggle("refusing", planned?.ok === false);
      this.#sheet.showWhatIf(planned);
    });
  }

  #end(): void {
    delete this.#aim?.element?.dataset.aim;
    this.#element.classList.remove("refusing");
    if (this.#shown !== null) this.#sheet.showWhatIf(null);
    this.#aim = this.#shown = null;
  }
}
