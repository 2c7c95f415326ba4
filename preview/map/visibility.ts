import { game } from "../core/globals.ts";
import { Hooks } from "../core/hooks.ts";
import type { Scene } from "../documents/scene.ts";
import { crossing, type Point, type Segment } from "./geometry.ts";
import { page } from "./pixi.ts";
import type { TokenLayer } from "./token-layer.ts";
import type { Token } from "./token.ts";

/** Foundry's vision follows a token's animation, and so lags behind its update. */
const ANIMATION_MILLISECONDS = 50;

/** In pixels. `testVisibility` looks this far around a point, so one that lies on a wall is seen. */
const TOLERANCE = 2;

/** What could be seen at one moment: from where, and past which walls. */
interface View {
  eyes: Point[];
  walls: Segment[];
}

function shows({ eyes, walls }: View, point: Point, tolerance = 0): boolean {
  return eyes.some((eye) => {
    const length = Math.hypot(point.x - eye.x, point.y - eye.y);
    return walls.every((wall) => (1 - (crossing([eye, point], wall) ?? 1)) * length <= tolerance);
  });
}

/** `canvas.fog`. It is kept only while the scene is in view. */
export class Fog {
  readonly #listeners = new Set<() => unknown>();
  readonly #views = new Map<string, View>();

  isPointExplored(point: Point): boolean {
    return [...this.#views.values()].some((view) => shows(view, point));
  }

  addEventListener(type: string, listener: () => unknown): void {
    if (type !== "explored") throw new Error(`"${type}" is not a supported event of the fog`);
    this.#listeners.add(listener);
  }

  clear(): void {
    this.#views.clear();
  }

  /** Not part of Foundry's API. */
  explore(view: View): void {
    this.#views.set(JSON.stringify(view), view);
    for (const listener of this.#listeners) listener();
  }
}

/** `canvas.visibility`. There is no lighting: a token with sight sees as far as the walls let it. */
export class Visibility {
  readonly fog: Fog = new Fog();
  /** The tokens through which this user sees. Not part of Foundry's API. */
  sources: Token[] = [];
  #timer: ReturnType<typeof setTimeout> | undefined;
  #scene?: Scene;
  #tokens?: TokenLayer;
  #view: View = { eyes: [], walls: [] };

  get tokenVision(): boolean {
    return this.#scene?.tokenVision ?? false;
  }

  testVisibility(point: Point, { tolerance = TOLERANCE } = {}): boolean {
    return this.#view.eyes.length > 0 ? shows(this.#view, point, tolerance) : game.user.isGM;
  }

  /** The rest is not part of Foundry's API. */
  knows(point: Point): boolean {
    return (
      !this.tokenVision || game.user.isGM || this.testVisibility(point) || this.fog.isPointExplored(point)
    );
  }

  reset(scene: Scene, tokens: TokenLayer): void {
    [this.#scene, this.#tokens, this.#view] = [scene, tokens, { eyes: [], walls: [] }];
    this.fog.clear();
    this.refresh();
  }

  refreshSoon(): void {
    if (this.tokenVision) this.#timer ??= setTimeout(() => this.refresh(), ANIMATION_MILLISECONDS);
  }

  refresh(): void {
    clearTimeout(this.#timer);
    [this.#timer, this.sources] = [undefined, []];
    page.redraw();
    if (!this.tokenVision) return;
    const sighted = (this.#tokens?.placeables ?? []).filter(
      ({ document }) => document.sight.enabled && (game.user.isGM || !document.hidden),
    );
    const controlled = sighted.filter((token) => token.controlled);
    const observed = sighted.filter(({ actor }) => actor?.testUserPermission(game.user, "OBSERVER"));
    this.sources = controlled.length > 0 || game.user.isGM ? controlled : observed;
    const walls = this.#scene?.wallsAgainst("sight") ?? [];
    this.#view = { eyes: this.sources.map(({ center }) => center), walls };
    Hooks.callAll("sightRefresh", this);
    this.fog.explore(this.#view);
  }
}
