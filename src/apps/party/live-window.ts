import { SYSTEM_ID } from "../../id.ts";

const { ApplicationV2, HandlebarsApplicationMixin } = foundry.applications.api;

/** The hooks after which a window may be out of date: its actors, who may see them, and what things cost in combat. */
const HOOKS = [
  ...["Actor", "Item", "ActiveEffect", "Combat", "Combatant"].flatMap((name) =>
    ["create", "update", "delete"].map((change) => change + name),
  ),
  "updateUser",
  "canvasReady",
  "packAndPace.partyChanged",
  "packAndPace.ridersChanged",
];

/** Milliseconds. A transfer is several writes, and this makes them one render. */
const SETTLING = 40;

const hooks = Hooks as unknown as Record<"on" | "off", (hook: string, listener: () => void) => unknown>;

/** A window over several actors that draws its `body` part again as they change. */
export abstract class LiveWindow extends HandlebarsApplicationMixin(ApplicationV2) {
  static override DEFAULT_OPTIONS: object = {
    classes: [SYSTEM_ID, "pp-party-window"],
    window: { resizable: true },
  };

  #timer: ReturnType<typeof setTimeout> | undefined;
  readonly #listener = (): void => this.refresh();

  protected abstract view(): object | Promise<object>;

  /** Called for a control with `data-setting` when the user changes it. */
  protected abstract onSetting(setting: string, control: HTMLInputElement): void;

  protected refresh(): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.rendered && void this.render({ parts: ["body"] }), SETTLING);
  }

  protected override async _prepareContext(): Promise<foundry.applications.api.ApplicationV2.RenderContext> {
    return { rootId: this.id, ...(await this.view()) } as object;
  }

  protected override async _onFirstRender(): Promise<void> {
    for (const hook of HOOKS) hooks.on(hook, this.#listener);
    this.element.addEventListener("input", ({ target }) => {
      const control = target as HTMLInputElement;
      if (!control.dataset.setting) return;
      this.onSetting(control.dataset.setting, control);
      void this.render({ parts: ["body"] });
    });
  }

  protected override _onClose(): void {
    for (const hook of HOOKS) hooks.off(hook, this.#listener);
  }
}

/** Brings up the window with an id, making it first if it is not open. */
export async function showWindow<Window extends LiveWindow>(
  kind: new (options: { id: string }) => Window,
  id: string,
  prepare?: (window: Window) => void,
): Promise<void> {
  const open: unknown = foundry.applications.instances.get(id);
  const window = open instanceof kind ? open : new kind({ id });
  prepare?.(window);
  await window.render({ force: true });
}
