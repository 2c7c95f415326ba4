import { plainDigits } from "../rules/measure/parse-number.ts";

/** What is being typed into a part that is about to be drawn again. */
export interface Typing {
  id: string;
  value: string;
  defaultValue: string;
  isChange: boolean;
  start: number | null;
  end: number | null;
}

/** Whether a field holds a change to its number, such as `+3`, and not a new one. */
export function isChange(input: HTMLInputElement): boolean {
  return (
    "relative" in input.dataset &&
    input.value !== input.defaultValue &&
    /^[+-]/.test(plainDigits(input.value))
  );
}

export function rememberTyping(part: HTMLElement): Typing | null {
  const input = part.querySelector<HTMLInputElement>("input[id]:is([type=text], [type=search]):focus");
  if (!input) return null;
  const { id, value, defaultValue, selectionStart: start, selectionEnd: end } = input;
  return { id, value, defaultValue, isChange: isChange(input), start, end };
}

/** A browser fires no `change` event for text that a script put into a field. */
function reportWhenDone(input: HTMLInputElement): void {
  const done = new AbortController();
  const { signal } = done;
  const { value } = input;
  const report = (): boolean =>
    input.value === value && input.dispatchEvent(new Event("change", { bubbles: true }));
  input.addEventListener("blur", report, { signal });
  input.addEventListener("keydown", ({ key }) => key === "Enter" && report(), { signal });
  input.addEventListener("change", () => done.abort(), { signal });
}

/** Runs a redrawing. Chromium reports a change as it removes a field that is being typed into, which would save half an entry. */
export function withoutChanges(content: HTMLElement, redraw: () => void): void {
  const done = new AbortController();
  content.addEventListener("change", (event) => event.stopPropagation(), {
    capture: true,
    signal: done.signal,
  });
  try {
    redraw();
  } finally {
    done.abort();
  }
}

/** Foundry puts the focus back, but not half-typed text. A value typed over one that has since changed is dropped. */
export function restoreTyping(part: HTMLElement, typing: Typing | null | undefined): void {
  const input = typing && part.querySelector<HTMLInputElement>(`#${CSS.escape(typing.id)}`);
  if (!input) return;
  if ((typing.isChange || input.defaultValue === typing.defaultValue) && input.value !== typing.value) {
    input.value = typing.value;
    reportWhenDone(input);
  }
  if (input.value === typing.value) input.setSelectionRange(typing.start, typing.end);
}

/** Runs a change to a part's elements, and gives the focus and any typing back to the control with the same id. */
export function keepingFocus(part: HTMLElement, change: () => void): void {
  const id = part.querySelector(":focus")?.id;
  const typing = rememberTyping(part);
  change();
  if (id) part.ownerDocument.getElementById(id)?.focus({ preventScroll: true });
  restoreTyping(part, typing);
}

/** Makes the function that keeps a keyboard user's place if their control has gone: on its row, or above the list. */
export function holdFocus(content: HTMLElement): () => void {
  const focused = content.querySelector(":focus-visible");
  const itemId = focused?.closest<HTMLElement>("[data-item-id]")?.dataset.itemId;
  return () => {
    if (!focused || content.matches(":focus-within")) return;
    const name = content.querySelector<HTMLElement>(`[data-item-id="${itemId}"] .pp-item-name`);
    const candidates = [name, content.querySelector<HTMLElement>(".pp-tabs .active, [data-action=order]")];
    candidates.find((each) => each?.offsetParent)?.focus({ preventScroll: true });
  };
}
