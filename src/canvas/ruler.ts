import { orElse } from "../fallback.ts";
import { t } from "../i18n.ts";
import { describeCovered, describeDistance } from "../queries/movement/labels.ts";
import { isOnTravelMap } from "../queries/travel-map/party-token.ts";
import type { Range } from "../rules/movement/budget.ts";
import { readingAt, type RulerReading, splitByRange } from "./readings.ts";
import { loadedTravelMap } from "./travel-map/on-demand.ts";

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

/** What is drawn at one waypoint. Where a part is left out, Foundry's own stands. */
export interface Mark {
  range?: Range;
  label?: string;
}

function markAt(token: TokenDocument.Implementation, waypoint: RulerWaypoint): Mark {
  if (isOnTravelMap(token)) return loadedTravelMap()?.travelMarkAt(token, waypoint) ?? {};
  const reading = readingAt(token, waypoint);
  return {
    range: reading?.verdict?.range,
    // Only a few waypoints have a label, so it is worded when it is asked for.
    get label(): string | undefined {
      return reading && Number.isFinite(reading.total) ? labelOf(reading, waypoint) : undefined;
    },
  };
}

/** Colors a path by what it costs the turn, and labels it in the scene's scale. On a travel map it tells of the trip. */
export class PackRuler extends foundry.canvas.placeables.tokens.TokenRuler {
  override refresh(data: Parameters<Base["refresh"]>[0]): void {
    const token = this.token.document;
    const split = (): typeof data => {
      if (!token.parent?.grid.isGridless) return data;
      return (
        (isOnTravelMap(token) ? loadedTravelMap()?.splitBySupplies : splitByRange)?.(token, data) ?? data
      );
    };
    super.refresh(orElse("TokenRuler#refresh", split, data));
  }

  /** Foundry draws the ruler from PIXI's ticker, which asks for no further frame after an error. */
  #read<Part extends keyof Mark>(waypoint: RulerWaypoint, part: Part): Mark[Part] | undefined {
    const read = (): Mark[Part] | undefined => markAt(this.token.document, waypoint)[part];
    return orElse("TokenRuler", read, undefined);
  }

  #colored<Style extends object>(style: Style, waypoint: RulerWaypoint): Style {
    // Foundry marks what lies past a wall as unreachable. No move gets there, not even one that costs nothing.
    const range = waypoint.unreachable ? "beyond" : this.#read(waypoint, "range");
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
    const total = context && this.#read(waypoint, "label");
    // Foundry's own template shows the total and then the units, so the whole label goes into the first.
    if (context && total) context.cost = { total, units: "" };
    return context;
  }
}
