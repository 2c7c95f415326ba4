import { asFigureItem, asFigureItems, dataOf, type ItemData } from "../../data/adapter.ts";
import { EVIDENT_FIELDS, NO_SECRETS } from "../../data/item/secrets.ts";
import type { Figure } from "../../rules/figure/figure.ts";
import { type FigureItem, fixedMassOf, isUnidentified, massOfOne } from "../../rules/figure/item.ts";
import { Inventory, isLockedAway } from "../../rules/inventory/inventory.ts";
import { editRound } from "../../rules/inventory/rounds.ts";

/** The items less those that lie in a locked container, unless `isOwner` says that this user owns them. */
function visibleItemsAmong(
  items: readonly FigureItem[],
  isOwner: (item: FigureItem) => boolean,
): FigureItem[] {
  if (items.every(isOwner)) return [...items];
  const { entries } = new Inventory({ items });
  return items.filter((item) => {
    const entry = entries.get(item._id);
    return !entry || !isLockedAway(entry) || isOwner(item);
  });
}

/** What a user who can look at an actor sees of its items. Only an owner sees into a locked container. */
export function visibleItems(
  actor: Actor.Implementation,
  user: User.Implementation = game.user,
): FigureItem[] {
  const isOwner = actor.testUserPermission(user, "OWNER");
  return visibleItemsAmong(actor.figure.items ?? [], () => isOwner);
}

/** An actor's figure for a plan that the user is shown. What they cannot see still has its mass, but no name or worth. */
export function visibleFigure(actor: Actor.Implementation): Figure {
  const { figure } = actor;
  if (actor.isOwner) return figure;
  const seen = new Set(visibleItems(actor).map(({ _id }) => _id));
  const masked = (item: FigureItem): FigureItem => {
    const { quantity, place, containerId } = item.system ?? {};
    const bare = { _id: item._id, name: "", system: { mass: massOfOne(item), quantity, place, containerId } };
    return item.type === "container"
      ? { ...bare, type: "container", system: { ...bare.system, fixedMass: fixedMassOf(item) } }
      : { ...bare, type: "gear" };
  };
  return { ...figure, items: figure.items?.map((item) => (seen.has(item._id) ? item : masked(item))) };
}

/** What the user sees of Items that each have an ownership of their own, as in the sidebar. */
export function visibleDocuments(items: readonly Item.Implementation[]): FigureItem[] {
  const level = (item: object, needed: "OWNER" | "OBSERVER"): boolean =>
    item instanceof Item && item.testUserPermission(game.user, needed);
  return visibleItemsAmong(asFigureItems(items), (item) => level(item, "OWNER")).filter((item) =>
    level(item, "OBSERVER"),
  );
}

/** An item's data as this user may read it. */
export function readableData(item: FigureItem): ItemData {
  return item instanceof Item && item.isOwner ? withoutGmSecrets(dataOf(item)) : censor(dataOf(item));
}

/** Whether an item is unidentified, and this user does not know what it is. */
export function isMystery(item: Item.Implementation): boolean {
  return !game.user.isGM && isUnidentified(asFigureItem(item));
}

/** Item data, at any depth, without what only the GM may read. The GM gets it whole. */
export function withoutGmSecrets<Data>(data: Data): Data {
  if (game.user.isGM) return data;
  const reviver = (key: string, value: unknown): unknown => {
    if (key === "round" && typeof value === "string") return editRound(value, withoutGmSecrets) ?? value;
    const item = value as ItemData | null;
    if (!item?.system || !("gmNotes" in item.system)) return value;
    if (!isUnidentified(item)) return { ...item, system: { ...item.system, ...NO_SECRETS } };
    const evident = Object.entries(item.system).filter(([key]) => EVIDENT_FIELDS.has(key));
    return { ...item, system: Object.fromEntries(evident), effects: [] };
  };
  return JSON.parse(JSON.stringify(data), reviver) as Data;
}

const SECTION_TAG = /<(\/?)section\b([^<>]*)>/giu;

function isSecret(attributes: string): boolean {
  const [, ...spellings] = /\sclass\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S+))/iu.exec(attributes) ?? [];
  const classes = spellings.join(" ").split(/\s+/u);
  return classes.includes("secret") && !classes.includes("revealed");
}

/** Rich text without the secret sections, which Foundry shows only to owners. One that is never closed runs to the end. */
export function withoutSecrets(html: string): string {
  let [shown, from, depth] = ["", 0, 0];
  for (const { 0: tag, 1: closes, 2: attributes = "", index } of html.matchAll(SECTION_TAG)) {
    if (depth > 0) {
      depth += closes ? -1 : 1;
      from = index + tag.length;
    } else if (!closes && isSecret(attributes)) {
      shown += html.slice(from, index);
      depth = 1;
    }
  }
  return depth > 0 ? shown : shown + html.slice(from);
}

/** Item data for a user who does not own the item: all its rich text, that of its effects too, without the secrets. */
export function censor<Data>(data: Data): Data {
  const reviver = (key: string, value: unknown): unknown =>
    typeof value === "string"
      ? (key === "round" && editRound(value, censor)) || withoutSecrets(value)
      : value;
  return JSON.parse(JSON.stringify(withoutGmSecrets(data)), reviver) as Data;
}
