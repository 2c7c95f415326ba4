import { trade } from "../../commands/trade/trade.ts";
import { t } from "../../i18n.ts";
import { textKey } from "../../id.ts";
import { report } from "../../notify.ts";
import { type FigureActor, findActor, nameFor, observes, owns } from "../../queries/actors.ts";
import { denied } from "../../queries/inventory/permission.ts";
import { isShop } from "../../queries/template-actors.ts";
import type { Topic } from "../../rules/figure/steps.ts";
import type { TopPlace } from "../../rules/inventory/inventory.ts";
import { type Outcome, refuse } from "../../rules/refusal.ts";
import { showSheet } from "../../show-sheet.ts";
import { actorOption, knownActors } from "../dialogs.ts";
import { pacerFor } from "../gauges/pacer.ts";
import { LiveWindow } from "../live-window.ts";
import { showSteps } from "../movement/diagram.ts";
import { once, showWindow, windowPart } from "../windows.ts";
import { askCarrier } from "./carrier-dialog.ts";
import { CartState, type Side } from "./cart.ts";
import { type ChangedLine, counterView } from "./counter-view.ts";

/** A line of a cart that is filled for the buyer, in place of what was in it. */
export interface OrderLine {
  itemId: string;
  quantity: number;
  place: TopPlace;
}

function ownFigures(): FigureActor[] {
  return knownActors().filter((actor): actor is FigureActor => actor.isFigure() && owns(game.user, actor));
}

/** The cart's line, or the list's row, that a control is in. */
function lineAt(control: HTMLElement): [Side, string] {
  const { side, itemId = "" } = control.closest<HTMLElement>("[data-item-id]")?.dataset ?? {};
  return [side === "sell" ? "sell" : "buy", itemId];
}

/** Where a figure buys and sells, with its load and pace as the cart would leave them. */
class CounterWindow extends LiveWindow {
  static override DEFAULT_OPTIONS: object = {
    classes: ["pp-counter"],
    position: { width: 980, height: 760 },
    window: { icon: "fa-solid fa-store", title: textKey("Trade.counter") },
    actions: {
      buyCarrier: askCarrier,
      showSide(this: CounterWindow, _event: Event, { dataset }: HTMLElement): void {
        this.#side = dataset.side === "sell" ? "sell" : "buy";
        void this.redraw();
      },
      add(this: CounterWindow, { shiftKey }: PointerEvent, target: HTMLElement): void {
        if (target.ariaDisabled !== "true") this.#add(...lineAt(target), shiftKey);
      },
      remove: once((window: CounterWindow, target) => window.#remove(...lineAt(target))),
      look(this: CounterWindow, _event: Event, target: HTMLElement): void {
        void showSheet(this.#itemOf(...lineAt(target)));
      },
      explain(this: CounterWindow, _event: Event, { dataset }: HTMLElement): void {
        const [buyer, topic] = [this.#buyer, dataset.topic as Topic];
        if (buyer) void showSteps(pacerFor(buyer, topic), topic);
      },
      agree(this: CounterWindow): void {
        for (const { side, itemId, offer } of this.#shownChanges) this.#cart.agree(side, itemId, offer);
        this.#focusSettle();
      },
      settle: once((window: CounterWindow, _target, { altKey }) =>
        window.#settle(altKey).finally(() => window.refresh()),
      ),
    },
  };

  static override PARTS = {
    tools: windowPart("trade/tools"),
    body: windowPart("trade/counter", {
      partials: ["trade/ware", "sheet/gauges", "sheet/readout", "sheet/load-meter", "sheet/what-if"],
      scrollable: ["", ".pp-wares", ".pp-cart"],
    }),
  };

  shopUuid: string = "";
  #buyerUuid: string = "";
  #cart: CartState = new CartState();
  #side: Side = "buy";
  #query: string = "";
  /** The balance that the user sees. The trade is refused if it has changed by the time that it is made. */
  #shownBalance: number | undefined;
  #shownChanges: readonly ChangedLine[] = [];
  #isSettling: boolean = false;

  get #buyer(): FigureActor | undefined {
    const buyer = findActor(this.#buyerUuid);
    return buyer?.isFigure() && owns(game.user, buyer) ? buyer : undefined;
  }

  /** Another buyer has other things to sell and other containers, so it starts with an empty cart. */
  serve(buyerUuid: string, order?: readonly OrderLine[]): void {
    if (order || buyerUuid !== this.#buyerUuid) this.#cart = new CartState();
    for (const { itemId, quantity, place } of order ?? [])
      this.#cart.set("buy", itemId, { typed: String(quantity), place });
    this.#buyerUuid = buyerUuid;
  }

  #itemOf(side: Side, itemId: string): Item.Implementation | undefined {
    return (side === "buy" ? findActor(this.shopUuid) : this.#buyer)?.items.get(itemId);
  }

  #add(side: Side, itemId: string, isWholeStack: boolean): void {
    const stack = Number(foundry.utils.getProperty(this.#itemOf(side, itemId) ?? {}, "system.quantity"));
    const quantity = Math.max(this.#cart.countOf(side, itemId) + 1, isWholeStack ? stack : 0);
    this.#cart.set(side, itemId, { typed: String(quantity) });
    void this.redraw();
  }

  #remove(side: Side, itemId: string): void {
    this.#cart.remove(side, itemId);
    this.#focusSettle();
  }

  /** For a click whose button is gone once the cart is drawn again. */
  #focusSettle(): void {
    this.element.querySelector<HTMLElement>("[data-action=settle]")?.focus();
    void this.redraw();
  }

  async #settle(waive: boolean): Promise<void> {
    const [buyer, shop] = [this.#buyer, findActor(this.shopUuid)];
    if (this.#shownChanges.length > 0) return void report(refuse("cartChanged"));
    if (!buyer || !shop) return;
    const [cart, lines] = [this.#cart, this.#cart.toCart()];
    this.#isSettling = true;
    const trading = trade(buyer, shop, { ...lines, balance: this.#shownBalance }, { waive });
    if ((await trading.finally(() => (this.#isSettling = false))).ok) cart.deduct(lines);
  }

  protected override onSetting(setting: string, control: HTMLInputElement): void {
    if (setting === "query") this.#query = control.value;
    else if (setting === "buyer") this.serve(control.value);
    else this.#cart.set(...lineAt(control), { [setting === "place" ? "place" : "typed"]: control.value });
  }

  protected override view(): object {
    const [buyer, shop] = [this.#buyer, findActor(this.shopUuid)];
    const state = { cart: this.#cart, side: this.#side, query: this.#query, isSettling: this.#isSettling };
    const counter = buyer && shop && observes(shop) ? counterView({ ...state, shop, buyer }) : null;
    this.#shownBalance = counter?.balance;
    this.#shownChanges = counter?.changed ?? [];
    const buyers = [...new Set([...ownFigures(), ...(buyer ? [buyer] : [])])].map((actor) => ({
      ...actorOption(actor),
      selected: actor === buyer,
    }));
    return {
      query: this.#query,
      isGM: game.user.isGM,
      buyers,
      counter: counter?.view,
      rowSource: counter?.rowSource,
      closed: t(buyer ? "Trade.closed" : "Refusal.noFigure"),
    };
  }

  protected override async _onFirstRender(): Promise<void> {
    await super._onFirstRender();
    this.element.addEventListener("keydown", ({ key, target }) => {
      if (key === "Enter" && (target as HTMLElement).matches(".pp-readout")) (target as HTMLElement).click();
    });
  }
}

/** Opens a shop's counter for a figure. Left out, that is the selected token, else the user's character, else any of theirs. */
export async function openCounter(
  shop: Actor.Implementation,
  buyer?: Actor.Implementation,
  order?: readonly OrderLine[],
): Promise<Outcome> {
  if (!(shop instanceof Actor) || shop.pack) return report(refuse("actorMissing"));
  if (!observes(shop)) return report(denied(shop, game.user));
  if (!isShop(shop)) return report(refuse("notAShop", { name: nameFor(game.user, shop) }));
  const own = ownFigures().sort((a, b) => a.type.localeCompare(b.type));
  const likely = buyer ? [buyer] : [canvas.tokens?.controlled[0]?.actor, game.user.character, ...own];
  const chosen = likely.find((actor) => actor?.isFigure() && owns(game.user, actor));
  if (!chosen) return report(refuse("noFigure"));
  await showWindow(CounterWindow, `pp-counter-${shop.uuid}`, (window) => {
    window.shopUuid = shop.uuid;
    if (buyer || !window.rendered) window.serve(chosen.uuid, order);
  });
  return { ok: true };
}
