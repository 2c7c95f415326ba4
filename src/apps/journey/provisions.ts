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
import type { Route } from "../../rules/journey/outlook.ts";
import type { Good } from "../../rules/journey/provision-goods.ts";
import { type Goal, planProvisions, type Provisions, type Purchase } from "../../rules/journey/provision.ts";
import { exceeds } from "../../rules/measure/ticks.ts";
import { sumOf } from "../../rules/party/sums.ts";
import { termsOf } from "../../rules/trade/quote.ts";
import { worthOfItems } from "../../rules/trade/worth.ts";
import { knownActors } from "../inventory/dialogs.ts";

export function knownShops(): Actor.Implementation[] {
  return knownActors().filter((actor) => isShop(actor) && observes(actor));
}

let usualGoods: Promise<FigureItem[]> | undefined;

/** What a shop has on offer, or without one the compendium's supplies. */
async function goodsOf(shop: Actor.Implementation | undefined): Promise<{ goods: Good[]; rate: number }> {
  const items = shop ? visibleItems(shop) : await (usualGoods ??= itemsOutsideActors(`${SYSTEM_ID}.gear`));
  const inventory = new Inventory({ ...shop?.figure, items });
  const { endless = true, sellsAt = 1 } = termsOf(inventory) ?? {};
  const goods = [...inventory.entries.values()]
    .filter((entry) => entry.children.size === 0 && !isLockedAway(entry) && !isUnidentified(entry.item))
    .map(({ item }) => ({ item: plainItem(item), stock: endless ? undefined : quantityOf(item) }));
  return { goods: goods.filter(({ item }) => field(item, "supply")), rate: sellsAt };
}

function describeGoods(purchases: readonly Purchase[]): string {
  const items = [...new Set(purchases.map(({ item }) => item))];
  const countOf = (item: FigureItem): number =>
    sumOf(purchases, (each) => (each.item === item ? each.quantity : 0));
  return formatList(
    items.map((item) => t("Party.stack", { quantity: countOf(item), name: item.name ?? "" })),
  );
}

function describeMassOf(purchases: readonly Purchase[]): string {
  return formatMass(sumOf(purchases, ({ item, quantity }) => quantity * massOfOne(item)));
}

function verdictOf({ obstacle, days, km, purchases }: Provisions): string {
  const trip = { count: days, distance: formatDistance(km) };
  if (!obstacle) return t(purchases.length > 0 ? "Provision.enough" : "Provision.nothing", trip);
  const cause = t(`Provision.obstacle.${obstacle}`);
  return `${t("Provision.noAmount", { cause })} ${km > 0 ? t("Provision.farthest", trip) : t("Provision.nowhere")}`;
}

/** The days of water that fit into the skins that the party carries. */
function roomForWater({ members }: Route): number {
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

/** The view for `templates/journey/provisions.hbs`, and the purchases that it shows. */
export async function provisionsView(
  actors: readonly FigureActor[],
  route: Route,
  goal: Goal,
  shop: Actor.Implementation | undefined,
): Promise<{ view: object; purchases: Purchase[] }> {
  const { goods, rate } = await goodsOf(shop);
  const plan = planProvisions(route, goal, goods, activeRuleset());
  if (!plan.ok) return { view: { isRefused: true, verdict: describeRefusal(plan) }, purchases: [] };
  const { purchases } = plan;
  const priceOf = (some: readonly Purchase[]): number =>
    rate * worthOfItems(some.map(({ item, quantity }) => withFields(item, { quantity })));
  const room = purchases.some(({ item }) => field(item, "supply") === "water") ? roomForWater(route) : 0;
  const buyers = actors.flatMap((actor, member) => {
    const own = purchases.filter((purchase) => purchase.member === member);
    if (own.length === 0) return [];
    const { name, uuid, purse } = actor;
    const price = priceOf(own);
    return {
      member,
      name,
      uuid,
      canBuy: !!shop && owns(game.user, actor),
      goods: `${describeGoods(own)} · ${formatMoney(price)}`,
      mass: describeMassOf(own),
      // Each member pays at the counter, and a pack animal seldom has a purse.
      lack: !!shop && exceeds(price, purse) && t("Provision.lacks", { amount: formatMoney(price - purse) }),
    };
  });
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
    buyers,
  };
  return { view, purchases };
}
