import { orSkip } from "../../fallback.ts";
import { changesTo, onEach } from "../../hooks.ts";
import { cellKey } from "../../rules/movement/reach.ts";
import { tokensOf } from "../actors.ts";
import { ridersOf } from "../riders.ts";
import type { Body, Occupant } from "./bodies.ts";
import { occupantOf, withMount } from "./distance.ts";

type Token = TokenDocument.Implementation;

function keysAround(occupant: Occupant): number[] {
  return withMount(occupant).flatMap(({ around }) => [...around]);
}

/**
 * Which tokens stand in or beside each cell of a scene, so that a step looks only at its neighbors. It holds nothing but
 * positions: whether a token is hidden, fallen or a foe is read when it is met, and so cannot go stale.
 */
export class Occupancy {
  readonly byToken: Map<string | null, Occupant> = new Map();
  readonly #byCell: Map<number, Set<Occupant>> = new Map();

  constructor(scene: Scene.Implementation) {
    for (const token of scene.tokens) this.place(token);
  }

  place(token: Token): void {
    this.remove(token);
    const occupant = occupantOf(token);
    this.byToken.set(token.id, occupant);
    for (const key of keysAround(occupant))
      this.#byCell.set(key, (this.#byCell.get(key) ?? new Set()).add(occupant));
  }

  remove({ id }: Token): void {
    const occupant = this.byToken.get(id);
    if (!occupant) return;
    this.byToken.delete(id);
    for (const key of keysAround(occupant)) {
      const others = this.#byCell.get(key);
      if (others?.delete(occupant) && others.size === 0) this.#byCell.delete(key);
    }
  }

  isNearAny(i: number, j: number): boolean {
    return this.#byCell.has(cellKey(i, j));
  }

  /** The tokens in or beside any of some bodies, or undefined if there are none. */
  near(bodies: readonly Body[]): ReadonlySet<Occupant> | undefined {
    let all: ReadonlySet<Occupant> | undefined;
    for (const { cells } of bodies)
      for (const { i, j } of cells) {
        const found = this.#byCell.get(cellKey(i, j));
        if (found && !all) all = found;
        else for (const occupant of found ?? []) if (!all?.has(occupant)) all = new Set(all).add(occupant);
      }
    return all;
  }
}

const indexes = new WeakMap<object, Occupancy>();

/** Made when it is first needed, so a scene where nobody fights costs nothing. */
export function occupancyOf(scene: Scene.Implementation): Occupancy {
  const index = indexes.get(scene) ?? new Occupancy(scene);
  indexes.set(scene, index);
  return index;
}

/** A rider is indexed under its mount's cells too, so it is placed again whenever the mount is. */
function follow(token: Token, change: "place" | "remove"): void {
  const index = token.parent && indexes.get(token.parent);
  if (!index) return;
  index[change](token);
  const riders = token.actor ? ridersOf(token.actor).flatMap(tokensOf) : [];
  for (const rider of riders) if (rider.parent === token.parent) index.place(rider);
}

function forget({ parent }: Token | WallDocument.Implementation): void {
  if (parent) indexes.delete(parent);
}

export function trackOccupancy(): void {
  const following = (change: "place" | "remove") => (token: Token) =>
    orSkip("Occupied cells", () => follow(token, change));
  // `moveToken` comes before `updateToken`, and a module may move a token on from there.
  onEach(["createToken", "moveToken", "updateToken"], following("place"));
  onEach(["deleteToken"], following("remove"));
  // A scene's update can change its grid or replace its tokens. Walls decide what a large token covers.
  onEach(["updateScene"], (scene: Scene.Implementation) => indexes.delete(scene));
  onEach(changesTo("Wall"), forget);
  Hooks.on("packAndPace.ridersChanged", (mount) => tokensOf(mount).forEach(forget));
}
