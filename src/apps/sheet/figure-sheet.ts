import { textIfAny } from "../../i18n.ts";
import { gaugesView } from "../gauges/gauges.ts";
import { fromFeatures } from "../sheet-feature.ts";
import { ACTOR_PARTS, type ActorPart, InventorySheet, unlessLimited } from "./actor-sheet.ts";
import { detailsView } from "./details.ts";

const GAUGES: ActorPart = {
  template: "sheet/gauges",
  partials: ["sheet/load-meter", "sheet/readout", "sheet/defense", "sheet/what-if"],
  view: ({ actor, planned, seen }) => gaugesView(actor, planned, seen),
};

const TAB_BAR: ActorPart = {
  template: "sheet/tabs",
  view: ({ actor, tabs, seen }) => ({
    tabs: Object.entries(tabs()).map(([id, tab]) => ({ ...tab, label: textIfAny(`Tab.${id}`) ?? id })),
    isLaden: actor.isFigure() && seen.derivedOf(actor).load.state !== "unencumbered",
  }),
};

const DETAILS: ActorPart = {
  template: "sheet/details",
  partials: ["sheet/field", "sheet/editor"],
  view: detailsView,
  tab: "details",
  icon: "fa-solid fa-id-card",
};

export class FigureSheet extends InventorySheet {
  static override DEFAULT_OPTIONS: object = { classes: ["pp-figure"], position: { width: 720, height: 840 } };

  static override get SECTIONS(): Record<string, ActorPart> {
    const featureTabs = Object.entries(fromFeatures(({ tabs }) => tabs));
    return {
      header: ACTOR_PARTS.header,
      ...unlessLimited({
        gauges: GAUGES,
        ...fromFeatures(({ panels }) => panels),
        tabs: TAB_BAR,
        tools: { ...ACTOR_PARTS.tools, tab: "inventory" },
        list: { ...ACTOR_PARTS.list, tab: "inventory", icon: "fa-solid fa-suitcase" },
        ...Object.fromEntries(featureTabs.map(([id, part]) => [id, { ...part, tab: id }])),
        details: DETAILS,
      }),
    };
  }

  static override get TABS(): object {
    const tabs = Object.values(this.SECTIONS).flatMap(({ tab, icon }) =>
      tab && icon ? { id: tab, icon } : [],
    );
    return { primary: { initial: tabs[0]?.id, tabs } };
  }
}
