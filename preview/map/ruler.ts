import { game } from "../core/globals.ts";
import type { Data } from "../store/protocol.ts";
import { type ActionConfig, actionNamed } from "./actions.ts";
import type { MeasuredWaypoint } from "./footprint.ts";
import type { Point } from "./geometry.ts";
import type { Measurement, Offset } from "./grid.ts";
import type { Token } from "./token.ts";

export interface PlannedMovement {
  foundPath: MeasuredWaypoint[];
  unreachableWaypoints: MeasuredWaypoint[];
  history: MeasuredWaypoint[];
  hidden: boolean;
  searching: boolean;
}

export interface RulerData {
  passedWaypoints: MeasuredWaypoint[];
  pendingWaypoints: MeasuredWaypoint[];
  plannedMovement: Record<string, PlannedMovement>;
}

interface RulerWaypoint extends MeasuredWaypoint {
  stage: "passed" | "pending" | "planned";
  unreachable: boolean;
  hidden: boolean;
  actionConfig: ActionConfig;
  measurement?: Measurement;
  previous: RulerWaypoint | null;
  next: RulerWaypoint | null;
}

interface Style {
  color?: number | string;
  alpha?: number;
}

export interface LabelContext extends Data {
  cssClass: string;
  position: Point;
  cost: { total: string; units: string; delta?: string };
}

/** What a ruler shows. The page draws it, and tests read it. */
export interface RulerDrawing {
  cells: (Style & { offset: Offset })[];
  segments: (Style & { width: number; from: Point; to: Point; dashed: boolean })[];
  points: (Style & { radius: number; at: Point })[];
  labels: LabelContext[];
}

const USER_COLOR = 0x4f8fd9;

function link(waypoints: RulerWaypoint[]): RulerWaypoint[] {
  const chain = waypoints.map((waypoint) => ({ ...waypoint }));
  return chain.map((waypoint, index) =>
    Object.assign(waypoint, { previous: chain[index - 1] ?? null, next: chain[index + 1] ?? null }),
  );
}

export class TokenRuler {
  static WAYPOINT_LABEL_TEMPLATE = "templates/hud/waypoint-label.hbs";
  drawing: RulerDrawing = { cells: [], segments: [], points: [], labels: [] };

  constructor(readonly token: Token) {}

  clear(): void {
    this.drawing = { cells: [], segments: [], points: [], labels: [] };
  }

  refresh({ passedWaypoints, plannedMovement }: RulerData): void {
    this.clear();
    const plans = Object.entries(plannedMovement);
    if (plans.length === 0) this.#draw(this.#stage(passedWaypoints, { stage: "passed" }));
    for (const [userId, { history, foundPath, unreachableWaypoints }] of plans) {
      const planned = { stage: "planned", userId, movementId: null } as const;
      this.#draw([
        ...this.#stage(history, { stage: "passed" }),
        ...this.#stage(foundPath.slice(history.length > 0 ? 1 : 0), planned),
        ...this.#stage(unreachableWaypoints, { ...planned, unreachable: true }),
      ]);
    }
  }

  #stage(
    waypoints: MeasuredWaypoint[],
    marks: Partial<RulerWaypoint> & Pick<RulerWaypoint, "stage">,
  ): RulerWaypoint[] {
    const common = {
      unreachable: false,
      hidden: this.token.document.hidden,
      previous: null,
      next: null,
      ...marks,
    };
    return waypoints.map((waypoint) => ({
      ...waypoint,
      actionConfig: actionNamed(waypoint.action),
      ...common,
    }));
  }

  #draw(waypoints: RulerWaypoint[]): void {
    const { document } = this.token;
    const measured = document.measureMovementPath(waypoints).waypoints;
    const path = link(waypoints.map((waypoint, index) => ({ ...waypoint, measurement: measured[index] })));
    for (const waypoint of path) {
      for (const offset of document.getOccupiedGridSpaceOffsets(waypoint)) {
        this.drawing.cells.push({ offset, ...this._getGridHighlightStyle(waypoint, offset) });
      }
    }
    const state = {};
    for (const waypoint of link(path.filter(({ intermediate }) => !intermediate))) {
      const at = document.getCenterPoint(waypoint);
      if (waypoint.previous) {
        const from = document.getCenterPoint(waypoint.previous);
        this.drawing.segments.push({
          from,
          to: at,
          dashed: waypoint.unreachable,
          ...this._getSegmentStyle(waypoint),
        });
      }
      this.drawing.points.push({ at, ...this._getWaypointStyle(waypoint) });
      const label = this._getWaypointLabelContext(waypoint, state);
      if (label) this.drawing.labels.push(label);
    }
  }

  protected _getWaypointLabelContext(waypoint: RulerWaypoint, _state: Data): LabelContext | undefined {
    const { previous, next, explicit, measurement } = waypoint;
    if (!previous || (next && !explicit)) return undefined;
    const { units } = this.token.scene.grid;
    const format = (value = 0): string =>
      Number.isFinite(value) ? (+value.toFixed(2)).toLocaleString(game.i18n.lang) : "∞";
    const { x, y } = this.token.document.getCenterPoint(waypoint);
    const delta = previous.previous
      ? { delta: `+${format((measurement?.cost ?? 0) - (previous.measurement?.cost ?? 0))}` }
      : {};
    return {
      action: waypoint.actionConfig,
      cssClass: next ? "" : "last",
      units,
      position: { x, y: y + (next ? 0 : this.token.h / 2) + 16 },
      distance: { total: format(measurement?.distance) },
      cost: { total: format(measurement?.cost), units, ...delta },
      elevation: {
        total: waypoint.elevation,
        icon: "fa-solid fa-arrows-up-down",
        hidden: waypoint.elevation === 0,
      },
    };
  }

  protected _getWaypointStyle({ explicit, previous, next }: RulerWaypoint): Style & { radius: number } {
    return { radius: explicit || !previous || !next ? 6 : 0, color: USER_COLOR, alpha: 1 };
  }

  protected _getSegmentStyle({ actionConfig }: RulerWaypoint): Style & { width: number } {
    return actionConfig.visualize ? { width: 4, color: USER_COLOR, alpha: 1 } : { width: 0 };
  }

  protected _getGridHighlightStyle({ unreachable }: RulerWaypoint, _offset: Offset): Style {
    return unreachable ? { alpha: 0 } : { color: USER_COLOR, alpha: 0.5 };
  }
}
