import { previewInventory } from "../../commands/inventory/change.ts";
import { planPartyPurchase } from "../../commands/trade/party-purchase.ts";
import { activeRuleset } from "../../data/ruleset-setting.ts";
import { describeRefusal, formatList, formatMass, formatMoney, t } from "../../i18n.ts";
import { SYSTEM_ID } from "../../id.ts";
import { type FigureActor, observes, owns } from "../../queries/actors.ts";
import { itemsOutsideActors } from "../../queries/inventory/item-sources.ts";
import { visibleItems } from "../../queries/inventory/secrets.ts";
import { formatDistance } from "../../queries/journey.ts";
import { isShop } from "../../queries/template-actors.ts";
import {
  field,
  type FigureItem,
  isCarried,
  isUnidentified,
  massOfOne,
  plainItem,
  quantityOf,
  withFields,
} from "../../rules/figure/item.ts";
import { Inventory, isLockedAway, topPlaceOf } from "../../rules/inventory/inventory.ts";
import type { Operation } from "../../rules/inventory/operations.ts";
import type { Itinerary } from "../../rules/journey/outlook.ts";
import type { Ware } from "../../rules/journey/provision-goods.ts";
import {
  type Goal,
  planProvisions,
  type Provisions,
  type SupplyPurchase,
} from "../../rules/journey/provision.ts";
import { sumOf } from "../../rules/party/sums.ts";
import type { Refusal } from "../../rules/refusal.ts";
import { termsOf } from "../../rules/trade/quote.ts";
import { worthOfItems } from "../../rules/trade/worth.ts";
import { knownActors } from "../dialogs.ts";
import type { OrderLine } from "../trade/counter-window.ts";

export function knownShops(): Actor.Implementation[] {
  return knownActors().filter((actor) => isShop(actor) && observes(actor));
}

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

function describeGoods(purchases: readonly SupplyPurchase[]): string {
  const items = [...new Set(purchases.map(({ item }) => item))];
  const countOf = (item: FigureItem): number =>
    sumOf(purchases, (each) => (each.item === item ? each.quantity : 0));
  return formatList(
    items.map((item) => t("Party.stack", { quantity: countOf(item), name: item.name ?? "" })),
  );
}

function describeMassOf(purchases: readonly SupplyPurchase[]): string {
  return formatMass(sumOf(purchases, ({ item, quantity }) => quantity * massOfOne(item)));
}

function verdictOf({ obstacle, days, km, purchases }: Provisions): string {
  const trip = { count: days, distance: formatDistance(km) };
  if (!obstacle) return t(purchases.length > 0 ? "Provision.enough" : "Provision.nothing", trip);
  const cause = t(`Provision.obstacle.${obstacle}`);
  return `${t("Provision.noAmount", { cause })} ${km > 0 ? t("Provision.farthest", trip) : t("Provision.nowhere")}`;
}

/** The days of water that fit into the skins that the party carries. */
function roomForWater({ members }: Itinerary): number {
  const entries = members.flatMap((figure) => [...new Inventory(figure).entries.values()]);
  return sumOf(entries, (entry) => {
    const { item } = entry;
    const uses =
      field(item, "supply") === "water" &&
      isCarried(topPlaceOf(entry)) &&
      !isLockedAway(entry) &&
      field(item, "uses");
    return uses && uses.refillable ? (uses.max - uses.value) * quantityOf(item) : 0;
  });
}

/** One member's share, as its cart. The plan reckons with each thing on its buyer's back. */
function cartOf(purchases: readonly SupplyPurchase[]): OrderLine[] {
  return purchases.map(({ item, quantity }) => ({ itemId: item._id, quantity, place: "back" }));
}

/** The purchase for all the members that the user owns, who also pay for one another. */
interface Offer {
  /** Empty if it is refused. */
  operations: Operation[];
  refusal?: string;
  /** By the UUID of each member that cannot pay for its cart, who does. */
  help: Map<string, string>;
}

function offerFor(
  shop: Actor.Implementation,
  payers: readonly FigureActor[],
  carts: Shopping["carts"],
): Offer {
  const refused = (why: Refusal): Offer => ({
    operations: [],
    refusal: describeRefusal(why),
    help: new Map(),
  });
  const customers = payers.map((actor) => ({
    actor,
    buy: (carts.get(actor.uuid) ?? []).map(({ place, ...line }) => ({ ...line, destination: { place } })),
  }));
  const purchase = planPartyPurchase(shop, customers);
  if (!purchase.ok) return refused(purchase);
  const planned = previewInventory(purchase.operations);
  if (!planned.ok) return refused(planned);
  const help = payers.flatMap(({ uuid }, member): [string, string][] => {
    const shares = purchase.contributions
      .filter(({ to }) => to === member)
      .map(({ from, amount }) =>
        t("Provision.share", { name: payers[from]?.name ?? "", amount: formatMoney(amount) }),
      );
    return shares.length > 0 ? [[uuid, t("Provision.helped", { shares: formatList(shares) })]] : [];
  });
  return { operations: purchase.operations, help: new Map(help) };
}

/** What the buttons under the provisions do. */
export interface Shopping {
  /** By each member's UUID. */
  carts: Map<string, OrderLine[]>;
  /** The one change that buys them all. */
  operations: Operation[];
}

/** The view for `templates/journey/provisions.hbs`, and what its buttons do. */
export async function provisionsView(
  actors: readonly FigureActor[],
  route: Itinerary,
  goal: Goal,
  shop: Actor.Implementation | undefined,
): Promise<{ view: object; shopping?: Shopping }> {
  const { goods, rate } = await goodsOf(shop);
  const plan = planProvisions(route, goal, goods, activeRuleset());
  if (!plan.ok) return { view: { isRefused: true, verdict: describeRefusal(plan) } };
  const { purchases } = plan;
  const priceOf = (some: readonly SupplyPurchase[]): number =>
    rate * worthOfItems(some.map(({ item, quantity }) => withFields(item, { quantity })));
  const room = purchases.some(({ item }) => field(item, "supply") === "water") ? roomForWater(route) : 0;
  const shares = actors
    .map((actor, member) => ({ actor, member, own: purchases.filter((each) => each.member === member) }))
    .filter(({ own }) => own.length > 0);
  const carts = new Map(shares.map(({ actor, own }) => [actor.uuid, cartOf(own)]));
  const payers = actors.filter((actor) => owns(game.user, actor));
  const served = payers.filter(({ uuid }) => carts.has(uuid));
  const offer = shop && served.length > 0 ? offerFor(shop, payers, carts) : undefined;
  const view = {
    isRefused: !!plan.obstacle,
    verdict: verdictOf(plan),
    total:
      purchases.length > 0 &&
      t("Provision.total", {
        goods: describeGoods(purchases),
        load: describeMassOf(purchases),
        price: formatMoney(priceOf(purchases)),
      }),
    refill: room > 0 && t("Provision.refill", { count: room }),
    buyers: shares.map(({ actor, member, own }) => ({
      member,
      name: actor.name,
      uuid: actor.uuid,
      goods: `${describeGoods(own)} · ${formatMoney(priceOf(own))}`,
      mass: describeMassOf(own),
      help: offer?.help.get(actor.uuid),
      // At the counter a member pays alone.
      canBuy: offer && served.includes(actor) && !offer.help.has(actor.uuid),
    })),
    offer: offer && {
      refusal: offer.refusal,
      label:
        served.length === shares.length
          ? t("Provision.buyAll")
          : t("Provision.buyFor", { names: formatList(served.map(({ name }) => name)) }),
    },
  };
  return { view, shopping: { carts, operations: offer?.operations ?? [] } };
}
