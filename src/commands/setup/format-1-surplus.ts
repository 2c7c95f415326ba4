import { whisperToGm } from "../../chat/post.ts";
import { asFigureItem, asFigureItems, dataOf, type ItemData } from "../../data/adapter.ts";
import { formatList, formatStack, t } from "../../i18n.ts";
import { tokensFrom } from "../../queries/template-actors.ts";
import { isNatural, quantityOf, withFields } from "../../rules/figure/item.ts";
import { writeNow } from "../../writer/carry-out.ts";
import { creating, posting } from "../../writer/write.ts";
import { isLinkable } from "../inventory/holders/linking.ts";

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
      : withFields(item, { place: "stored", containerId: null, ground: null }),
  );
}

/**
 * Linking gives an actor its token's gear in place of its own. In format 1 things could be given to either, and nothing
 * tells a gift to the sidebar actor from a thing that has since left the token. So the GM gets them all, to judge.
 */
export async function keepSurplus(actor: Actor.Implementation): Promise<boolean> {
  const shown = isLinkable(actor) ? tokensFrom(actor).unlinked[0]?.actor : null;
  const items = shown ? surplusOf(actor, shown) : [];
  // The id follows from the actor's, so that a migration which is repeated makes no second stash.
  const _id = `left${actor.id?.slice(4)}`;
  if (items.length === 0 || game.actors.has(_id)) return true;
  const name = t("Format.surplusName", { name: actor.name });
  const things = formatList(items.slice(0, 5).map((item) => formatStack(item.name ?? "", quantityOf(item))));
  const told = whisperToGm(t("Format.surplus", { name: actor.name, stash: name, things }));
  return writeNow([creating("Actor", null, { _id, name, type: "stash", items }), posting(told)]);
}
