import { game } from "../core/globals.ts";
import { Hooks } from "../core/hooks.ts";
import type { Scene } from "../documents/scene.ts";
import type { Point } from "./geometry.ts";
import type { BaseGrid } from "./grid.ts";
import { GridLayer } from "./highlights.ts";
import type { PointLightSource } from "./lights.ts";
import { Container, page } from "./pixi.ts";
import type { MapToken } from "./token-document.ts";
import type { TokenLayer } from "./token-layer.ts";
import { type Fog, Visibility } from "./visibility.ts";

export const DEFAULT_LEVEL = "defaultLevel0000";

/** The state of the map, with nothing drawn: it is the same with and without a page. */
class Canvas {
  ready = false;
  scene: Scene | null = null;
  declare tokens: TokenLayer;
  interface: Container & { grid?: GridLayer } = new Container();
  controls: Container = new Container();
  readonly effects = { lightSources: new Map<string, PointLightSource>() };
  readonly perception = { update: (): void => page.redraw() };
  readonly hud: { token?: unknown } = {};
  readonly visibility: Visibility = new Visibility();
  readonly fog: Fog = this.visibility.fog;
  /** The level in view. `draw` takes any id, whether or not the scene lists it. */
  level?: { id: string };
  /** The GM's tool, also at `ui.controls.controls.tokens.tools.unconstrainedMovement`. */
  readonly unconstrained = { active: false };

  clientCoordinatesFromCanvas: (point: Point) => Point = (point) => point;

  /** Shifts the view by pixels of the page. Not part of Foundry's API. */
  panBy: (dx: number, dy: number) => void = () => {};

  get grid(): BaseGrid | null {
    return this.scene?.grid ?? null;
  }

  async draw(scene: Scene | null = this.scene, level = DEFAULT_LEVEL): Promise<void> {
    if (this.scene) {
      this.ready = false;
      Hooks.callAll("canvasTearDown", this);
      for (const { id } of this.tokens.placeables) this.tokens.remove(id);
      for (const group of [this.interface, this.controls]) group.destroy({ children: true });
      this.effects.lightSources.clear();
    }
    this.scene = scene;
    this.level = { id: level };
    game.scenes.viewed = scene ?? undefined;
    this.interface = new Container();
    this.controls = new Container();
    if (scene) {
      this.interface.grid = this.interface.addChild(new GridLayer(scene.grid));
      for (const token of scene.tokens) this.tokens.add(token as MapToken);
      this.visibility.reset(scene, this.tokens);
      this.ready = true;
      Hooks.callAll("canvasReady", this);
    }
    page.redraw();
  }
}

export const canvas: Canvas = new Canvas();
