import { asDrawnNow, button, element, icon } from "./dom.ts";

export interface MenuEntry {
  icon: string;
  label: string;
  /** A second line, such as what would result or why it cannot be done. */
  note?: string;
  unavailable?: boolean;
  /** A line is drawn between entries of different groups. */
  group?: string;
  /** It changes an inventory and rolls nothing, so it need not wait for the changes that are pending. */
  isGesture?: boolean;
  /** `anchor` is the control that the menu was opened at, for an entry that opens another. */
  run: (event: MouseEvent, anchor?: HTMLElement) => unknown;
  /** Called as the entry is pointed at or focused. */
  preview?: () => void;
}

/** `glyph` is the name of a solid Font Awesome icon. */
export function menuEntry(group: string, glyph: string, label: string, run: MenuEntry["run"]): MenuEntry {
  return { group, icon: `fa-solid fa-${glyph}`, label, run };
}

function entryElement(entry: MenuEntry, anchor: HTMLElement, close: () => void): HTMLButtonElement {
  const choose = (event: MouseEvent): unknown => {
    close();
    return entry.run(event, asDrawnNow(anchor));
  };
  const properties = { role: "menuitem", tabIndex: -1, ariaDisabled: entry.unavailable ? "true" : null };
  const note = entry.note ? element("small", {}, entry.note) : "";
  const made = button(properties, choose, icon(entry.icon), element("span", {}, entry.label), note);
  made.addEventListener("pointermove", () => made.focus({ preventScroll: true }));
  return made;
}

function navigate(event: KeyboardEvent, buttons: readonly HTMLElement[], close: () => void): void {
  const index = buttons.indexOf(event.target as HTMLElement);
  const next: Record<string, number> = {
    ArrowDown: (index + 1) % buttons.length,
    ArrowUp: index - 1,
    Home: 0,
    End: -1,
  };
  // Foundry would otherwise move a token or close every window.
  event.stopPropagation();
  if (event.key === "Escape" || event.key === "Tab") close();
  else if (event.key in next) buttons.at(next[event.key] ?? 0)?.focus();
  else return;
  event.preventDefault();
}

function place(menu: HTMLElement, anchor: HTMLElement): void {
  const { clientWidth, clientHeight } = anchor.ownerDocument.documentElement;
  const { right, bottom } = anchor.getBoundingClientRect();
  menu.style.left = `${Math.max(4, Math.min(right, clientWidth - 4) - menu.offsetWidth)}px`;
  menu.style.top = `${Math.max(4, Math.min(bottom + 2, clientHeight - menu.offsetHeight - 4))}px`;
}

/**
 * Opens a menu under a control. Foundry's ContextMenu has no keyboard handling and no way to show what an entry
 * would do, and both are the point of this one. `onLeave` runs whenever the entry last previewed is left.
 */
export function openMenu(
  anchor: HTMLElement,
  label: string,
  entries: readonly MenuEntry[],
  onLeave?: () => void,
): void {
  const menu = element("div", {
    className: "pack-and-pace pp-menu",
    role: "menu",
    popover: "auto",
    ariaLabel: label,
  });
  const close = (): void => {
    if (!menu.isConnected) return;
    const hadFocus = menu.matches(":focus-within");
    menu.remove();
    onLeave?.();
    if (hadFocus) asDrawnNow(anchor).focus({ preventScroll: true });
  };
  const buttons = entries.map((entry, index) => {
    const made = entryElement(entry, anchor, close);
    made.addEventListener("focus", () => (entry.preview ?? onLeave)?.());
    if (index > 0 && entry.group !== entries[index - 1]?.group) menu.append(element("hr", {}));
    menu.append(made);
    return made;
  });
  menu.addEventListener("keydown", (event) => navigate(event, buttons, close));
  menu.addEventListener("toggle", () => menu.matches(":popover-open") || close());
  // Inside the window it takes that window's theme, and outside its parts it outlives a render.
  (anchor.closest(".application") ?? anchor.ownerDocument.body).append(menu);
  // The control's tooltip would cover the first entry.
  game.tooltip.deactivate();
  menu.showPopover();
  place(menu, anchor);
  buttons[0]?.focus({ preventScroll: true });
}
