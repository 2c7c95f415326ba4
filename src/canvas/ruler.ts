import { orElse } from "../fallback.ts";
import type { Waypoint } from "../queries/movement/waypoints.ts";
import { isOnTravelMap } from "../queries/travel-map/party-token.ts";
import type { Range } from "../rules/movement/budget.ts";
import type { Mark, PathReader, RulerWaypoint } from "./paths.ts";
import { loadedTravelMap } from "./travel-map/on-demand.ts";
import * as inTurns from "./readings.ts";

type Base = foundry.canvas.placeables.tokens.TokenRuler;
type RulerData = Parameters<Base["refresh"]>[0];

/** Green, amber and vermilion, picked to stay apart for the color-blind. The ruler's label says the same in words. */
export const RANGE_COLORS: Record<Range, number> = { paid: 0x1fb58a, buyable: 0xf2c531, beyond: 0xe0452b };

function readerFor(token: TokenDocument.Implementation): PathReader | undefined {
  return isOnTravelMap(token) ? loadedTravelMap() : inTurns;
}

/** Foundry asks about each waypoint in turn, and makes new ones for each drawing. A path is read once. */
const marks = new WeakMap<RulerWaypoint, Mark | undefined>();

function markAt(token: TokenDocument.Implementation, waypoint: RulerWaypoint): Mark {
  if (!marks.has(waypoint)) {
    const path = [waypoint];
    for (let each = waypoint.previous; each; each = each.previous) path.unshift(each);
    for (let each = waypoint.next; each; each = each.next) path.push(each);
    readerFor(token)
      ?.marksOf(token, path)
      .forEach((mark, index) => marks.set(path[index] ?? waypoint, mark));
  }
  return marks.get(waypoint) ?? {};
}

function splitPlans(token: TokenDocument.Implementation, data: RulerData): RulerData {
  if (!token.parent?.grid.isGridless) return data;
  const plans = Object.entries(data.plannedMovement as Record<string, { foundPath: Waypoint[] } | null>);
  const split = plans.map(([userId, plan]) => {
    const foundPath = [...(plan?.foundPath ?? [])];
    if (plan) readerFor(token)?.split(token, foundPath);
    return [userId, plan && { ...plan, foundPath }];
  });
  return { ...data, plannedMovement: Object.fromEntries(split) as RulerData["plannedMovement"] };
}

/** Colors a path by what it costs the turn, and labels it in the scene's scale. On a travel map it tells of the trip. */
export class PackRuler extends foundry.canvas.placeables.tokens.TokenRuler {
  override refresh(data: RulerData): void {
    super.refresh(orElse("TokenRuler#refresh", () => splitPlans(this.token.document, data), data));
  }

  /** Foundry draws the ruler from PIXI's ticker, which asks for no further frame after an error. */
  #read<Part>(waypoint: RulerWaypoint, part: (mark: Mark) => Part): Part | undefined {
    return orElse<Part | undefined>(
      "TokenRuler",
      () => part(markAt(this.token.document, waypoint)),
      undefined,
    );
  }

  #colored<Style extends object>(style: Style, waypoint: RulerWaypoint): Style {
    // Foundry marks what lies past a wall as unreachable. No move gets there, not even one that costs nothing.
    const range = waypoint.unreachable ? "beyond" : this.#read(waypoint, (mark) => mark.range);
    return range ? { ...style, color: RANGE_COLORS[range] } : style;
  }

  protected override _getSegmentStyle(waypoint: RulerWaypoint): ReturnType<Base["_getSegmentStyle"]> {
    return this.#colored(super._getSegmentStyle(waypoint), waypoint);
  }

  protected override _getWaypointStyle(waypoint: RulerWaypoint): ReturnType<Base["_getWaypointStyle"]> {
    return this.#colored(super._getWaypointStyle(waypoint), waypoint);
  }

  protected override _getGridHighlightStyle(
    waypoint: RulerWaypoint,
    offset: foundry.grid.BaseGrid.Offset3D,
  ): ReturnType<Base["_getGridHighlightStyle"]> {
    return this.#colored(super._getGridHighlightStyle(waypoint, offset), waypoint);
  }

  protected override _getWaypointLabelContext(
    waypoint: RulerWaypoint,
    state: foundry.canvas.placeables.tokens.TokenRuler.State,
  ): ReturnType<Base["_getWaypointLabelContext"]> {
    const context = super._getWaypointLabelContext(waypoint, state);
    const total = context && this.#read(waypoint, (mark) => mark.label?.());
    // Foundry's own template shows the total and then the units, so the whole label goes into the first.
    if (context && total) context.cost = { total, units: "" };
    return context;
  }
}
