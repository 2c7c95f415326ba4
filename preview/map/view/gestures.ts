import { game, ui } from "../../core/globals.ts";
import { canvas } from "../canvas.ts";
import type { Point } from "../geometry.ts";
import type { Token } from "../token.ts";
import type { Board } from "./board.ts";
import type { TokenHUD } from "./hud.ts";

interface Drag {
  token: Token;
  /** Where the pointer took hold. */
  grip: Point;
  waypoints: Point[];
  destination: Point | null;
}

const STEPS: Record<string, { dx?: number; dy?: number; dz?: number }> = {
  ArrowLeft: { dx: -1 },
  ArrowRight: { dx: 1 },
  ArrowUp: { dy: -1 },
  ArrowDown: { dy: 1 },
  KeyE: { dz: 1 },
  KeyQ: { dz: -1 },
};

function tokenOf({ target }: Event): Token | undefined {
  return canvas.tokens.get(
    (target as Element).closest("[data-token-id]")?.getAttribute("data-token-id") ?? "",
  );
}

function openSheet(token?: Token): void {
  if (token?.actor?.testUserPermission(game.user, "LIMITED")) void token.actor.sheet?.render({ force: true });
}

/** Copies, cuts or pastes the GM's tokens. False if the key is left to the browser, as for selected text. */
function useClipboard(code: string, pointer: Point): boolean {
  const { tokens, grid } = canvas;
  if (!game.user.isGM || !grid || document.getSelection()?.toString()) return false;
  if (code === "KeyC" || code === "KeyX") return tokens.copyObjects({ cut: code === "KeyX" }).length > 0;
  if (code !== "KeyV") return false;
  const { x, y } = grid.getTopLeftPoint(pointer);
  void tokens.pasteObjects({ x: Math.round(x), y: Math.round(y) });
  return true;
}

/** The mouse and the keys, as Foundry has them on the token layer. */
export function listen(board: Board, hud: TokenHUD): void {
  const { svg, camera } = board;
  let drag: Drag | null = null;
  let panning = false;
  let pointer: Point = { x: 0, y: 0 };
  // Key steps wait for one another, so that a held key loses none.
  let stepping = Promise.resolve();

  const endDrag = (): void => {
    if (drag) canvas.tokens.cancelDrag(drag.token);
    drag = null;
    panning = false;
  };

  svg.addEventListener("pointerdown", (event) => {
    const token = tokenOf(event);
    const mark = (event.target as Element).closest("[data-pixi]")?.getAttribute("data-pixi");
    hud.close();
    if (mark) board.clickable[Number(mark)]?.listeners.get("pointerdown")?.(event);
    else if (!token) {
      panning = true;
      if (event.button === 0) canvas.tokens.releaseAll();
    } else if (token.control({ releaseOthers: !event.shiftKey }) && event.button === 0) {
      drag = { token, grip: board.toScene(event), waypoints: [], destination: null };
    }
  });

  window.addEventListener("pointermove", (event) => {
    pointer = board.toScene(event);
    if (panning) board.panBy(event.movementX, event.movementY);
    if (!drag) return;
    const [{ x, y }, { document }] = [pointer, drag.token];
    if (!drag.destination && Math.hypot(x - drag.grip.x, y - drag.grip.y) < 10) return;
    drag.destination = document.getSnappedPosition({
      x: document.x + x - drag.grip.x,
      y: document.y + y - drag.grip.y,
    });
    canvas.tokens.planDrag(drag.token, [...drag.waypoints, drag.destination]);
  });

  window.addEventListener("pointerup", () => {
    if (drag?.destination) void canvas.tokens.drag(drag.token, [...drag.waypoints, drag.destination]);
    endDrag();
  });

  const hoverOver = (hovered?: Token): void => {
    for (const token of canvas.tokens.placeables.filter((token) => token.hover !== (token === hovered))) {
      token.hover = token === hovered;
      token.refresh();
    }
  };
  svg.addEventListener("pointerover", (event) => hoverOver(tokenOf(event)));
  svg.addEventListener("pointerleave", () => hoverOver());

  svg.addEventListener("dblclick", (event) => openSheet(tokenOf(event)));

  svg.addEventListener("contextmenu", (event) => {
    event.preventDefault();
    const token = tokenOf(event);
    if (token?.control()) hud.bind(token);
  });

  svg.addEventListener("wheel", (event) => {
    event.preventDefault();
    const held = board.toScene(event);
    const scale = Math.min(Math.max(camera.scale * (event.deltaY < 0 ? 1.1 : 1 / 1.1), 0.1), 3);
    const change = scale - camera.scale;
    Object.assign(camera, { scale, x: camera.x - held.x * change, y: camera.y - held.y * change });
    board.redraw();
  });

  document.addEventListener("keydown", (event) => {
    if (
      !drag &&
      !document.activeElement?.matches("[data-keyboard-focus=false]") &&
      document.activeElement?.closest(
        "input, select, textarea, [contenteditable], .application, [role=tablist]",
      )
    )
      return;
    const [step, focused] = [STEPS[event.code], tokenOf(event)];
    const pointedAt = canvas.tokens.placeables.find(({ hover }) => hover) ?? focused;
    if (event.ctrlKey || event.metaKey) {
      if (event.code === "KeyZ") stepping = stepping.then(() => canvas.tokens.undoHistory());
      else if (!useClipboard(event.code, pointer)) return;
    } else if (step && canvas.tokens.controlled.length > 0)
      stepping = stepping.then(() => canvas.tokens.moveMany(step));
    else if (event.code === "KeyF" && drag?.destination) drag.waypoints.push(drag.destination);
    else if (event.code === "KeyT" && pointedAt)
      pointedAt.setTarget(!pointedAt.isTargeted, { releaseOthers: !event.shiftKey });
    else if (event.code === "Space" && focused) focused.control();
    else if (event.code === "Enter" && focused) openSheet(focused);
    else if (event.code === "Delete" && canvas.tokens.controlled.length > 0) {
      if (game.user.isGM) void canvas.tokens.deleteControlled();
      else ui.notifications.warn("Only the GM can delete a token.");
    } else {
      if (event.code === "Escape") endDrag();
      if (event.code === "Escape") hud.close();
      return;
    }
    event.preventDefault();
  });
}
