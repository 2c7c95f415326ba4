import { game, ui } from "../core/globals.ts";
import { violation } from "../core/violations.ts";
import { closest, parseHTML } from "./dom.ts";

type Condition = boolean | ((target: HTMLElement) => boolean);

export interface MenuEntry {
  icon?: string;
  label?: string;
  visible?: Condition;
  onClick?(event: Event, target: HTMLElement): unknown;
}

export interface MenuOptions {
  container?: HTMLElement;
  eventName?: string;
  onOpen?(target: HTMLElement): void;
  onClose?(target: HTMLElement): void;
}

/** Like core's, it is for the pointer alone. */
export class ContextMenu {
  element: HTMLElement | undefined;
  target: HTMLElement | undefined;

  constructor(
    container: HTMLElement,
    selector: string,
    public menuItems: MenuEntry[],
    readonly options: MenuOptions = {},
  ) {
    container.addEventListener(options.eventName ?? "contextmenu", (event) => {
      const target = closest(event, selector);
      if (!target) return;
      event.preventDefault();
      event.stopPropagation();
      void this.render(target);
    });
  }

  static get implementation(): typeof ContextMenu {
    return this;
  }

  async render(target: HTMLElement): Promise<void> {
    void (ui.context as ContextMenu | undefined)?.close();
    ui.context = this;
    this.options.onOpen?.((this.target = target));
    const menu = (this.element = Object.assign(document.createElement("menu"), { id: "context-menu" }));
    for (const entry of this.menuItems) {
      const { label, visible = true } = entry;
      if (!(typeof visible === "function" ? visible(target) : visible)) continue;
      if (!label) violation("api", "a ContextMenu entry has no label");
      const icon = entry.icon?.includes("<") ? entry.icon : `<i class="${entry.icon ?? ""}"></i>`;
      menu.append(
        parseHTML(`<li class="context-item">${icon}<span>${game.i18n.localize(label ?? "")}</span></li>`),
      );
      menu.lastChild?.addEventListener("click", (event) => entry.onClick?.(event, target));
    }
    document.body.append(menu);
    const { left, bottom } = target.getBoundingClientRect();
    menu.style.left = `${Math.min(left, innerWidth - menu.offsetWidth)}px`;
    menu.style.top = `${Math.min(bottom, innerHeight - menu.offsetHeight)}px`;
    document.addEventListener("click", () => void this.close(), { once: true });
  }

  async close(): Promise<void> {
    if (this.element?.isConnected && this.target) this.options.onClose?.(this.target);
    this.element?.remove();
  }
}
