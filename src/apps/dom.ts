import { orSkip } from "../fallback.ts";

/** The keys held during a gesture. Shift asks how many, or for a modifier; with Alt a GM waives cost and reach. */
export type Keys = Partial<Pick<MouseEvent, "shiftKey" | "altKey">>;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function icon(className: string): HTMLElement {
  return element("i", { className, inert: true });
}

/** The second click of a double click does nothing. */
export function button(
  properties: Partial<HTMLButtonElement>,
  run: (event: MouseEvent) => unknown,
  ...children: (Node | string)[]
): HTMLButtonElement {
  const made = element("button", { type: "button", ...properties }, ...children);
  made.addEventListener("click", (event) => event.detail <= 1 && void run(event));
  return made;
}

export function hudButton(
  glyph: string,
  label: string,
  run: (button: HTMLElement, keys: Keys) => unknown,
): HTMLElement {
  const made: HTMLElement = button(
    { className: "control-icon", ariaLabel: label },
    (event) => run(made, event),
    icon(glyph),
  );
  made.dataset.tooltipText = label;
  // Foundry ignores its keys while a button in a form has the focus. Only one that was reached by keyboard needs that.
  made.addEventListener("focus", () => (made.dataset.keyboardFocus = String(made.matches(":focus-visible"))));
  return made;
}

/** A control may be drawn afresh while its menu is open, or while its action waits for a write. */
export function asDrawnNow(control: HTMLElement): HTMLElement {
  return (!control.isConnected && control.ownerDocument.getElementById(control.id)) || control;
}

/** Puts a button at the top of a sidebar tab, once. */
export function addDirectoryButton(
  directory: HTMLElement,
  className: string,
  glyph: string,
  label: string,
  run: () => unknown,
): void {
  if (directory.querySelector(`.${className}`)) return;
  (directory.querySelector(".header-actions") ?? directory).append(
    button({ className }, run, icon(glyph), label),
  );
}

/** Lets a feature add to each token's HUD. `redraw` draws that HUD again, if it is still open. */
export function onTokenHud(
  add: (token: TokenDocument.Implementation, hud: HTMLElement, redraw: () => unknown) => void,
): void {
  Hooks.on("renderTokenHUD", (app, element) => {
    const token = app.object?.document;
    if (token) orSkip("Token HUD", () => add(token, element, () => app.rendered && app.render()));
  });
}

/** What a template needs to list some values in a `select`. */
export function optionsOf<Value extends string>(
  values: readonly Value[],
  chosen: string | null | undefined,
  labelOf: (value: Value) => string,
): { value: Value; label: string; selected: boolean }[] {
  return values.map((value) => ({ value, label: labelOf(value), selected: value === (chosen ?? "") }));
}
