import { canvas } from "./canvas.ts";

/** In pixels. */
interface LightSourceData {
  x: number;
  y: number;
  bright: number;
  dim: number;
  /** Null stands for the level in view. */
  level: string | null;
}

/** What each id showed since the canvas was drawn. Foundry may take a new source under an old id for the old one. */
const cached = new WeakMap<object, Map<string, LightSourceData>>();

/** A light on the canvas. It keeps the data that it was last given, whatever has become of its document. */
export class PointLightSource {
  readonly sourceId: string;
  readonly object?: object;
  data: LightSourceData = { x: 0, y: 0, bright: 0, dim: 0, level: null };

  constructor({ sourceId, object }: { sourceId: string; object?: object }) {
    this.sourceId = sourceId;
    this.object = object;
  }

  initialize(data: Partial<LightSourceData>): this {
    this.data = { ...this.data, ...data };
    const { level } = this.data;
    if (level !== null && !canvas.scene?.levels.has(level))
      throw new Error(`The Level "${level}" does not exist in the Scene`);
    return this;
  }
  add(): void {
    const shown = cached.get(canvas.interface) ?? new Map<string, LightSourceData>();
    if (!this.object) this.data = shown.get(this.sourceId) ?? this.data;
    cached.set(canvas.interface, shown.set(this.sourceId, this.data));
    canvas.effects.lightSources.set(this.sourceId, this);
  }
  destroy(): void {
    canvas.effects.lightSources.delete(this.sourceId);
  }
}
