import { game, host } from "../core/globals.ts";
import { Hooks } from "../core/hooks.ts";
import { randomID } from "../core/utils.ts";
import type { Data } from "../store/protocol.ts";
import {
  fillWaypoints,
  type MeasuredWaypoint,
  type Position,
  positionOf,
  samePosition,
  type Waypoint,
} from "./footprint.ts";
import { pairs } from "./geometry.ts";
import type { Measurement } from "./grid.ts";
import type { MapToken } from "./token-document.ts";
import type { ConstrainOptions } from "./token.ts";

declare module "../store/protocol.ts" {
  interface Switches {
    /** A drag through waypoints is one update, where by default each waypoint that the user places ends one. */
    waypointsShareUpdate?: boolean;
    /** Each move counts alternating diagonals from the start, where by default it goes on from the history. */
    diagonalsRestart?: boolean;
    /** A whole path is constrained before its first leg, where by default each leg is in its turn. */
    constrainsWholePath?: boolean;
  }
}

export interface MoveRequest {
  waypoints?: Partial<Waypoint>[];
  method?: string;
  constrainOptions?: ConstrainOptions;
  autoRotate?: boolean;
  /** The ids of the earlier legs of this move. */
  chain?: string[];
}

type Section = Measurement & { waypoints: MeasuredWaypoint[] };

export interface Movement extends Required<Omit<MoveRequest, "waypoints">> {
  id: string;
  origin: Position;
  destination: Position;
  passed: Section;
  pending: Section;
  history: Measurement & { recorded: Section; unrecorded: Section };
  constrained: boolean;
  recorded: boolean;
}

function sectionOf(token: MapToken, start: Position, waypoints: MeasuredWaypoint[]): Section {
  const { distance, cost, spaces, diagonals } = token.measureMovementPath([start, ...waypoints]);
  return { waypoints, distance, cost, spaces, diagonals };
}

function deepFreeze(value: unknown): void {
  if (typeof value !== "object" || !value) return;
  Object.values(Object.freeze(value)).forEach(deepFreeze);
}

/** Puts a checkpoint where the path enters or leaves a region that listens for that. */
function withCheckpoints(token: MapToken, path: Waypoint[]): Waypoint[] {
  const listening = token.parent.regions.filter(({ behaviors }) =>
    behaviors.some(
      (behavior) =>
        !behavior.disabled && (behavior.hasEvent("tokenMoveIn") || behavior.hasEvent("tokenMoveOut")),
    ),
  );
  const within = (waypoint: Waypoint): string =>
    listening.map((region) => token.testInsideRegion(region, waypoint)).join();
  const split = pairs(path).flatMap(([from, to]) => [...token.bordersBetween(listening, from, to), to]);
  return pairs([...path.slice(0, 1), ...split]).flatMap(([from, to]) => {
    const checkpoint =
      to.checkpoint || within(from) !== within(to) || (to.explicit && !host.switches.waypointsShareUpdate);
    if (checkpoint) return [{ ...to, checkpoint, intermediate: false }];
    return path.includes(to) ? [to] : [];
  });
}

function splitAtCheckpoint(token: MapToken, path: Waypoint[]): [leg: Waypoint[], later: Waypoint[]] {
  const steps = withCheckpoints(token, path);
  const end = steps.findIndex((step) => step.checkpoint) + 1 || steps.length;
  return [[...path.slice(0, 1), ...steps.slice(0, end)], steps.slice(end)];
}

/** Each step of a path after its origin, with what it costs. */
export function priceSteps(token: MapToken, path: Waypoint[], movementId: string | null): MeasuredWaypoint[] {
  const [origin, ...steps] = token.getCompleteMovementPath(path);
  const history = host.switches.diagonalsRestart ? [] : token.movementHistory;
  const whole = [...history, { ...origin, action: "displace" }, ...steps];
  const { segments } = (token.object ?? token).measureMovementPath(whole);
  return steps.map((step, index) => ({
    ...step,
    terrain: step.terrain && { difficulty: step.terrain.difficulty },
    cost: segments[history.length + index]?.cost ?? 0,
    userId: game.user.id,
    movementId,
  }));
}

/**
 * Works out the next leg of a move, asks the document and the hook about it, and writes it into `changes`.
 * Returns null if the token does not move, or may not.
 */
export async function beginLeg(
  token: MapToken,
  changes: Data,
  request: MoveRequest,
  operation: Data,
): Promise<Movement | null> {
  const origin = positionOf(token);
  const { method = "api", chain = [], constrainOptions = {}, autoRotate = false } = request;
  let path = fillWaypoints(origin, token.movementAction, [origin, ...(request.waypoints ?? [changes])]);
  let constrained = false;
  if (token.object) {
    const [leg, later] = host.switches.constrainsWholePath ? [path, []] : splitAtCheckpoint(token, path);
    [path, constrained] = token.object.resolvePath(leg, {
      ...constrainOptions,
      preview: false,
      history: true,
    });
    if (!constrained) path.push(...later);
  }
  if (path.every((waypoint) => samePosition(waypoint, origin))) return null;

  const id = randomID();
  const steps = priceSteps(token, [...path.slice(0, 1), ...withCheckpoints(token, path)], id);
  Object.assign(steps.at(-1) ?? {}, { checkpoint: true, intermediate: false });
  const passed = steps.splice(0, steps.findIndex((step) => step.checkpoint) + 1);
  const destination = positionOf(passed.at(-1) ?? origin);
  const before = token.movementHistory;
  const recorded = sectionOf(token, before[0] ?? origin, structuredClone(before));
  const { waypoints: _, ...totals } = recorded;
  const movement: Movement = {
    id,
    chain,
    origin,
    destination,
    passed: sectionOf(token, origin, passed),
    pending: sectionOf(token, destination, steps),
    history: { ...totals, recorded, unrecorded: sectionOf(token, origin, []) },
    constrained,
    recorded: method !== "undo" && token._shouldRecordMovementHistory(),
    method,
    constrainOptions: { ...constrainOptions },
    autoRotate,
  };
  for (const [key, value] of Object.entries(movement)) {
    deepFreeze(value);
    Object.defineProperty(movement, key, { writable: key === "autoRotate" });
  }
  Object.seal(movement);
  if ((await token._preUpdateMovement(movement, operation)) === false) return null;
  if (!Hooks.call("preMoveToken", token, movement, operation)) return null;

  Object.assign(changes, destination);
  // The angle is that of the last straight stretch, whatever the grid.
  const corner = passed.slice(0, -1).findLast(({ intermediate }) => !intermediate) ?? origin;
  const [dx, dy] = [destination.x - corner.x, destination.y - corner.y];
  if (movement.autoRotate && (dx || dy))
    changes.rotation = ((Math.atan2(-dx, dy) * 180) / Math.PI + 360) % 360;
  if (movement.recorded) {
    const continues = samePosition(before.at(-1) ?? { ...origin, x: NaN }, origin);
    const start = {
      ...passed[0],
      ...origin,
      action: "displace",
      terrain: null,
      intermediate: false,
      cost: 0,
    };
    changes._movementHistory = JSON.parse(
      JSON.stringify([...before, ...(continues ? [] : [start]), ...passed]),
    );
  }
  return movement;
}
