import { game, host } from "../core/globals.ts";
import { Hooks } from "../core/hooks.ts";
import { reportError } from "../core/violations.ts";
import { ArrayField, ObjectField, type Schema, StringField } from "../data/fields.ts";
import type { Scene } from "../documents/scene.ts";
import { TokenDocument } from "../documents/token.ts";
import type { User } from "../documents/user.ts";
import type { Operation } from "../documents/writing.ts";
import type { Data } from "../store/protocol.ts";
import { actionNamed, type CostFunction, MOVEMENT } from "./actions.ts";
import type { AreaSegment } from "./area.ts";
import { canvas, DEFAULT_LEVEL } from "./canvas.ts";
import * as footprint from "./footprint.ts";
import { type MeasuredWaypoint, type Position, positionOf, type Waypoint } from "./footprint.ts";
import type { ElevatedPoint } from "./geometry.ts";
import type { MeasuredPath, Offset } from "./grid.ts";
import { beginLeg, type Movement, type MoveRequest } from "./movement.ts";
import type { RegionDocument } from "./regions.ts";
import type { Token } from "./token.ts";

declare module "../store/protocol.ts" {
  interface Switches {
    /** An update's moves are worked out all at once in `_preUpdateOperation`, and not each in its `_preUpdate`. */
    movesWorkedOutTogether?: boolean;
  }
}

interface MoveOperation extends Operation {
  movement?: Record<string, MoveRequest>;
  _movement?: Record<string, Movement>;
}

const POSITION_KEYS = ["x", "y", "elevation", "width", "height", "shape"] as const;
/** No source says that an undo ignores cost. */
const UNDO = { method: "undo", constrainOptions: { ignoreWalls: true } };

/** The later legs of each move that this client is making, by token. */
const continuations = new WeakMap<MapToken, Promise<boolean>>();

export class MapToken extends TokenDocument {
  declare readonly parent: Scene;
  declare level: string;
  declare movementAction: string;
  declare _movementHistory: MeasuredWaypoint[];
  declare movement?: Movement & { user: User; state: string };

  static override defineSchema(): Schema {
    return {
      ...super.defineSchema(),
      _movementHistory: new ArrayField(new ObjectField()),
      level: new StringField({ required: true, initial: DEFAULT_LEVEL }),
    };
  }

  override prepareBaseData(): void {
    super.prepareBaseData();
    this.movementAction ??= MOVEMENT.defaultAction;
  }

  override get object(): Token | null {
    return (canvas.scene === this.parent && canvas.tokens.get(this.id)) || null;
  }
  get rendered(): boolean {
    return this.object !== null;
  }
  get movementHistory(): MeasuredWaypoint[] {
    return this._movementHistory;
  }

  private at(data: Partial<Position> = {}): Position {
    return Object.assign(positionOf(this), data);
  }
  /** Not in Foundry's API. */
  filled(waypoints: Partial<Waypoint>[]): Waypoint[] {
    return footprint.fillWaypoints(positionOf(this), this.movementAction, waypoints);
  }

  getSize(data?: Partial<Position>): { width: number; height: number } {
    return footprint.pixelSize(this.parent.grid, this.at(data));
  }
  getCenterPoint(data?: Partial<Position>): ElevatedPoint {
    return footprint.centerOf(this.parent.grid, this.at(data));
  }
  getSnappedPosition(data?: Partial<Position>): ElevatedPoint {
    return footprint.snap(this.parent.grid, this.at(data));
  }
  getOccupiedGridSpaceOffsets(data?: Partial<Position>): Offset[] {
    return footprint.occupiedOffsets(this.parent.grid, this.at(data));
  }
  getCompleteMovementPath(waypoints: Partial<Waypoint>[]): Waypoint[] {
    return footprint.completePath(
      this.parent.grid,
      this.filled(waypoints),
      (action) => actionNamed(action).teleport,
    );
  }

  /** Plain distance, unless a waypoint states its cost or a cost function is given. */
  measureMovementPath(
    waypoints: Partial<MeasuredWaypoint>[],
    { cost }: { cost?: CostFunction } = {},
  ): MeasuredPath {
    const { grid } = this.parent;
    const points = this.filled(waypoints).map((waypoint, index) => {
      const actionConfig = actionNamed(waypoint.action);
      const { teleport, measure } = actionConfig;
      return {
        ...waypoint,
        ...footprint.anchorOf(grid, waypoint),
        actionConfig,
        teleport,
        measure,
        cost: waypoints[index]?.cost,
      };
    });
    return grid.measurePath(points, { cost });
  }

  /** The center of each cell that the token covers. */
  getContainmentTestPoints(data?: Partial<Position>): ElevatedPoint[] {
    const [position, { grid }] = [this.at(data), this.parent];
    if (grid.isGridless || position.width * position.height <= 1) return [this.getCenterPoint(position)];
    const snapped = this.getSnappedPosition(position);
    return this.getOccupiedGridSpaceOffsets(position).map((offset) => {
      const { x, y } = grid.getCenterPoint(offset);
      return { x: x + position.x - snapped.x, y: y + position.y - snapped.y, elevation: position.elevation };
    });
  }

  testInsideRegion(region: RegionDocument, data?: Partial<Position>): boolean {
    return this.getContainmentTestPoints(data).some((point) => region.testPoint(point));
  }

  segmentizeRegionMovementPath(
    region: RegionDocument,
    waypoints: Partial<Waypoint>[],
  ): AreaSegment<Waypoint>[] {
    const teleports = ({ action }: Waypoint): boolean => actionNamed(action).teleport;
    return region.geometry.segmentize(
      this.filled(waypoints),
      (place) => this.getContainmentTestPoints(place),
      teleports,
    );
  }

  /** The points on either side of each border that a straight move crosses, in order. Not in Foundry's API. */
  bordersBetween(regions: RegionDocument[], from: Waypoint, to: Waypoint): Waypoint[] {
    const gap = ({ x, y, elevation }: Position): number =>
      Math.hypot(x - from.x, y - from.y, elevation - from.elevation);
    return regions
      .flatMap((region) => this.segmentizeRegionMovementPath(region, [from, to]))
      .flatMap((segment) => (segment.type === 0 ? [] : [segment.from, segment.to]))
      .filter((border) => gap(border) > 0 && gap(border) < gap(to))
      .sort((a, b) => gap(a) - gap(b))
      .map((border) => ({ ...border, snapped: false, explicit: false, checkpoint: false }));
  }

  /** Resolves after the last leg. */
  async move(
    waypoints: Partial<Waypoint> | Partial<Waypoint>[],
    options: MoveRequest & Data = {},
  ): Promise<boolean> {
    const moved = await this.moveLeg([waypoints].flat(), options);
    return moved && ((await continuations.get(this)) ?? true);
  }

  private async moveLeg(waypoints: Partial<Waypoint>[], options: MoveRequest & Data): Promise<boolean> {
    const { method, constrainOptions, autoRotate, chain, ...rest } = options;
    const request = { waypoints, method, constrainOptions, autoRotate, chain };
    const before = this.movement?.id;
    await this.update({}, { ...rest, diff: false, movement: { [this.id]: request } });
    return this.movement?.id !== before;
  }

  /** Moves back with the token's own action, not with `displace`. */
  async revertRecordedMovement(movementId?: string): Promise<boolean> {
    const history = this.movementHistory;
    const first = movementId ? history.findIndex((waypoint) => waypoint.movementId === movementId) : 0;
    const start = history[first]?.action === "displace" && first === 0 ? history[0] : history[first - 1];
    if (first < 0 || !start) return false;
    const waypoint = { ...positionOf(start), action: this.movementAction };
    const request = { ...UNDO, waypoints: [waypoint] };
    const movement = { [this.id]: request };
    return !!(await this.update({ _movementHistory: history.slice(0, first) }, { isUndo: true, movement }));
  }

  async clearMovementHistory(): Promise<void> {
    if (this.movementHistory.length > 0)
      await this.update({ _movementHistory: [] }, { _clearMovementHistory: true });
  }

  _shouldRecordMovementHistory(): boolean {
    return this.inCombat && !!game.combat?.started;
  }
  async _preUpdateMovement(_movement: Movement, _operation: Data): Promise<boolean | void> {}

  /** Works the move of an update into its changes. False if nothing is left of the update. */
  private async workOutMove(changes: Data, operation: MoveOperation): Promise<boolean> {
    let request = operation.movement?.[this.id];
    const isMoved = POSITION_KEYS.some((key) => key in changes && changes[key] !== this[key]);
    if (!(request?.waypoints ?? isMoved)) return true;
    if (operation.isUndo) request ??= { ...UNDO, waypoints: [{ ...changes, action: "displace" }] };
    const undo = {
      _id: this.id,
      ...positionOf(this),
      rotation: this.rotation,
      _movementHistory: structuredClone(this.movementHistory),
    };
    const movement = await beginLeg(this, changes, request ?? {}, operation);
    if (!movement) {
      for (const key of POSITION_KEYS) delete changes[key];
      return Object.keys(changes).length > 1;
    }
    (operation._movement ??= {})[this.id] = movement;
    if (this.object && movement.method !== "undo" && movement.chain.length === 0)
      canvas.tokens.history.push(undo);
    return true;
  }

  override async _preUpdate(changes: Data, options: MoveOperation, user: User): Promise<boolean | void> {
    if ((await super._preUpdate(changes, options, user)) === false) return false;
    return host.switches.movesWorkedOutTogether || this.workOutMove(changes, options);
  }

  static override async _preUpdateOperation(
    documents: MapToken[],
    operation: MoveOperation,
    user: User,
  ): Promise<boolean | void> {
    if (host.switches.movesWorkedOutTogether) {
      const updates = operation.updates as Data[];
      const work = async (changes: Data): Promise<boolean | undefined> =>
        documents.find(({ id }) => id === changes._id)?.workOutMove(changes, operation);
      const kept = await Promise.all(updates.map(work));
      operation.updates = updates.filter((_, index) => kept[index]) as typeof operation.updates;
    }
    delete operation.movement;
    return super._preUpdateOperation(documents, operation, user);
  }

  override _onUpdate(changed: Data, options: MoveOperation, userId: string): void {
    super._onUpdate(changed, options, userId);
    const [movement, user] = [options._movement?.[this.id], game.users.get(userId)];
    if (movement && user) {
      const rest = movement.pending.waypoints.filter(({ intermediate }) => !intermediate);
      this.movement = { ...movement, user, state: rest.length > 0 ? "pending" : "completed" };
      Hooks.callAll("moveToken", this, movement, options, user);
      if (user.isSelf)
        continuations.set(this, rest.length > 0 ? this.goOn(movement, rest) : Promise.resolve(true));
    }
    if (options._clearMovementHistory)
      canvas.tokens.history = canvas.tokens.history.filter(({ _id }) => _id !== this.id);
    if ("_movementHistory" in changed) Hooks.callAll("recordToken", this);
    if (["light", "hidden", ...POSITION_KEYS].some((key) => key in changed))
      this.object?.initializeLightSource();
    this.object?.refresh();
  }

  private async goOn(
    { id, chain, method, constrainOptions, autoRotate }: Movement,
    rest: Waypoint[],
  ): Promise<boolean> {
    await Promise.resolve();
    const leg = this.moveLeg(rest, { method, constrainOptions, autoRotate, chain: [...chain, id] });
    const moved = await leg.catch((error: unknown) => reportError("A later leg of a move", error));
    return !!moved && ((await continuations.get(this)) ?? true);
  }
}
