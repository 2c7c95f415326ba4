import { game } from "../core/globals.ts";
import { Hooks } from "../core/hooks.ts";
import type { Point } from "./geometry.ts";
import type { BaseGrid } from "./grid.ts";
import { GridLayer } from "./highlights.ts";
import { Container } from "./pixi.ts";
import type { Dimensions, MapScene } from "./scene.ts";
import type { MapToken } from "./token-document.ts";
import type { TokenLayer } from "./token-layer.ts";

/** The state of the map, with nothing drawn: it is the same with and without a page. */
class Canvas {
  ready = false;
  scene: MapScene | null = null;
  declare tokens: TokenLayer;
  interface: Container & { grid?: GridLayer } = new Container();
  controls: Container = new Container();
  readonly hud: { token?: unknown } = {};
  /** There is no lighting here, so no scene has token vision, and no token is a source of sight. */
  readonly visibility = { tokenVision: false, testVisibility: (): boolean => game.user.isGM };
  /** The GM's tool, also at `ui.controls.controls.tokens.tools.unconstrainedMovement`. */
  readonly unconstrained = { active: false };
  /** Set by the page, to draw again. */
  onChange: () => void = () => {};

  clientCoordinatesFromCanvas: (point: Point) => Point = (point) => point;

  /** Shifts the view by pixels of the page. Not part of Foundry's API. */
  panBy: (dx: number, dy: number) => void = () => {};

  get grid(): BaseGrid | null {
    return this.scene?.grid ?? null;
  }
  get dimensions(): Dimensions | null {
    return this.scene?.dimensions ?? null;
  }

  async draw(scene: MapScene | null = this.scene): Promise<void> {
    if (this.scene) {
      this.ready = false;
      Hooks.callAll("canvasTearDown", this);
      for (const { id } of this.tokens.placeables) this.tokens.remove(id);
      for (const group of [this.interface, this.controls]) group.destroy({ children: true });
    }
    this.scene = scene;
    game.scenes.viewed = scene ?? undefined;
    this.interface = new Container();
    this.controls = new Container();
    if (scene) {
      this.interface.grid = this.interface.addChild(new GridLayer(scene.grid));
      for (const token of scene.tokens) this.tokens.add(token as MapToken);
      this.ready = true;
      Hooks.callAll("canvasReady", this);
    }
    this.onChange();
  }
}

export const canvas: Canvas = new Canvas();
