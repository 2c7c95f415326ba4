import { closest, takeDrops } from "../apps/dom.ts";
import { TextEditor } from "../apps/enrich.ts";
import { game } from "../core/globals.ts";
import { Hooks } from "../core/hooks.ts";
import type { Document } from "../documents/document.ts";
import { Macro } from "../documents/minor.ts";
import type { Data } from "../store/protocol.ts";
import { Panel, partsFrom } from "./panel.ts";

const macroIn = (slot: string): Macro | undefined => game.macros.get(game.user.hotbar[slot]);
const slotOf = (event: Event): string => closest(event, "[data-slot]")?.dataset.slot ?? "";

export class Hotbar extends Panel {
  static PARTS = partsFrom("hotbar");
  static override DEFAULT_OPTIONS: Data = {
    id: "hotbar",
    actions: {
      lock(this: Hotbar): unknown {
        this.locked = !this.locked;
        return this.render();
      },
      execute: {
        buttons: [0, 2],
        handler(event: MouseEvent): unknown {
          event.preventDefault();
          return event.button === 0
            ? macroIn(slotOf(event))?.execute()
            : game.user.assignHotbarMacro(null, slotOf(event));
        },
      },
    },
  };

  locked = false;

  override async _prepareContext(): Promise<Data> {
    return {
      locked: this.locked,
      slots: ["1", "2", "3", "4", "5"].map((slot) => ({ slot, macro: macroIn(slot) })),
    };
  }

  override async _onRender(): Promise<void> {
    for (const slot of this.element.querySelectorAll<HTMLElement>("[data-slot]"))
      takeDrops(slot, (event) => this.#onDrop(event));
  }

  async #onDrop(event: DragEvent): Promise<void> {
    const [data, slot] = [TextEditor.getDragEventData(event), slotOf(event)];
    if (!Hooks.call("hotbarDrop", this, data, slot) || this.locked || data.type !== "Macro") return;
    const dropped = await Macro.fromDropData(data);
    const macro = dropped.pack ? ((await Macro.create(dropped.toObject())) as Document) : dropped;
    await game.user.assignHotbarMacro(macro, slot);
  }
}
