import { deepClone } from "../core/utils.ts";
import { violation } from "../core/violations.ts";
import type { Data } from "../store/protocol.ts";
import type { ApplicationV2, RenderOptions } from "./application.ts";
import { parseHTML } from "./dom.ts";
import { loadTemplates, renderTemplate } from "./templates.ts";

export interface Part {
  template: string;
  templates?: string[];
  scrollable?: string[];
  root?: boolean;
}

interface PartState {
  focus?: string;
  scrollPositions: [HTMLElement, number, number][];
}

const within = (root: HTMLElement, selector: string): HTMLElement | null =>
  selector ? root.querySelector(selector) : root;

function toElement(partId: string, { root }: Part, html: string): HTMLElement {
  const fragment = parseHTML(html);
  if (!root && fragment.children.length !== 1) {
    violation("template", `the part ${partId} has ${fragment.children.length} roots`);
    throw new Error(`Template part "${partId}" must render a single HTML element.`);
  }
  const element = root ? document.createElement("div") : (fragment.firstElementChild as HTMLElement);
  if (root) element.append(fragment);
  element.dataset.applicationPart = partId;
  return element;
}

export function HandlebarsApplicationMixin<Base extends typeof ApplicationV2>(base: Base): Base {
  class HandlebarsApplication extends (base as typeof ApplicationV2) {
    static PARTS: Record<string, Part> = {};
    #descriptors: Record<string, Part> = {};
    #parts: Record<string, HTMLElement> = {};

    override _configureRenderOptions(options: RenderOptions): void {
      super._configureRenderOptions(options);
      this.#descriptors = deepClone((this.constructor as typeof HandlebarsApplication).PARTS);
      options.parts ??= Object.keys(this.#descriptors);
    }
    async _preparePartContext(partId: string, context: Data, _options: RenderOptions): Promise<Data> {
      return Object.assign(context, { partId: `${this.id}-${partId}` });
    }

    override async _renderHTML(context: Data, options: RenderOptions): Promise<Record<string, HTMLElement>> {
      const rendered: Record<string, HTMLElement> = {};
      await loadTemplates(
        Object.values(this.#descriptors).flatMap((part) => [part.template, ...(part.templates ?? [])]),
      );
      for (const partId of options.parts ?? []) {
        const part = this.#descriptors[partId];
        if (!part)
          throw new Error(`Part "${partId}" is not a supported template part for ${this.constructor.name}`);
        const html = await renderTemplate(
          part.template,
          await this._preparePartContext(partId, context, options),
        );
        rendered[partId] = toElement(partId, part, html);
      }
      return rendered;
    }

    override _replaceHTML(rendered: Record<string, HTMLElement>, content: HTMLElement): void {
      for (const [partId, fresh] of Object.entries(rendered)) {
        const isRoot = this.#descriptors[partId]?.root;
        const [prior, element] = [this.#parts[partId], isRoot ? content : fresh];
        const state: PartState = { scrollPositions: [] };
        if (prior) this._preSyncPartState(partId, fresh, prior, state);
        if (isRoot) content.replaceChildren(...fresh.childNodes);
        else if (prior) prior.replaceWith(fresh);
        else content.append(fresh);
        if (prior) this._syncPartState(partId, element, prior, state);
        this.#parts[partId] = element;
      }
    }

    /** The focus is found again by name or by id, which is not escaped. Half-typed text is lost. */
    _preSyncPartState(partId: string, fresh: HTMLElement, prior: HTMLElement, state: PartState): void {
      const focused = prior.querySelector(":focus");
      const name = focused?.getAttribute("name");
      if (focused?.id) state.focus = `#${focused.id}`;
      else if (name) state.focus = `${focused?.tagName}[name="${CSS.escape(name)}"]`;
      for (const selector of this.#descriptors[partId]?.scrollable ?? []) {
        const [from, to] = [within(prior, selector), within(fresh, selector)];
        if (from && to) state.scrollPositions.push([to, from.scrollTop, from.scrollLeft]);
      }
    }
    _syncPartState(_partId: string, fresh: HTMLElement, _prior: HTMLElement, state: PartState): void {
      if (state.focus) within(fresh, state.focus)?.focus();
      for (const [element, scrollTop, scrollLeft] of state.scrollPositions)
        Object.assign(element, { scrollTop, scrollLeft });
    }
    override _onClose(options: Data): void {
      this.#parts = {};
      super._onClose(options);
    }
  }
  return HandlebarsApplication as typeof ApplicationV2 as Base;
}
