import { type Point, toPoints } from "./geometry.ts";

/** The little of PIXI 7 that a package needs to mark the map. The page draws it as SVG. */

/** Told of every change to what the map shows. The page sets it. */
export const page = { redraw: (): void => {} };

export function cssColor(color: unknown): string {
  return typeof color === "number" ? `#${color.toString(16).padStart(6, "0")}` : String(color);
}

class Vector implements Point {
  x = 0;
  y = 0;
  set(x: number, y = x): void {
    Object.assign(this, { x, y });
  }
}

export class Polygon {
  readonly points: number[];
  constructor(points: number[] | Point[]) {
    this.points = points.flatMap((point) => (typeof point === "number" ? point : [point.x, point.y]));
  }
}

/** Makes a container translucent as a whole, so that its shapes do not show through each other. */
export class AlphaFilter {
  constructor(public alpha = 1) {}
}

export class Container {
  readonly children: Container[] = [];
  readonly position: Vector = new Vector();
  readonly listeners: Map<string, (event: unknown) => void> = new Map();
  parent: Container | null = null;
  filters: AlphaFilter[] | null = null;
  destroyed = false;
  visible = true;
  eventMode = "auto";
  cursor: string | null = null;

  addChild<Child extends Container>(child: Child): Child {
    if (this.destroyed) throw new Error("A destroyed container cannot take children.");
    child.parent = this;
    this.children.push(child);
    page.redraw();
    return child;
  }

  removeChildren(): Container[] {
    page.redraw();
    return this.children.splice(0).map((child) => Object.assign(child, { parent: null }));
  }

  on(event: string, listener: (event: unknown) => void): this {
    this.listeners.set(event, listener);
    return this;
  }

  destroy(options?: { children?: boolean }): void {
    this.parent?.children.splice(this.parent.children.indexOf(this), 1);
    for (const child of this.removeChildren()) if (options?.children) child.destroy(options);
    this.parent = null;
    this.destroyed = true;
  }
}

export type SvgAttributes = Record<string, string | number>;

export class Graphics extends Container {
  readonly shapes: { tag: string; attributes: SvgAttributes }[] = [];
  #fill: SvgAttributes = { fill: "none" };
  #line: SvgAttributes = {};

  beginFill(color: unknown, alpha = 1): this {
    this.#fill = { fill: cssColor(color), "fill-opacity": alpha };
    return this;
  }
  endFill(): this {
    this.#fill = { fill: "none" };
    return this;
  }
  lineStyle(width: number, color: unknown = 0, alpha = 1): this {
    this.#line = { stroke: cssColor(color), "stroke-width": width, "stroke-opacity": alpha };
    return this;
  }
  drawCircle(cx: number, cy: number, r: number): this {
    return this.#draw("circle", { cx, cy, r });
  }
  drawPolygon(shape: Polygon | number[] | Point[]): this {
    const corners = toPoints((shape instanceof Polygon ? shape : new Polygon(shape)).points);
    return this.#draw("polygon", { points: corners.map(({ x, y }) => `${x},${y}`).join(" ") });
  }
  moveTo(x: number, y: number): this {
    return this.#draw("polyline", { points: `${x},${y}` });
  }
  lineTo(x: number, y: number): this {
    const line = this.shapes.at(-1);
    if (line?.tag !== "polyline") return this.moveTo(0, 0).lineTo(x, y);
    line.attributes.points = `${line.attributes.points} ${x},${y}`;
    page.redraw();
    return this;
  }
  clear(): this {
    this.shapes.length = 0;
    page.redraw();
    return this;
  }

  #draw(tag: string, geometry: SvgAttributes): this {
    this.shapes.push({ tag, attributes: { ...geometry, ...this.#fill, ...this.#line } });
    page.redraw();
    return this;
  }
}

export class Text extends Container {
  readonly anchor: Vector = new Vector();
  text: string;
  style: { fontSize?: number; fill?: unknown; stroke?: unknown; strokeThickness?: number };

  constructor(text = "", style: Text["style"] = {}) {
    super();
    this.text = text;
    this.style = style;
  }
}
