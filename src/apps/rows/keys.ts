import type { Listed, RowIndex } from "./source.ts";

/** The row that a key leads to, through all of a window's lists. Null if the key is for something else. */
export function placeAfterKey(
  event: KeyboardEvent,
  from: RowIndex,
  lists: readonly (readonly Listed[])[],
  rowsInPage: () => number,
): RowIndex | null {
  const isInText = (event.target as HTMLElement).matches("input[type=text]");
  const steps: Record<string, () => number> = {
    ArrowUp: () => -1,
    ArrowDown: () => 1,
    PageUp: () => -Math.max(1, rowsInPage()),
    PageDown: () => Math.max(1, rowsInPage()),
    ...(isInText ? {} : { Home: () => -Infinity, End: () => Infinity }),
  };
  const step = steps[event.key];
  if (!step || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return null;
  const startOf = (list: number): number => lists.slice(0, list).reduce((sum, rows) => sum + rows.length, 0);
  const to = Math.max(0, Math.min(startOf(lists.length) - 1, startOf(from.list) + from.index + step()));
  const list = lists.findIndex((_, index) => to < startOf(index + 1));
  return { list, index: to - startOf(list) };
}

/** Of the rows that were in sight, in order, the nearest to one that has left: the next, or else the one before. */
export function successorOf(
  id: string,
  before: readonly string[],
  isInSight: (id: string) => boolean,
): string | undefined {
  const index = before.indexOf(id);
  return index < 0 ? undefined : (before.slice(index).find(isInSight) ?? before.findLast(isInSight));
}

/** The control of a row that does what `control` does in its own, or else the row's name or first control. */
export function twinIn(row: HTMLElement, control: HTMLElement | null): HTMLElement | undefined {
  const controls = [...row.querySelectorAll<HTMLElement>(":is(button, input, [tabindex]):not(:disabled)")];
  return (
    controls.find(({ dataset }) => control && dataset.action === control.dataset.action) ??
    controls.find((each) => each.matches(".pp-item-name")) ??
    controls[0]
  );
}
