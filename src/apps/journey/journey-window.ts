import { changeInventory } from "../../commands/inventory/change.ts";
import { rest, travel } from "../../commands/journey/travel.ts";
import { describeRefusal, t } from "../../i18n.ts";
import { textKey } from "../../id.ts";
import { report } from "../../notify.ts";
import { type FigureActor, findActor, observes } from "../../queries/actors.ts";
import { distanceUnit } from "../../queries/journey.ts";
import { partyMembers, wholeParty } from "../../queries/party.ts";
import type { Itinerary } from "../../rules/journey/outlook.ts";
import type { Goal } from "../../rules/journey/provision.ts";
import { TERRAINS } from "../../rules/ruleset/types.ts";
import { actorOption } from "../dialogs.ts";
import { LiveWindow } from "../live-window.ts";
import { openCounter } from "../trade/counter-window.ts";
import { showWindow, windowPart } from "../windows.ts";
import { chartView, tableView } from "./chart.ts";
import { choices, choose, chosenDays, chosenRoute, parseDistance, SWITCHES } from "./choices.ts";
import { forecastOf } from "./forecast.ts";
import { describeForecast } from "./labels.ts";
import { suppliesView } from "./outlook.ts";
import { knownShops, provisionsView, type Shopping } from "./provisions.ts";

/** How far the party gets on what it carries, and where the GM makes it so. */
class JourneyWindow extends LiveWindow {
  static override DEFAULT_OPTIONS: object = {
    classes: ["pp-journey"],
    position: { width: 620, height: 780 },
    window: { icon: "fa-solid fa-route", title: textKey("Forecast.title") },
    actions: {
      toggle(this: JourneyWindow, _event: Event, { dataset: { section = "" } }: HTMLElement): void {
        if (!this.#shown.delete(section)) this.#shown.add(section);
        void this.redraw();
      },
      travel(this: JourneyWindow, event: PointerEvent): Promise<void> {
        return this.once(event, () => this.#pass(false));
      },
      rest(this: JourneyWindow, event: PointerEvent): Promise<void> {
        return this.once(event, () => this.#pass(true));
      },
      fillCart(this: JourneyWindow, _event: Event, { dataset: { buyer = "" } }: HTMLElement): void {
        const [shop, actor] = [findActor(this.#shopUuid ?? ""), findActor(buyer)];
        if (shop && actor) void openCounter(shop, actor, this.#shopping?.carts.get(buyer) ?? []);
      },
      buyAll(this: JourneyWindow, event: PointerEvent): Promise<void> {
        return this.once(event, async () => {
          const operations = this.#shopping?.operations ?? [];
          if (operations.length > 0) await changeInventory(operations);
          // Until the window is drawn again, it still offers what has just been bought.
          this.#shopping = undefined;
          this.refresh();
        });
      },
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

  async #pass(isRest: boolean): Promise<void> {
    const members = partyMembers();
    const days = report(chosenDays(members));
    if (!days.ok) return;
    const { terrain, water, grazing } = choices;
    const terms = { members, days: days.value, water, grazing };
    await (isRest ? rest(terms) : travel({ ...terms, terrain }));
  }

  protected override onSetting(setting: string, control: HTMLInputElement): void {
    if (setting === "shop") this.#shopUuid = control.value;
    else choose(setting, control);
  }

  async #provisions(actors: readonly FigureActor[], route: Itinerary, goal: Goal): Promise<object> {
    const shops = knownShops();
    this.#shopUuid ??= shops.length === 1 ? (shops[0]?.uuid ?? null) : null;
    const shop = shops.find(({ uuid }) => uuid === this.#shopUuid);
    const { view, shopping } = await provisionsView(actors, route, goal, shop);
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
    const actors = wholeParty();
    if (!actors.some(observes)) return { refusal: t(isGM ? "Party.emptyForGm" : "Party.empty") };
    const [days, distance] = [chosenDays(actors), parseDistance(choices.distance)];
    if (!days.ok) return { refusal: describeRefusal(days) };
    const count = days.value;
    const actions = isGM && { travel: t("Forecast.travel", { count }), rest: t("Forecast.rest", { count }) };
    if (!distance.ok) return { actions, refusal: describeRefusal(distance) };
    const km = distance.km && distance.km * (choices.andBack ? 2 : 1);
    const route = chosenRoute(actors);
    const forecast = forecastOf(route, actors.map(observes), count, km);
    if (!forecast.ok) return { actions, refusal: describeRefusal(forecast) };
    return {
      actions,
      forecast: {
        ...describeForecast(forecast, count, choices.andBack),
        supplies: suppliesView(route),
        ...(this.#shown.has("table") ? { table: tableView(forecast) } : { chart: chartView(forecast) }),
      },
      provisions:
        this.#shown.has("provisions") &&
        (await this.#provisions(actors, route, km ? { km } : { days: count })),
    };
  }

  protected override async view(): Promise<object> {
    return {
      choices,
      unit: t(`Forecast.unit.${distanceUnit()}`),
      terrains: TERRAINS.map((value) => ({
        value,
        label: t(`Forecast.terrains.${value}`),
        selected: value === choices.terrain,
      })),
      switches: SWITCHES.map((setting) => ({
        setting,
        label: t(`Forecast.switch.${setting}`),
        checked: choices[setting],
      })),
      ...(await this.#body()),
    };
  }

  /** The days are selected, so that typing replaces them. */
  protected override async _onFirstRender(): Promise<void> {
    await super._onFirstRender();
    this.element
      .querySelector<HTMLInputElement>("[data-setting=days]")
      ?.setSelectionRange(0, choices.days.length);
  }
}

export function showJourney(): Promise<void> {
  return showWindow(JourneyWindow, "pp-journey");
}
