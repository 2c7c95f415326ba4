import type { Collection } from "../core/collection.ts";
import { game } from "../core/globals.ts";
import { violation } from "../core/violations.ts";
import * as fields from "../data/fields.ts";
import type { DataModel, ModelContext } from "../data/model.ts";
import { defineDocument } from "../documents/document.ts";
import { EmbeddedCollectionField } from "../documents/embedded.ts";
import { Scene } from "../documents/scene.ts";
import type { User } from "../documents/user.ts";
import type { Data } from "../store/protocol.ts";
import { canvas, DEFAULT_LEVEL } from "./canvas.ts";
import { type Bounds, pairs, type Segment, toPoints } from "./geometry.ts";
import { type BaseGrid, createGrid, type GridConfig } from "./grid.ts";
import type { RegionDocument, WallDocument } from "./regions.ts";

export interface Dimensions {
  width: number;
  height: number;
  rect: Bounds;
  sceneRect: Bounds;
}

const BaseLevel = defineDocument("Level", () => ({
  name: new fields.StringField({ required: true, blank: false }),
  background: new fields.SchemaField({
    src: new fields.StringField({ nullable: true, initial: null }),
    color: new fields.ColorField({ initial: "#999999" }),
  }),
}));

export class Level extends BaseLevel {}

export class MapScene extends Scene {
  declare levels: Collection<Level>;
  declare tokenVision: boolean;
  declare grid: BaseGrid;
  declare dimensions: Dimensions;
  declare regions: Collection<RegionDocument>;
  declare walls: Collection<WallDocument>;

  static override defineSchema(): fields.Schema {
    return {
      ...super.defineSchema(),
      tokenVision: new fields.BooleanField({ initial: true }),
      levels: new EmbeddedCollectionField("Level"),
      regions: new EmbeddedCollectionField("Region"),
      walls: new EmbeddedCollectionField("Wall"),
    };
  }

  /** A scene that has no level gets one, with the background that Foundry 13 kept on the scene itself. */
  protected override _initializeSource(data: Data | DataModel, context: ModelContext): Data {
    const source = super._initializeSource(data, context);
    const { background, backgroundColor: color } = data as Data;
    const level = { _id: DEFAULT_LEVEL, name: source.name, background: { ...(background as Data), color } };
    return (source.levels as Data[]).length > 0 ? source : { ...source, levels: [Level.cleanData(level)] };
  }

  override async _preCreate(data: Data, options: Data, user: User): Promise<boolean | void> {
    if ("background" in data || "backgroundColor" in data)
      violation("deprecated", "a scene's background belongs to one of its levels");
    return super._preCreate(data, options, user);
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
    this.dimensions = { width, height, rect: { x: 0, y: 0, width, height }, sceneRect };
  }

  get isView(): boolean {
    return canvas.scene === this;
  }

  /** The lines of the walls that stop movement, or sight. Not part of Foundry's API. */
  wallsAgainst(type: "move" | "sight"): Segment[] {
    return this.walls.filter((wall) => wall[type] > 0 && !wall.isOpen).flatMap(({ c }) => pairs(toPoints(c)));
  }

  async view(): Promise<this> {
    if (!this.isView) await canvas.draw(this);
    return this;
  }
}
