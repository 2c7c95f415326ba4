import { adding, moving, perform } from "../../commands/inventory/gestures.ts";
import type { PlannedChange } from "../../commands/inventory/plan.ts";
import { FORESEEN } from "../../commands/pending/gestures.ts";
import { describeRefusal, t } from "../../i18n.ts";
import { activationOf } from "../../queries/activation.ts";
import { field, GEAR_TYPES, quantityOf } from "../../rules/figure/item.ts";
import {
  ancestorsOf,
  type Destination,
  type Entry,
  isLocked,
  isOpen,
  locationOf,
  sameDestination,
  topPlaceOf,
} from "../../rules/inventory/inventory.ts";
import type { ItemState, Operation } from "../../rules/inventory/operations.ts";
import { bySort } from "../../rules/inventory/order.ts";
import { isSameThing } from "../../rules/inventory/stacks.ts";
import type { CodeIn } from "../../rules/refusal.ts";
import { settingState } from "../../rules/retrieval/step.ts";
import { showSheet } from "../../show-sheet.ts";
import { type MenuEntry, menuEntry } from "../menu.ts";
import { sheetFeatures } from "../sheet-feature.ts";
import {
  asGesture,
  chooseMount,
  discard,
  give,
  imagine,
  makeGesture,
  openItem,
  shownInventory,
  split,
  submitOne,
} from "./commands.ts";
import { PLACE_ICONS, TOP_PLACES } from "./list.ts";
import { askPayment, askShares } from "./money-dialogs.ts";
import { stowingTerms } from "./terms.ts";

export type ShowWhatIf = (planned: PlannedChange | null) => void;

function entry(group: string, icon: string, key: CodeIn<"Menu">, run: MenuEntry["run"]): MenuEntry {
  return { ...menuEntry(group, icon, t(`Menu.${key}`), run), isGesture: true };
}

/** Every place and container, each with its what-if. */
export function moveMenu(
  actor: Actor.Implementation,
  itemIds: readonly string[],
  show: ShowWhatIf,
): MenuEntry[] {
  const inventory = shownInventory(actor);
  const only = itemIds.length === 1 ? inventory.entries.get(itemIds[0] ?? "") : undefined;
  const moved = new Set(itemIds);
  const isThere = (destination: Destination): boolean =>
    only?.item.system?.place === destination.place && sameDestination(locationOf(only), destination);
  const target = (destination: Destination, shown: Omit<MenuEntry, "run">): MenuEntry[] => {
    if (isThere(destination)) return [];
    const operation = moving(actor, itemIds, actor, { destination });
    return [
      { ...shown, run: (keys) => submitOne(operation, keys), preview: () => show(imagine([operation])) },
    ];
  };
  const places = (inventory.isStash ? (["stored"] as const) : TOP_PLACES).flatMap((place) => {
    const label = t(inventory.isStash ? "Menu.loose" : `Place.${place}`);
    return target({ place }, { group: "places", icon: PLACE_ICONS[place], label });
  });
  const containers = [...inventory.entries.values()]
    .filter(
      (each) =>
        each.item.type === "container" && ![each, ...ancestorsOf(each)].some(({ id }) => moved.has(id)),
    )
    .flatMap((container) => {
      const note =
        container.parent?.item.name ?? (inventory.isStash ? undefined : t(`Place.${topPlaceOf(container)}`));
      const shown = {
        group: "containers",
        icon: "fa-solid fa-box-open",
        label: container.item.name ?? "",
        note,
      };
      return target({ place: "container", containerId: container.id }, shown);
    });
  return [...places, ...containers];
}

function stateEntries(actor: Actor.Implementation, { id, item }: Entry): MenuEntry[] {
  const set = (icon: string, key: CodeIn<"Menu">, state: ItemState): MenuEntry => {
    const operation = settingState(actor.uuid, [id], state);
    const planned = imagine([operation]);
    return {
      ...entry("state", icon, key, (keys) => submitOne(operation, keys)),
      note: planned.ok ? planned.payment?.description : describeRefusal(planned),
      unavailable: !planned.ok,
    };
  };
  const keep = field(item, "keep")
    ? set("thumbtack-slash", "unkeep", { keep: false })
    : set("thumbtack", "keep", { keep: true });
  if (item.type !== "container" || field(item, "closure") === "open") return [keep];
  if (isLocked(item)) return [set("lock-open", "unlock", { locked: false }), keep];
  const closure = isOpen(item)
    ? set("box", "close", { opened: false })
    : set("box-open", "open", { opened: true });
  const hasLock = field(item, "lockDice") !== null || field(item, "keyName") !== "";
  return [closure, ...(hasLock ? [set("lock", "lock", { locked: true })] : []), keep];
}

/** Lets a keyboard user do what dragging a row up or down does. */
function orderEntries(actor: Actor.Implementation, siblings: readonly Entry[], own: Entry): MenuEntry[] {
  const index = siblings.indexOf(own);
  const swap = (key: "up" | "down", first?: Entry, second?: Entry): MenuEntry[] => {
    if (!first || !second) return [];
    const operation = moving(actor, [second.id], actor, { destination: locationOf(own), beforeId: first.id });
    return [entry("order", `arrow-${key}`, key, () => submitOne(operation))];
  };
  return [...swap("up", siblings[index - 1], own), ...swap("down", own, siblings[index + 1])];
}

/** An entry that waits for the pending gestures is then run on the written item, and not on its foreseen copy. */
function featureEntries(actor: Actor.Implementation, item: Item.Implementation): MenuEntry[] {
  const entriesOf = (each: Item.Implementation | undefined): MenuEntry[] =>
    sheetFeatures().flatMap((feature) => (each && feature.itemMenu?.(each, FORESEEN)) || []);
  const written = (): Item.Implementation | undefined => actor.items.get(item.id ?? "");
  const onWritten = (shown: MenuEntry): MenuEntry => ({
    ...shown,
    run: (keys) =>
      entriesOf(written())
        .find(({ label }) => label === shown.label)
        ?.run(keys),
  });
  return entriesOf(item).map((shown) => (shown.isGesture || item === written() ? shown : onWritten(shown)));
}

export function itemMenu(
  actor: Actor.Implementation,
  item: Item.Implementation,
  show: ShowWhatIf,
): MenuEntry[] {
  const inventory = shownInventory(actor);
  const own = inventory.entries.get(item.id ?? "");
  if (!own) return [];
  const nearby = inventory.siblingsOf(own);
  const siblings = [...inventory.entries.values()].filter((each) => nearby.has(each)).sort(bySort);
  const previewed = (shown: MenuEntry, operation: Operation): MenuEntry => ({
    ...shown,
    preview: () => show(imagine([operation])),
  });
  const stack = { holder: actor.uuid, itemId: own.id };
  const isOut = !inventory.isStash && ["hand", "ground"].includes(locationOf(own).place);
  const hasTwin = siblings.some((other) => other !== own && isSameThing(other.item, own.item));
  const entries = [
    ...(actor.isFigure() ? featureEntries(actor, item) : []),
    isOut &&
      previewed(
        {
          ...entry("move", "inbox", locationOf(own).place === "hand" ? "stow" : "pickUp", (keys) =>
            item.stow(asGesture(keys)),
          ),
          ...stowingTerms(actor, own.id, FORESEEN),
        },
        moving(actor, [own.id], actor),
      ),
    entry("move", "hand-holding-hand", "give", (keys) => give(actor, [own.id], keys)),
    own.item.type !== "container" &&
      previewed(
        entry("stack", "minus", activationOf(item) ? "waste" : "use", () =>
          makeGesture({ kind: "use", ...stack, quantity: 1 }),
        ),
        { kind: "use", ...stack },
      ),
    own.item.type === "coin" &&
      actor.isOwner &&
      entry("stack", "coins", "payWith", () => askPayment(actor, own.item)),
    quantityOf(own.item) > 1 && entry("stack", "code-fork", "split", () => split(actor.uuid, own)),
    hasTwin &&
      own.children.size === 0 &&
      entry("stack", "layer-group", "merge", () => makeGesture({ kind: "merge", ...stack })),
    ...stateEntries(actor, own),
    ...orderEntries(actor, siblings, own),
    entry("edit", "pen", "edit", () => openItem(actor, own.id)),
    entry("edit", "trash", "delete", () => discard(actor, [own.id])),
  ];
  return entries.filter((each) => each !== false);
}

export function newItemMenu(actor: Actor.Implementation): MenuEntry[] {
  return GEAR_TYPES.map((type) => {
    const label = game.i18n.localize(`TYPES.Item.${type}`);
    const run = async (): Promise<unknown> => {
      const gesture = await adding(actor, [{ name: label, type }], { merge: false });
      const added = await perform(gesture, asGesture());
      return added.ok && showSheet(actor.items.get(added.itemIds[0] ?? ""));
    };
    return { icon: "fa-solid fa-plus", label, run };
  });
}

export function inventoryMenu(actor: Actor.Implementation): MenuEntry[] {
  const riding = actor.isFigure() && !!actor.system.mountUuid;
  const ride = riding
    ? entry("own", "person-walking", "dismount", () => actor.dismount())
    : entry("own", "horse", "ride", () => chooseMount(actor));
  return [
    ...sheetFeatures().flatMap((feature) => feature.inventoryMenu?.(actor) ?? []),
    entry("own", "coins", "shareCoins", () => askShares(actor)),
    ...(actor.isFigure() ? [{ ...ride, isGesture: false }] : []),
  ];
}
