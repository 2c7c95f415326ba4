import { describeCovered, describeDistance } from "../documents/movement/words.ts";
import { t } from "../i18n.ts";
import { RANGE_COLORS } from "./colors.ts";
import { type Reading, readingAt, splitByRange } from "./readings.ts";

type Base = foundry.canvas.placeables.tokens.TokenRuler;
type RulerWaypoint = foundry.canvas.placeables.tokens.TokenRuler.Waypoint;

function labelOf({ scale, total, verdict }: Reading): string {
  if (!verdict) return describeDistance(total, scale);
  const distance = describeCovered(total, verdict.allowance, scale);
  return verdict.remark ? t(`Ruler.${verdict.remark}`, { distance }) : distance;
}

/** Colors a path by what it costs the turn, and labels it in the scene's scale. */
export class PackRuler extends foundry.canvas.placeables.tokens.TokenRuler {
  override refresh(data: Parameters<Base["refresh"]>[0]): void {
    super.refresh(
      this.token.document.parent?.grid.isGridless ? splitByRange(this.token.document, data) : data,
    );
  }

  #colored<Style extends object>(style: Style, waypoint: RulerWaypoint): Style {
    const range = readingAt(this.token.document, waypoint)?.verdict?.range;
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
    const reading = context && readingAt(this.token.document, waypoint);
    // Foundry's own template shows the total and then the units, so the whole label goes into the first.
    if (context && reading && Number.isFinite(reading.total))
      context.cost = { total: labelOf(reading), units: "" };
    return context;
  }
}
