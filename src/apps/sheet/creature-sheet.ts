import { unlessBusy } from "../clicks.ts";
import { type ActorPart, unlessLimited } from "./actor-sheet.ts";
import { addAttack, creatureView } from "./creature-page.ts";
import { FigureSheet } from "./figure-sheet.ts";

const PAGE: ActorPart = {
  template: "sheet/creature",
  partials: [
    "sheet/field",
    "sheet/number",
    "sheet/readout",
    "sheet/defense",
    "sheet/editor",
    "combat/button",
  ],
  view: creatureView,
  tab: "creature",
  icon: "fa-solid fa-paw",
};

/** It opens on one short page with all that a foe needs. A beast of burden opens on its load. */
export class CreatureSheet extends FigureSheet {
  static override DEFAULT_OPTIONS: object = {
    classes: ["pp-creature"],
    position: { height: 700 },
    actions: {
      newAttack(this: CreatureSheet): unknown {
        return this.isEditable && unlessBusy(`${this.document.uuid} newAttack`, () => this.#newAttack());
      },
    },
  };

  /** A figure's parts, with the gauges moved onto the inventory's tab. The page lists the natural weapons itself. */
  static override get SECTIONS(): Record<string, ActorPart> {
    const { gauges, naturals: _naturals, ...others } = FigureSheet.SECTIONS;
    const added = {
      ...unlessLimited({ creature: PAGE }),
      gauges: { ...gauges, tab: "inventory" } as ActorPart,
    };
    return Object.fromEntries(
      Object.entries(others).flatMap((part) =>
        part[0] === "tabs" ? [part, ...Object.entries(added)] : [part],
      ),
    );
  }

  override tabGroups: Record<string, string | null> = {
    primary: (this.document.figure.system?.carryMultiplier ?? 1) > 1 ? "inventory" : "creature",
  };

  /** The new row's name is selected, so that typing goes straight on. */
  async #newAttack(): Promise<void> {
    const id = await addAttack(this.document);
    await this.render({ parts: ["creature"] });
    const input = this.element?.querySelector<HTMLInputElement>(`[name="items.${id}.name"]`);
    input?.focus();
    input?.select();
  }
}
