import { canUndo } from "../../commands/undo/request.ts";
import { hasGestureToUndo } from "../../commands/undo/shown.ts";
import { changesTo, oncePerWrite, onEach } from "../../hooks.ts";
import { SYSTEM_ID } from "../../id.ts";
import { findActor } from "../../queries/actors.ts";
import { openWindows } from "../windows.ts";

/** An undo depends on the items of everyone in the change, on the turn, on reach and on who keeps the history. */
const HOOKS = [
  ...changesTo("Actor", "Item", "Token", "Combat", "Combatant"),
  "recordToken",
  "userConnected",
  "packAndPace.undoChanged",
];

export function offersUndo(actor: Actor.Implementation): boolean {
  return hasGestureToUndo(actor) || canUndo(actor);
}

/** Enables each button with `data-undo-of` only while it would work. That takes no render, since it changes so often. */
export function keepUndoShown(): void {
  const update = (): void => {
    for (const { element } of openWindows(SYSTEM_ID)) {
      const button = element.querySelector<HTMLElement>("[data-undo-of]");
      const actor = button && findActor(button.dataset.undoOf ?? "");
      if (button) button.ariaDisabled = String(!actor || !offersUndo(actor));
    }
  };
  onEach(HOOKS, oncePerWrite(update));
}
