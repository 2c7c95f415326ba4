import { spansLevel } from "../levels.ts";
import { orSkip } from "../../fallback.ts";
import { changesTo, onEach } from "../../hooks.ts";
import { crosses } from "../../rules/movement/lines.ts";
import { type Cell, cellKey } from "../../rules/movement/reach.ts";
import { type Occupant, occupantAt, storedPosition } from "./bodies.ts";

type Token = TokenDocument.Implementation;
type Point = Record<"x" | "y", number>;

function isOpenDoor({ door, ds }: WallDocument.Implementation): boolean {
  return !!door && ds === CONST.WALL_DOOR_STATES.OPEN;
}

/**
 * Which tokens stand in or beside each cell of a scene, so that a step looks only at its neighbors. It holds nothing but
 * positions: whether a token is hidden, fallen or a foe is read when it is met, and so cannot go stale.
 */
export class Occupancy {
  readonly #scene: Scene.Implementation;
  readonly #byToken: Map<string | null, Occupant> = new Map();
  readonly #byCell: Map<number, Set<Occupant>> = new Map();
  readonly #wallsNear: WeakMap<Occupant, (readonly number[])[]> = new WeakMap();

  constructor(scene: Scene.Implementation) {
    this.#scene = scene;
    for (const token of scene.tokens) this.place(token);
  }

  place(token: Token): void {
    this.remove(token);
    const occupant = occupantAt(token, this.#scene.grid, storedPosition(token));
    this.#byToken.set(token.id, occupant);
    for (const key of [...occupant.covered, ...occupant.around])
      this.#byCell.set(key, (this.#byCell.get(key) ?? new Set()).add(occupant));
  }

  remove({ id }: Token): void {
    const occupant = this.#byToken.get(id);
    if (!occupant) return;
    this.#byToken.delete(id);
    for (const key of [...occupant.covered, ...occupant.around]) {
      const others = this.#byCell.get(key);
      if (others?.delete(occupant) && others.size === 0) this.#byCell.delete(key);
    }
  }

  get occupants(): Iterable<Occupant> {
    return this.#byToken.values();
  }

  isNearAny({ i, j }: Cell): boolean {
    return this.#byCell.has(cellKey(i, j));
  }

  /** The tokens in or beside any of some cells, or undefined if there are none. */
  near(cells: readonly Cell[]): ReadonlySet<Occupant> | undefined {
    let all: ReadonlySet<Occupant> | undefined;
    for (const { i, j } of cells) {
      const found = this.#byCell.get(cellKey(i, j));
      if (found) all = all ? new Set([...all, ...found]) : found;
    }
    return all;
  }

  /** Whether a wall or closed door parts a token from a point beside it. Foundry tests that only on the scene in view. */
  isWalledOff(occupant: Occupant, point: Point): boolean {
    const walls = this.#wallsNear.get(occupant) ?? this.#findWalls(occupant);
    return walls.some((wall) => crosses(occupant.center, point, wall));
  }

  #findWalls(occupant: Occupant): (readonly number[])[] {
    const { center, radius } = occupant;
    const margin = 2 * (radius + this.#scene.grid.size);
    const spans = (middle: number, one: number, other: number): boolean =>
      Math.min(one, other) <= middle + margin && Math.max(one, other) >= middle - margin;
    const walls = this.#scene.walls
      .filter(({ c }) => spans(center.x, c[0], c[2]) && spans(center.y, c[1], c[3]))
      .filter((wall) => !!wall.move && !isOpenDoor(wall) && spansLevel(wall, occupant))
      .map(({ c }) => c);
    this.#wallsNear.set(occupant, walls);
    return walls;
  }
}

const indexes = new WeakMap<object, Occupancy>();

/** Made when it is first needed, so a scene where nobody fights costs nothing. */
export function occupancyOf(scene: Scene.Implementation): Occupancy {
  const index = indexes.get(scene) ?? new Occupancy(scene);
  indexes.set(scene, index);
  return index;
}

export function trackOccupancy(): void {
  const follow = (change: "place" | "remove") => (token: Token) =>
    orSkip("Occupied cells", () => token.parent && indexes.get(token.parent)?.[change](token));
  // `moveToken` comes before `updateToken`, and a module may move a token on from there.
  onEach(["createToken", "moveToken", "updateToken"], follow("place"));
  onEach(["deleteToken"], follow("remove"));
  // A scene's update can change its grid or replace its tokens. Walls decide what a large token covers.
  onEach(["updateScene"], (scene: Scene.Implementation) => indexes.delete(scene));
  onEach(changesTo("Wall"), ({ parent }: WallDocument.Implementation) => parent && indexes.delete(parent));
}
