import { type Allocation, type Bin, isWithOwner, roomIn } from "./allocation.ts";

export interface Vacancy {
  bin: Bin;
  room: number;
}

/**
 * Finds the pocket with the most room without looking at every one. It relies on pockets only ever losing room, so it
 * cannot be used across a `rewind` or `reset`.
 */
export class Pockets {
  /** From the least room to the most, as it was when each was last looked at. */
  readonly #ranked: Vacancy[];

  constructor({ pockets }: Allocation) {
    const ranked = pockets.map((bin) => ({ bin, room: roomIn(bin, "placed") }));
    this.#ranked = ranked.reverse().sort((a, b) => a.room - b.room || 0);
  }

  roomiest(): Bin | undefined {
    for (let top = this.#ranked.at(-1); top; top = this.#ranked.at(-1)) {
      const { bin } = top;
      const room = roomIn(bin, "placed");
      if (isWithOwner(bin) && room === top.room) return bin;
      this.#ranked.pop();
      if (isWithOwner(bin)) this.#insert({ bin, room });
    }
    return undefined;
  }

  #insert(pocket: Vacancy): void {
    let [low, high] = [0, this.#ranked.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.#ranked[middle]?.room ?? 0) <= pocket.room) low = middle + 1;
      else high = middle;
    }
    this.#ranked.splice(low, 0, pocket);
  }
}
