import { game, host } from "../core/globals.ts";
import { Hooks } from "../core/hooks.ts";
import { type CostFunction, actionNamed, MOVEMENT } from "./actions.ts";
import { canvas } from "./canvas.ts";
import type { MeasuredWaypoint, Waypoint } from "./footprint.ts";
import {
  between,
  type Bounds,
  crossing,
  type ElevatedPoint,
  pairs,
  type Point,
  type Segment,
  toPoints,
} from "./geometry.ts";
import type { MeasuredPath } from "./grid.ts";
import { PointLightSource } from "./lights.ts";
import { Container, page } from "./pixi.ts";
import type { PlannedMovement, TokenRuler } from "./ruler.ts";
import type { MapToken } from "./token-document.ts";

declare module "../store/protocol.ts" {
  interface Switches {
    /** A waypoint outside the scene is dropped, where by default the scene's edge stops the token as a wall does. */
    dropsWaypointsOutside?: boolean;
  }
}

/** What a wall may stop. */
type Blocked = "move" | "sight";

export interface ConstrainOptions {
  preview?: boolean;
  ignoreWalls?: boolean;
  ignoreCost?: boolean;
  history?: boolean | MeasuredWaypoint[];
}

function justBefore(from: Point, to: Point, share: number, pixels: number): Point {
  return between(from, to, share - pixels / Math.hypot(to.x - from.x, to.y - from.y));
}

/** A token as the canvas shows it. It exists only on a client that is viewing the token's scene. */
export class Token {
  ruler: TokenRuler | null = null;
  light: PointLightSource | undefined;
  /** Holds what is added to the token, which in Foundry is a container itself. */
  readonly added: Container = new Container();
  controlled = false;
  hover = false;
  _plannedMovement: Record<string, PlannedMovement> = {};

  constructor(readonly document: MapToken) {}

  get id(): string {
    return this.document.id;
  }
  get name(): string {
    return this.document.name;
  }
  get actor(): MapToken["actor"] {
    return this.document.actor;
  }
  get scene(): MapToken["parent"] {
    return this.document.parent;
  }
  get isOwner(): boolean {
    return this.document.isOwner;
  }
  get isVisible(): boolean {
    if (this.document.hidden && !game.user.isGM) return false;
    const { visibility } = canvas;
    const isOwnEye = this.controlled || visibility.sources.includes(this);
    return !visibility.tokenVision || isOwnEye || visibility.testVisibility(this.center);
  }
  get visible(): boolean {
    return this.isVisible;
  }
  get bounds(): Bounds & { contains(x: number, y: number): boolean } {
    const [{ x, y }, width, height] = [this.document, this.w, this.h];
    return {
      x,
      y,
      width,
      height,
      contains: (atX, atY) => atX >= x && atX < x + width && atY >= y && atY < y + height,
    };
  }
  get inCombat(): boolean {
    return this.document.inCombat;
  }
  get combatant(): MapToken["combatant"] {
    return this.document.combatant;
  }
  get isTargeted(): boolean {
    return game.user.targets.has(this);
  }
  get center(): Point {
    return this.document.getCenterPoint();
  }
  get w(): number {
    return this.document.getSize().width;
  }
  get h(): number {
    return this.document.getSize().height;
  }
  get renderFlags(): { set(flags: object): void } {
    return {
      set: (flags) => {
        this.refresh();
        Hooks.callAll("refreshToken", this, flags);
      },
    };
  }

  addChild<Child extends Container>(child: Child): Child {
    return this.added.addChild(child);
  }

  /** Foundry calls this when the token is drawn, moved or given another light, and not when it is only prepared. */
  initializeLightSource({ deleted = false } = {}): void {
    const { light, hidden, level } = this.document;
    this.light?.destroy();
    this.light = undefined;
    if (!deleted && !hidden && !light.negative && Math.max(light.bright, light.dim) > 0) {
      const { size, distance } = this.scene.grid;
      const radius = (units: number): number =>
        units && (units * size) / distance + Math.min(this.w, this.h) / 2;
      this.light = new PointLightSource({ sourceId: `Token.${this.id}`, object: this });
      this.light
        .initialize({ ...this.center, level, bright: radius(light.bright), dim: radius(light.dim) })
        .add();
    }
    canvas.perception.update();
  }

  control({ releaseOthers = true } = {}): boolean {
    if (releaseOthers) for (const other of canvas.tokens.controlled) if (other !== this) other.release();
    if (this.isOwner) this.#setControlled(true);
    return this.controlled;
  }

  release(): boolean {
    this.#setControlled(false);
    return true;
  }

  #setControlled(controlled: boolean): void {
    if (this.controlled === controlled) return;
    this.controlled = controlled;
    this.refresh();
    Hooks.callAll("controlToken", this, controlled);
  }

  setTarget(targeted = true, { releaseOthers = true } = {}): void {
    if (releaseOthers) game.user.targets.clear();
    game.user.targets[targeted ? "add" : "delete"](this);
    this.refresh();
    Hooks.callAll("targetToken", game.user, this, targeted);
  }

  refresh(): void {
    this._refreshRuler();
    page.redraw();
  }

  protected _refreshRuler(): void {
    const planned = Object.keys(this._plannedMovement).length > 0;
    if (!planned && !this.controlled && !this.hover) return this.ruler?.clear();
    const passedWaypoints = this.document.movementHistory;
    this.ruler?.refresh({ passedWaypoints, pendingWaypoints: [], plannedMovement: this._plannedMovement });
  }

  _getDragConstrainOptions(): ConstrainOptions {
    const unconstrained = game.user.isGM && canvas.unconstrained.active;
    return { ignoreWalls: unconstrained, ignoreCost: unconstrained };
  }

  checkCollision(
    destination: Point,
    { origin = this.center, type }: { origin?: Point; type?: Blocked } = {},
  ): boolean {
    return this.#firstWall(origin, destination, false, type) !== null;
  }

  /** A preview must not give a wall away, so it is stopped only by those that the user knows of. */
  #firstWall(from: Point, to: Point, preview = false, type: Blocked = "move"): number | null {
    const { width, height } = this.scene.dimensions;
    const bounds = pairs(toPoints([0, 0, width, 0, width, height, 0, height, 0, 0]));
    const walls = this.scene.wallsAgainst(type);
    const hitsOn = (lines: Segment[]): number[] => lines.flatMap((line) => crossing([from, to], line) ?? []);
    const isKnown = (hit: number): boolean => canvas.visibility.knows(justBefore(from, to, hit, 2));
    const hits = [...hitsOn(bounds), ...hitsOn(walls).filter((hit) => !preview || isKnown(hit))];
    return hits.length > 0 ? Math.min(...hits) : null;
  }

  protected _getMovementCostFunction(options: object = {}): CostFunction {
    const terrainCost = MOVEMENT.TerrainData.getMovementCostFunction(this.document, options);
    return (from, to, distance, segment) => {
      const actionCost = segment.actionConfig.getCostFunction(this.document, options);
      return actionCost(terrainCost(from, to, distance, segment), from, to, distance, segment);
    };
  }

  measureMovementPath(waypoints: Partial<MeasuredWaypoint>[], options: object = {}): MeasuredPath {
    return this.document.measureMovementPath(waypoints, { cost: this._getMovementCostFunction(options) });
  }

  /** Adds a waypoint on each side of every border of terrain, and gives each waypoint the terrain it is in. */
  createTerrainMovementPath(waypoints: Partial<Waypoint>[], _options: object = {}): Waypoint[] {
    const { document } = this;
    const effectsIn = (region: (typeof regions)[number], waypoint: Waypoint): { name: string }[] =>
      region.behaviors.contents.flatMap(({ disabled, system }) =>
        disabled ? [] : system._getTerrainEffects(document, waypoint),
      );
    const regions = this.scene.regions.contents;
    const path = this.document.filled(waypoints);
    const steps = pairs(path).flatMap(([from, to]) => {
      const rough = regions.filter((region) => effectsIn(region, to).length > 0);
      const borders = document
        .bordersBetween(rough, from, to)
        .map((border) => ({ ...border, intermediate: true }));
      return [...borders, to].map((waypoint) => {
        const inside = rough.filter((region) => document.testInsideRegion(region, waypoint));
        return {
          ...waypoint,
          terrain: MOVEMENT.TerrainData.resolveTerrainEffects(
            inside.flatMap((region) => effectsIn(region, to)),
          ),
        };
      });
    });
    return [...path.slice(0, 1), ...steps];
  }

  /** Ends the path before the first wall, or the first step of infinite cost. */
  constrainMovementPath(
    waypoints: Partial<Waypoint>[],
    options: ConstrainOptions = {},
  ): [Waypoint[], boolean] {
    const center = (waypoint: Waypoint): ElevatedPoint => this.document.getCenterPoint(waypoint);
    const { width, height } = this.scene.dimensions;
    const isOutside = ({ x, y }: Point): boolean => x < 0 || y < 0 || x > width || y > height;
    const path = this.document
      .filled(waypoints)
      .filter(
        (waypoint, index) =>
          !(index > 0 && host.switches.dropsWaypointsOutside && isOutside(center(waypoint))),
      );
    let constrained = path.length < waypoints.length;
    const wallAt = (from: Waypoint, to: Waypoint): number | null =>
      options.ignoreWalls || !actionNamed(to.action).walls
        ? null
        : this.#firstWall(center(from), center(to), options.preview);
    const impassable = (from: Waypoint, to: Waypoint): boolean =>
      !options.ignoreCost && this.measureMovementPath([from, to], options).cost === Infinity;

    for (const [index, [from, to]] of pairs(path).entries()) {
      if (wallAt(from, to) === 1) {
        // A center that would lie on a wall is shifted a pixel back, and the token still arrives.
        Object.assign(to, { x: to.x + Math.sign(from.x - to.x), y: to.y + Math.sign(from.y - to.y) });
        constrained = true;
      }
      const wall = wallAt(from, to);
      if (wall === null && !impassable(from, to)) continue;
      const kept = path.slice(0, index + 1);
      const before = this.document.getCompleteMovementPath([from, to]).slice(1, -1);
      if (this.scene.grid.isGridless && wall !== null && !actionNamed(to.action).teleport) {
        const short = wall - 2 / Math.hypot(to.x - from.x, to.y - from.y);
        if (short > 0) before.push(...this.document.filled([{ ...to, ...between(from, to, short) }]));
      }
      const last = before.findLast((step) => wallAt(from, step) === null && !impassable(from, step));
      if (last) kept.push(last);
      // A border of terrain is no place to stand on a grid.
      const end = kept.pop() ?? from;
      const place = end.intermediate && !end.snapped ? this.document.getSnappedPosition(end) : {};
      return [[...kept, { ...end, ...place, intermediate: false }], true];
    }
    return [path, constrained];
  }

  findMovementPath(
    waypoints: Partial<Waypoint>[],
    options: ConstrainOptions = {},
  ): { result: Waypoint[]; promise: Promise<Waypoint[]> } {
    const result = this.resolvePath(waypoints, options)[0].filter(({ intermediate }) => !intermediate);
    return { result, promise: Promise.resolve(result) };
  }

  /** The path that a move would take, with its terrain, and whether it falls short. */
  resolvePath(waypoints: Partial<Waypoint>[], options: ConstrainOptions): [Waypoint[], boolean] {
    return this.constrainMovementPath(this.createTerrainMovementPath(waypoints, options), options);
  }
}
