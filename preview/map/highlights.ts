import type { Point } from "./geometry.ts";
import type { BaseGrid } from "./grid.ts";
import { Container, Graphics, type Polygon } from "./pixi.ts";

interface HighlightOptions extends Partial<Point> {
  color?: number;
  border?: number | null;
  alpha?: number;
  shape?: Polygon;
}

export class GridHighlight extends Graphics {
  readonly positions: Set<string> = new Set();

  override clear(): this {
    this.positions.clear();
    return super.clear();
  }
}

/** `canvas.interface.grid`. */
export class GridLayer extends Container {
  readonly highlightLayers: Record<string, GridHighlight> = {};
  readonly #grid: BaseGrid;

  constructor(grid: BaseGrid) {
    super();
    this.#grid = grid;
  }

  addHighlightLayer(name: string): GridHighlight {
    return (this.highlightLayers[name] ??= this.addChild(new GridHighlight()));
  }

  getHighlightLayer(name: string): GridHighlight | undefined {
    return this.highlightLayers[name];
  }

  clearHighlightLayer(name: string): void {
    this.highlightLayers[name]?.clear();
  }

  /** On a grid, `x` and `y` are a space's top-left corner. Without one, only `shape` counts. */
  highlightPosition(name: string, options: HighlightOptions): void {
    const { x = NaN, y = NaN, color = 0x33bbff, border = null, alpha = 0.25, shape } = options;
    const [layer, grid] = [this.highlightLayers[name], this.#grid];
    const outline = grid.isGridless
      ? shape
      : grid.getVertices({ x: x + grid.sizeX / 2, y: y + grid.sizeY / 2 });
    if (!layer || !outline || layer.positions.has(`${x},${y}`)) return;
    layer.positions.add(`${x},${y}`);
    layer.beginFill(color, alpha).lineStyle(border === null ? 0 : 2, border ?? 0, Math.min(alpha * 1.5, 1));
    layer.drawPolygon(outline).endFill();
  }
}
