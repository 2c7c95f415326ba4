import { withFallback } from "../fallback.ts";
import { t } from "../i18n.ts";
import { describeCovered, describeDistance } from "../queries/movement/labels.ts";
import type { Range } from "../rules/movement/budget.ts";
import { type RulerReading, readingAt, splitByRange } from "./readings.ts";

type Base = foundry.canvas.placeables.tokens.TokenRuler;
type RulerWaypoint = foundry.canvas.placeables.tokens.TokenRuler.Waypoint;

/** Green, amber and vermilion, picked to stay apart for the color-blind. The ruler's label says the same in words. */
export const RANGE_COLORS: Record<Range, number> = { paid: 0x1fb58a, buyable: 0xf2c531, beyond: 0xe0452b };

function labelOf({ scale, total, verdict }: RulerReading, { unreachable }: RulerWaypoint): string {
  if (unreachable) return t("Ruler.walled", { distance: describeDistance(total, scale) });
  if (!verdict) return describeDistance(total, scale);
  const covered = describeCovered(total, verdict.allowance, scale);
  return verdict.remarks.reduce((distance, remark) => t(`Ruler.${remark}`, { distance }), covered);
}

/** Colors a path by what it costs the turn, and labels it in the scene's scale. */
export class PackRuler extends foundry.canvas.placeables.tokens.TokenRuler {
  override refresh(data: Parameters<Base["refresh"]>[0]): void {
    const token = this.token.document;
    const split = (): typeof data => (token.parent?.grid.isGridless ? splitByRange(token, data) : data);
    super.refresh(withFallback("TokenRuler#refresh", split, () => data));
  }

  /** Foundry draws the ruler from PIXI's ticker, which asks for no further frame after an error. */
  #read<Result>(waypoint: RulerWaypoint, use: (reading: RulerReading) => Result): Result | undefined {
    const read = (): Result | undefined => {
      const reading = readingAt(this.token.document, waypoint);
      return reading && use(reading);
    };
    return withFallback("TokenRuler", read, () => undefined);
  }

  #colored<Style extends object>(style: Style, waypoint: RulerWaypoint): Style {
    // Foundry marks what lies past a wall as unreachable. No move gets there, not even one that costs nothing.
    const range = waypoint.unreachable ? "beyond" : this.#read(waypoint, ({ verdict }) => verdict?.range);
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
    const total =
      context &&
      this.#read(waypoint, (reading) => Number.isFinite(reading.total) && labelOf(reading, waypoint));
    // Foundry's own template shows the total and then the units, so the whole label goes into the first.
    if (context && total) context.cost = { total, units: "" };
    return context;
  }
}
