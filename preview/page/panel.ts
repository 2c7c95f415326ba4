import { ApplicationV2 } from "../apps/application.ts";
import { HandlebarsApplicationMixin, type Part } from "../apps/handlebars.ts";
import { registerTemplate } from "../apps/templates.ts";
import { Hooks } from "../core/hooks.ts";
import type { Data } from "../store/protocol.ts";

const sources = import.meta.glob<string>("./templates/*.hbs", {
  query: "?raw",
  import: "default",
  eager: true,
});
for (const [path, source] of Object.entries(sources))
  registerTemplate(path, source, path.replace(/.*\/|\.hbs/g, ""));

/** The parts of an application that one of the page's templates fills. */
export const partsFrom = (name: string): Record<string, Part> => ({
  [name]: { template: `./templates/${name}.hbs`, root: true, scrollable: [".scrollable"] },
});

/** A fixed piece of the page. It takes the place of the element that has its id. */
export class Panel extends HandlebarsApplicationMixin(ApplicationV2) {
  static override DEFAULT_OPTIONS: Data = { tag: "section", window: { frame: false, positioned: false } };
  #isStale = false;

  /** Draws the panel, and draws it again once after each batch of these hooks. */
  follow(hooks: string[]): this {
    for (const hook of hooks)
      Hooks.on(hook, (subject: Data) => this._concerns(subject) && void this.#refresh());
    void this.render({ force: true });
    return this;
  }

  _concerns(_subject: Data): boolean {
    return true;
  }

  async #refresh(): Promise<void> {
    if (this.#isStale) return;
    this.#isStale = true;
    await Promise.resolve();
    this.#isStale = false;
    await this.render();
  }
}
