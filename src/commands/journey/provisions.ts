import { activeRuleset } from "../../data/ruleset-setting.ts";
import { SYSTEM_ID } from "../../id.ts";
import { findActor, isListOfObjects, observes, uuidOf } from "../../queries/actors.ts";
import { itemsOutsideActors } from "../../queries/inventory/item-sources.ts";
import { visibleItems } from "../../queries/inventory/secrets.ts";
import { journeyMembers, withTrains } from "../../queries/journey.ts";
import { field, type FigureItem, isUnidentified, plainItem, quantityOf } from "../../rules/figure/item.ts";
import { Inventory, isLockedAway } from "../../rules/inventory/inventory.ts";
import type { Itinerary } from "../../rules/journey/outlook.ts";
import type { PartyInput } from "../../rules/journey/plan.ts";
import type { Ware } from "../../rules/journey/provision-goods.ts";
import {
  type Goal,
  type Paying,
  planProvisions,
  type Provisions,
  type SupplyPurchase,
  withPurchases,
} from "../../rules/journey/provision.ts";
import { lengthOf } from "../../rules/journey/route.ts";
import { checkTerms } from "../../rules/journey/terms.ts";
import { type Outcome, refuse } from "../../rules/refusal.ts";
import { termsOf } from "../../rules/trade/quote.ts";
import { previewInventory } from "../inventory/change.ts";
import { type PartyPurchase, planPartyPurchase } from "../trade/party-purchase.ts";
import { findMembers } from "./members.ts";
import { partyOf } from "./party.ts";

let usualGoods: Promise<FigureItem[]> | undefined;

/** What a shop has on offer, or without one the compendium's supplies. */
async function goodsOf(shop: Actor.Implementation | undefined): Promise<{ goods: Ware[]; rate: number }> {
  const items = shop ? visibleItems(shop) : await (usualGoods ??= itemsOutsideActors(`${SYSTEM_ID}.gear`));
  const inventory = new Inventory({ ...shop?.figure, items });
  const { endless = true, sellsAt = 1 } = termsOf(inventory) ?? {};
  const goods = [...inventory.entries.values()]
    .filter((entry) => entry.children.size === 0 && !isLockedAway(entry) && !isUnidentified(entry.item))
    .map(({ item }) => ({ item: plainItem(item), stock: endless ? undefined : quantityOf(item) }));
  return { goods: goods.filter(({ item }) => field(item, "supply")), rate: sellsAt };
}

/** `purchase` is null without a shop, or if none of the user's members needs anything. */
export type Provisioning = Outcome<Provisions & { rate: number; purchase: PartyPurchase | null }>;

/** What to buy, judged by the members as that very purchase would leave them, with the coins paid and the change. */
export async function planProvisioning(
  actors: readonly Actor.Implementation[],
  way: Itinerary,
  goal: Goal,
  shop?: Actor.Implementation,
): Promise<Provisioning> {
  const { goods, rate } = await goodsOf(shop);
  const paying: Paying | undefined =
    shop &&
    ((purchases) => {
      const purchase = planPartyPurchase(shop, actors, purchases);
      const paid = purchase?.ok ? previewInventory(purchase.operations) : null;
      if (paid?.ok === false && paid.reason === "overloaded") return null;
      const plan = paid?.ok ? paid.plan : undefined;
      const isUnbought = ({ member }: SupplyPurchase): boolean =>
        !plan?.drafts.has(actors[member]?.uuid ?? "");
      return withPurchases(journeyMembers(actors, plan), purchases.filter(isUnbought));
    });
  const planned = planProvisions(way, goal, goods, activeRuleset(), paying);
  if (!planned.ok) return planned;
  const purchase = shop ? planPartyPurchase(shop, actors, planned.purchases) : null;
  const paid = purchase?.ok ? previewInventory(purchase.operations) : null;
  return { ...planned, rate, purchase: paid?.ok === false ? paid : purchase };
}

type ProvisionOptions = Omit<Itinerary, keyof PartyInput> &
  ({ km: number } | { days?: number }) & {
    members: readonly Actor.Implementation[];
    shop?: Actor.Implementation;
  };

/** For macros, which may ask only about members and a shop that the user observes. It changes nothing. */
export async function proposeProvisions(options: ProvisionOptions): Promise<Provisioning> {
  if (!isListOfObjects(options?.members)) return refuse("notAList");
  const { members, shop, route, terrain, water, grazing, forage, inn } = options;
  const found = findMembers(members.map(uuidOf));
  if (!found.ok) return found;
  if (shop && !findActor(uuidOf(shop))) return refuse("actorMissing");
  const actors = withTrains(found.actors);
  if (![...actors, ...(shop ? [shop] : [])].every(observes)) return refuse("notObserved");
  const way = { ...partyOf(actors), route, terrain, water, grazing, forage, inn };
  const goal = "km" in options ? { km: options.km } : { days: options.days as number };
  if (route === undefined) return planProvisioning(actors, way, goal, shop);
  return checkTerms(way) ?? planProvisioning(actors, way, { km: lengthOf(route) }, shop);
}
