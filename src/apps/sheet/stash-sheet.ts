import { Inventory } from "../../rules/inventory/inventory.ts";
import { fieldView } from "../fields.ts";
import { fullness } from "../inventory/rows.ts";
import {
  type ActorPart,
  type ActorSheetState,
  INVENTORY_PARTS,
  InventorySheet,
  unlessLimited,
} from "./actor-sheet.ts";
import { templatesOf } from "./base.ts";
import type { TemplatePart } from "./foundry-sheet.ts";
import { whatIfView } from "./gauges.ts";
import { headerView } from "./header.ts";

function gaugesView({ actor, planned }: ActorSheetState): object {
  const inventory = (planned?.ok && planned.plan.drafts.get(actor.uuid)) || new Inventory(actor.figure);
  return {
    holds: fullness(inventory.totalMass, actor.figure.system?.capacity ?? null),
    whatIf: whatIfView(planned),
  };
}

function settingsView({ actor, editable, rootId }: ActorSheetState): object | null {
  const paths = game.user.isGM ? ["capacity", "lootable"] : ["capacity"];
  return editable ? paths.map((path) => fieldView(actor, path, rootId)) : null;
}

const SECTIONS: Record<string, ActorPart> = {
  header: { template: "sheet/header", partials: ["sheet/number"], view: headerView },
  ...unlessLimited({
    settings: { template: "sheet/fields", partials: ["sheet/field"], view: settingsView },
    gauges: { template: "sheet/stash-gauge", partials: ["sheet/what-if"], view: gaugesView },
    ...INVENTORY_PARTS,
  }),
};

export class StashSheet extends InventorySheet {
  static override get DEFAULT_OPTIONS(): object {
    return { classes: ["pp-stash"], position: { width: 600, height: 600 } };
  }

  static override get PARTS(): Record<string, TemplatePart> {
    return templatesOf(SECTIONS);
  }

  protected override get sections(): Record<string, ActorPart> {
    return SECTIONS;
  }
}
