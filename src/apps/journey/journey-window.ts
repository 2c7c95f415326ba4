import { changeInventory } from "../../commands/inventory/change.ts";
import { preparedParty } from "../../commands/journey/party.ts";
import { setTrip } from "../../commands/journey/trip.ts";
import { saveSetting } from "../../data/settings.ts";
import { describeRefusal, t } from "../../i18n.ts";
import { textKey } from "../../id.ts";
import { report } from "../../notify.ts";
import { findActor, observes } from "../../queries/actors.ts";
import { distanceUnit, withTrains } from "../../queries/journey.ts";
import { partyMembers, wholeParty } from "../../queries/party.ts";
import { isInTown } from "../../queries/trip.ts";
import type { Itinerary } from "../../rules/journey/outlook.ts";
import type { Goal } from "../../rules/journey/provision.ts";
import { lengthOf } from "../../rules/journey/route.ts";
import { actorOption } from "../dialogs.ts";
import { LiveWindow } from "../live-window.ts";
import { askCarrier } from "../trade/carrier-dialog.ts";
import { openCounter } from "../trade/counter-window.ts";
import { once, showWindow, windowPart } from "../windows.ts";
import { chartView, tableView } from "./chart.ts";
import { choices, chosenDays, chosenRoute, itineraryOf, storeChoices } from "./choices.ts";
import { forecastOf } from "./forecast.ts";
import { describeForecast } from "./labels.ts";
import { addLeg, controlsView, enter, progressView, removeLeg } from "./legs.ts";
import { OFFERS, type TravelOffer, travelOffers } from "./offers.ts";
import { atHandThroughout, suppliesView } from "./outlook.ts";
import { provisionsView, type Shopping, shopsAtHand } from "./provisions.ts";

/** The route is stored once the GM has stopped typing for this long. */
const TYPING_MILLISECONDS = 400;

/** How far the party gets on what it carries, and where the GM makes it so. */
class JourneyWindow extends LiveWindow {
  static override DEFAULT_OPTIONS: object = {
    classes: ["pp-journey"],
    position: { width: 720, height: 780 },
    window: { icon: "fa-solid fa-route", title: textKey("Forecast.title") },
    actions: {
      toggle(this: JourneyWindow, _event: Event, { dataset: { section = "" } }: HTMLElement): void {
        if (!this.#shown.delete(section)) this.#shown.add(section);
        void this.redraw();
      },
      ...Object.fromEntries(
        OFFERS.map((action) => [action, once((window: JourneyWindow) => window.#take(action))]),
      ),
      async addLeg(this: JourneyWindow): Promise<void> {
        addLeg();
        await this.#redrawLegs(".pp-leg:last-child input");
      },
      async removeLeg(this: JourneyWindow, _event: Event, { dataset }: HTMLElement): Promise<void> {
        removeLeg(Number(dataset.leg));
        this.#storeSoon();
        await this.#redrawLegs("[data-action=addLeg]");
      },
      forget: once(async (window: JourneyWindow) => {
        await window.#storeNow();
        await setTrip(null);
        await window.#redrawLegs(".pp-leg input");
      }),
      buyCarrier: askCarrier,
      fillCart(this: JourneyWindow, _event: Event, { dataset: { buyer = "" } }: HTMLElement): void {
        const [shop, actor] = [findActor(this.#shopUuid ?? ""), findActor(buyer)];
        if (shop && actor) void openCounter(shop, actor, this.#shopping?.carts.get(buyer) ?? []);
      },
      buyAll: once(async (window: JourneyWindow) => {
        const operations = window.#shopping?.operations ?? [];
        if (operations.length > 0) await changeInventory(operations);
        // Until the window is drawn again, it still offers what has just been bought.
        window.#shopping = undefined;
        window.refresh();
      }),
    },
  };

  static override PARTS = {
    controls: windowPart("journey/controls"),
    body: windowPart("journey/forecast", {
      partials: ["journey/chart", "journey/supplies", "journey/provisions"],
      scrollable: [".pp-scroll", ".pp-days"],
    }),
  };

  /** Which of `provisions` and `table` are open. */
  readonly #shown: Set<string> = new Set();
  /** Empty for no shop, and null until the user has chosen. */
  #shopUuid: string | null = null;
  #shopping: Shopping | undefined;

  #storeTimer: ReturnType<typeof setTimeout> | undefined;
  /** Whether the GM's route is stored. Null from a change to it until that is tried. */
  #isStored: Promise<boolean> | null = Promise.resolve(true);
  /** The legs that the controls were drawn from, and in which unit. */
  #drawn: { legs: unknown; unit: string } | undefined;

  showProvisions(): void {
    this.#shown.add("provisions");
  }

  #storeSoon(): void {
    if (!game.user.isGM) return;
    clearTimeout(this.#storeTimer);
    this.#isStored = null;
    this.#storeTimer = setTimeout(() => void this.#storeNow(), TYPING_MILLISECONDS);
  }

  async #storeNow(): Promise<boolean> {
    clearTimeout(this.#storeTimer);
    const isStored = await (this.#isStored ??= storeChoices());
    if (!isStored) this.#isStored = null;
    return isStored;
  }

  async #take(action: TravelOffer["action"]): Promise<void> {
    if (!(await this.#storeNow())) return;
    const members = partyMembers();
    const [days, chosen] = [report(chosenDays(members)), report(chosenRoute())];
    const prepared = days.ok && chosen.ok && report(preparedParty(members));
    if (!prepared || !prepared.ok) return;
    const done = await travelOffers(prepared.party, days.value, chosen.route)
      .find((offer) => offer.action === action)
      ?.run?.();
    // The shop is left behind once the party has set out.
    if (done?.ok && action.startsWith("travel") && this.#shown.delete("provisions")) this.refresh();
  }

  async #redrawLegs(focused: string): Promise<void> {
    this.#drawn = undefined;
    await this.render();
    this.element.querySelector<HTMLElement>(focused)?.focus();
  }

  /** Storing the route draws every window again. That must leave the controls alone, since the GM may still be typing. */
  override render(options?: boolean | object, more?: object): Promise<this> {
    const now = { legs: choices().legs, unit: distanceUnit() };
    const isCurrent = this.#drawn?.legs === now.legs && this.#drawn.unit === now.unit;
    this.#drawn = now;
    const given = typeof options === "boolean" ? { ...more, force: options } : options;
    return super.render({ ...given, parts: isCurrent ? ["body"] : ["controls", "body"] });
  }

  protected override onSetting(setting: string, control: HTMLInputElement): void {
    if (setting === "shop") return void (this.#shopUuid = control.value);
    if (setting === "inTown")
      return void saveSetting("whereabouts", { inTown: control.checked }).then(report);
    enter(setting, control);
    if (setting !== "days") this.#storeSoon();
  }

  async #provisions(actors: readonly Actor.Implementation[], way: Itinerary, goal: Goal): Promise<object> {
    const shops = shopsAtHand();
    this.#shopUuid ??= shops.length === 1 ? (shops[0]?.uuid ?? null) : null;
    const shop = shops.find(({ uuid }) => uuid === this.#shopUuid);
    const { view, shopping } = await provisionsView(actors, way, goal, shop);
    this.#shopping = shopping;
    const sources = [{ value: "", label: t("Provision.noShop") }, ...shops.map(actorOption)];
    return {
      ...view,
      sources:
        shops.length > 0 &&
        sources.map((option) => ({ ...option, selected: option.value === (shop?.uuid ?? "") })),
    };
  }

  async #body(): Promise<object> {
    const { isGM } = game.user;
    const actors = withTrains(wholeParty());
    if (!actors.some(observes)) return { refusal: t(isGM ? "Party.emptyForGm" : "Party.empty") };
    const [days, chosen, prepared] = [chosenDays(actors), chosenRoute(), preparedParty(actors)];
    if (!days.ok) return { refusal: describeRefusal(days) };
    if (!chosen.ok) return { refusal: describeRefusal(chosen) };
    if (!prepared.ok) return { refusal: describeRefusal(prepared) };
    const [count, { route }, { party }] = [days.value, chosen, prepared];
    const offers =
      isGM &&
      travelOffers(party, count, route).map((offer) => ({
        ...offer,
        isOff: !offer.run,
      }));
    const way = itineraryOf(actors, route);
    const forecast = forecastOf(
      party,
      way,
      actors.map((actor) => actor.isFigure() && observes(actor)),
      count,
    );
    if (!forecast.ok) return { offers, refusal: describeRefusal(forecast) };
    return {
      offers,
      forecast: {
        ...describeForecast(forecast, count, choices().andBack),
        supplies: suppliesView({ ...itineraryOf(actors), ...(route && atHandThroughout(route)) }),
        ...(this.#shown.has("table") ? { table: tableView(forecast) } : { chart: chartView(forecast) }),
      },
      provisions:
        this.#shown.has("provisions") &&
        (await this.#provisions(actors, way, route ? { km: lengthOf(route) } : { days: count })),
    };
  }

  protected override async view(): Promise<object> {
    return {
      ...controlsView(),
      isGM: game.user.isGM,
      inTown: isInTown(),
      progress: progressView(),
      ...(await this.#body()),
    };
  }

  /** The days are selected, so that typing replaces them. */
  protected override async _onFirstRender(): Promise<void> {
    await super._onFirstRender();
    this.element
      .querySelector<HTMLInputElement>("[data-setting=days]")
      ?.setSelectionRange(0, choices().days.length);
  }
}

export function showJourney(withProvisions: boolean): Promise<void> {
  return showWindow(JourneyWindow, "pp-journey", (window) => withProvisions && window.showProvisions());
}
