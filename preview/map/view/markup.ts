import { attributes } from "../../apps/inputs.ts";
import { game } from "../../core/globals.ts";
import { escapeHTML } from "../../core/utils.ts";
import type { ActiveEffect } from "../../documents/active-effect.ts";
import type { Scene } from "../../documents/scene.ts";
import type { Data } from "../../store/protocol.ts";
import { canvas } from "../canvas.ts";
import type { Point } from "../geometry.ts";
import { type Container, cssColor, Graphics, Text } from "../pixi.ts";
import type { RulerDrawing } from "../ruler.ts";
import type { Token } from "../token.ts";

/** The map as SVG text. */

function tag(name: string, values: Data, inner = ""): string {
  return `<${name}${attributes(values)}>${inner}</${name}>`;
}

const outline = (corners: Point[]): string =>
  `M${corners.map(({ x, y }) => `${x.toFixed(1)} ${y.toFixed(1)}`).join("L")}Z`;

export function sceneMarkup({ grid, dimensions, levels }: Scene): string {
  const { background } = levels.contents[0] ?? {};
  const [top, left, bottom, right] = grid.isGridless ? [0, 0, 0, 0] : grid.getOffsetRange(dimensions.rect);
  let lines = "";
  for (let i = top; i < bottom; i++)
    for (let j = left; j < right; j++) lines += outline(grid.getVertices({ i, j }));
  const image = background?.src
    ? tag("image", { ...dimensions.sceneRect, href: background.src, preserveAspectRatio: "none" })
    : "";
  const ground = tag("rect", { ...dimensions.sceneRect, fill: background?.color });
  return tag("svg", { ...dimensions.rect }, ground + image + tag("path", { class: "grid", d: lines }));
}

export function fixturesMarkup(scene: Scene): string {
  const regions = scene.regions
    .filter(({ visibility }) => visibility === 2 || game.user.isGM)
    .map(({ name, color, polygons, bounds }) => {
      const d = polygons.map(({ points }) => `M${points.join(" ")}Z`).join("");
      const label = tag("text", { x: bounds.x + 14, y: bounds.y + 32 }, escapeHTML(name));
      return tag("g", { class: "region", color }, tag("path", { d }) + label);
    });
  const walls = scene.walls.contents.map(({ c, isOpen }) =>
    tag("path", { class: isOpen ? "wall open" : "wall", d: `M${c.join(" ")}` }),
  );
  return [...regions, ...walls].join("");
}

/** A light is a ring for its bright radius and a dashed one for its dim. Nothing is lit or shadowed. */
export function lightsMarkup(): string {
  const rings = [...canvas.effects.lightSources.values()].flatMap(({ data }) =>
    (["dim", "bright"] as const).map((kind) =>
      tag("circle", { class: `light ${kind}`, cx: data.x, cy: data.y, r: data[kind] }),
    ),
  );
  return rings.join("");
}

/** @param clickable collects the containers that listen, in the order of their `data-pixi` numbers */
export function containerMarkup(container: Container, clickable: Container[]): string {
  if (!container.visible) return "";
  let own = "";
  if (container instanceof Graphics)
    own = container.shapes.map((shape) => tag(shape.tag, shape.attributes)).join("");
  if (container instanceof Text) {
    const { style, anchor, text } = container;
    const placement = {
      "text-anchor": anchor.x ? "middle" : "start",
      "dominant-baseline": anchor.y ? "central" : "hanging",
    };
    const paint = {
      fill: cssColor(style.fill ?? 0),
      stroke: cssColor(style.stroke ?? 0),
      "stroke-width": style.strokeThickness ?? 0,
    };
    own = tag("text", { ...placement, ...paint, "font-size": style.fontSize }, escapeHTML(text));
  }
  const number = container.eventMode === "static" ? clickable.push(container) - 1 : undefined;
  const transform = `translate(${container.position.x} ${container.position.y})`;
  const children = container.children.map((child) => containerMarkup(child, clickable));
  const opacity = container.filters?.[0]?.alpha;
  return tag(
    "g",
    { transform, opacity, "data-pixi": number, cursor: container.cursor },
    own + children.join(""),
  );
}

/** The first bar lies at a token's foot, and the second at its head. */
function barMarkup({ document, w, h, isOwner }: Token, name: "bar1" | "bar2"): string {
  const bar = document.getBarAttribute(name);
  if (!isOwner || !bar?.max) return "";
  const box = { x: w * 0.15, y: name === "bar1" ? h - 10 : 2, width: w * 0.7, height: 8, rx: 3 };
  const share = Math.min(Math.max(Number(bar.value) / Number(bar.max), 0), 1);
  const fill = `hsl(${name === "bar1" ? share * 120 : 210} 65% 50%)`;
  return (
    tag("rect", { ...box, class: "bar" }) +
    tag("rect", { ...box, width: box.width * share, fill, "data-bar": name })
  );
}

/** The effects that apply are shown as each one's `showIcon` says. */
function iconEffects({ actor }: Token): ActiveEffect[] {
  const shows = (effect: ActiveEffect): boolean =>
    effect._source.showIcon === 2 || (effect._source.showIcon !== 0 && effect.isTemporary);
  return actor?.appliedEffects.filter(shows) ?? [];
}

export function tokenMarkup(token: Token): string {
  const { w, h, document } = token;
  const size = Math.min(w, h) * 0.88;
  const disc = { cx: w / 2, cy: h / 2, r: size / 2 };
  const art = { x: (w - size) / 2, y: (h - size) / 2, width: size, height: size };
  const angle = document.lockRotation ? 0 : document.rotation;
  const icon = token.scene.grid.size / 3.5;
  const statuses = iconEffects(token).map(({ _source: { img }, name }, index) => {
    const box = { x: 0, y: index * icon, width: icon, height: icon };
    return (
      tag("rect", { ...box, class: "bar", rx: 4 }) +
      tag(
        "image",
        { ...box, href: (img as string | null) ?? "", class: "status" },
        tag("title", {}, escapeHTML(name)),
      )
    );
  });
  return [
    tag("circle", { ...disc, class: "disc" }),
    tag("image", {
      ...art,
      href: document.texture.src ?? "",
      transform: `rotate(${angle} ${w / 2} ${h / 2})`,
    }),
    token.hover ? tag("circle", { ...disc, r: disc.r + 3, class: "hover" }) : "",
    token.isTargeted ? tag("circle", { ...disc, r: disc.r + 8, class: "target" }) : "",
    barMarkup(token, "bar1"),
    barMarkup(token, "bar2"),
    ...statuses,
    containerMarkup(token.added, []),
  ].join("");
}

/** Tokens on one spot, such as a rider and its mount, share a line, where their names would otherwise overprint. */
export function namesMarkup(tokens: readonly Token[]): string {
  const lines = new Map<string, { x: number; y: number; names: string[] }>();
  for (const { document, name, center, scene } of tokens.filter(({ isVisible }) => isVisible)) {
    const [x, y] = [center.x, document.y - 2];
    const line = lines.get(`${x},${y}`) ?? { x, y, names: [] };
    line.names.push(document.elevation ? `${name} (${document.elevation} ${scene.grid.units})` : name);
    lines.set(`${x},${y}`, line);
  }
  return [...lines.values()]
    .map(({ x, y, names }) => tag("text", { class: "name", x, y }, escapeHTML(names.join(" · "))))
    .join("");
}

export function rulerCellsMarkup({ cells }: RulerDrawing): string {
  // A space that is passed twice shows the later style.
  const latest = new Map(cells.map((cell) => [`${cell.offset.i},${cell.offset.j}`, cell]));
  return [...latest.values()]
    .map(({ offset, color, alpha }) =>
      tag("path", {
        d: outline(canvas.grid?.getVertices(offset) ?? []),
        fill: cssColor(color),
        opacity: alpha,
      }),
    )
    .join("");
}

export function rulerLinesMarkup({ segments, points }: RulerDrawing): string {
  const lines = segments.map(({ from, to, width, color, alpha, dashed }) => {
    const line = {
      d: `M${from.x} ${from.y}L${to.x} ${to.y}`,
      opacity: alpha,
      "stroke-dasharray": dashed ? "12 12" : undefined,
    };
    const edge = tag("path", { ...line, stroke: "#000", "stroke-width": width && width + 3 });
    return edge + tag("path", { ...line, stroke: cssColor(color), "stroke-width": width });
  });
  const dots = points.map(({ at, radius, color }) =>
    tag("circle", { cx: at.x, cy: at.y, r: radius, fill: cssColor(color), stroke: "#000" }),
  );
  return [...lines, ...dots].join("");
}
