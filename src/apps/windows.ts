import { SYSTEM_ID, textKey } from "../id.ts";
import type { CodeIn } from "../rules/refusal.ts";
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
  static override DEFAULT_OPTIONS: object = { classes: [SYSTEM_ID], window: { resizable: true } };

  override render(options?: boolean | object, more?: object): Promise<this> {
    const given: { force?: boolean } = inView(this, options, more);
    const open = menuWindows.get(this.constructor);
    if (given.force && open && open !== this) return open.render(options, more) as Promise<this>;
    if (given.force && open === null) menuWindows.set(this.constructor, this);
    return super.render(given);
  }

  override async close(options?: object): Promise<this> {
    await super.close(options);
    if (menuWindows.get(this.constructor) === this) menuWindows.set(this.constructor, null);
    return this;
  }
}

export class PackDialog extends DialogV2 {
  override render(options?: boolean | object, more?: object): Promise<this> {
    return super.render(inView(this, options, more));
  }
}

/** The open windows that have a CSS class. */
export function openWindows<Window = AnyWindow>(className: string): Window[] {
  const all = [...foundry.applications.instances.values()];
  return all.filter((app) => app.rendered && app.options.classes.includes(className)) as Window[];
}

/** Brings up the window with an id, making it first if it is not open. */
export async function showWindow<Window extends PackWindow>(
  kind: new (options: { id: string }) => Window,
  id: string,
  prepare?: (window: Window) => void,
): Promise<void> {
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
