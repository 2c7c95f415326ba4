import { whisperToGm } from "../../chat/post.ts";
import { asFigureItem, asFigureItems, dataOf, type ItemData } from "../../data/adapter.ts";
import { formatList, formatStack, t } from "../../i18n.ts";
import { isNatural, quantityOf, withFields } from "../../rules/figure/item.ts";
import { LAPSED } from "../../rules/figure/item-fields.ts";
import { creating, posting, type Write } from "../../writer/write.ts";

/** What a sidebar actor has beyond what its only token shows, as the items of a stash. */
function surplusOf(actor: Actor.Implementation, shown: Actor.Implementation): ItemData[] {
  const surplus = asFigureItems(actor.items.contents).flatMap((item) => {
    const twin = shown.items.get(item._id);
    const quantity = quantityOf(item) - (twin ? quantityOf(asFigureItem(twin)) : 0);
    return item.type !== "skill" && !isNatural(item) && quantity > 0
      ? withFields(dataOf(item), { quantity })
      : [];
  });
  const ids = new Set(surplus.map(({ _id }) => _id));
  return surplus.map((item) =>
    ids.has(item.system?.containerId ?? "")
      ? item
      : withFields(item, { ...LAPSED, place: "stored", containerId: null }),
  );
}

/**
 * Linking gives an actor its token's gear in place of its own. Either may have been added to, and nothing tells what
 * was added to the sidebar actor from what has since left the token. So the GM gets it all in a closed stash, to judge.
 */
export function keepingSurplus(actor: Actor.Implementation, shown: Actor.Implementation): Write[] {
  const items = surplusOf(actor, shown);
  if (items.length === 0) return [];
  const name = t("Format.surplusName", { name: actor.name });
  const things = formatList(items.slice(0, 5).map((item) => formatStack(item.name ?? "", quantityOf(item))));
  const told = whisperToGm(t("Format.surplus", { name: actor.name, stash: name, things }));
  return [creating("Actor", null, { name, type: "stash", items }), posting(told)];
}
