import { keepingFocus } from "../typing.ts";
import { boxesIn, setChildren } from "./elements.ts";
import { Heights, indexesBetween } from "./heights.ts";
import { successorOf, placeAfterKey, twinIn } from "./keys.ts";
import { drawRow, type Listed, type RowIndex, type RowSource } from "./source.ts";

/** Up to so many rows are all drawn, so that the browser's own search and a screen reader find each without scrolling. */
const FEW = 60;
/** Pixels drawn beyond each edge of the view, since a browser scrolls a little before it tells the page. */
const MARGIN = 240;
/** Pixels. A window that has not been given its size yet is as tall as its whole list. */
const TALLEST = 2400;
/** Drawing rows corrects their heights, which can bring more rows into view. It seldom takes more than two rounds. */
const ROUNDS = 5;

interface Drawn extends RowIndex {
  element: HTMLElement;
  /** The data that it was drawn from, as JSON. */
  data: string;
  /** The source that `data` was last checked against. */
  source: RowSource;
}

/** Where the rows that the user can see are, in pixels from the top of the view. */
type InSight = Map<string, { list: number; top: number }>;

function listsIn(root: ParentNode): HTMLElement[] {
  return [...root.querySelectorAll<HTMLElement>("[data-rows]")];
}

/**
 * Draws the rows of a window's lists that are in view, and leaves room for the rest. The lists share one scrolling
 * element, marked `data-scrolls-rows`. A row whose data has not changed is left alone by a render.
 */
export class RowsInView {
  readonly #heights: Heights = new Heights();
  #drawn: Map<string, Drawn> = new Map();
  #source: RowSource | undefined;
  /** What the row template is given besides its row. */
  #root: object = {};
  #coming: { source: RowSource | undefined; root: object } | undefined;
  #lists: HTMLElement[] = [];
  #scroller: HTMLElement | null = null;
  #watching: { page: Document; stop: AbortController } | undefined;
  /** The rows last focused and last dragged stay drawn: removing them would lose the focus, or the end of the drag. */
  readonly #held: { focused?: string; dragged?: string } = {};
  #isDrawing: boolean = false;
  /** Where the list was when it last showed each subject, so that clearing a search goes back there. */
  readonly #leftAt: Map<string | undefined, { scrollTop: number; seen: InSight }> = new Map();

  /** Takes the rows for the render that is being prepared. */
  prepare(source: RowSource | undefined, root: object): void {
    this.#coming = { source, root: { ...root, view: source?.shared } };
  }

  /** Wraps a window's `_replaceHTML`, fills the lists that it leaves, and keeps the focus and what is being typed. */
  replace(content: HTMLElement, parts: Record<string, HTMLElement>, replaceHTML: () => void): void {
    const coming = this.#coming;
    if (!coming) return keepingFocus(content, replaceHTML);
    const isSameSubject = coming.source?.subject === this.#source?.subject;
    const seen = this.#seen();
    const focused = this.#scroller?.querySelector<HTMLElement>(":focus-visible:not([type=text])");
    if (!isSameSubject)
      this.#leftAt.set(this.#source?.subject, { scrollTop: this.#scroller?.scrollTop ?? 0, seen });
    // Foundry restores scroll positions while the new lists are still empty, so they start as tall as the old ones.
    Object.values(parts)
      .flatMap(listsIn)
      .forEach((list, index) => (list.style.paddingBottom = `${this.#lists[index]?.offsetHeight ?? 0}px`));
    const redraw = (): void => {
      replaceHTML();
      if (JSON.stringify(coming.root) !== JSON.stringify(this.#root))
        for (const drawn of this.#drawn.values()) drawn.data = "";
      [this.#source, this.#root, this.#coming] = [coming.source, coming.root, undefined];
      this.#lists = listsIn(content);
      this.#findDrawn();
      this.#watch(this.#lists[0]?.closest<HTMLElement>("[data-scrolls-rows]") ?? null);
      if (isSameSubject) this.#fill(seen);
      else this.#resume();
    };
    this.#isDrawing = true;
    try {
      keepingFocus(content, redraw);
    } finally {
      this.#isDrawing = false;
    }
    if (focused && isSameSubject) this.#passFocus(focused, seen);
  }

  #resume(): void {
    const scroller = this.#scroller;
    const { scrollTop = 0, seen } = this.#leftAt.get(this.#source?.subject) ?? {};
    if (scroller) scroller.scrollTop = 0;
    // The lists can be scrolled only once they are drawn, and so have their height.
    this.#fill();
    if (!scroller || scrollTop === 0) return;
    scroller.scrollTop = scrollTop;
    this.#fill(seen);
  }

  /** When the row with the focus is deleted or moves out of sight, a keyboard user goes on from its neighbor. */
  #passFocus(control: HTMLElement, before: InSight): void {
    const [id = "", now] = [this.#held.focused, this.#seen()];
    const heir = now.has(id) ? undefined : successorOf(id, [...before.keys()], (each) => now.has(each));
    const row = this.#drawn.get(heir ?? "")?.element;
    // One more press must not use or sell another thing, so only a menu's button passes to its twin.
    if (row) twinIn(row, control.ariaHasPopup ? control : null)?.focus({ preventScroll: true });
  }

  /** For a window that has closed. */
  clear(): void {
    this.#watch(null);
    this.#drawn = new Map();
    this.#lists = [];
    this.#leftAt.clear();
    this.#source = this.#held.focused = this.#held.dragged = undefined;
  }

  /** Draws what has come into view. */
  #follow(): void {
    if (this.#isDrawing) return;
    this.#watch(this.#scroller);
    this.#fill(this.#seen());
  }

  /** An observer reports only as its own page is painted, so a window that was detached needs a new one. */
  #watch(scroller: HTMLElement | null): void {
    if (scroller === this.#scroller && scroller?.ownerDocument === this.#watching?.page) return;
    this.#watching?.stop.abort();
    this.#scroller = scroller;
    this.#watching = scroller ? { page: scroller.ownerDocument, stop: new AbortController() } : undefined;
    if (!scroller || !this.#watching) return;
    const { page, stop } = this.#watching;
    const { signal } = stop;
    const view = page.defaultView ?? window;
    const hold = (reason: "focused" | "dragged") => (event: Event) => {
      this.#held[reason] = this.#idAt(event);
      if (reason === "focused") this.#follow();
    };
    const observer = new view.ResizeObserver(() => this.#follow());
    // Not the content box: drawing can bring a scroll bar, and an observer must not resize what it observes.
    observer.observe(scroller, { box: "border-box" });
    // Detaching a window moves it to another page and scrolls it to its top, with no event for either.
    const leaving = new MutationObserver(() => scroller.ownerDocument !== page && this.#follow());
    leaving.observe(page.body, { childList: true });
    signal.addEventListener("abort", () => [observer, leaving].forEach((each) => each.disconnect()));
    scroller.addEventListener("scroll", () => this.#follow(), { signal, passive: true });
    scroller.addEventListener("focusin", hold("focused"), { signal });
    scroller.addEventListener("dragstart", hold("dragged"), { signal, capture: true });
    scroller.addEventListener("keydown", (event) => this.#onKey(event), { signal });
  }

  /** Notes where the drawn rows are in a new source, and forgets those that are not in it. */
  #findDrawn(): void {
    const before = this.#drawn;
    this.#drawn = new Map();
    if (before.size === 0) return;
    this.#source?.lists.forEach((rows, list) =>
      rows.forEach(({ id }, index) => {
        const drawn = before.get(id);
        if (drawn) this.#drawn.set(id, { ...drawn, list, index });
      }),
    );
  }

  #idAt({ target }: Event): string | undefined {
    return [...this.#drawn].find(([, { element }]) => element.contains(target as Node))?.[0];
  }

  #onKey(event: KeyboardEvent): void {
    const from = this.#drawn.get(this.#idAt(event) ?? "");
    const to = from && placeAfterKey(event, from, this.#source?.lists ?? [], () => this.#seen().size - 1);
    if (!to) return;
    // Foundry would pan the map.
    event.stopPropagation();
    event.preventDefault();
    const control = event.target as HTMLElement;
    // The row that has the focus stays drawn until the focus has left it, so that what was typed there is saved.
    this.#fill(this.#seen(), to);
    const row = this.#drawn.get(this.#source?.lists[to.list]?.[to.index]?.id ?? "")?.element;
    row?.scrollIntoView({ block: "nearest" });
    if (row) twinIn(row, control)?.focus({ preventScroll: true });
  }

  #seen(): InSight {
    const seen: InSight = new Map();
    if (!this.#scroller) return seen;
    const [boxOf, bottom] = [boxesIn(this.#scroller), Math.min(this.#scroller.clientHeight, TALLEST)];
    for (const [id, { element, list }] of this.#drawn) {
      const { top, height } = boxOf(element);
      if (top + height > 0 && top < bottom) seen.set(id, { list, top });
    }
    return seen;
  }

  /** Draws until the view is full, and scrolls so that the rows that were seen stay where they were. */
  #fill(seen: InSight = new Map(), wanted?: RowIndex): void {
    const scroller = this.#scroller;
    if (!scroller) return this.#drawn.clear();
    const { scrollTop, scrollHeight, clientHeight } = scroller;
    const isAtEnd = scrollTop > 0 && seen.size === 0 && scrollTop + clientHeight >= scrollHeight - 1;
    const [focused, ...others] = [this.#held.focused, this.#held.dragged, ...seen.keys()].map((id) =>
      this.#drawn.get(id ?? ""),
    );
    // Tab leaves a row for its neighbors.
    const around = focused ? [-1, 0, 1].map((step) => ({ ...focused, index: focused.index + step })) : [];
    // A hidden window has no view to go by, so it keeps what it had.
    const kept = [...around, ...(clientHeight ? others : this.#drawn.values()), wanted].filter(
      (each) => !!each,
    );
    for (let round = 0; round < ROUNDS; round++) {
      const hasChanged = this.#draw(scroller, kept);
      if (!scroller.clientHeight || (!hasChanged && round > 0)) return;
      const boxOf = boxesIn(scroller);
      const heights = [...this.#drawn.values()].map(({ element, source, list, index }) => ({
        rows: source.lists[list] ?? [],
        index,
        height: boxOf(element).height,
      }));
      if (this.#heights.learn(heights, scroller.offsetWidth)) this.#draw(scroller, kept);
      const shift = isAtEnd ? scroller.scrollHeight : scrollTop > 0 ? this.#shiftOf(seen, scroller) : 0;
      if (Math.abs(shift) >= 1) scroller.scrollTop += shift;
    }
  }

  /** How far the rows that were seen have moved. Some were moved on purpose, so it goes by the one that moved least. */
  #shiftOf(seen: InSight, scroller: HTMLElement): number {
    const boxOf = boxesIn(scroller);
    const shifts = [...seen].flatMap(([id, { list, top }]) => {
      const drawn = this.#drawn.get(id);
      return drawn?.list === list ? boxOf(drawn.element).top - top : [];
    });
    return shifts.sort((a, b) => Math.abs(a) - Math.abs(b))[0] ?? 0;
  }

  /** Says whether the rows drawn are others than before. */
  #draw(scroller: HTMLElement, kept: readonly RowIndex[]): boolean {
    const source = this.#source;
    const lists = source?.lists ?? [];
    const isFew = lists.reduce((sum, rows) => sum + rows.length, 0) <= FEW;
    const height = Math.min(scroller.clientHeight, TALLEST);
    // All is read before anything is written, since each read after a write lays the page out again.
    const boxes = this.#lists.map(boxesIn(scroller));
    const before = this.#drawn;
    this.#drawn = new Map();
    let growth = 0;
    this.#lists.forEach((list, listIndex) => {
      const rows = lists[listIndex] ?? [];
      const offsets = this.#heights.offsetsOf(rows);
      const at = (index: number): number => offsets[index] ?? 0;
      const top = (boxes[listIndex]?.top ?? 0) + growth;
      growth += at(rows.length) - (boxes[listIndex]?.height ?? 0);
      const indexes = new Set([
        ...(isFew
          ? rows.keys()
          : height
            ? indexesBetween(offsets, -top - MARGIN, height - top + MARGIN)
            : []),
        ...kept.flatMap((place) => (place.list === listIndex ? place.index : [])),
        // Tab enters a list at either end.
        0,
        rows.length - 1,
      ]);
      const elements: HTMLElement[] = [];
      let next = 0;
      for (const index of [...indexes].sort((a, b) => a - b)) {
        const row = rows[index];
        if (!source || !row) continue;
        const drawn = this.#rowOf(source, row, { list: listIndex, index }, before.get(row.id));
        this.#drawn.set(row.id, drawn);
        drawn.element.style.marginTop = `${at(index) - at(next)}px`;
        elements.push(drawn.element);
        next = index + 1;
      }
      list.style.paddingBottom = "";
      setChildren(list, elements);
    });
    return before.size !== this.#drawn.size || [...this.#drawn.keys()].some((id) => !before.has(id));
  }

  #rowOf(source: RowSource, row: Listed, { list, index }: RowIndex, prior: Drawn | undefined): Drawn {
    if (prior?.source === source) return prior;
    const view = source.viewOf(row);
    const data = JSON.stringify(view);
    const element = prior?.data === data ? prior.element : drawRow(source.template, this.#root, view);
    // Set in place, or a row would be replaced under the pointer as its write lands.
    element.ariaBusy = element.classList.toggle("pp-pending", !!source.pending?.has(row.id)) ? "true" : null;
    element.ariaPosInSet = String(row.position ?? index + 1);
    element.ariaSetSize = String(row.siblings ?? source.lists[list]?.length);
    return { element, data, source, list, index };
  }
}
