import { textAt } from "../../i18n.ts";
import { type ActorPart, INVENTORY_PARTS, InventorySheet, unlessLimited } from "./actor-sheet.ts";
import { templatesOf } from "./base.ts";
import { detailsView } from "./details.ts";
import { FEATURES } from "./features.ts";
import { gaugesView } from "./gauges.ts";
import { headerView } from "./header.ts";

const TABS: Record<string, ActorPart & { icon: string }> = {
  ...Object.fromEntries(FEATURES.flatMap(({ tabs = {} }) => Object.entries(tabs))),
  details: {
    icon: "fa-solid fa-id-card",
    template: "sheet/details",
    partials: ["sheet/field", "sheet/editor"],
    view: detailsView,
  },
};

const SECTIONS: Record<string, ActorPart> = {
  header: { template: "sheet/header", partials: ["sheet/number"], view: headerView },
  ...unlessLimited({
    gauges: {
      template: "sheet/gauges",
      partials: ["sheet/load-meter", "sheet/readout", "sheet/what-if"],
      view: ({ actor, planned }) => gaugesView(actor, planned),
    },
    ...Object.fromEntries(FEATURES.flatMap(({ panels = {} }) => Object.entries(panels))),
    tabs: {
      template: "sheet/tabs",
      view: ({ actor, tabs }) => ({
        tabs: Object.entries(tabs()).map(([id, tab]) => ({ ...tab, label: textAt(`Tab.${id}`) })),
        isLaden: actor.isFigure() && actor.system.derived.load.state !== "unencumbered",
      }),
    },
    tools: { ...INVENTORY_PARTS.tools, tab: "inventory" },
    list: { ...INVENTORY_PARTS.list, tab: "inventory" },
    ...Object.fromEntries(Object.entries(TABS).map(([id, part]) => [id, { ...part, tab: id }])),
  }),
};

export class FigureSheet extends InventorySheet {
  static override DEFAULT_OPTIONS: object = { classes: ["pp-figure"], position: { width: 720, height: 840 } };

  static override PARTS: ReturnType<typeof templatesOf> = templatesOf(SECTIONS);

  static override TABS: object = {
    primary: {
      initial: "inventory",
      tabs: [
        { id: "inventory", icon: "fa-solid fa-suitcase" },
        ...Object.entries(TABS).map(([id, { icon }]) => ({ id, icon })),
      ],
    },
  };

  protected override get sections(): Record<string, ActorPart> {
    return SECTIONS;
  }
}
