import { tellGm } from "../../chat/post.ts";
import { asFigureItem } from "../../data/adapter.ts";
import { activeRuleset } from "../../data/ruleset-setting.ts";
import { t } from "../../i18n.ts";
import { actorsWhere, findActor } from "../../queries/actors.ts";
import type { Figure } from "../../rules/figure/figure.ts";
import { type FigureItem, type ItemSystem, quantityOf } from "../../rules/figure/item.ts";
import { Draft } from "../../rules/inventory/draft.ts";
import { subtreeOf } from "../../rules/inventory/inventory.ts";
import { addTo, isSameThing } from "../../rules/inventory/stacks.ts";
import { LIMITS } from "../../rules/limits.ts";
import { writeNow } from "../../writer/carry-out.ts";
import { updating } from "../../writer/write.ts";
import { itemWrites } from "../inventory/item-writes.ts";

/** In format 1, the record that an item carried until its old holder had let go of it. */
interface Arrival {
  /** The old holder. */
  from: string;
  /** A stack of the old holder that shrinks from `before` to `after` in the write that lets go. */
  witnessId: string;
  before: number;
  after: number;
  /** The stack that the item joins afterwards. */
  stackId: string | null;
}

function arrivalOf({ system }: FigureItem): Arrival | null | undefined {
  return (system as { arrival?: Arrival | null } | undefined)?.arrival;
}

/**
 * `released`: the old holder let go. `held`: it still has the goods, so the copies must go.
 * `unclear`: its stack was changed by other means, so the copies stay and the GM is told.
 */
type ArrivalFate = "released" | "held" | "unclear";

function judgeArrival(arrival: Arrival, source: Figure | undefined): ArrivalFate {
  if (!source) return "unclear";
  const witness = source.items?.find((item) => item._id === arrival.witnessId);
  if (!witness) return arrival.after === 0 ? "released" : "unclear";
  if (quantityOf(witness) === arrival.before) return "held";
  return quantityOf(witness) === arrival.after ? "released" : "unclear";
}

/** Finishes or undoes every transfer to a holder. Returns the names of the items by their verdict. */
function endArrivals(
  draft: Draft,
  sourceOf: (key: string) => Figure | undefined,
): Record<ArrivalFate, string[]> {
  const names: Record<ArrivalFate, string[]> = { released: [], held: [], unclear: [] };
  const verdicts = new Map<string, ArrivalFate>();
  for (const entry of draft.entries.values()) {
    const arrival = arrivalOf(entry.item);
    if (!arrival) continue;
    const transfer = [arrival.from, arrival.witnessId, arrival.before].join();
    const verdict = verdicts.get(transfer) ?? judgeArrival(arrival, sourceOf(arrival.from));
    verdicts.set(transfer, verdict);
    names[verdict].push(entry.item.name ?? "");
    if (verdict === "held") {
      const strangers = subtreeOf(entry).filter(({ item }) => !arrivalOf(item));
      for (const stranger of strangers) draft.patch(stranger, { place: "back", containerId: null });
      draft.remove(entry);
      continue;
    }
    draft.patch(entry, { arrival: null } as Partial<ItemSystem>);
    const stack = verdict === "released" ? draft.entries.get(arrival.stackId ?? "") : undefined;
    if (!stack || stack.parent !== entry.parent || !isSameThing(stack.item, entry.item)) continue;
    if (quantityOf(stack.item) + quantityOf(entry.item) > LIMITS.quantity) continue;
    addTo(draft, stack, quantityOf(entry.item));
    draft.remove(entry);
  }
  return names;
}

function hasArrivals({ items }: { items?: FigureItem[] | null }): boolean {
  return !!items?.some(arrivalOf);
}

/** Finishes or undoes the transfers that a world of format 1 was saved in the middle of. False if a write failed. */
export async function endFormat1Transfers(): Promise<boolean> {
  for (const { uuid: key, name, figure, items } of actorsWhere(hasArrivals)) {
    const draft = new Draft({ key, figure }, activeRuleset());
    const { unclear } = endArrivals(draft, (source) => findActor(source)?.figure);
    const marked = items.filter((item) => !!arrivalOf(asFigureItem(item)));
    const cleared = marked.map((item) => updating(item, { system: { arrival: null } }));
    if (!(await writeNow([...itemWrites({ drafts: new Map([[key, draft]]) }), ...cleared]))) return false;
    if (unclear.length > 0)
      await tellGm(t("Transfer.unclear", { name, items: unclear.slice(0, 5).join(", ") }));
  }
  return true;
}
