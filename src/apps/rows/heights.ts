import type { Listed } from "./source.ts";

/** Pixels, until a row has been measured. */
const FIRST_GUESS = 29;

interface Measured {
  rows: readonly Listed[];
  index: number;
  height: number;
}

/** How tall a window's rows are. One that has never been drawn is taken to be like those that were drawn first. */
export class Heights {
  readonly #known: Map<string, number> = new Map();
  /** The same by list and index, which is quick enough to add up at every step of a scroll. */
  #byList: WeakMap<readonly Listed[], Float64Array> = new WeakMap();
  #guess: number = FIRST_GUESS;
  #width: number = 0;

  /** Says whether any height was not as it had been taken to be. At another width rows wrap otherwise, so all is forgotten. */
  learn(measured: readonly Measured[], width: number): boolean {
    let isNews = width !== this.#width && measured.length > 0;
    if (isNews) {
      this.#width = width;
      this.#known.clear();
      this.#byList = new WeakMap();
      this.#guess = Math.round(measured.reduce((sum, { height }) => sum + height, 0) / measured.length);
    }
    for (const { rows, index, height } of measured) {
      const heights = this.#of(rows);
      isNews ||= Math.abs(height - (heights[index] ?? 0)) > 0.1;
      this.#known.set(rows[index]?.id ?? "", (heights[index] = height));
    }
    return isNews;
  }

  /** Where each row starts, and last where the list ends. */
  offsetsOf(rows: readonly Listed[]): Float64Array {
    const offsets = new Float64Array(rows.length + 1);
    offsets.set(this.#of(rows), 1);
    for (let index = 1, sum = 0; index < offsets.length; index++) offsets[index] = sum += offsets[index] ?? 0;
    return offsets;
  }

  #of(rows: readonly Listed[]): Float64Array {
    const kept = this.#byList.get(rows);
    if (kept) return kept;
    const heights = new Float64Array(rows.length).fill(this.#guess);
    if (this.#known.size > 0)
      rows.forEach(({ id }, index) => (heights[index] = this.#known.get(id) ?? this.#guess));
    this.#byList.set(rows, heights);
    return heights;
  }
}

/** The indexes of the rows that lie partly between two offsets. */
export function indexesBetween(offsets: Float64Array, from: number, to: number): number[] {
  const indexes: number[] = [];
  for (let index = 0; index < offsets.length - 1 && (offsets[index] ?? 0) < to; index++)
    if ((offsets[index + 1] ?? 0) > from) indexes.push(index);
  return indexes;
}
