import { renderTemplate } from "../../apps/templates.ts";
import { game } from "../../core/globals.ts";
import type { Scene } from "../../documents/scene.ts";
import { canvas } from "../canvas.ts";
import type { Point } from "../geometry.ts";
import type { Container } from "../pixi.ts";
import type { TokenRuler } from "../ruler.ts";
import {
  containerMarkup,
  fixturesMarkup,
  lightsMarkup,
  namesMarkup,
  rulerCellsMarkup,
  rulerLinesMarkup,
  sceneMarkup,
  tokenMarkup,
} from "./markup.ts";

const LAYERS = [
  "scene",
  "fixtures",
  "lights",
  "dark",
  "interface",
  "cells",
  "tokens",
  "names",
  "rulers",
  "controls",
];
/** What the page's own bars cover. */
const COVERED = { top: 48, right: 320 };

/** Draws the canvas into an element, and keeps the camera. */
export class Board {
  readonly element: HTMLElement;
  readonly svg: SVGSVGElement;
  readonly camera = { x: 0, y: 0, scale: 1 };
  clickable: Container[] = [];
  readonly #painted = new WeakMap<Element, string>();
  #shown: Scene["grid"] | undefined;
  #frame = 0;

  constructor(element: HTMLElement) {
    this.element = element;
    element.classList.add("map");
    const layers = LAYERS.map((name) => `<g data-layer="${name}"></g>`).join("");
    element.innerHTML = `<svg role="group" aria-label="Map"><g class="camera">${layers}</g></svg>
      <div id="hud"><div id="measurement"></div></div>`;
    this.svg = element.firstElementChild as SVGSVGElement;
  }

  find<Found extends Element = HTMLElement>(selector: string): Found {
    return this.element.querySelector(selector) as Found;
  }

  toScene({ clientX, clientY }: { clientX: number; clientY: number }): Point {
    const [{ left, top }, { x, y, scale }] = [this.svg.getBoundingClientRect(), this.camera];
    return { x: (clientX - left - x) / scale, y: (clientY - top - y) / scale };
  }

  toClient(point: Point): Point {
    const [{ left, top }, { x, y, scale }] = [this.svg.getBoundingClientRect(), this.camera];
    return { x: left + x + point.x * scale, y: top + y + point.y * scale };
  }

  /** Shows the whole scene in the part of the page that is left free. */
  fit(): void {
    const rect = canvas.scene?.dimensions.sceneRect;
    if (!rect) return;
    const { clientWidth, clientHeight } = this.element;
    const width = clientWidth - (clientWidth > 2 * COVERED.right ? COVERED.right : 0);
    const height = clientHeight - COVERED.top;
    const scale = Math.min(width / rect.width, height / rect.height, 1);
    const x = width / 2 - (rect.x + rect.width / 2) * scale;
    Object.assign(this.camera, {
      scale,
      x,
      y: COVERED.top + height / 2 - (rect.y + rect.height / 2) * scale,
    });
    this.redraw();
  }

  panBy(dx: number, dy: number): void {
    Object.assign(this.camera, { x: this.camera.x + dx, y: this.camera.y + dy });
    this.redraw();
  }

  redraw(): void {
    if (this.#frame) return;
    this.#frame = requestAnimationFrame(() => {
      this.#frame = 0;
      void this.draw();
    });
  }

  #paint(element: Element, markup: string): void {
    if (this.#painted.get(element) !== markup) element.innerHTML = markup;
    this.#painted.set(element, markup);
  }

  async draw(): Promise<void> {
    const { scene } = canvas;
    const layer = (name: string): Element => this.find(`[data-layer="${name}"]`);
    if (scene?.grid !== this.#shown) this.#paint(layer("scene"), scene ? sceneMarkup(scene) : "");
    this.#shown = scene?.grid;
    const { x, y, scale } = this.camera;
    this.find(".camera").setAttribute("transform", `translate(${x} ${y}) scale(${scale})`);
    this.element.style.cssText = `--map-x: ${x}px; --map-y: ${y}px; --map-scale: ${scale}`;
    const rulers = canvas.tokens.placeables.flatMap(({ ruler, isVisible }) =>
      ruler && isVisible ? ruler : [],
    );
    this.clickable = [];
    this.#paint(layer("fixtures"), scene ? fixturesMarkup(scene) : "");
    const { tokenVision, sources } = canvas.visibility;
    const isBlind = tokenVision && sources.length === 0 && !game.user.isGM;
    this.#paint(
      layer("dark"),
      scene && isBlind ? `<rect width="${scene.dimensions.width}" height="${scene.dimensions.height}"/>` : "",
    );
    this.#paint(layer("lights"), lightsMarkup());
    this.#paint(layer("interface"), containerMarkup(canvas.interface, this.clickable));
    this.#paint(layer("controls"), containerMarkup(canvas.controls, this.clickable));
    this.#paint(layer("cells"), rulers.map(({ drawing }) => rulerCellsMarkup(drawing)).join(""));
    this.#paint(layer("rulers"), rulers.map(({ drawing }) => rulerLinesMarkup(drawing)).join(""));
    this.#drawTokens(layer("tokens"));
    this.#paint(layer("names"), namesMarkup(canvas.tokens.placeables));
    this.#paint(this.find("#measurement"), (await Promise.all(rulers.flatMap(labelsOf))).join(""));
  }

  /** Each token keeps its element, so that it keeps the focus too. */
  #drawTokens(layer: Element): void {
    const stale = new Map([...layer.children].map((child) => [child.getAttribute("data-token-id"), child]));
    const lowestFirst = canvas.tokens.placeables
      .filter(({ isVisible }) => isVisible)
      .sort(({ document: a }, { document: b }) => a.elevation - b.elevation || a.sort - b.sort);
    const elements: Element[] = [];
    for (const token of lowestFirst) {
      const element = stale.get(token.id) ?? document.createElementNS(this.svg.namespaceURI, "g");
      elements.push(element);
      stale.delete(token.id);
      const { x, y, hidden } = token.document;
      const attributes = {
        "data-token-id": token.id,
        role: "button",
        tabindex: "0",
        "aria-label": token.name,
        "aria-pressed": String(token.controlled),
        class: hidden ? "token secret" : "token",
        transform: `translate(${x} ${y})`,
      };
      for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
      this.#paint(element, tokenMarkup(token));
    }
    for (const element of stale.values()) element.remove();
    // An element that is moved loses the focus, so those that are in their place are left alone.
    const focused = elements.find((element) => element === document.activeElement) as SVGElement | undefined;
    for (const [index, element] of elements.entries())
      if (layer.children[index] !== element) layer.insertBefore(element, layer.children[index] ?? null);
    if (focused !== document.activeElement) focused?.focus();
  }
}

function labelsOf(ruler: TokenRuler): Promise<string>[] {
  const template = (ruler.constructor as typeof TokenRuler).WAYPOINT_LABEL_TEMPLATE;
  return ruler.drawing.labels.map(async (label) => {
    const { x, y } = label.position;
    return `<div class="on-map" style="--x: ${x}px; --y: ${y}px">${await renderTemplate(template, label)}</div>`;
  });
}
