import { onEach } from "../hooks.ts";
import { SYSTEM_ID, type Template, templatePath, textKey } from "../id.ts";
import type { TemplateName } from "../names.generated.ts";
import type { CodeIn } from "../rules/refusal.ts";
import { unlessBusy } from "./clicks.ts";
import { inView } from "./pages.ts";

const { ApplicationV2, DialogV2, HandlebarsApplicationMixin } = foundry.applications.api;

type AnyWindow = foundry.applications.api.ApplicationV2.Any;

export interface Sheet<Document> {
  document: Document;
  rendered: boolean;
  partIds: readonly string[];
  render: (options?: { parts: string[] }) => Promise<unknown>;
}

/** Foundry makes a new window for each click on a settings menu, so this remembers the open one of each class. */
const menuWindows = new Map<unknown, PackWindow | null>();

/** A window that is not a document's sheet. */
export class PackWindow extends HandlebarsApplicationMixin(ApplicationV2) {
  static override DEFAULT_OPTIONS: object = {
    classes: [SYSTEM_ID],
    window: { resizable: true },
    actions: {
      chooseFile(this: PackWindow): void {
        this.element.querySelector<HTMLInputElement>("[type=file]")?.click();
      },
    },
  };

  readonly #stopListening: (() => void)[] = [];

  /** What its templates show. They are also given `rootId`. */
  protected view?(): object | Promise<object>;

  /** Called as the user types into a control, or changes it. */
  protected onInput?(control: HTMLInputElement): unknown;

  /** Whether it holds typing that closing would lose. Escape closes every window at once, so it spares such a one. */
  protected hasTypedWork?(): boolean;

  /** Listens to some hooks until the window closes. */
  protected listen(hooks: readonly string[], listener: () => void): void {
    this.#stopListening.push(onEach(hooks, listener));
  }

  protected override async _prepareContext(): Promise<object> {
    return { rootId: this.id, ...(await this.view?.()) };
  }

  protected override async _onFirstRender(): Promise<void> {
    this.element.addEventListener("input", ({ target }) => void this.onInput?.(target as HTMLInputElement));
  }

  protected override _onClose(): void {
    for (const stop of this.#stopListening.splice(0)) stop();
  }

  override render(options?: boolean | object, more?: object): Promise<this> {
    const given: { force?: boolean } = inView(this, options, more);
    const open = menuWindows.get(this.constructor);
    if (given.force && open && open !== this) return open.render(options, more) as Promise<this>;
    if (given.force && open === null) menuWindows.set(this.constructor, this);
    return super.render(given);
  }

  override async close(options?: { closeKey?: boolean }): Promise<this> {
    if (options?.closeKey && this.hasTypedWork?.()) return this;
    await super.close(options);
    if (menuWindows.get(this.constructor) === this) menuWindows.set(this.constructor, null);
    return this;
  }
}

/**
 * An action that does its work unless such work is still under way in its window. The second click of a double click
 * does nothing either, since by then another row may be under the pointer.
 */
export function once<Window extends PackWindow>(
  work: (window: Window, target: HTMLElement, event: PointerEvent) => unknown,
): (this: Window, event: PointerEvent, target: HTMLElement) => Promise<void> {
  return async function (event, target) {
    if (event.detail <= 1) await unlessBusy(this.id, () => work(this, target, event));
  };
}

export class PackDialog extends DialogV2 {
  override render(options?: boolean | object, more?: object): Promise<this> {
    return super.render(inView(this, options, more));
  }
}

/** One of a window's `PARTS`. `scrollable` selects the elements that keep their place when it is drawn again. */
export function windowPart(
  template: TemplateName,
  { partials = [], scrollable }: { partials?: Template[]; scrollable?: string[] } = {},
): foundry.applications.api.HandlebarsApplicationMixin.HandlebarsTemplatePart {
  return {
    template: templatePath(template),
    templates: partials.map(templatePath),
    ...(scrollable && { scrollable }),
  };
}

/** The open windows that have a CSS class. */
export function openWindows<Window = AnyWindow>(className: string): Window[] {
  const all = [...foundry.applications.instances.values()];
  return all.filter((app) => app.rendered && app.options.classes.includes(className)) as Window[];
}

/** Brings up the window of a name, making it first if it is not open. The name may hold a uuid. */
export async function showWindow<Window extends PackWindow>(
  kind: new (options: { id: string }) => Window,
  name: string,
  prepare?: (window: Window) => void,
): Promise<void> {
  const id = name.replaceAll(".", "-");
  const open: unknown = foundry.applications.instances.get(id);
  const window = open instanceof kind ? open : new kind({ id });
  prepare?.(window);
  await window.render({ force: true });
}

type MenuKey<Code = CodeIn<"Settings">> = Code extends `${infer Key}.label` ? Key : never;

/** Lists a window among the settings, for the GM. Its texts are under `PACKPACE.Settings.<key>`. */
export function registerMenu(key: MenuKey, type: typeof PackWindow, icon: string): void {
  menuWindows.set(type, null);
  const [name, label, hint] = (["name", "label", "hint"] as const).map((part) =>
    textKey(`Settings.${key}.${part}`),
  );
  game.settings.registerMenu(SYSTEM_ID, key, { name, label, hint, icon, type, restricted: true } as never);
}
