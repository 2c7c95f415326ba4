import type { Listed } from "./source.ts";

/** Pixels, until a row has been measured. */
const FIRST_GUESS = 29;

/** How tall a window's rows are. One that has never been drawn is taken to be like those that were drawn first. */
export class Heights {
  readonly #known: Map<string, number> = new Map();
  #guess: number = FIRST_GUESS;
  #width: number = 0;

  /** Says whether any height was not as it had been taken to be. At another width rows wrap otherwise, so all is forgotten. */
  learn(measured: readonly (readonly [id: string, height: number])[], width: number): boolean {
    if (measured.length === 0) return false;
    const isNews =
      width !== this.#width || measured.some(([id, height]) => Math.abs(height - this.#of(id)) > 0.1);
    if (width !== this.#width) {
      this.#width = width;
      this.#known.clear();
      this.#guess = Math.round(measured.reduce((sum, [, height]) => sum + height, 0) / measured.length);
    }
    for (const [id, height] of measured) this.#known.set(id, height);
    return isNews;
  }

  /** Where each row starts, and last where the list ends. */
  offsetsOf(rows: readonly Listed[]): Float64Array {
    const offsets = new Float64Array(rows.length + 1);
    let sum = 0;
    rows.forEach(({ id }, index) => (offsets[index + 1] = sum += this.#of(id)));
    return offsets;
  }

  #of(id: string): number {
    return this.#known.get(id) ?? this.#guess;
  }
}
