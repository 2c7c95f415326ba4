import { game, host } from "../core/globals.ts";
import type { Data } from "../store/protocol.ts";

export function parseHTML(html: string): DocumentFragment {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

/** An element of a detached window need be no instance of this window's `Element`. */
export const closest = (event: Event, selector: string): HTMLElement | null =>
  (event.target as Partial<Element> | null)?.closest?.<HTMLElement>(selector) ?? null;

/** Follows a pointer from its press to its release, reporting how far it has come. */
export function trackPointer(start: PointerEvent, onMove: (dx: number, dy: number) => void): void {
  const done = new AbortController();
  const view = start.view ?? window;
  view.addEventListener("pointermove", ({ x, y }) => onMove(x - start.x, y - start.y), done);
  view.addEventListener("pointerup", () => done.abort(), done);
}

/** Lets things be dropped on an element. A later call replaces the handler, and null takes it away. */
export function takeDrops(element: HTMLElement, onDrop: ((event: DragEvent) => unknown) | null): void {
  const handle = (event: DragEvent): void => {
    event.preventDefault();
    if (event.type === "drop") onDrop?.(event);
  };
  element.ondragover = element.ondrop = onDrop && handle;
}

/** With no page to download from, the file is kept in `game.savedFiles`, which Foundry does not have. */
export function saveDataToFile(text: string, type: string, name: string): void {
  if (!host.hasDom) return void ((game as { savedFiles?: object[] }).savedFiles ??= []).push({ name, text });
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 1000);
}

function valueOf(input: HTMLInputElement, isOneOfMany: boolean): unknown {
  const { type, value, checked } = input;
  if (type === "checkbox")
    return isOneOfMany || input.hasAttribute("value") ? (checked ? value : null) : checked;
  if (type === "number" || type === "range") return value === "" ? null : Number(value);
  return value.trim();
}

/** Reads every named control that is not disabled. A name used twice gives an array. */
export class FormDataExtended {
  readonly object: Data = {};

  constructor(form: HTMLFormElement) {
    const named = new Map<string, HTMLInputElement[]>();
    for (const input of form.querySelectorAll<HTMLInputElement>(
      ":is(input, select, textarea, prose-mirror)[name]",
    )) {
      if (input.matches(":disabled, [disabled]") || (input.type === "radio" && !input.checked)) continue;
      const name = input.getAttribute("name") ?? "";
      named.set(name, [...(named.get(name) ?? []), input]);
    }
    for (const [name, inputs] of named) {
      const values = inputs.map((input) => valueOf(input, inputs.length > 1));
      this.object[name] = values.length > 1 ? values : values[0];
    }
    for (const image of form.querySelectorAll<HTMLElement>("img[data-edit]"))
      this.object[image.dataset.edit ?? ""] ??= image.getAttribute("src");
  }
}
