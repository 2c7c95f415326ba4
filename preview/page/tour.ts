import type { ApplicationV2, RenderOptions } from "../apps/application.ts";
import { game } from "../core/globals.ts";
import { Hooks } from "../core/hooks.ts";
import type { Actor } from "../documents/actor.ts";
import type { Data } from "../store/protocol.ts";
import { HERO, leadsExample, SHOP } from "./example.ts";
import { Panel, partsFrom } from "./panel.ts";
import { TOUR_END, TOUR_STEPS } from "./tour-steps.ts";

/** Moves a window off the tour, whose words are needed while it is open. */
function keepClear(app: ApplicationV2, tour: HTMLElement): void {
  const isShown = !!tour.querySelector("details[open]") && tour.checkVisibility();
  const room = tour.getBoundingClientRect().left;
  if (!app.rendered || !isShown || app.element.getBoundingClientRect().right <= room) return;
  const width = Math.min(app.element.offsetWidth, room);
  app.setPosition({ width, left: room - width });
}

/** Leads the GM of the example world through one round of play. */
export class Tour extends Panel {
  static PARTS = partsFrom("tour");
  static override DEFAULT_OPTIONS: Data = {
    id: "tour",
    actions: {
      openSheet: () => game.actors.getName(HERO)?.sheet?.render({ force: true }),
      openShop() {
        const { api } = game.system as { api?: { openCounter(shop?: Actor, buyer?: Actor): unknown } };
        return api?.openCounter(game.actors.getName(SHOP), game.actors.getName(HERO));
      },
    },
  };
  #drawn = "";

  override async _onFirstRender(): Promise<void> {
    Hooks.on(
      "renderApplicationV2",
      (app: ApplicationV2, _element: unknown, _context: unknown, { isFirstRender }: RenderOptions) => {
        if (isFirstRender && app.hasFrame) requestAnimationFrame(() => keepClear(app, this.element));
      },
    );
  }

  #view(): Data {
    const hero = leadsExample() ? game.actors.getName(HERO) : undefined;
    if (!hero) return {};
    const steps = TOUR_STEPS.map((step) => ({ title: step.title, done: step.isDone(hero) }));
    const next = steps.findIndex(({ done }) => !done);
    const count = steps.filter(({ done }) => done).length;
    return { steps, next, count, hint: TOUR_STEPS[next]?.hint(hero) ?? TOUR_END };
  }

  /** Most changes leave the tour as it is, and drawing it again would take the focus from its links. */
  override _concerns(): boolean {
    return JSON.stringify(this.#view()) !== this.#drawn;
  }

  override async _prepareContext(): Promise<Data> {
    const view = this.#view();
    this.#drawn = JSON.stringify(view);
    return { ...view, open: this.element?.querySelector("details")?.open ?? true };
  }
}
