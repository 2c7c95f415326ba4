import { describeRefusal, formatMoney, t } from "../../i18n.ts";
import { observes } from "../../queries/actors.ts";
import { isAnothersShop } from "../../queries/inventory/permission.ts";
import { asKnown } from "../../queries/inventory/secrets.ts";
import { checkOwnReach, isOutOfSight } from "../../queries/inventory/stash-reach.ts";
import { isShop } from "../../queries/template-actors.ts";
import { knownWorth } from "../../queries/worth.ts";
import { spendableTotal } from "../../rules/inventory/coins.ts";
import { Inventory } from "../../rules/inventory/inventory.ts";
import { termsOf } from "../../rules/trade/quote.ts";
import { burdensPart } from "../burdens/sheet-feature.ts";
import { fieldView, pathsIn } from "../fields.ts";
import { whatIfView } from "../gauges/gauges.ts";
import { fullness } from "../inventory/rows.ts";
import { redrawSoon } from "../redraw.ts";
import { openCounter } from "../trade/counter-window.ts";
import {
  ACTOR_PARTS,
  type ActorPart,
  type ActorSheetState,
  InventorySheet,
  unlessLimited,
} from "./actor-sheet.ts";
import { unless } from "./base.ts";

/** Why this user can neither use a stash nor, unless it is theirs, see into it. Empty if they can. */
function reachText(actor: Actor.Implementation): string {
  const refusal = checkOwnReach(actor);
  return [isOutOfSight(actor) && t("Lock.outOfSight"), refusal && describeRefusal(refusal)]
    .filter(Boolean)
    .join(" ");
}

function stashGaugesView({ actor, editable, planned, seen }: ActorSheetState): object {
  if (isOutOfSight(actor)) return { outOfSight: true, outOfReach: reachText(actor) };
  const inventory =
    (planned?.ok && planned.plan.drafts.get(actor.uuid)) || new Inventory(seen.figureOf(actor));
  const terms = termsOf(inventory);
  return {
    outOfReach: reachText(actor),
    holds: fullness(
      new Inventory(asKnown({ items: Array.from(inventory.entries.values(), ({ item }) => item) })).totalMass,
      actor.figure.system?.capacity ?? null,
    ),
    worth: t("Money.total", { amount: formatMoney(knownWorth(inventory)) }),
    hasCounter: isShop(actor) && !actor.pack,
    limits: editable && terms && !terms.endless && t("Trade.limited", { money: spendableTotal(inventory) }),
    whatIf: whatIfView(planned),
  };
}

function settingsView({ actor, editable, rootId }: ActorSheetState): object | null {
  const terms = isShop(actor) ? pathsIn(actor, "shop") : ["bodyMass", "haul", "wheels"];
  const paths = game.user.isGM ? ["capacity", "lootable", "shop", ...terms] : ["capacity"];
  return editable ? paths.map((path) => fieldView(actor, path, rootId)) : null;
}

export class StashSheet extends InventorySheet {
  static override DEFAULT_OPTIONS: object = { classes: ["pp-stash"], position: { width: 600, height: 600 } };

  static override get SECTIONS(): Record<string, ActorPart> {
    return {
      header: ACTOR_PARTS.header,
      ...unlessLimited({
        settings: { template: "sheet/fields", partials: ["sheet/field"], view: settingsView },
        gauges: { template: "sheet/stash-gauge", partials: ["sheet/what-if"], view: stashGaugesView },
        burdens: burdensPart,
        // An empty list would say that the stash is empty.
        ...unless(({ actor }) => isOutOfSight(actor), { tools: ACTOR_PARTS.tools, list: ACTOR_PARTS.list }),
      }),
    };
  }

  /** The reach that it was last drawn with, so that a long list is not drawn again at every step of a token. */
  #reach: string = "";

  protected override async _onFirstRender(context: object, options: object): Promise<void> {
    await super._onFirstRender(context, options);
    this.#reach = reachText(this.document);
  }

  followReach(): void {
    const reach = reachText(this.document);
    if (reach !== this.#reach) redrawSoon(this, ["gauges", "tools", "list"]);
    this.#reach = reach;
  }

  /** A customer who opens a shop gets its counter, where the prices are. */
  override render(options?: boolean | { force?: boolean; parts?: string[] }, more?: object): Promise<this> {
    const shop = this.document;
    const isOpening = !this.rendered && (typeof options === "object" ? options.force : options);
    const isCustomer = isAnothersShop(shop) && observes(shop) && !shop.pack;
    return isOpening && isCustomer ? openCounter(shop).then(() => this) : super.render(options, more);
  }
}
