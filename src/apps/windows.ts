import { SYSTEM_ID } from "../id.ts";
import { inView } from "./pages.ts";

const { ApplicationV2, DialogV2, HandlebarsApplicationMixin } = foundry.applications.api;

type AnyWindow = foundry.applications.api.ApplicationV2.Any;

export interface Sheet<Document> {
  document: Document;
  render: (options: { parts: string[] }) => Promise<unknown>;
}

/** A window that is not a document's sheet. */
export class PackWindow extends HandlebarsApplicationMixin(ApplicationV2) {
  static override DEFAULT_OPTIONS: object = { classes: [SYSTEM_ID], window: { resizable: true } };

  override render(options?: boolean | object, more?: object): Promise<this> {
    return super.render(inView(this, options, more));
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

/** Lists a window among the settings, for the GM. Its texts are under `PACKPACE.Settings.<key>`. */
export function registerMenu(key: string, type: typeof PackWindow, icon: string): void {
  const [name, label, hint] = ["name", "label", "hint"].map((part) => `PACKPACE.Settings.${key}.${part}`);
  game.settings.registerMenu(SYSTEM_ID, key, { name, label, hint, icon, type, restricted: true } as never);
}
