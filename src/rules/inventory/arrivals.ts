import type { Figure } from "../figure/figure.ts";
import { type Arrival, field, quantityOf } from "../figure/item.ts";
import { LIMITS } from "../limits.ts";
import type { Draft } from "./draft.ts";
import { subtreeOf } from "./inventory.ts";
import { addTo, isSameThing } from "./stacks.ts";

/**
 * `released`: the old holder let go. `held`: it still has the goods, so the copies must go.
 * `unclear`: its stack was changed by other means, so the copies stay and the GM is told.
 */
export type ArrivalFate = "released" | "held" | "unclear";

function judgeArrival(arrival: Arrival, source: Figure | undefined): ArrivalFate {
  if (!source) return "unclear";
  const witness = source.items?.find((item) => item._id === arrival.witnessId);
  if (!witness) return arrival.after === 0 ? "released" : "unclear";
  if (quantityOf(witness) === arrival.before) return "held";
  return quantityOf(witness) === arrival.after ? "released" : "unclear";
}

/** Finishes or undoes every transfer to a holder. Returns the names of the items by their verdict. */
export function settleArrivals(
  draft: Draft,
  sourceOf: (key: string) => Figure | undefined,
): Record<ArrivalFate, string[]> {
  const names: Record<ArrivalFate, string[]> = { released: [], held: [], unclear: [] };
  const verdicts = new Map<string, ArrivalFate>();
  for (const entry of draft.entries.values()) {
    const arrival = field(entry.item, "arrival");
    if (!arrival) continue;
    const transfer = [arrival.from, arrival.witnessId, arrival.before].join();
    const verdict = verdicts.get(transfer) ?? judgeArrival(arrival, sourceOf(arrival.from));
    verdicts.set(transfer, verdict);
    names[verdict].push(entry.item.name ?? "");
    if (verdict === "held") {
      const strangers = subtreeOf(entry).filter(({ item }) => !field(item, "arrival"));
      for (const stranger of strangers) draft.patch(stranger, { place: "back", containerId: null });
      draft.remove(entry);
      continue;
    }
    draft.patch(entry, { arrival: null });
    const stack = verdict === "released" ? draft.entries.get(arrival.stackId ?? "") : undefined;
    if (!stack || stack.parent !== entry.parent || !isSameThing(stack.item, entry.item)) continue;
    if (quantityOf(stack.item) + quantityOf(entry.item) > LIMITS.quantity) continue;
    addTo(draft, stack, quantityOf(entry.item));
    draft.remove(entry);
  }
  return names;
}
