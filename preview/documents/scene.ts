import { game } from "../core/globals.ts";
import { violation } from "../core/violations.ts";
import * as fields from "../data/fields.ts";
import type { DataModel, ModelContext } from "../data/model.ts";
import { canvas, DEFAULT_LEVEL } from "../map/canvas.ts";
import { type Bounds, pairs, type Segment, toPoints } from "../map/geometry.ts";
import { type BaseGrid, createGrid, type GridConfig } from "../map/grid.ts";
import type { RegionDocument, WallDocument } from "../map/regions.ts";
import type { Data } from "../store/protocol.ts";
import { defineDocument, type DescendantEvent, directoryFields, numberField } from "./document.ts";
import { EmbeddedCollectionField } from "./embedded.ts";
import type { TokenDocument } from "./token.ts";
import type { User } from "./user.ts";

const BaseLevel = defineDocument("Level", () => ({
  name: new fields.StringField({ required: true, blank: false }),
  background: new fields.SchemaField({
    src: new fields.StringField({ nullable: true, initial: null }),
    color: new fields.ColorField({ initial: "#999999" }),
  }),
}));

export class Level extends BaseLevel {}

/** Preparation puts the grid itself in the place of these. */
function gridField(): fields.DataField {
  const { type = 1, distance = 1, units = "" } = game.system.grid ?? {};
  return new fields.SchemaField({
    type: numberField(type, { choices: [0, 1, 2, 3, 4, 5] }),
    size: numberField(100, { integer: true, min: 20 }),
    distance: numberField(distance, { positive: true }),
    units: new fields.StringField({ required: true, initial: units }),
    color: new fields.ColorField({ initial: "#000000" }),
    alpha: numberField(0.2),
  });
}

const BaseScene = defineDocument("Scene", () => ({
  ...directoryFields(),
  active: new fields.BooleanField(),
  navigation: new fields.BooleanField({ initial: true }),
  width: numberField(4000, { positive: true }),
  height: numberField(3000, { positive: true }),
  padding: numberField(0.25, { min: 0, max: 0.5 }),
  grid: gridField(),
  tokens: new EmbeddedCollectionField<TokenDocument>("Token"),
  tokenVision: new fields.BooleanField({ initial: true }),
  levels: new EmbeddedCollectionField<Level>("Level"),
  regions: new EmbeddedCollectionField<RegionDocument>("Region"),
  walls: new EmbeddedCollectionField<WallDocument>("Wall"),
}));

export class Scene extends BaseScene {
  declare grid: BaseGrid;
  declare dimensions: { width: number; height: number; rect: Bounds; sceneRect: Bounds };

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

  async activate(): Promise<this> {
    const updates = game.scenes.map(({ id }) => ({ _id: id, active: id === this.id }));
    await Scene.updateDocuments(updates);
    return this;
  }

  /** A deleted token leaves its combats. */
  override _onDeleteDescendantDocuments(...event: DescendantEvent): void {
    super._onDeleteDescendantDocuments(...event);
    const [, collection, , ids] = event;
    if (collection !== "tokens" || !game.user.isActiveGM) return;
    for (const combat of game.combats) {
      const gone = combat.combatants.filter(
        ({ sceneId, tokenId }) => sceneId === this.id && ids.includes(tokenId),
      );
      void combat.deleteEmbeddedDocuments(
        "Combatant",
        gone.map(({ id }) => id),
      );
    }
  }
}
