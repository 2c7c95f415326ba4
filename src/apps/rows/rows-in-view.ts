import { keepingFocus } from "../typing.ts";
import { Heights } from "./heights.ts";
import { rowAfterKey, twinIn } from "./keys.ts";
import { drawRow, type Listed, type RowSource } from "./source.ts";

/** Up to so many rows are all drawn, so that the browser's own search and a screen reader find each without scrolling. */
const FEW = 60;
/** Pixels drawn beyond each edge of the view, since a browser scrolls a little before it tells the page. */
const MARGIN = 240;
/** Pixels. A window that has not been given its size yet is as tall as its whole list. */
const TALLEST = 2400;
/** Drawing rows corrects their heights, which can bring more rows into view. It seldom takes more than two rounds. */
const ROUNDS = 5;

interface Drawn {
  element: HTMLElement;
  /** The data that it was drawn from, as JSON. */
  data: string;
  /** The source that `data` was last checked against. */
  source: RowSource;
  list: number;
}

/** Where the rows that the user can see are, in pixels from the top of the view. */
type Seen = Map<string, { list: number; top: number }>;

/** Gives `parent` just these children, moving as few as it can. */
function arrange(parent: Element, children: readonly Element[]): void {
  const wanted = new Set(children);
  for (const child of Array.from(parent.children)) if (!wanted.has(child)) child.remove();
  let cursor = parent.firstElementChild;
  for (const child of children) {
    if (child === cursor) cursor = cursor.nextElementSibling;
    else parent.insertBefore(child, cursor);
  }
}

/** Makes the function that tells where an element is in a scrolling one's view, in pixels as laid out: a window can be scaled. */
function boxesIn(scroller: HTMLElement): (element: HTMLElement) => { top: number; height: number } {
  const view = scroller.getBoundingClientRect();
  const scale = Math.abs(view.width - scroller.offsetWidth) > 1 ? view.width / scroller.offsetWidth : 1;
  return (element) => {
    const { top, height } = element.getBoundingClientRect();
    return { top: (top - view.top) / scale, height: height / scale };
  };
}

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

  /** Takes the rows for the render that is being prepared. */
  prepare(source: RowSource | undefined, root: object): void {
    this.#coming = { source, root: { ...root, view: source?.shared } };
  }

  /** Wraps a window's `_replaceHTML`, and fills the lists that it leaves. */
  replace(content: HTMLElement, parts: Record<string, HTMLElement>, replaceHTML: () => void): void {
    const coming = this.#coming;
    if (!coming) return replaceHTML();
    const isSameSubject = coming.source?.subject === this.#source?.subject;
    const seen = isSameSubject ? this.#seen() : undefined;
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
      this.#watch(this.#lists[0]?.closest<HTMLElement>("[data-scrolls-rows]") ?? null);
      if (this.#scroller && !isSameSubject) this.#scroller.scrollTop = 0;
      this.#settle(seen);
    };
    this.#isDrawing = true;
    try {
      if (this.#scroller?.matches(":focus-within")) keepingFocus(content, redraw);
      else redraw();
    } finally {
      this.#isDrawing = false;
    }
  }

  /** For a window that has closed. */
  clear(): void {
    this.#watch(null);
    this.#drawn = new Map();
    this.#lists = [];
    this.#source = this.#held.focused = this.#held.dragged = undefined;
  }

  /** Draws what has come into view. */
  #follow(): void {
    if (this.#isDrawing) return;
    this.#watch(this.#scroller);
    this.#settle(this.#seen());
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

  #idAt({ target }: Event): string | undefined {
    return [...this.#drawn].find(([, { element }]) => element.contains(target as Node))?.[0];
  }

  #onKey(event: KeyboardEvent): void {
    const from = this.#idAt(event);
    const rows = this.#source?.lists.flat() ?? [];
    const index = rows.findIndex(({ id }) => id === from);
    const to = index < 0 ? null : rowAfterKey(event, index, rows.length, Math.max(1, this.#seen().size - 1));
    const id = to === null ? undefined : rows[to]?.id;
    if (!id) return;
    // Foundry would pan the map.
    event.stopPropagation();
    event.preventDefault();
    const control = event.target as HTMLElement;
    // The row that has the focus stays drawn until the focus has left it, so that what was typed there is saved.
    this.#settle(this.#seen(), id);
    const row = this.#drawn.get(id)?.element;
    row?.scrollIntoView({ block: "nearest" });
    if (row) twinIn(row, control)?.focus({ preventScroll: true });
  }

  #seen(): Seen {
    const seen: Seen = new Map();
    if (!this.#scroller) return seen;
    const [boxOf, bottom] = [boxesIn(this.#scroller), Math.min(this.#scroller.clientHeight, TALLEST)];
    for (const [id, { element, list }] of this.#drawn) {
      const { top, height } = boxOf(element);
      if (top + height > 0 && top < bottom) seen.set(id, { list, top });
    }
    return seen;
  }

  /** Draws until the view is full, and scrolls so that the rows that were seen stay where they were. */
  #settle(seen: Seen = new Map(), wanted?: string): void {
    const scroller = this.#scroller;
    if (!scroller) return this.#drawn.clear();
    const { scrollTop, scrollHeight, clientHeight } = scroller;
    const isAtEnd = scrollTop > 0 && seen.size === 0 && scrollTop + clientHeight >= scrollHeight - 1;
    const kept = new Set([...seen.keys(), this.#held.dragged, wanted]);
    for (let round = 0; round < ROUNDS; round++) {
      const hasChanged = this.#draw(scroller, kept);
      if (!scroller.clientHeight || (!hasChanged && round > 0)) return;
      const boxOf = boxesIn(scroller);
      const heights = [...this.#drawn].map(([id, { element }]) => [id, boxOf(element).height] as const);
      if (this.#heights.learn(heights, scroller.offsetWidth)) this.#draw(scroller, kept);
      const shift = isAtEnd ? scroller.scrollHeight : scrollTop > 0 ? this.#shiftOf(seen, scroller) : 0;
      if (Math.abs(shift) >= 1) scroller.scrollTop += shift;
    }
  }

  /** How far the rows that were seen have moved. Some were moved on purpose, so it goes by the one that moved least. */
  #shiftOf(seen: Seen, scroller: HTMLElement): number {
    const boxOf = boxesIn(scroller);
    const shifts = [...seen].flatMap(([id, { list, top }]) => {
      const drawn = this.#drawn.get(id);
      return drawn?.list === list ? boxOf(drawn.element).top - top : [];
    });
    return shifts.sort((a, b) => Math.abs(a) - Math.abs(b))[0] ?? 0;
  }

  /** Says whether the rows drawn are others than before. */
  #draw(scroller: HTMLElement, kept: ReadonlySet<string | undefined>): boolean {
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
      const focused = rows.findIndex(({ id }) => id === this.#held.focused);
      const elements: HTMLElement[] = [];
      let next = 0;
      rows.forEach((row, index) => {
        // A hidden window has no view to go by, so it keeps what it had.
        const isInView = height
          ? top + at(index + 1) > -MARGIN && top + at(index) < height + MARGIN
          : before.has(row.id);
        // Tab enters a list at either end, and leaves a row for its neighbors.
        const isByTab =
          index === 0 || index === rows.length - 1 || (focused >= 0 && Math.abs(index - focused) <= 1);
        if (!source || !(isFew || isInView || isByTab || kept.has(row.id))) return;
        const drawn = this.#rowOf(source, row, listIndex, before.get(row.id));
        this.#drawn.set(row.id, drawn);
        drawn.element.style.marginTop = `${at(index) - at(next)}px`;
        drawn.element.ariaPosInSet = String(row.position ?? index + 1);
        drawn.element.ariaSetSize = String(row.siblings ?? rows.length);
        elements.push(drawn.element);
        next = index + 1;
      });
      list.style.paddingBottom = "";
      arrange(list, elements);
    });
    return before.size !== this.#drawn.size || [...this.#drawn.keys()].some((id) => !before.has(id));
  }

  #rowOf(source: RowSource, row: Listed, list: number, prior: Drawn | undefined): Drawn {
    if (prior?.source === source) return prior;
    const view = source.viewOf(row);
    const data = JSON.stringify(view);
    const element = prior?.data === data ? prior.element : drawRow(source.template, this.#root, view);
    // Set in place, or a row would be replaced under the pointer as its write lands.
    element.ariaBusy = element.classList.toggle("pp-pending", !!source.pending?.has(row.id)) ? "true" : null;
    return { element, data, source, list };
  }
}
