import { t } from "../../i18n.ts";
import type { Destination, Inventory, TopPlace } from "../../rules/inventory/inventory.ts";
import type { Cart, TradeLine } from "../../rules/inventory/operations.ts";
import { parseCount } from "../../rules/measure/parse-number.ts";

export type Side = "buy" | "sell";

interface Line {
  itemId: string;
  /** The quantity as it was typed, which may be half done. */
  typed: string;
  /** One of `placesFor`, or empty for the usual place. */
  place: string;
}

const PLACES_OFFERED: readonly TopPlace[] = ["worn", "hand", "belt", "back", "stored"];
const INSIDE = "in ";

/** Where a buyer can ask for a thing to be put. */
export function placesFor({ entries }: Inventory): { value: string; label: string }[] {
  const containers = [...entries.values()].filter(({ item }) => item.type === "container");
  return [
    ...PLACES_OFFERED.map((place) => ({ value: place, label: t(`Place.${place}`) })),
    ...containers.map(({ id, item }) => ({
      value: INSIDE + id,
      label: t("Trade.inContainer", { name: item.name ?? "" }),
    })),
  ];
}

function destinationOf(place: string): Destination | undefined {
  if (place.startsWith(INSIDE)) return { place: "container", containerId: place.slice(INSIDE.length) };
  return place ? { place: place as TopPlace } : undefined;
}

/** NaN for what is no count, which the planner then refuses. An empty field counts as none. */
function countIn(typed: string): number {
  const parsed = parseCount(typed.trim() || "0");
  return parsed.ok ? parsed.value : NaN;
}

/** What one user has put on the counter. It lives in their window alone, so changing it writes nothing. */
export class CartState {
  readonly #lines: Record<Side, Map<string, Line>> = { buy: new Map(), sell: new Map() };

  get isEmpty(): boolean {
    const { buy, sell } = this.toCart();
    return buy.length + sell.length === 0;
  }

  countOf(side: Side, itemId: string): number {
    return countIn(this.#lines[side].get(itemId)?.typed ?? "") || 0;
  }

  linesOn(side: Side): (Line & { quantity: number })[] {
    return [...this.#lines[side].values()].map((line) => ({ ...line, quantity: countIn(line.typed) }));
  }

  set(side: Side, itemId: string, changes: Partial<Line>): void {
    this.#lines[side].set(itemId, {
      itemId,
      typed: "1",
      place: "",
      ...this.#lines[side].get(itemId),
      ...changes,
    });
  }

  keepOnly(isKept: (side: Side, itemId: string) => boolean): void {
    for (const side of ["buy", "sell"] as const)
      for (const itemId of this.#lines[side].keys())
        if (!isKept(side, itemId)) this.#lines[side].delete(itemId);
  }

  toCart(): Required<Pick<Cart, Side>> {
    const linesOf = (side: Side): TradeLine[] =>
      this.linesOn(side)
        .filter(({ quantity }) => quantity !== 0)
        .map(({ itemId, quantity, place }) => ({ itemId, quantity, destination: destinationOf(place) }));
    return { buy: linesOf("buy"), sell: linesOf("sell") };
  }
}
