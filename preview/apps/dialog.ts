import { game, host } from "../core/globals.ts";
import { escapeHTML } from "../core/utils.ts";
import type { Data } from "../store/protocol.ts";
import { ApplicationV2 } from "./application.ts";
import { cleanStrictly } from "./clean.ts";
import { closest, FormDataExtended } from "./dom.ts";
import { attributes } from "./inputs.ts";

interface Button {
  action: string;
  label?: string;
  icon?: string;
  default?: boolean;
  callback?: (event: Event, button: HTMLButtonElement, dialog: DialogV2) => unknown;
}

interface DialogConfig extends Data {
  content?: string;
  buttons?: Button[];
  submit?: (result: unknown) => void;
  render?: (event: Event, dialog: DialogV2) => unknown;
}

export class DialogV2 extends ApplicationV2 {
  static override DEFAULT_OPTIONS: Data = {
    id: "dialog-{id}",
    tag: "dialog",
    classes: ["dialog"],
  };

  get #config(): DialogConfig {
    return this.options;
  }

  /** With no DOM, a dialog counts as dismissed. */
  static async wait(config: DialogConfig = {}): Promise<unknown> {
    if (!config.buttons?.length) throw new Error("You must define at least one entry in config.buttons");
    if (!host.hasDom) return null;
    return new Promise((resolve, reject) => {
      const dialog = new this({ ...config, submit: resolve });
      dialog.addEventListener("render", (event) => config.render?.(event, dialog));
      dialog.addEventListener("close", () => resolve(null));
      dialog.render({ force: true }).catch(reject);
    });
  }
  /** Resolves with what was entered, or null. */
  static async input(config: DialogConfig & { ok?: { label: string } }): Promise<Data | null> {
    const callback: Button["callback"] = (_, { form }) => form && new FormDataExtended(form).object;
    const ok = { action: "ok", label: "Confirm", icon: "fa-solid fa-check", callback, ...config.ok };
    return this.wait({ position: { width: 400 }, ...config, buttons: [ok] }) as Promise<Data | null>;
  }
  static async confirm(config: DialogConfig): Promise<boolean> {
    const buttons = [
      { action: "yes", label: "Yes", icon: "fa-solid fa-check" },
      { action: "no", label: "No", icon: "fa-solid fa-xmark", default: true },
    ];
    return (await this.wait({ position: { width: 400 }, ...config, buttons })) === "yes";
  }

  override async _renderHTML(): Promise<string> {
    const { content = "", buttons = [] } = this.#config;
    const chosen = buttons.find((button) => button.default) ?? buttons[0];
    const footer = buttons.map((button) => {
      const { action, label = "", icon } = button;
      const all = attributes({ type: "submit", "data-action": action, autofocus: button === chosen });
      return `<button${all}>${icon ? `<i class="${icon}" inert></i>` : ""}<span>${escapeHTML(game.i18n.localize(label))}</span></button>`;
    });
    return `<form class="dialog-form standard-form" autocomplete="off">
      <div class="dialog-content standard-form">${cleanStrictly(content, "a dialog")}</div>
      <footer class="form-footer">${footer.join("")}</footer></form>`;
  }
  override _replaceHTML(html: string, content: HTMLElement): void {
    content.innerHTML = html;
  }
  override _insertElement(element: HTMLDialogElement): void {
    super._insertElement(element);
    element.show();
  }
  override _attachFrameListeners(): void {
    super._attachFrameListeners();
    this.element.addEventListener("submit", (event) => event.preventDefault());
    this.element.addEventListener("click", (event) => void this.#onButton(event));
    this.element.addEventListener("keydown", (event) => {
      if (event.key !== "Escape") return;
      event.preventDefault();
      event.stopPropagation();
      void this.close();
    });
  }
  async #onButton(event: Event): Promise<void> {
    const target = closest(event, ".form-footer > button") as HTMLButtonElement | null;
    const button = this.#config.buttons?.find(({ action }) => action === target?.dataset.action);
    if (!target || !button) return;
    event.preventDefault();
    const result = (await button.callback?.(event, target, this)) ?? button.action;
    this.#config.submit?.(result);
    await this.close({ submitted: true });
  }
}
