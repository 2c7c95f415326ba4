import { tellGm } from "../../chat/post.ts";
import { activeRuleset } from "../../data/ruleset-setting.ts";
import { t } from "../../i18n.ts";
import { actorsWhere, findActor } from "../../queries/actors.ts";
import type { FigureItem } from "../../rules/figure/item.ts";
import { settleArrivals } from "../../rules/inventory/arrivals.ts";
import { Draft } from "../../rules/inventory/draft.ts";
import { writeNow } from "../../writer/carry-out.ts";
import { itemWrites } from "../inventory/item-writes.ts";

function hasArrivals({ items }: { items?: FigureItem[] | null }): boolean {
  return !!items?.some((item) => item.system?.arrival);
}

/** Finishes or undoes the transfers that a world of format 1 was saved in the middle of. False if a write failed. */
export async function settleFormat1Transfers(): Promise<boolean> {
  for (const { uuid: key, name, figure } of actorsWhere(hasArrivals)) {
    const draft = new Draft({ key, figure }, activeRuleset());
    const { unclear } = settleArrivals(draft, (source) => findActor(source)?.figure);
    if (!(await writeNow(itemWrites({ drafts: new Map([[key, draft]]) })))) return false;
    if (unclear.length > 0)
      await tellGm(t("Transfer.unclear", { name, items: unclear.slice(0, 5).join(", ") }));
  }
  return true;
}
