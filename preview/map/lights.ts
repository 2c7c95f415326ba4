import { canvas } from "./canvas.ts";

/** In pixels. */
interface LightSourceData {
  x: number;
  y: number;
  bright: number;
  dim: number;
}

/** A light on the canvas. It keeps the data that it was last given, whatever has become of its document. */
export class PointLightSource {
  readonly sourceId: string;
  data: LightSourceData = { x: 0, y: 0, bright: 0, dim: 0 };

  constructor({ sourceId }: { sourceId: string }) {
    this.sourceId = sourceId;
  }

  initialize(data: Partial<LightSourceData>): this {
    this.data = { ...this.data, ...data };
    return this;
  }
  add(): void {
    canvas.effects.lightSources.set(this.sourceId, this);
  }
  destroy(): void {
    canvas.effects.lightSources.delete(this.sourceId);
  }
}
