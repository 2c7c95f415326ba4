import { changesTo, onEach } from "../hooks.ts";
import { RowsInView } from "./rows/rows-in-view.ts";
import { rowSourceIn } from "./rows/source.ts";
import { PackWindow } from "./windows.ts";

/** The hooks after which a window may be out of date: its actors, who may see them, and what things cost in combat. */
const HOOKS = [
  ...changesTo("Actor", "Item", "ActiveEffect", "Combat", "Combatant"),
  "updateUser",
  "canvasReady",
  "packAndPace.outlookChanged",
  "packAndPace.partyChanged",
  "packAndPace.ridersChanged",
];

/** Milliseconds. Writes that arrive together make one render. */
const SETTLING = 40;

/** A window over several actors that draws its `body` part again as they change. */
export abstract class LiveWindow extends PackWindow {
  static override DEFAULT_OPTIONS: object = {
    classes: ["pp-party-window"],
  };

  readonly #rows: RowsInView = new RowsInView();
  #timer: ReturnType<typeof setTimeout> | undefined;
  #stopListening: (() => void) | undefined;

  protected abstract view(): object | Promise<object>;

  /** Called for a control with `data-setting` when the user changes it. */
  protected abstract onSetting(setting: string, control: HTMLInputElement): void;

  /** Opening takes a while, since the templates are fetched after the view is made. A change meanwhile must still show. */
  override async render(options?: boolean | object, more?: object): Promise<this> {
    if (this.rendered) return super.render(options, more);
    let isStale = false;
    const stop = onEach([...HOOKS, "packAndPace.rulesChanged"], () => (isStale = true));
    await super.render(options, more).finally(stop);
    return isStale && this.rendered ? super.render() : this;
  }

  protected refresh(): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.rendered && void this.render({ parts: ["body"] }), SETTLING);
  }

  protected override async _prepareContext(): Promise<foundry.applications.api.ApplicationV2.RenderContext> {
    const view = await this.view();
    this.#rows.prepare(rowSourceIn(view), { rootId: this.id });
    return { rootId: this.id, ...view } as object;
  }

  protected override _replaceHTML(
    result: Record<string, HTMLElement>,
    content: HTMLElement,
    options: never,
  ): void {
    this.#rows.replace(content, result, () => super._replaceHTML(result, content, options));
  }

  protected override async _onFirstRender(): Promise<void> {
    this.#stopListening = onEach(HOOKS, () => this.refresh());
    this.element.addEventListener("input", ({ target }) => {
      const control = target as HTMLInputElement;
      if (!control.dataset.setting) return;
      this.onSetting(control.dataset.setting, control);
      void this.render({ parts: ["body"] });
    });
  }

  protected override _onClose(): void {
    this.#stopListening?.();
    this.#rows.clear();
  }
}
