import { SYSTEM_ID } from "../../id.ts";

const { ApplicationV2, HandlebarsApplicationMixin } = foundry.applications.api;

const CHANGES = ["create", "update", "delete"];

/** Hooks after which anything may be different, such as who is in the party and who may see them. */
const GENERAL_HOOKS = [
  "createActor",
  "deleteActor",
  "updateUser",
  "canvasReady",
  "updateCombat",
  "updateCombatant",
  "deleteCombat",
  "packAndPace.partyChanged",
];

/** Hooks whose first argument is an actor, or something inside one. */
const ACTOR_HOOKS = [
  "packAndPace.ridersChanged",
  ...CHANGES.flatMap((change) => [`${change}Item`, `${change}ActiveEffect`]),
];

/** Milliseconds. A transfer is several writes, and this makes them one render. */
const SETTLING = 40;

interface Inside {
  uuid: string;
  parent: Inside | null;
}

type Listener = (changed: Inside, changes?: object) => void;

const hooks = Hooks as unknown as Record<"on" | "off", (hook: string, listener: Listener) => unknown>;

/** A window over several actors that draws its `body` part again as they change. */
export abstract class LiveWindow extends HandlebarsApplicationMixin(ApplicationV2) {
  static override DEFAULT_OPTIONS: object = {
    classes: [SYSTEM_ID, "pp-party-window"],
    window: { resizable: true },
  };

  /** The actors that the last render showed. */
  protected shown: readonly Actor.Implementation[] = [];
  #timer: ReturnType<typeof setTimeout> | undefined;
  #listeners: [string, Listener][] = [];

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
    const isShown = (inside: Inside | null): boolean =>
      !!inside && (this.shown.some(({ uuid }) => uuid === inside.uuid) || isShown(inside.parent));
    const always: Listener = () => this.refresh();
    const ifShown: Listener = (changed) => isShown(changed) && this.refresh();
    const ifShownOrShared: Listener = (changed, changes = {}) =>
      (isShown(changed) || Object.keys(changes).some((key) => key.endsWith("ownership"))) && this.refresh();
    this.#listeners = [
      ...GENERAL_HOOKS.map((hook): [string, Listener] => [hook, always]),
      ...ACTOR_HOOKS.map((hook): [string, Listener] => [hook, ifShown]),
      ["updateActor", ifShownOrShared],
    ];
    for (const [hook, listener] of this.#listeners) hooks.on(hook, listener);
    this.element.addEventListener("input", ({ target }) => {
      const control = target as HTMLInputElement;
      if (!control.dataset.setting) return;
      this.onSetting(control.dataset.setting, control);
      void this.render({ parts: ["body"] });
    });
  }

  protected override _onClose(): void {
    for (const [hook, listener] of this.#listeners.splice(0)) hooks.off(hook, listener);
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
