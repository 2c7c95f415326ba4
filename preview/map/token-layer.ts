import { configOf, game, host } from "../core/globals.ts";
import { Hooks } from "../core/hooks.ts";
import type { Scene } from "../documents/scene.ts";
import type { Data, Source } from "../store/protocol.ts";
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

/** The tokens of one request, as they were when it created or deleted them. */
interface Batch {
  _id?: undefined;
  action: "create" | "delete";
  tokens: Source[];
}

/** One step of Ctrl+Z: a batch, or the update that takes a change back. */
type HistoryEntry = Batch | Source;

/** Notes this user's creations, deletions and links of tokens. A move is noted where it is made. */
function recordHistory(layer: { history: HistoryEntry[] }): void {
  const batches = new WeakMap<Data, Batch>();
  const counts = (token: MapToken, options: Data, userId: string): boolean =>
    userId === game.user.id && token.parent === canvas.scene && !options.isUndo;
  for (const action of ["create", "delete"] as const) {
    Hooks.on(`${action}Token`, (token: MapToken, options: Data, userId: string) => {
      if (!counts(token, options, userId)) return;
      const batch = batches.get(options) ?? { action, tokens: [] };
      if (!batches.has(options)) layer.history.push(batch);
      batches.set(options, batch);
      batch.tokens.push(token.toObject() as Source);
    });
  }
  Hooks.on("updateToken", (token: MapToken, changed: Data, options: Data, userId: string) => {
    if ("actorLink" in changed && counts(token, options, userId))
      layer.history.push({ _id: token.id, actorLink: !token.actorLink });
  });
  let viewed: unknown;
  Hooks.on("canvasReady", () => {
    if (viewed !== canvas.scene) layer.history = [];
    viewed = canvas.scene;
  });
}

/** Passes over a token that someone else has meanwhile deleted or brought back. */
async function undo(scene: Scene, entry: HistoryEntry): Promise<unknown> {
  const isThere = ({ _id }: Source): boolean => scene.tokens.has(_id);
  const options = { isUndo: true };
  if (entry._id !== undefined)
    return scene.updateEmbeddedDocuments("Token", [entry].filter(isThere), options);
  const ids = entry.tokens.filter(isThere).map(({ _id }) => _id);
  if (entry.action === "create") return scene.deleteEmbeddedDocuments("Token", ids, options);
  const gone = entry.tokens.filter((token) => !isThere(token));
  return scene.createEmbeddedDocuments("Token", gone, { ...options, keepId: true });
}

/** `canvas.tokens`, and the gestures on tokens: drag, arrow key, copy, cut, paste and Ctrl+Z. */
export class TokenLayer {
  readonly #objects = new Map<string, Token>();
  /** What this client's user can take back on the viewed scene. */
  history: HistoryEntry[] = [];
  clipboard: { objects: Token[]; cut: boolean } = { objects: [], cut: false };

  constructor() {
    recordHistory(this);
  }

  static get layerOptions(): { confirmDeleteKey: boolean } {
    return { confirmDeleteKey: false };
  }

  async _confirmDeleteKey(_documents: MapToken[]): Promise<boolean> {
    return true;
  }

  /** The Delete key. Not part of Foundry's API. */
  async deleteControlled(): Promise<void> {
    const [scene, documents] = [canvas.scene, this.controlled.map(({ document }) => document)];
    const asks = (this.constructor as typeof TokenLayer).layerOptions.confirmDeleteKey;
    if (asks && !(await this._confirmDeleteKey(documents))) return;
    await scene?.deleteEmbeddedDocuments(
      "Token",
      documents.map(({ id }) => id),
    );
  }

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
    token.initializeLightSource();
    Hooks.callAll("drawToken", token);
  }

  remove(id: string): void {
    const token = this.get(id);
    token?.release();
    token?.initializeLightSource({ deleted: true });
    game.user.targets.delete(token);
    this.#objects.delete(id);
  }

  releaseAll(): void {
    for (const token of this.controlled) token.release();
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
    // Without a grid, a path that meets a wall ends on an explicit waypoint that nobody asked for.
    const isWanted = ({ x, y }: Point): boolean =>
      wanted.some((each) => Math.hypot(each.x - x, each.y - y) < 2);
    const reached = path.filter((waypoint) => waypoint.explicit && isWanted(waypoint));
    const beyond = constrained ? wanted.slice(1 + reached.length) : [];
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
      autoRotate: true,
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
      await document.move(waypoint, { method: "keyboard", autoRotate: true, constrainOptions });
    }
  }

  async undoHistory(): Promise<void> {
    const entry = this.history.pop();
    if (entry && canvas.scene) await undo(canvas.scene, entry);
  }

  /** Cutting changes nothing until the tokens are pasted. */
  copyObjects({ cut = false } = {}): Token[] {
    this.clipboard = { objects: this.controlled, cut };
    return this.clipboard.objects;
  }

  /** Creates copies on the viewed scene, the first at `position`, and then deletes originals that were cut. */
  async pasteObjects(position: Point, { hidden = false } = {}): Promise<MapToken[]> {
    const { objects, cut } = this.clipboard;
    const originals = objects
      .map(({ document }) => document)
      .filter((each) => each.parent.tokens.has(each.id));
    const [first] = originals;
    if (!first || !canvas.scene) return [];
    const data = originals.map((original): Data => ({
      ...original.toObject(),
      x: position.x + original.x - first.x,
      y: position.y + original.y - first.y,
      hidden: hidden || original.hidden,
      _movementHistory: [],
    }));
    const copies = (await canvas.scene.createEmbeddedDocuments("Token", data)) as MapToken[];
    if (cut) {
      this.clipboard = { objects: [], cut: false };
      const replacements = Object.fromEntries(originals.map(({ id }, index) => [id, copies[index]?.uuid]));
      await first.parent.deleteEmbeddedDocuments("Token", Object.keys(replacements), { replacements });
    }
    return copies;
  }
}
