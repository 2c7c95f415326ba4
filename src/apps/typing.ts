import { plainDigits } from "../rules/measure/parse-number.ts";

const TEXT_FIELD = "input:is([type=text], [type=search])";

/** Whether a field holds a change to its number, such as `+3`, and not a new one. */
export function isChange(input: HTMLInputElement): boolean {
  return (
    "relative" in input.dataset &&
    input.value !== input.defaultValue &&
    /^[+-]/.test(plainDigits(input.value))
  );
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

/** Makes the function that carries half-typed text over to a field's successor, unless its stored value has changed. */
function holdTyping(typed: HTMLInputElement): (input: HTMLInputElement) => void {
  const { value, defaultValue, selectionStart, selectionEnd } = typed;
  // A change such as `+3` holds for any value.
  const isRelative = isChange(typed);
  return (input) => {
    if ((isRelative || input.defaultValue === defaultValue) && input.value !== value) {
      input.value = value;
      reportWhenDone(input);
    }
    if (input.value === value) input.setSelectionRange(selectionStart, selectionEnd);
  };
}

/** Runs a redrawing, and gives the focus and any typing back to the control with the same id. Foundry loses the typing. */
export function keepingFocus(content: HTMLElement, redraw: () => void): void {
  const before = content.querySelector<HTMLInputElement>("[id]:focus");
  const restoreTyping = before?.matches(TEXT_FIELD) ? holdTyping(before) : null;
  redraw();
  if (!before || before.matches(":focus")) return;
  const after = content.querySelector<HTMLInputElement>(`#${CSS.escape(before.id)}`);
  after?.focus({ preventScroll: true });
  if (after?.matches(TEXT_FIELD)) restoreTyping?.(after);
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
