import { game, host, ui } from "../core/globals.ts";
import { Hooks } from "../core/hooks.ts";
import { deepClone, isPlain, lineage, Semaphore } from "../core/utils.ts";
import type { Data } from "../store/protocol.ts";
import { closeIfEmpty, detached, openWindow } from "./detached.ts";
import { closest, FormDataExtended, trackPointer } from "./dom.ts";
import { frameMarkup, place, type Position, type WindowOptions } from "./frame.ts";

type Action = (event: MouseEvent, target: HTMLElement) => unknown;

export interface FormConfig {
  handler?: (event: Event, form: HTMLFormElement, data: FormDataExtended) => unknown;
  submitOnChange?: boolean;
  closeOnSubmit?: boolean;
}

export interface ApplicationOptions extends Data {
  id: string;
  uniqueId: string;
  tag: string;
  classes: string[];
  window: WindowOptions;
  actions: Record<string, Action | { handler: Action; buttons: number[] }>;
  form: FormConfig;
  position: Position;
}

export interface RenderOptions extends Data {
  force?: boolean;
  isFirstRender?: boolean;
  parts?: string[];
  position?: Position;
  window?: { title?: string; windowId?: string; detached?: boolean };
}

interface TabGroup {
  tabs: (Data & { id: string })[];
  initial?: string;
}

export const instances = new Map<string, ApplicationV2>();
let lastId = 0;
let topLayer = 100;

/** Options merge down the class chain: objects key by key, and arrays end to end. */
function mergeOptions(into: Data, from: Data): Data {
  for (const [key, value] of Object.entries(from)) {
    const present = into[key];
    if (Array.isArray(present) && Array.isArray(value)) into[key] = [...new Set([...present, ...value])];
    else into[key] = isPlain(present) && isPlain(value) ? mergeOptions(present, value) : deepClone(value);
  }
  return into;
}

/** With no DOM, as in a Node test, an application can be made but renders nothing. */
export class ApplicationV2 {
  static DEFAULT_OPTIONS: Data = {
    id: "app-{id}",
    tag: "div",
    classes: [],
    window: { frame: true, positioned: true, title: "", icon: "", contentClasses: [] },
    actions: {},
    form: {},
    position: { width: "auto", height: "auto" },
  };
  static TABS: Record<string, TabGroup> = {};
  static RENDER_STATES = { ERROR: -3, CLOSING: -2, CLOSED: -1, NONE: 0, RENDERING: 1, RENDERED: 2 };

  readonly options: ApplicationOptions;
  position: Position;
  tabGroups: Record<string, string | null>;
  #element: HTMLElement | null = null;
  #state = 0;
  #windowId: string | undefined;
  readonly #turns = new Semaphore();
  readonly #events = new EventTarget();

  constructor(options: Data = {}) {
    this.options = Object.freeze(this._initializeApplicationOptions(options));
    this.position = { ...this.options.position };
    this.tabGroups = Object.fromEntries(
      Object.entries(new.target.TABS).map(([group, { initial }]) => [group, initial ?? null]),
    );
  }

  _initializeApplicationOptions(given: Data): ApplicationOptions {
    const classes = lineage(this.constructor as typeof ApplicationV2).filter((cls) =>
      Object.hasOwn(cls, "DEFAULT_OPTIONS"),
    );
    const layers = [...classes.reverse().map((cls) => cls.DEFAULT_OPTIONS), given];
    return layers.reduce(mergeOptions, { uniqueId: String(++lastId) }) as ApplicationOptions;
  }

  get id(): string {
    return this.options.id.replace("{id}", this.options.uniqueId);
  }
  get title(): string {
    return game.i18n.localize(this.options.window.title);
  }
  /** Null until the first render, and again after closing. */
  get element(): HTMLElement {
    return this.#element as HTMLElement;
  }
  get state(): number {
    return this.#state;
  }
  get rendered(): boolean {
    return this.#state === ApplicationV2.RENDER_STATES.RENDERED;
  }
  get hasFrame(): boolean {
    return this.options.window.frame;
  }
  get window(): { content?: HTMLElement | null; windowId?: string } {
    return {
      content: this.#element?.querySelector<HTMLElement>(":scope > .window-content"),
      windowId: this.#windowId,
    };
  }

  addEventListener(type: string, listener: EventListener, options?: AddEventListenerOptions): void {
    this.#events.addEventListener(type, listener, options);
  }

  async render(options: boolean | RenderOptions = {}, more: RenderOptions = {}): Promise<this> {
    const given = typeof options === "boolean" ? { ...more, force: options } : { ...options };
    if (host.hasDom) await this.#turns.add(() => this.#render(given));
    return this;
  }

  async #render(options: RenderOptions): Promise<void> {
    const isFirst = (options.isFirstRender = this.#element === null);
    if (this._canRender(options) === false || (isFirst && !options.force)) return;
    this._configureRenderOptions(options);
    const context = await this._prepareContext(options);
    this.#state = ApplicationV2.RENDER_STATES.RENDERING;
    try {
      if (isFirst) this.#element = await this._renderFrame(options);
      if (isFirst) this._attachFrameListeners();
      this._replaceHTML(
        await this._renderHTML(context, options),
        this.window.content ?? this.element,
        options,
      );
    } catch (error) {
      if (isFirst) this.#element = null;
      this.#state = ApplicationV2.RENDER_STATES.ERROR;
      throw error;
    }
    const windowId = options.window?.detached ? options.window.windowId : undefined;
    if (isFirst) this.#windowId = windowId;
    else if (windowId && windowId !== this.#windowId) this.#moveTo(windowId);
    if (isFirst) this._insertElement(this.element);
    instances.set(this.id, this);
    this._updateFrame(options);
    this.#state = ApplicationV2.RENDER_STATES.RENDERED;
    if (isFirst || options.position) this.setPosition(options.position);
    if (options.force) this.bringToFront();
    if (isFirst) await this._onFirstRender(context, options);
    await this._onRender(context, options);
    this.#announce("render", this.element, context, options);
  }

  #announce(event: string, ...args: unknown[]): void {
    this.#events.dispatchEvent(new Event(event));
    for (const { name } of lineage(this.constructor)) Hooks.callAll(event + name, this, ...args);
  }

  _canRender(_options: RenderOptions): boolean | void {}
  _configureRenderOptions(options: RenderOptions): void {
    if (options.isFirstRender) options.window = { title: this.title, ...options.window };
  }
  async _prepareContext(_options: RenderOptions): Promise<Data> {
    const [group, ...others] = Object.keys((this.constructor as typeof ApplicationV2).TABS);
    return group && others.length === 0 ? { tabs: this._prepareTabs(group) } : {};
  }
  async _renderHTML(_context: Data, _options: RenderOptions): Promise<unknown> {
    throw new Error(`The ${this.constructor.name} Application class is not renderable`);
  }
  _replaceHTML(_result: unknown, _content: HTMLElement, _options: RenderOptions): void {}
  async _onFirstRender(_context: Data, _options: RenderOptions): Promise<void> {}
  async _onRender(_context: Data, _options: RenderOptions): Promise<void> {}
  async _preClose(_options: Data): Promise<void> {}
  _onClose(_options: Data): void {}

  async _renderFrame(_options: RenderOptions): Promise<HTMLElement> {
    const element = document.createElement(this.options.tag);
    element.id = this.id;
    element.className = [...(this.hasFrame ? ["application"] : []), ...this.options.classes].join(" ");
    if (this.hasFrame && this.options.tag === "div") element.role = "dialog";
    if (this.hasFrame) element.innerHTML = frameMarkup(this.options.window, this.options.tag !== "dialog");
    return element;
  }
  _insertElement(element: HTMLElement): void {
    const present = document.getElementById(element.id);
    if (present) present.replaceWith(element);
    else (detached.get(this.#windowId ?? "") ?? window).document.body.append(element);
  }
  /** As in Foundry, the element is moved and not drawn again. */
  #moveTo(windowId: string | undefined): void {
    const [from, target] = [this.#windowId, detached.get(windowId ?? "")];
    this.#windowId = windowId;
    (target ?? window).document.body.append(this.element);
    this.setPosition({ left: 0, top: target ? 0 : 56 });
    target?.addEventListener("pagehide", () => {
      for (const app of instances.values()) if (app.window.windowId === windowId) void app.close();
    });
    closeIfEmpty(from);
  }
  _updateFrame({ window }: RenderOptions): void {
    const title = this.element.querySelector(":scope > * > .window-title");
    if (title && window?.title !== undefined) title.textContent = this.element.ariaLabel = window.title;
  }

  async close(options: Data = {}): Promise<this> {
    await this.#turns.add(async () => {
      if (!this.#element) return;
      await this._preClose(options);
      this.#element.remove();
      this.#element = null;
      this.#state = ApplicationV2.RENDER_STATES.CLOSED;
      instances.delete(this.id);
      this._onClose(options);
      this.#announce("close");
      closeIfEmpty(this.#windowId);
    });
    return this;
  }

  setPosition(position: Position = {}): Position {
    Object.assign(this.position, position);
    if (this.#element && this.options.window.positioned)
      Object.assign(this.position, place(this.#element, this.position));
    return this.position;
  }
  bringToFront(): void {
    if (this.options.window.positioned) this.element.style.zIndex = String(++topLayer);
  }

  _prepareTabs(group: string): Record<string, Data> {
    const { tabs = [], initial = null } = (this.constructor as typeof ApplicationV2).TABS[group] ?? {};
    const current = (this.tabGroups[group] ??= initial);
    const entries = tabs.map((tab) => {
      const active = tab.id === current;
      const cssClass = [tab.cssClass, active && "active"].filter(Boolean).join(" ");
      return [tab.id, { group, active, ...tab, cssClass }];
    });
    return Object.fromEntries(entries) as Record<string, Data>;
  }
  changeTab(tab: string, group: string, _options?: Data): void {
    const ofGroup = `[data-group="${group}"]`;
    if (!this.element.querySelector(`.tabs ${ofGroup}[data-tab="${tab}"]`)) {
      throw new Error(`No matching tab element found for group "${group}" and tab "${tab}"`);
    }
    for (const each of this.element.querySelectorAll<HTMLElement>(`.tabs ${ofGroup}, .tab${ofGroup}`)) {
      each.classList.toggle("active", each.dataset.tab === tab);
      if (each instanceof HTMLButtonElement) each.ariaPressed = String(each.dataset.tab === tab);
    }
    this.tabGroups[group] = tab;
  }

  _attachFrameListeners(): void {
    const { element, options } = this;
    for (const type of ["click", "contextmenu"] as const)
      element.addEventListener(type, (event) => this.#onClick(event));
    element.addEventListener("pointerdown", (event) => this.#onPointerDown(event));
    if (options.tag !== "form") return;
    element.addEventListener("submit", (event) => void this._onSubmitForm(options.form, event));
    element.addEventListener("change", (event) => this._onChangeForm(options.form, event));
  }
  #onPointerDown(event: PointerEvent): void {
    this.bringToFront();
    const { offsetLeft: left, offsetTop: top, offsetWidth: width, offsetHeight: height } = this.element;
    if (closest(event, ".window-resize-handle")) {
      trackPointer(event, (dx, dy) => this.setPosition({ width: width + dx, height: height + dy }));
    } else if (closest(event, ".window-header") && !closest(event, "button")) {
      trackPointer(event, (dx, dy) => this.setPosition({ left: left + dx, top: top + dy }));
    }
  }
  #onClick(event: MouseEvent): unknown {
    const target = closest(event, "[data-action]");
    const { action = "" } = target?.dataset ?? {};
    const dropdown = this.element.querySelector<HTMLElement>(":scope > .controls-dropdown");
    if (dropdown) dropdown.hidden = action !== "toggleControls" || !dropdown.hidden;
    if (!target || action === "toggleControls") return;
    if (action === "close") return event.button === 0 && this.close();
    if (action === "detach") return this.#moveTo(this.#windowId ? undefined : openWindow(this.element));
    if (action === "tab") return this._onClickTab(event);
    const entry = this.options.actions[action];
    if (!entry) return this._onClickAction(event, target);
    const { handler, buttons } = typeof entry === "function" ? { handler: entry, buttons: [0] } : entry;
    return buttons.includes(event.button) && handler.call(this, event, target);
  }
  /** For an action that has no handler, whichever button was pressed. */
  _onClickAction(_event: MouseEvent, _target: HTMLElement): void {}
  /** Foundry gives this the event alone, so a click on a child of a tab's link may name no tab. */
  _onClickTab(event: MouseEvent): void {
    const { tab, group = "" } = (event.target as HTMLElement).dataset;
    if (tab && event.button === 0) this.changeTab(tab, group, { event });
  }

  async _onSubmitForm({ handler, closeOnSubmit }: FormConfig, event: Event): Promise<void> {
    event.preventDefault();
    const form = event.currentTarget as HTMLFormElement;
    try {
      await handler?.call(this, event, form, new FormDataExtended(form));
    } catch (error) {
      return ui.notifications.error((error as Error).message);
    }
    if (closeOnSubmit) await this.close({ submitted: true });
  }
  _onChangeForm(config: FormConfig, event: Event): void {
    if (config.submitOnChange) void this._onSubmitForm(config, event);
  }
}
