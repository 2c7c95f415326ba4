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
  class?: string;
  type?: string;
  default?: boolean;
  disabled?: boolean;
  callback?: (event: Event, button: HTMLButtonElement, dialog: DialogV2) => unknown;
}

interface DialogConfig extends Data {
  content?: string | HTMLElement;
  buttons?: Button[];
  modal?: boolean;
  rejectClose?: boolean;
  submit?: (result: unknown, dialog: DialogV2) => unknown;
  render?: (event: Event, dialog: DialogV2) => unknown;
  close?: (event: Event, dialog: DialogV2) => unknown;
}

export class DialogV2 extends ApplicationV2 {
  static override DEFAULT_OPTIONS: Data = {
    id: "dialog-{id}",
    tag: "dialog",
    classes: ["dialog"],
    form: { closeOnSubmit: true },
  };

  get #config(): DialogConfig {
    return this.options;
  }

  /** With no DOM, a dialog counts as dismissed. */
  static async wait(config: DialogConfig = {}): Promise<unknown> {
    if (!config.buttons?.length) throw new Error("You must define at least one entry in config.buttons");
    if (!host.hasDom) return null;
    return new Promise((resolve, reject) => {
      const submit = async (result: unknown): Promise<void> => {
        await config.submit?.(result, dialog);
        resolve(result);
      };
      const dialog = new this({ ...config, submit });
      dialog.addEventListener("render", (event) => config.render?.(event, dialog));
      dialog.addEventListener("close", (event) => {
        if (config.rejectClose) reject(new Error("Dialog was dismissed without pressing a button."));
        resolve(config.close?.(event, dialog) ?? null);
      });
      dialog.render({ force: true }).catch(reject);
    });
  }
  static async prompt({ ok, buttons = [], ...config }: DialogConfig = {}): Promise<unknown> {
    const button = {
      action: "ok",
      label: "Confirm",
      icon: "fa-solid fa-check",
      default: true,
      ...(ok as Data),
    };
    return this.wait({ position: { width: 400 }, ...config, buttons: [button, ...buttons] });
  }
  static async input({ ok, ...config }: DialogConfig = {}): Promise<unknown> {
    const callback: Button["callback"] = (_, { form }) => form && new FormDataExtended(form).object;
    return this.prompt({ ...config, ok: { callback, ...(ok as Data) } });
  }
  static async confirm({ yes, no, buttons = [], ...config }: DialogConfig = {}): Promise<unknown> {
    const answers = [
      { action: "yes", label: "Yes", icon: "fa-solid fa-check", callback: () => true, ...(yes as Data) },
      {
        action: "no",
        label: "No",
        icon: "fa-solid fa-xmark",
        default: true,
        callback: () => false,
        ...(no as Data),
      },
    ];
    return this.wait({ position: { width: 400 }, ...config, buttons: [...answers, ...buttons] });
  }

  override async _renderHTML(): Promise<string> {
    const { content = "", buttons = [] } = this.#config;
    const chosen = buttons.find((button) => button.default) ?? buttons[0];
    const footer = buttons.map((button) => {
      const { action, label = "", icon, type = "submit", disabled } = button;
      const all = attributes({
        type,
        disabled,
        class: button.class,
        "data-action": action,
        autofocus: button === chosen,
      });
      return `<button${all}>${icon ? `<i class="${icon}" inert></i>` : ""}<span>${escapeHTML(game.i18n.localize(label))}</span></button>`;
    });
    return `<form class="dialog-form standard-form" autocomplete="off">
      <div class="dialog-content standard-form">${typeof content === "string" ? cleanStrictly(content, "a dialog") : content.innerHTML}</div>
      <footer class="form-footer">${footer.join("")}</footer></form>`;
  }
  override _replaceHTML(html: string, content: HTMLElement): void {
    content.innerHTML = html;
  }
  override _insertElement(element: HTMLDialogElement): void {
    super._insertElement(element);
    element[this.#config.modal ? "showModal" : "show"]();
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
    await this.#config.submit?.(result, this);
    if (this.options.form.closeOnSubmit) await this.close({ submitted: true });
  }
}
