import { type Allocation, type Bin, isHome, roomIn } from "./allocation.ts";

interface Ranked {
  bin: Bin;
  room: number;
}

/**
 * Finds the container of fixed mass with the most room, without a look at each of them. It holds while goods are only
 * placed, since a pocket then never gains room.
 */
export class Pockets {
  /** From the least room to the most, as it was when each was last looked at. */
  readonly #ranked: Ranked[];

  constructor({ pockets }: Allocation) {
    const ranked = pockets.map((bin) => ({ bin, room: roomIn(bin, "firm") }));
    this.#ranked = ranked.reverse().sort((a, b) => a.room - b.room || 0);
  }

  roomiest(): Bin | undefined {
    for (let top = this.#ranked.at(-1); top; top = this.#ranked.at(-1)) {
      const { bin } = top;
      const room = roomIn(bin, "firm");
      if (isHome(bin) && room === top.room) return bin;
      this.#ranked.pop();
      if (isHome(bin)) this.#insert({ bin, room });
    }
    return undefined;
  }

  #insert(pocket: Ranked): void {
    let [low, high] = [0, this.#ranked.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.#ranked[middle]?.room ?? 0) <= pocket.room) low = middle + 1;
      else high = middle;
    }
    this.#ranked.splice(low, 0, pocket);
  }
}
