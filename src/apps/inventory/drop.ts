import { checkLearning } from "../../commands/inventory/gear-lists.ts";
import { adding } from "../../commands/inventory/gestures.ts";
import type { PlannedChange } from "../../commands/inventory/plan.ts";
import { FORESEEN, pendingIds } from "../../commands/pending/gestures.ts";
import { isItem } from "../../data/adapter.ts";
import { isItemPile } from "../../integrations/item-piles.ts";
import { report } from "../../notify.ts";
import { findActor } from "../../queries/actors.ts";
import { refuse } from "../../rules/refusal.ts";
import { askQuantity } from "../dialogs.ts";
import type { Keys } from "../dom.ts";
import { imagine, stackSize, submit } from "./commands.ts";
import { type DragData, type DropAim, gestureFor } from "./drag.ts";

/** A dragged stack that a pending gesture changes or makes, which Foundry would find in another state or not at all. */
export function pendingItem({ type, uuid }: DragData): Item.Implementation | undefined {
  const [holder = "", id = ""] = type === "Item" ? String(uuid).split(".Item.") : [];
  const actor = findActor(holder);
  return actor && pendingIds(actor).has(id) ? FORESEEN.itemOf(actor, id) : undefined;
}

export async function draggedItem({ type, uuid }: DragData): Promise<Item.Implementation | null> {
  const found: unknown =
    type === "Item" && uuid ? (pendingItem({ type, uuid }) ?? (await fromUuid(uuid))) : null;
  return isItem(found) ? found : null;
}

/** What dropping would do. Null if there is nothing to show. */
export async function previewDrop(
  actor: Actor.Implementation,
  data: DragData,
  aim: DropAim,
  keys: Keys = {},
): Promise<PlannedChange | null> {
  const item = await draggedItem(data);
  if (!item || item.type === "skill") return null;
  const gesture = await gestureFor(actor, item, data, aim);
  if (!gesture.ok) return gesture;
  return gesture.operations.length > 0 ? imagine(gesture.operations, keys) : null;
}

async function learn(actor: Actor.Implementation, skill: Item.Implementation): Promise<void> {
  if (skill.actor?.uuid === actor.uuid) return;
  const refusal = checkLearning(actor, skill.name);
  if (refusal) report(refusal);
  else await actor.createEmbeddedDocuments("Item", [skill.toObject()]);
}

/** Moves or copies a dropped item to an actor. */
export async function dropItem(
  actor: Actor.Implementation,
  item: Item.Implementation,
  data: DragData,
  aim: DropAim,
  keys: Keys,
): Promise<void> {
  if (item.type === "skill") return learn(actor, item);
  const asks = keys.shiftKey && item.actor && !data.itemIds && stackSize(item) > 1;
  const quantity = asks ? await askQuantity("move", item.name, stackSize(item)) : undefined;
  if (quantity === null) return;
  const gesture = await gestureFor(actor, item, data, aim, quantity);
  if (!gesture.ok || gesture.operations.length > 0) await submit(gesture, keys);
}

export async function dropFolder(
  actor: Actor.Implementation,
  folder: Folder.Implementation,
  { destination }: DropAim,
): Promise<void> {
  // A compendium's folder lists index entries, which must be loaded.
  const listed: { uuid?: string | null }[] = folder.contents;
  const items =
    folder.type === "Item"
      ? await Promise.all(listed.map(({ uuid }) => draggedItem({ type: "Item", uuid: uuid ?? "" })))
      : [];
  const gear = items.filter((item) => item !== null).filter(({ type }) => type !== "skill");
  await submit(gear.length > 0 ? await adding(actor, gear, { destination }) : refuse("notAnItem"));
}

/** An item dragged onto a token is given to its actor, which is how a player reaches one whose sheet they cannot open. */
export function dropOnToken(data: DragData & { x: number; y: number }, keys: Keys): boolean {
  const covers = (token: foundry.canvas.placeables.Token.Implementation): boolean =>
    token.visible && token.bounds.contains(data.x, data.y);
  const token = data.type === "Item" ? canvas.tokens?.placeables.findLast(covers) : null;
  // Item Piles makes its own checks of distance, locks and merchants.
  const actor = token && !isItemPile(token.document) ? token.actor : null;
  if (actor) void draggedItem(data).then((item) => item && dropItem(actor, item, data, {}, keys));
  return !!actor;
}
