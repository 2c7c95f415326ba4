import { configOf, game, host } from "../core/globals.ts";
import type { Data } from "../store/protocol.ts";
import { canvas } from "./canvas.ts";
import { fillWaypoints, positionOf, type Waypoint } from "./footprint.ts";
import type { Point } from "./geometry.ts";
import { priceSteps } from "./movement.ts";
import type { TokenRuler } from "./ruler.ts";
import type { MapToken } from "./token-document.ts";
import type { Token } from "./token.ts";

declare module "../store/protocol.ts" {
  interface Switches {
    /** Arrow keys do not honor the GM's unconstrained movement tool. */
    keysIgnoreUnconstrained?: boolean;
  }
}

/** `canvas.tokens`, and the gestures that move tokens: drag, arrow key and Ctrl+Z. */
export class TokenLayer {
  readonly #objects = new Map<string, Token>();
  /** What this client's user can take back, as the updates that do so. */
  history: (Data & { _id: string })[] = [];

  get placeables(): Token[] {
    return [...this.#objects.values()];
  }
  get controlled(): Token[] {
    return this.placeables.filter((token) => token.controlled);
  }

  get(id: string): Token | undefined {
    return this.#objects.get(id);
  }

  add(document: MapToken): void {
    const classes = configOf("Token") as unknown as {
      objectClass: typeof Token;
      rulerClass: typeof TokenRuler;
    };
    const token = new classes.objectClass(document);
    token.ruler = new classes.rulerClass(token);
    this.#objects.set(document.id, token);
  }

  remove(id: string): void {
    const token = this.get(id);
    token?.release();
    game.user.targets.delete(token);
    this.#objects.delete(id);
    this.history = this.history.filter(({ _id }) => _id !== id);
  }

  releaseAll(): void {
    for (const token of this.controlled) token.release();
  }

  recalculatePlannedMovementPaths(): void {
    for (const token of this.placeables) token.refresh();
  }

  /** Shows the ruler of a drag in progress, and returns the waypoints that a drop would move through. */
  planDrag(token: Token, places: Partial<Waypoint>[]): Waypoint[] {
    const { document } = token;
    const explicit = places.map((place) => ({
      ...place,
      explicit: true,
      snapped: !token.scene.grid.isGridless,
    }));
    const [origin, action] = [positionOf(document), document.movementAction];
    const wanted = fillWaypoints(origin, action, [origin, ...explicit]);
    const [path, constrained] = token.resolvePath(wanted, {
      ...token._getDragConstrainOptions(),
      preview: true,
      history: true,
    });
    const start = { ...wanted[0], ...origin, cost: 0, userId: game.user.id, movementId: null } as ReturnType<
      typeof priceSteps
    >[number];
    const beyond = constrained ? wanted.slice(1 + path.filter((waypoint) => waypoint.explicit).length) : [];
    token._plannedMovement[game.user.id] = {
      foundPath: [start, ...priceSteps(document, path, null)],
      unreachableWaypoints: priceSteps(document, [...path.slice(-1), ...beyond], null),
      history: document.movementHistory,
      hidden: false,
      searching: false,
    };
    token.refresh();
    return path.slice(1).filter((waypoint) => !waypoint.intermediate);
  }

  cancelDrag(token: Token): void {
    delete token._plannedMovement[game.user.id];
    token.refresh();
  }

  async drag(token: Token, places: Partial<Waypoint>[]): Promise<boolean> {
    const waypoints = this.planDrag(token, places);
    this.cancelDrag(token);
    return token.document.move(waypoints, {
      method: "dragging",
      constrainOptions: token._getDragConstrainOptions(),
    });
  }

  /** Moves each controlled token one space in a direction, or up or down. */
  async moveMany({ dx = 0, dy = 0, dz = 0 }): Promise<void> {
    for (const token of this.controlled) {
      const { document } = token;
      const { grid } = token.scene;
      const toward: Point = { x: document.x + dx * grid.size, y: document.y + dy * grid.size };
      // Between two hexes, take each side in turn, so that a line of steps stays straight.
      const lean = grid.isHexagonal
        ? (({ i, j }) => (dx ? j : i))(grid.getOffset(token.center)) % 2
          ? 2
          : -2
        : 0;
      const place = document.getSnappedPosition({
        x: toward.x + (dx ? 0 : lean),
        y: toward.y + (dy ? 0 : lean),
      });
      const constrainOptions = host.switches.keysIgnoreUnconstrained ? {} : token._getDragConstrainOptions();
      const waypoint = {
        ...place,
        elevation: document.elevation + dz * grid.distance,
        snapped: !grid.isGridless,
      };
      await document.move(waypoint, { method: "keyboard", constrainOptions });
    }
  }

  async undoHistory(): Promise<void> {
    const update = this.history.pop();
    if (update) await canvas.scene?.updateEmbeddedDocuments("Token", [update], { isUndo: true });
  }
}
