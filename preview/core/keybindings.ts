import type { Data } from "../store/protocol.ts";
import { game } from "./globals.ts";

const TAKES_KEYS =
  ":is(input, select, textarea, [contenteditable], form button):not([data-keyboard-focus=false])";

interface Binding {
  key: string;
  modifiers?: string[];
}

interface Action {
  name: string;
  editable?: Binding[];
  /** Modifiers that may be held as well. */
  reservedModifiers?: string[];
  onDown?(context: Data): unknown;
}

/** Foundry takes Tab and Space for the map. Here it takes them only in windows, so that the page keeps its keyboard. */
const isInWindow = (): boolean => !!document.activeElement?.closest(".application");

const actions = new Map<string, Action>([
  ["core.cycleView", { name: "Cycle the view", editable: [{ key: "Tab" }], onDown: isInWindow }],
  ["core.pause", { name: "Pause", editable: [{ key: "Space" }], onDown: isInWindow }],
  // Foundry's other plain keys, of which the map handles some. They are listed so that a clash can be found.
  [
    "core.map",
    { name: "Map", editable: "A C D E F Q R S T U W".split(" ").map((letter) => ({ key: `Key${letter}` })) },
  ],
]);
let held: string[] = [];

export const keybindings = {
  actions,
  register(namespace: string, name: string, action: Action): void {
    if (game.collections.has("User")) throw new Error("You cannot register a Keybinding after the init hook");
    actions.set(`${namespace}.${name}`, action);
  },
  get: (namespace: string, name: string): Binding[] => actions.get(`${namespace}.${name}`)?.editable ?? [],
};

export const keyboard = { isModifierActive: (modifier: string): boolean => held.includes(modifier) };

/** Runs the actions bound to a key, unless the focus is in a form control. */
export function onKey(event: KeyboardEvent): void {
  const { shiftKey: isShift, altKey: isAlt, code: key } = event;
  const isControl = event.ctrlKey || event.metaKey;
  held = [isShift && "Shift", isAlt && "Alt", isControl && "Control"].filter((name) => name !== false);
  if (event.type === "keyup" || event.repeat || document.activeElement?.matches(TAKES_KEYS)) return;
  for (const action of actions.values()) {
    const pressed = held.filter((name) => !action.reservedModifiers?.includes(name));
    const isBound = action.editable?.some(
      ({ key: bound, modifiers = [] }) =>
        bound === key && modifiers.toSorted().join() === pressed.toSorted().join(),
    );
    if (isBound && action.onDown?.({ event, key, isShift, isAlt, isControl })) return event.preventDefault();
  }
}
