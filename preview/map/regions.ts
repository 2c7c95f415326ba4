import * as fields from "../data/fields.ts";
import { TypeDataModel } from "../data/model.ts";
import { defineDocument } from "../documents/document.ts";
import { EmbeddedCollectionField, TypeDataField } from "../documents/embedded.ts";
import type { Data } from "../store/protocol.ts";
import { MOVEMENT, type TerrainEffect } from "./actions.ts";
import { Area, type AreaSegment, type ShapeData } from "./area.ts";
import type { Bounds, ElevatedPoint, Point } from "./geometry.ts";
import type { Polygon } from "./pixi.ts";

export class RegionBehaviorType extends TypeDataModel {
  static events: Data = {};
  declare events?: Set<string>;

  _getTerrainEffects(_token: unknown, _segment: { action: string }): TerrainEffect[] {
    return [];
  }
}

export class ModifyMovementCostRegionBehaviorType extends RegionBehaviorType {
  declare difficulties: Record<string, number | null>;

  static override defineSchema(): fields.Schema {
    const own = Object.entries(MOVEMENT.actions).filter(([, config]) => !config.deriveTerrainDifficulty);
    const field = (): fields.NumberField =>
      new fields.NumberField({ required: true, min: 0, max: 5, step: 0.25, initial: 1 });
    return { difficulties: new fields.SchemaField(Object.fromEntries(own.map(([name]) => [name, field()]))) };
  }

  override _getTerrainEffects(_token: unknown, { action }: { action: string }): TerrainEffect[] {
    const own = Object.fromEntries(
      Object.entries(this.difficulties).map(([name, value]) => [name, value ?? Infinity]),
    );
    const difficulty = MOVEMENT.actions[action]?.deriveTerrainDifficulty?.(own) ?? own[action] ?? 1;
    return difficulty === 1 ? [] : [{ name: "difficulty", difficulty }];
  }
}

/** Shows nothing here. It is the fixture for a behavior that listens for tokens, and so splits their moves. */
export class DisplayScrollingTextRegionBehaviorType extends RegionBehaviorType {
  static override defineSchema(): fields.Schema {
    return {
      events: new fields.SetField(new fields.StringField()),
      text: new fields.StringField({ required: true }),
    };
  }
}

const BaseRegionBehavior = defineDocument("RegionBehavior", () => ({
  name: new fields.StringField({ required: true }),
  type: new fields.StringField({ required: true, blank: false }),
  system: new TypeDataField("RegionBehavior"),
  disabled: new fields.BooleanField(),
}));

export class RegionBehavior extends BaseRegionBehavior {
  declare system: RegionBehaviorType;

  hasEvent(name: string): boolean {
    return (
      name in (this.system.constructor as typeof RegionBehaviorType).events || !!this.system.events?.has(name)
    );
  }
}

const BaseRegion = defineDocument("Region", () => ({
  name: new fields.StringField({ required: true, blank: false }),
  color: new fields.ColorField({ initial: "#7f8fa6" }),
  shapes: new fields.ArrayField(new fields.ObjectField<ShapeData>()),
  elevation: new fields.SchemaField({
    bottom: new fields.NumberField({ initial: null }),
    top: new fields.NumberField({ initial: null }),
  }),
  behaviors: new EmbeddedCollectionField<RegionBehavior>("RegionBehavior"),
  visibility: new fields.NumberField({ required: true, choices: [0, 1, 2], initial: 0 }),
  hidden: new fields.BooleanField(),
  locked: new fields.BooleanField(),
  levels: new fields.SetField(new fields.StringField()),
}));

export class RegionDocument extends BaseRegion {
  declare geometry: Area;

  override prepareBaseData(): void {
    this.geometry = new Area(this.shapes, this.elevation);
  }

  get polygons(): Polygon[] {
    return this.geometry.polygons;
  }
  get area(): number {
    return this.geometry.area;
  }
  get bounds(): Bounds {
    return this.geometry.bounds;
  }

  testPoint(point: ElevatedPoint): boolean {
    return this.geometry.contains(point);
  }

  segmentizeMovementPath(
    waypoints: (ElevatedPoint & { teleport?: boolean })[],
    offsets: Point[],
  ): AreaSegment<ElevatedPoint>[] {
    const samples = (place: ElevatedPoint): ElevatedPoint[] =>
      offsets.map(({ x, y }) => ({ ...place, x: place.x + x, y: place.y + y }));
    return this.geometry.segmentize(waypoints, samples, (place) => place.teleport ?? false);
  }
}

const wallKind = (initial: number): fields.NumberField<number> =>
  new fields.NumberField<number>({ required: true, initial });

const BaseWall = defineDocument("Wall", () => ({
  c: new fields.ArrayField(new fields.NumberField<number>({ integer: true })),
  move: wallKind(20),
  sight: wallKind(20),
  light: wallKind(20),
  sound: wallKind(20),
  door: wallKind(0),
  ds: wallKind(0),
  levels: new fields.SetField(new fields.StringField()),
}));

export class WallDocument extends BaseWall {
  get isOpen(): boolean {
    return this.door > 0 && this.ds === 1;
  }
}
