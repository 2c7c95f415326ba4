/** The index of the row that a key leads to, or null if the key is for something else. */
export function rowAfterKey(event: KeyboardEvent, index: number, count: number, page: number): number | null {
  const isInText = (event.target as HTMLElement).matches("input[type=text]");
  const steps: Record<string, number> = {
    ArrowUp: -1,
    ArrowDown: 1,
    PageUp: -page,
    PageDown: page,
    ...(isInText ? {} : { Home: -count, End: count }),
  };
  const step = steps[event.key];
  if (step === undefined || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return null;
  return Math.max(0, Math.min(count - 1, index + step));
}

/** The control of a row that does what `control` does in its own, or else the row's name or first control. */
export function twinIn(row: HTMLElement, control: HTMLElement): HTMLElement | undefined {
  const controls = [...row.querySelectorAll<HTMLElement>(":is(button, input, [tabindex]):not(:disabled)")];
  return (
    controls.find(({ dataset }) => dataset.action === control.dataset.action) ??
    controls.find((each) => each.matches(".pp-item-name")) ??
    controls[0]
  );
}
