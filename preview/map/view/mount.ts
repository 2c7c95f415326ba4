import "./map.css";
import { takeDrops } from "../../apps/dom.ts";
import { TextEditor } from "../../apps/enrich.ts";
import { registerTemplate } from "../../apps/templates.ts";
import { configOf, game, ui } from "../../core/globals.ts";
import { changesTo, Hooks } from "../../core/hooks.ts";
import { Actor } from "../../documents/actor.ts";
import { fromUuid } from "../../documents/uuid.ts";
import type { Data } from "../../store/protocol.ts";
import { canvas } from "../canvas.ts";
import type { Point } from "../geometry.ts";
import { page } from "../pixi.ts";
import type { MapToken } from "../token-document.ts";
import { Board } from "./board.ts";
import { listen } from "./gestures.ts";
import { TokenHUD } from "./hud.ts";

const LABEL = `<div class="waypoint-label {{cssClass}}"><i class="icon {{action.icon}}"></i>
  <span class="total-measurement">{{cost.total}} {{cost.units}}</span>
  {{#if cost.delta}}<span class="delta-measurement">({{cost.delta}})</span>{{/if}}
  {{#unless elevation.hidden}}<i class="icon {{elevation.icon}}"></i><span>{{elevation.total}} {{units}}</span>{{/unless}}
</div>`;

const DRAWN = ["Scene", "Token", "Region", "Wall", "Actor", "Item", "ActiveEffect"];

async function placeActor(uuid: string, point: Point): Promise<void> {
  const [{ scene }, found] = [canvas, await fromUuid(uuid)];
  if (!scene || !(found instanceof Actor)) return;
  if (!game.user.isGM) return ui.notifications.warn("Only the GM can place a token.");
  const actor = found.pack
    ? ((await configOf("Actor").documentClass.create(found.toObject())) as Actor)
    : found;
  const token = (await actor.getTokenDocument({}, { parent: scene })) as MapToken;
  const { width, height } = token.getSize();
  const place = token.getSnappedPosition({ x: point.x - width / 2, y: point.y - height / 2 });
  await scene.createEmbeddedDocuments("Token", [{ ...token.toObject(), x: place.x, y: place.y }]);
}

function addTools(board: Board): void {
  const bar = board.element.appendChild(
    Object.assign(document.createElement("div"), { className: "map-tools" }),
  );
  const add = (label: string, icon: string, act: (button: HTMLElement) => unknown): void => {
    const button = bar.appendChild(document.createElement("button"));
    Object.assign(button, { type: "button", className: "control-icon", ariaLabel: label });
    button.dataset.tooltipText = label;
    button.innerHTML = `<i class="fa-solid ${icon}" inert></i>`;
    button.addEventListener("click", () => void act(button));
  };
  add("Show the whole scene", "fa-expand", () => board.fit());
  if (!game.user.isGM) return;
  add("Configure the scene", "fa-gear", () => canvas.scene?.sheet?.render({ force: true }));
  add("Unconstrained movement", "fa-ghost", (button) => {
    canvas.unconstrained.active = button.classList.toggle("active");
    button.ariaPressed = String(canvas.unconstrained.active);
  });
}

/** Draws the map into the page, and lets the user handle it. */
export function mountMap(element: HTMLElement): void {
  const board = new Board(element);
  const hud = (canvas.hud.token = new TokenHUD(board.find("#hud")));
  page.redraw = () => board.redraw();
  canvas.clientCoordinatesFromCanvas = (point) => board.toClient(point);
  Hooks.on("canvasReady", () => board.fit());
  canvas.panBy = (dx, dy) => board.panBy(dx, dy);
  registerTemplate("templates/hud/waypoint-label.hbs", LABEL);
  for (const hook of changesTo(...DRAWN)) Hooks.on(hook, page.redraw);
  Hooks.on("controlToken", () => hud.close());
  Hooks.on("moveToken", () => hud.render());
  listen(board, hud);
  addTools(board);

  takeDrops(element, (event) => {
    const data: Data & Point = { ...TextEditor.getDragEventData(event), ...board.toScene(event) };
    if (Hooks.call("dropCanvasData", canvas, data, event) && data.type === "Actor")
      void placeActor(String(data.uuid), data);
  });
}
