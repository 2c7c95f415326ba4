import type { PlannedChange } from "../../commands/inventory/plan.ts";
import { FORESEEN } from "../../commands/pending/gestures.ts";
import { templatePath } from "../../id.ts";
import { report } from "../../notify.ts";
import { refuse } from "../../rules/refusal.ts";
import { dropActor } from "../burdens/offers.ts";
import { isOverEditor } from "../editor.ts";
import { aimOf, type DragData, type DropAim, readDrag } from "../inventory/drag.ts";
import { dropFolder, dropItem, pendingItem } from "../inventory/drop.ts";
import { LIST_PART } from "../inventory/list.ts";
import { InventoryPane } from "../inventory/pane.ts";
import { markPending } from "../inventory/pending.ts";
import type { Part, SheetState } from "../sheet-feature.ts";
import { stockFromCompendium } from "../trade/stock.ts";
import { packSheet, unless } from "./base.ts";
import { headerView } from "./header.ts";

export interface ActorSheetState extends SheetState {
  pane: InventoryPane;
  /** The what-if being shown. */
  planned: PlannedChange | null;
  tabs: () => Record<string, object>;
}

export type ActorPart = Part<ActorSheetState>;

export const ACTOR_PARTS: Record<"header" | "tools" | "list", ActorPart> = {
  header: { template: "sheet/header", partials: ["sheet/number"], view: headerView },
  tools: { template: "inventory/tools", view: ({ pane }) => pane.toolsView() },
  list: { ...LIST_PART, view: ({ pane }) => pane.listView() },
};

/** Someone with a limited view gets the header alone. */
export function unlessLimited(parts: Record<string, ActorPart>): Record<string, ActorPart> {
  return unless(({ actor }) => actor.limited, parts);
}

/** The sheet of any actor that holds things. It has a part called `gauges`, which shows what-ifs. */
export class InventorySheet extends packSheet(foundry.applications.sheets.ActorSheetV2)<
  Actor.Implementation,
  ActorSheetState
> {
  #planned: PlannedChange | null = null;
  /** A drop's data can be read only before the first `await`, and Foundry resolves its document in between. */
  #drop: { data: DragData; aim: DropAim } = { data: {}, aim: {} };
  readonly #pane: InventoryPane = new InventoryPane({
    actor: this.document,
    redraw: (...parts) => void this.render({ parts }),
    showWhatIf: (planned) => void this.#showWhatIf(planned),
  });

  protected override get viewState(): ActorSheetState {
    return {
      actor: this.document,
      editable: this.isEditable,
      rootId: this.id,
      seen: FORESEEN,
      pane: this.#pane,
      planned: this.#planned,
      tabs: () => this._prepareTabs("primary"),
    };
  }

  /** A what-if changes no document and must keep up with the pointer, so it redraws the gauges and is no render. */
  async #showWhatIf(planned: PlannedChange | null): Promise<void> {
    const gauges = this.sections.gauges;
    if (planned === this.#planned || !gauges) return;
    this.#planned = planned;
    const view = await gauges.view(this.viewState);
    if (!view) return;
    const html = await foundry.applications.handlebars.renderTemplate(templatePath(gauges.template), {
      view,
      rootId: this.id,
    });
    const part = this.element?.querySelector("[data-part=gauges]");
    if (part && planned === this.#planned) part.innerHTML = html;
  }

  protected override async _onFirstRender(context: object, options: object): Promise<void> {
    await super._onFirstRender(context, options);
    this.#pane.attach(this.element);
  }

  protected override async _onRender(context: object, options: object): Promise<void> {
    await super._onRender(context, options);
    markPending(this.element, this.document);
  }

  protected override _onClose(options: object): void {
    super._onClose(options);
    this.#planned = null;
  }

  protected override _onClickAction(event: PointerEvent, target: HTMLElement): void {
    if (event.button === 0) void this.#pane.act(event, target);
  }

  /** Anyone may drop, since anyone may give. The writer checks what they may do. */
  protected override _canDragDrop(): boolean {
    return true;
  }

  protected override async _onDrop(event: DragEvent): Promise<unknown> {
    if (isOverEditor(event)) return null;
    const data = readDrag(event);
    this.#drop = { data, aim: aimOf(event) };
    if (data.type === "Compendium" && this.document.type === "stash")
      return stockFromCompendium(this.document, data.collection ?? "");
    if (!["Item", "Folder", "Actor", "ActiveEffect"].includes(data.type ?? "")) report(refuse("notAnItem"));
    // Foundry would not find a stack that a pending gesture makes.
    const shown = pendingItem(data);
    return shown && !shown.actor?.items.has(shown.id ?? "")
      ? this._onDropItem(event, shown)
      : super._onDrop(event);
  }

  protected override async _onDropItem(event: DragEvent, item: Item.Implementation): Promise<null> {
    const { data, aim } = this.#drop;
    await dropItem(this.document, pendingItem(data) ?? item, data, aim, event);
    return null;
  }

  protected override async _onDropFolder(_event: DragEvent, folder: Folder.Implementation): Promise<null> {
    await dropFolder(this.document, folder, this.#drop.aim);
    return null;
  }

  protected override async _onDropActor(event: DragEvent, actor: Actor.Implementation): Promise<null> {
    await dropActor(this.document, actor, event);
    return null;
  }
}
