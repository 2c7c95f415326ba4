import { keepingFocus } from "../typing.ts";
import type { RowView } from "./list.ts";

// Foundry replaces a whole part on each render, which for a long list costs far more than the change that caused it.
// So each row records what it was drawn from, and one that would come out the same is neither drawn nor touched again.

export type DrawnRow = RowView & { drawnFrom: string; unchanged: boolean };

/** By list, every row that it has shown. One that a search or a collapsed container hid comes back without being drawn. */
const known = new WeakMap<Element, Map<string | undefined, HTMLElement>>();

function rowsById(within: ParentNode | null | undefined): Map<string | undefined, HTMLElement> {
  const list = within?.querySelector(".pp-list");
  if (!list) return new Map();
  const rows = known.get(list) ?? new Map<string | undefined, HTMLElement>();
  for (const row of list.querySelectorAll<HTMLElement>(".pp-item")) rows.set(row.dataset.itemId, row);
  known.set(list, rows);
  return rows;
}

/** Makes the function that marks rows which `element` shows already. `shared` is all else that a row is drawn from. */
export function rowMarker(element: HTMLElement | undefined, shared: object): (row: RowView) => DrawnRow {
  const drawn = rowsById(element);
  const prefix = Object.values(shared).map(Number).join("");
  return (row) => {
    const drawnFrom = prefix + JSON.stringify(row);
    return Object.assign(row, { drawnFrom, unchanged: drawn.get(row.id)?.dataset.drawnFrom === drawnFrom });
  };
}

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

/** Brings a list up to date with a new drawing of it, in which unchanged rows are empty. False if there is none yet. */
function patchList(prior: HTMLElement, next: HTMLElement): boolean {
  const [groups, nextGroups] = [prior, next].map((part) => [...part.querySelectorAll(".pp-group")]);
  if (!groups?.length || groups.length !== nextGroups?.length) return false;
  const rows = rowsById(prior);
  const kept = (row: HTMLElement): HTMLElement =>
    ("unchanged" in row.dataset && rows.get(row.dataset.itemId)) || row;
  keepingFocus(prior, () => {
    prior.querySelector(".pp-hint")?.replaceWith(next.querySelector(".pp-hint") ?? "");
    groups.forEach((group, index) => {
      const [head, list] = group.children;
      const [nextHead, nextList] = nextGroups[index]?.children ?? [];
      if (nextHead && !head?.isEqualNode(nextHead)) head?.replaceWith(nextHead);
      if (list && nextList) arrange(list, ([...nextList.children] as HTMLElement[]).map(kept));
    });
  });
  return true;
}

export const LIST_PART = {
  template: "inventory/list",
  partials: ["inventory/row"],
  patch: patchList,
} as const;
