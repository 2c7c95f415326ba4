import { changeQuantity } from "../../commands/inventory/gestures.ts";
import { afterGestures, FORESEEN, pendingIds } from "../../commands/pending/gestures.ts";
import { undoShown } from "../../commands/pending/undo.ts";
import { t } from "../../i18n.ts";
import { report } from "../../notify.ts";
import { owns } from "../../queries/actors.ts";
import { turnOf } from "../../queries/combat/turn.ts";
import { isLootable } from "../../queries/inventory/permission.ts";
import { checkOwnReach } from "../../queries/inventory/stash-reach.ts";
import { type Seen, WRITTEN } from "../../queries/seen.ts";
import { purseTotal } from "../../rules/inventory/coins.ts";
import { type Entry, groundSpotOf, Inventory } from "../../rules/inventory/inventory.ts";
import { parseSigned } from "../../rules/measure/parse-number.ts";
import { asDrawnNow } from "../dom.ts";
import { type MenuEntry, openMenu } from "../menu.ts";
import {
  type ActionContext,
  allRowButtons,
  fromFeatures,
  type RowButton,
  sheetFeatures,
} from "../sheet-feature.ts";
import { parseTyped } from "../typed.ts";
import { isChange } from "../typing.ts";
import { LOOT_ACTIONS, OWNER_ACTIONS, type PaneContext } from "./actions.ts";
import { asGesture, openItem, shownInventory, stackSize } from "./commands.ts";
import { trackDrags } from "./drag-tracker.ts";
import { groupsOf, type GroupView, lister, type ListState, newListState, rowsOf } from "./list.ts";
import type { ShowWhatIf } from "./menus.ts";
import { ORDERS } from "./orders.ts";
import { offersUndo } from "./pending.ts";
import { lockButtons, outOfReachOf } from "./terms.ts";

/** The sheet that a pane is on. It has the parts `list` and, if it shows the tool bar, `tools`. */
export interface PaneHost {
  actor: Actor.Implementation;
  redraw: (...parts: ("tools" | "list")[]) => void;
  showWhatIf: ShowWhatIf;
}

type Actions = Record<string, (context: PaneContext, pane: InventoryPane) => unknown>;

/** The id of the item whose row a control is in. */
export function idAt(target: HTMLElement): string {
  return target.closest<HTMLElement>("[data-item-id]")?.dataset.itemId ?? "";
}

/** The inventory of one open sheet: its view of the list, its menus and its buttons. */
export class InventoryPane {
  readonly #host: PaneHost;
  readonly #state: ListState = newListState();
  /** As last listed, with the rows that are out of view. */
  #groups: readonly GroupView[] = [];

  constructor(host: PaneHost) {
    this.#host = host;
  }

  get #actor(): Actor.Implementation {
    return this.#host.actor;
  }

  get #editable(): boolean {
    return owns(game.user, this.#actor) && !this.#actor.pack;
  }

  get #mayTake(): boolean {
    const actor = this.#actor;
    return actor.type === "stash" && (this.#editable || isLootable(actor)) && !checkOwnReach(actor);
  }

  get #selection(): string[] {
    const { selected } = this.#state;
    if (selected.size === 0) return [];
    const shown = new Set(FORESEEN.figureOf(this.#actor).items?.map(({ _id }) => _id));
    return [...selected].filter((id) => shown.has(id));
  }

  toolsView(): object {
    const { query, order } = this.#state;
    const inventory = shownInventory(this.#actor);
    const ground = inventory.isStash ? [] : [...inventory.at("ground")];
    const purse = purseTotal(inventory);
    return {
      query,
      order: t(`Order.${order}`),
      editable: this.#editable,
      mayTake: this.#mayTake,
      mayPay: !inventory.isStash && purse > 0,
      isSearchable: inventory.isStash || inventory.entries.size > 0 || !!query,
      uuid: this.#actor.uuid,
      canUndo: this.#editable && offersUndo(this.#actor),
      selected: this.#selection.length,
      purse,
      hasPack: !inventory.isStash && [...inventory.at("back")].some(({ item }) => item.type === "container"),
      hasGround: ground.length > 0,
      isGroundFar: ground.length > 0 && ground.map(groundSpotOf).every(outOfReachOf(this.#actor)),
    };
  }

  /** The whole inventory, or what is in one container. */
  listView(container?: Omit<GroupView, "rows">): object {
    const inventory = shownInventory(this.#actor);
    const editable = this.#editable;
    const mayTake = this.#mayTake;
    const pending = pendingIds(this.#actor);
    const state = {
      ...this.#state,
      pending,
      hidesWorth: !!turnOf(this.#actor),
    };
    const list = lister(inventory, state);
    const contents = inventory.entries.get(container?.containerId ?? "")?.children ?? [];
    const groups = container ? [{ ...container, rows: list(contents) }] : groupsOf(inventory, list);
    this.#groups = groups;
    const isEmpty = groups.every(({ rows }) => rows.length === 0);
    const hint = this.#state.query ? "noMatch" : editable ? "emptyHint" : "empty";
    const controls = { editable, mayTake, selectable: !container && (editable || mayTake) };
    return {
      groups,
      rowSource: rowsOf(groups, state, this.#buttons(inventory), controls),
      hint: isEmpty && t(`Inventory.${hint}`),
    };
  }

  #buttons(inventory: Inventory): (entry: Entry) => RowButton[] {
    if (this.#mayTake) {
      const button = {
        action: "take",
        icon: "fa-solid fa-hand",
        text: t("Dialog.take"),
        label: t("Inventory.takeHint"),
      };
      return (entry) => [...lockButtons(this.#actor, entry, FORESEEN), button];
    }
    return inventory.isStash ? () => [] : allRowButtons(this.#actor, inventory, FORESEEN);
  }

  /** Listens on the window itself, which outlives its parts. */
  attach(element: HTMLElement): void {
    const idsWith = (id: string): string[] | undefined =>
      this.#state.selected.has(id) && this.#selection.length > 1 ? this.#selection : undefined;
    trackDrags(element, this.#host, idsWith);
    element.addEventListener("input", ({ target }) => {
      if (!(target as HTMLElement).matches("[data-search]")) return;
      this.#state.query = (target as HTMLInputElement).value;
      this.#host.redraw("list");
    });
    element.addEventListener("change", ({ target }) => {
      if ((target as HTMLElement).matches(".pp-quantity")) void this.#setQuantity(target as HTMLInputElement);
    });
    // In a long list the tools for the selected rows are dozens of Tabs away.
    element.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || !(event.target as HTMLElement).matches("[data-action=select]")) return;
      event.preventDefault();
      element.querySelector<HTMLElement>(".pp-tools [role=status] ~ button")?.focus();
    });
    element.addEventListener("contextmenu", (event) => {
      const menu = (event.target as HTMLElement)
        .closest(".pp-item")
        ?.querySelector<HTMLElement>("[data-action=itemMenu]");
      if (!menu) return;
      event.preventDefault();
      menu.click();
    });
  }

  /** Runs a control's action, the pane's own or a feature's, if this user may. */
  act(event: PointerEvent, target: HTMLElement): unknown {
    const name = target.dataset.action ?? "";
    const run = (actions: Actions, seen: Seen = FORESEEN): unknown =>
      actions[name]?.(this.#contextOf(event, target, seen), this);
    const viewActions = fromFeatures((feature) => feature.viewActions);
    const actions = fromFeatures((feature) => feature.actions);
    if (name in InventoryPane.#VIEW_ACTIONS) return run(InventoryPane.#VIEW_ACTIONS);
    if (name in viewActions) return run(viewActions, WRITTEN);
    if (name === "undo") return this.#editable && undoShown(this.#actor);
    // Undo stays where it is, but by the second click of a double click any other button may have been replaced.
    if (event.detail > 1) return undefined;
    if (name in LOOT_ACTIONS) return (this.#mayTake || this.#editable) && run(LOOT_ACTIONS);
    if (!this.#editable) return undefined;
    if (name in OWNER_ACTIONS) return run(OWNER_ACTIONS);
    if (sheetFeatures().some(({ gestures }) => gestures?.includes(name))) return run(actions);
    return name in actions && afterGestures(this.#actor, () => run(actions));
  }

  #contextOf(event: PointerEvent, pressed: HTMLElement, seen: Seen): PaneContext {
    const target = asDrawnNow(pressed);
    const item = seen.itemOf(this.#actor, idAt(target));
    const { actor, showWhatIf: show } = this.#host;
    const rowId = idAt(target);
    const itemIds = rowId ? [rowId] : this.#selection;
    const menu = (entries: readonly MenuEntry[]): void =>
      openMenu(target, target.ariaLabel ?? target.textContent.trim(), entries, () => show(null));
    return { actor, item, itemIds, target, event, menu, show };
  }

  /** Takes a new count, or one such as `+5` or `-2` that changes the present one. */
  async #setQuantity(input: HTMLInputElement): Promise<void> {
    const item = FORESEEN.itemOf(this.#actor, idAt(input));
    const count =
      item && report(parseSigned(input.value, stackSize(item), (text) => parseTyped(text, "count")));
    const relative = isChange(input);
    input.value = input.defaultValue;
    if (item && count?.ok)
      await changeQuantity(item, count.value - (relative ? stackSize(item) : 0), relative, asGesture());
  }

  /** With Shift, the rows between this one and the one last selected follow it. */
  #select({ item, event }: ActionContext): void {
    const { selected } = this.#state;
    const ids = this.#groups.flatMap(({ rows }) => rows.map(({ id }) => id));
    const index = ids.indexOf(item?.id ?? "");
    const last = event.shiftKey ? ids.indexOf([...selected].at(-1) ?? "") : -1;
    const [from, to] = last < 0 ? [index, index] : [Math.min(last, index), Math.max(last, index)];
    const change = selected.has(item?.id ?? "") ? "delete" : "add";
    for (const id of ids.slice(from, to + 1)) selected[change](id);
    this.#host.redraw("tools", "list");
  }

  #change(changes: Partial<ListState>): void {
    Object.assign(this.#state, changes);
    this.#host.redraw("tools", "list");
  }

  static readonly #VIEW_ACTIONS: Actions = {
    openItem: ({ actor, item }) => item && openItem(actor, item.id ?? ""),
    select: (context, pane) => pane.#select(context),
    clearSelection: (_, pane) => pane.#change({ selected: new Set() }),
    collapse: ({ item }, pane) => {
      if (!pane.#state.collapsed.delete(item?.id ?? "")) pane.#state.collapsed.add(item?.id ?? "");
      pane.#host.redraw("list");
    },
    order: ({ menu }, pane) => {
      const orders = Object.keys(ORDERS) as ListState["order"][];
      const icon = (order: string): string => (order === pane.#state.order ? "fa-solid fa-check" : "");
      menu(
        orders.map((order) => ({
          icon: icon(order),
          label: t(`Order.${order}`),
          run: () => pane.#change({ order }),
        })),
      );
    },
  };
}
