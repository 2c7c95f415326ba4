import type { Collection } from "../core/collection.ts";
import { game } from "../core/globals.ts";
import { BooleanField, type Schema } from "../data/fields.ts";
import { EmbeddedCollectionField } from "../documents/embedded.ts";
import { Scene } from "../documents/scene.ts";
import { canvas } from "./canvas.ts";
import type { Bounds } from "./geometry.ts";
import { type BaseGrid, createGrid, type GridConfig } from "./grid.ts";
import type { RegionDocument, WallDocument } from "./regions.ts";

export interface Dimensions {
  width: number;
  height: number;
  size: number;
  distance: number;
  uiScale: number;
  rect: Bounds;
  sceneRect: Bounds;
}

export class MapScene extends Scene {
  declare background: { src?: string };
  declare tokenVision: boolean;
  declare grid: BaseGrid;
  declare dimensions: Dimensions;
  declare regions: Collection<RegionDocument>;
  declare walls: Collection<WallDocument>;

  static override defineSchema(): Schema {
    return {
      ...super.defineSchema(),
      tokenVision: new BooleanField(),
      regions: new EmbeddedCollectionField("Region"),
      walls: new EmbeddedCollectionField("Wall"),
    };
  }

  override prepareBaseData(): void {
    super.prepareBaseData();
    const diagonals = game.settings.get("core", "gridDiagonals") as number;
    const grid = (this.grid = createGrid({
      ...(this._source.grid as GridConfig & { type: number }),
      diagonals,
    }));
    const pad = (length: number): number => Math.ceil((this.padding * length) / grid.size) * grid.size;
    const sceneRect = { x: pad(this.width), y: pad(this.height), width: this.width, height: this.height };
    const [width, height] = [this.width + 2 * sceneRect.x, this.height + 2 * sceneRect.y];
    const rect = { x: 0, y: 0, width, height };
    this.dimensions = {
      width,
      height,
      size: grid.size,
      distance: grid.distance,
      uiScale: grid.size / 100,
      rect,
      sceneRect,
    };
  }

  get isView(): boolean {
    return canvas.scene === this;
  }

  async view(): Promise<this> {
    if (!this.isView) await canvas.draw(this);
    return this;
  }
}
