import { packCopy } from "../../commands/inventory/unowned-containers.ts";
import { asFigureItem, asFigureItems, isItem } from "../../data/adapter.ts";
import { changesTo, onEach } from "../../hooks.ts";
import { t } from "../../i18n.ts";
import { report } from "../../notify.ts";
import { observes } from "../../queries/actors.ts";
import { neighborsOf } from "../../queries/inventory/item-sources.ts";
import {
  asKnown,
  hidesContents,
  isMystery,
  mayBeKey,
  visibleAmong,
  visibleItems,
} from "../../queries/inventory/secrets.ts";
import { type FigureItem, isNatural } from "../../rules/figure/item.ts";
import { Inventory } from "../../rules/inventory/inventory.ts";
import { refuse } from "../../rules/refusal.ts";
import { showSheet } from "../../show-sheet.ts";
import { editorView, isOverEditor } from "../editor.ts";
import { openItem, shownInventory } from "../inventory/commands.ts";
import { aimOf, readDrag } from "../inventory/drag.ts";
import { draggedItem, dropItem } from "../inventory/drop.ts";
import { LIST_PART, lister, newListState, rowsOf } from "../inventory/list.ts";
import { idAt, InventoryPane } from "../inventory/pane.ts";
import { fullnessOf } from "../inventory/rows.ts";
import { fromFeatures, type ItemPartState, type Part } from "../sheet-feature.ts";
import { openWindows } from "../windows.ts";
import { packSheet, unless } from "./base.ts";
import { itemFieldsView } from "./item-fields.ts";

interface ItemSheetState extends ItemPartState {
  pane: InventoryPane | null;
}

async function contentsView({ item, editable, pane }: ItemSheetState): Promise<object | null> {
  if (item.type !== "container") return null;
  const inventory = item.actor
    ? shownInventory(item.actor)
    : new Inventory(asKnown({ items: await neighborsOf(item) }));
  const entry = inventory.entries.get(item.id ?? "");
  if (!entry) return null;
  const note = fullnessOf(entry).text;
  const group = { containerId: entry.id, icon: "fa-solid fa-box-open", label: t("Inventory.contents"), note };
  if (hidesContents(entry.item)) return { groups: [{ ...group, rows: [] }], hint: t("Lock.hidesContents") };
  if (pane) return pane.listView(group);
  const unpack = {
    action: "unpack",
    icon: "fa-solid fa-arrow-up-from-bracket",
    text: t("Inventory.unpack"),
    label: t("Inventory.unpack"),
  };
  const state = newListState();
  const rows = lister(inventory, state)(entry.children);
  const groups = [{ ...group, rows }];
  return {
    groups,
    rowSource: rowsOf(groups, state, () => (editable ? [unpack] : [])),
    hint: rows.length === 0 && t(editable ? "Inventory.emptyHint" : "Inventory.empty"),
  };
}

export class GearSheet extends packSheet(foundry.applications.sheets.ItemSheetV2)<
  Item.Implementation,
  ItemSheetState
> {
  static override DEFAULT_OPTIONS: object = {
    classes: ["pp-gear"],
    position: { width: 540 },
    actions: {
      async openItem(this: GearSheet, _event: Event, target: HTMLElement): Promise<void> {
        const { actor } = this.document;
        await (actor ? openItem(actor, idAt(target)) : showSheet(await this.#itemAt(target)));
      },
      async unpack(this: GearSheet, _event: Event, target: HTMLElement): Promise<void> {
        if (this.isEditable) await (await this.#itemAt(target))?.update({ system: { place: "back" } });
      },
    },
  };

  static override get SECTIONS(): Record<string, Part<ItemSheetState>> {
    return {
      header: {
        template: "sheet/header",
        partials: ["sheet/number"],
        view: ({ item }) => ({
          name: item.name,
          img: item.img,
          about: game.i18n.localize(`TYPES.Item.${item.type}`),
        }),
      },
      list: { ...LIST_PART, view: contentsView },
      fields: {
        template: "item/fields",
        partials: ["sheet/field"],
        view: ({ item, rootId }) => itemFieldsView(item, rootId),
      },
      // The features' parts say what an item does, which would give an unidentified one away.
      ...unless<ItemSheetState>(
        ({ item }) => isMystery(item),
        fromFeatures(({ itemParts }) => itemParts),
      ),
      description: {
        template: "item/description",
        partials: ["sheet/editor"],
        view: ({ item }) => editorView(item, "system.description"),
      },
    };
  }

  readonly #pane: InventoryPane | null =
    this.document.actor && this.document.type === "container"
      ? new InventoryPane({
          actor: this.document.actor,
          redraw: () => void this.render({ parts: ["list"] }),
          showWhatIf: () => undefined,
        })
      : null;

  /** A link can lead to a thing that its actor's sheet would not list for this user. */
  override get isVisible(): boolean {
    const { actor, id } = this.document;
    const isListed = (items: FigureItem[]): boolean => items.some(({ _id }) => _id === id);
    if (actor && !game.user.isGM) return observes(actor) && isListed(visibleItems(actor));
    const isInSidebar = !actor && !this.document.pack && game.items.has(id ?? "");
    return super.isVisible && (!isInSidebar || isListed(visibleAmong(asFigureItems(game.items.contents))));
  }

  /** Foundry's own test may go by ownership alone, which would show a secret. */
  protected override _canRender(options: object): boolean {
    return super._canRender(options) !== false && this.isVisible;
  }

  protected override get viewState(): ItemSheetState {
    return { item: this.document, editable: this.isEditable, rootId: this.id, pane: this.#pane };
  }

  protected override async _onFirstRender(context: object, options: object): Promise<void> {
    await super._onFirstRender(context, options);
    if (this.document.type !== "container") return;
    this.#pane?.attach(this.element);
    // Foundry's item sheet takes no items. Its own handlers, where it has any, keep every other kind of drop.
    this.element.addEventListener("dragover", (event) => isOverEditor(event) || event.preventDefault());
    this.element.addEventListener("drop", (event) => void this.#drop(event), true);
  }

  protected override _onClickAction(event: PointerEvent, target: HTMLElement): void {
    if (event.button !== 0) return;
    const run = fromFeatures(({ itemActions }) => itemActions)[target.dataset.action ?? ""];
    if (!run) void this.#pane?.act(event, target);
    else if (this.isEditable) void run({ item: this.document, target, event });
  }

  async #drop(event: DragEvent): Promise<void> {
    const data = readDrag(event);
    if (data.type !== "Item" || isOverEditor(event)) return;
    event.preventDefault();
    event.stopPropagation();
    const container = this.document;
    const aim = {
      destination: { place: "container" as const, containerId: container.id ?? "" },
      ...aimOf(event),
    };
    const item = await draggedItem(data);
    if (!item || item.type === "skill") report(refuse(item ? "notGear" : "itemMissing"));
    else if (isNatural(asFigureItem(item))) report(refuse("natural", { name: item.name }));
    else if (container.actor) await dropItem(container.actor, item, data, aim, event);
    else
      report(
        this.isEditable ? await packCopy(container, item) : refuse("notYours", { name: container.name }),
      );
  }

  async #itemAt(target: HTMLElement): Promise<Item.Implementation | undefined> {
    const item = (await neighborsOf(this.document)).find(({ _id }) => _id === idAt(target));
    return isItem(item) ? item : undefined;
  }
}

/**
 * Foundry draws an item's sheet again only when that item changes, but a container's also shows its contents,
 * and a lock that turns can take a thing out of sight.
 */
export function redrawContainerSheets(): void {
  const stale = new Set<GearSheet>();
  const redraw = (): void => {
    for (const sheet of stale) {
      if (!sheet.isVisible) void sheet.close();
      else if (sheet.rendered && sheet.document.type === "container") void sheet.render({ parts: ["list"] });
    }
    stale.clear();
  };
  const note = (changed: Item.Implementation): void => {
    for (const app of openWindows<GearSheet>("pp-gear")) {
      const isBeside = app.document.actor === changed.actor && app.document.pack === changed.pack;
      if (!isBeside && !mayBeKey(changed)) continue;
      if (stale.size === 0) queueMicrotask(redraw);
      stale.add(app);
    }
  };
  onEach(changesTo("Item"), note);
}
