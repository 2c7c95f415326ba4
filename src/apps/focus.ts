import { SYSTEM_ID } from "../id.ts";

// Foundry leaves the focus where it was when a window opens, and drops it when one closes.

/** By a window's id, the control that had the focus before it did, and the id of the window that this is in. */
const openers = new Map<string, { control: HTMLElement; within: string | undefined } | null>();

function windowOf(target: EventTarget | null): HTMLElement | null {
  return (target as Partial<HTMLElement> | null)?.closest?.<HTMLElement>(".application") ?? null;
}

function noteOpener({ target, relatedTarget }: FocusEvent): void {
  const [entered, left] = [windowOf(target), windowOf(relatedTarget)];
  if (!entered || entered === left || openers.has(entered.id)) return;
  openers.set(entered.id, relatedTarget && { control: relatedTarget as HTMLElement, within: left?.id });
}

/**
 * Focuses the window's content, so that Tab leads to its first control. Focusing a field would swallow the map's keys.
 */
function focusContent(element: HTMLElement | null): void {
  const content = element?.querySelector<HTMLElement>(".window-content");
  if (!content) return;
  content.tabIndex = -1;
  content.style.outline = "none";
  content.focus({ preventScroll: true });
}

/** For a window that has just been opened or brought up: one of ours, or one that ours opened. */
export function takeFocus(element: HTMLElement): void {
  const active = element.ownerDocument.activeElement;
  const isOurs = [element, windowOf(active)].some((each) => each?.classList.contains(SYSTEM_ID));
  if (!isOurs || element.contains(active)) return;
  const first = element.querySelector<HTMLElement>("[autofocus]");
  if (first) first.focus();
  // A window that comes up by itself must not take the focus while the user is typing.
  else if (!active?.matches("input[type=text], textarea, [contenteditable=true]")) focusContent(element);
}

/** For a window that has closed. */
export function returnFocus(id: string): void {
  const opener = openers.get(id) ?? null;
  openers.delete(id);
  for (const [other, each] of openers) if (each?.within === id) openers.set(other, opener);
  const page = opener?.control.ownerDocument;
  if (!page || page.activeElement !== page.body) return;
  // The control may have been drawn again since, or be gone.
  (page.getElementById(opener.control.id) ?? opener.control).focus({ preventScroll: true });
  if (page.activeElement === page.body) focusContent(page.getElementById(opener.within ?? ""));
}

/** Calling it again changes nothing. */
export function watchFocus(page: Document): void {
  page.addEventListener("focusin", noteOpener, true);
}
