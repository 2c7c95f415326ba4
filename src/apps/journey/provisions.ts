import { planProvisioning } from "../../commands/journey/provisions.ts";
import { describeRefusal, formatList, formatMass, formatMoney, t } from "../../i18n.ts";
import { observes, owns } from "../../queries/actors.ts";
import { formatDistance } from "../../queries/journey.ts";
import { isShop } from "../../queries/template-actors.ts";
import { isInTown } from "../../queries/trip.ts";
import {
  field,
  type FigureItem,
  isCarried,
  massOfOne,
  quantityOf,
  withFields,
} from "../../rules/figure/item.ts";
import { Inventory, isLockedAway, topPlaceOf } from "../../rules/inventory/inventory.ts";
import type { Operation } from "../../rules/inventory/operations.ts";
import type { Itinerary } from "../../rules/journey/outlook.ts";
import type { Goal, Provisions, SupplyPurchase } from "../../rules/journey/provision.ts";
import { sumOf } from "../../rules/party/sums.ts";
import { worthOfItems } from "../../rules/trade/worth.ts";
import { knownActors } from "../dialogs.ts";
import type { OrderLine } from "../trade/counter-window.ts";

export function shopsAtHand(): Actor.Implementation[] {
  return isInTown() ? knownActors().filter((actor) => isShop(actor) && observes(actor)) : [];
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

/** What the buttons under the provisions do. */
export interface Shopping {
  /** By each member's UUID. */
  carts: Map<string, OrderLine[]>;
  /** The one change that buys them all. */
  operations: Operation[];
}

/** The view for `templates/journey/provisions.hbs`, and what its buttons do. */
export async function provisionsView(
  actors: readonly Actor.Implementation[],
  way: Itinerary,
  goal: Goal,
  shop: Actor.Implementation | undefined,
): Promise<{ view: object; shopping?: Shopping }> {
  const plan = await planProvisioning(actors, way, goal, shop);
  if (!plan.ok) return { view: { isRefused: true, verdict: describeRefusal(plan) } };
  const { purchases, rate, purchase } = plan;
  const priceOf = (some: readonly SupplyPurchase[]): number =>
    rate * worthOfItems(some.map(({ item, quantity }) => withFields(item, { quantity })));
  const room = purchases.some(({ item }) => field(item, "supply") === "water") ? roomForWater(way) : 0;
  const shares = actors
    .map((actor, member) => ({ actor, member, own: purchases.filter((each) => each.member === member) }))
    .filter(({ own }) => own.length > 0);
  const known = shares.filter(({ actor }) => observes(actor));
  const carts = new Map(known.map(({ actor, own }) => [actor.uuid, cartOf(own)]));
  const served = known.map(({ actor }) => actor).filter((actor) => owns(game.user, actor));
  /** Who pays for a member that cannot. */
  const helpFor = (member: number): string | undefined => {
    const parts = (purchase?.ok ? purchase.contributions : [])
      .filter(({ to }) => to === member)
      .map(({ from, amount }) =>
        t("Provision.share", { name: actors[from]?.name ?? "", amount: formatMoney(amount) }),
      );
    return parts.length > 0 ? t("Provision.helped", { shares: formatList(parts) }) : undefined;
  };
  const view = {
    isRefused: !!plan.obstacle,
    verdict: verdictOf(plan),
    isInWilds: !isInTown(),
    needsCarrier: plan.obstacle === "load" && isInTown(),
    total:
      purchases.length > 0 &&
      t("Provision.total", {
        goods: describeGoods(purchases),
        load: describeMassOf(purchases),
        price: formatMoney(priceOf(purchases)),
      }),
    refill: room > 0 && t("Provision.refill", { count: room }),
    buyers: known.map(({ actor, member, own }) => ({
      member,
      name: actor.name,
      uuid: actor.uuid,
      goods: `${describeGoods(own)} · ${formatMoney(priceOf(own))}`,
      mass: describeMassOf(own),
      help: helpFor(member),
      // At the counter a member pays alone.
      canBuy: purchase && actor.isFigure() && served.includes(actor) && !helpFor(member),
    })),
    offer: purchase && {
      refusal: !purchase.ok && describeRefusal(purchase),
      label:
        served.length === shares.length
          ? t("Provision.buyAll")
          : t("Provision.buyFor", { names: formatList(served.map(({ name }) => name)) }),
    },
  };
  return { view, shopping: { carts, operations: purchase?.ok ? purchase.operations : [] } };
}
