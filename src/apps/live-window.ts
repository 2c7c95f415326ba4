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
  "packAndPace.ridersChanged",
];

/** Writes that arrive together make one render. */
const WAIT_MILLISECONDS = 40;

/** A window over several actors that draws its `body` part again as they change. */
export abstract class LiveWindow extends PackWindow {
  static override DEFAULT_OPTIONS: object = {
    classes: ["pp-party-window"],
  };

  readonly #rows: RowsInView = new RowsInView();
  #timer: ReturnType<typeof setTimeout> | undefined;

  /** The hooks that it depends on besides the usual ones. */
  protected readonly staleAfter: readonly string[] = [];

  /** Called for a control with `data-setting` when the user changes it. */
  protected onSetting?(setting: string, control: HTMLInputElement): void;

  /** Opening takes a while, since the templates are fetched after the view is made. A change meanwhile must still show. */
  override async render(options?: boolean | object, more?: object): Promise<this> {
    if (this.rendered) return super.render(options, more);
    let isStale = false;
    const stop = onEach([...HOOKS, ...this.staleAfter, "packAndPace.settingChanged"], () => (isStale = true));
    await super.render(options, more).finally(stop);
    return isStale && this.rendered ? super.render() : this;
  }

  protected async redraw(): Promise<void> {
    if (this.rendered) await this.render({ parts: ["body"] });
  }

  /** Draws it again soon. */
  protected refresh(): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => void this.redraw(), WAIT_MILLISECONDS);
  }

  protected override onInput(control: HTMLInputElement): void {
    if (!control.dataset.setting) return;
    this.onSetting?.(control.dataset.setting, control);
    void this.redraw();
  }

  protected override async _prepareContext(): Promise<object> {
    // This view will show whatever an earlier `refresh` was waiting for.
    clearTimeout(this.#timer);
    const view = await super._prepareContext();
    this.#rows.prepare(rowSourceIn(view), { rootId: this.id });
    return view;
  }

  protected override _replaceHTML(
    result: Record<string, HTMLElement>,
    content: HTMLElement,
    options: never,
  ): void {
    this.#rows.replace(content, result, () => super._replaceHTML(result, content, options));
  }

  protected override async _onFirstRender(): Promise<void> {
    await super._onFirstRender();
    this.listen([...HOOKS, ...this.staleAfter], () => this.refresh());
  }

  protected override _onClose(): void {
    super._onClose();
    this.#rows.clear();
  }
}
