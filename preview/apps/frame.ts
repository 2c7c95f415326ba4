import { game } from "../core/globals.ts";
import { escapeHTML } from "../core/utils.ts";
import { attributes } from "./inputs.ts";

export interface Position {
  left?: number;
  top?: number;
  width?: number | "auto";
  height?: number | "auto";
}

export interface HeaderControl {
  action: string;
  label: string;
  icon?: string;
  visible?: boolean | (() => boolean);
  onClick?(event: Event): unknown;
}

export interface WindowOptions {
  frame: boolean;
  positioned: boolean;
  title: string;
  icon: string;
  controls: HeaderControl[];
  resizable: boolean;
  contentClasses: string[];
}

export function frameMarkup({ icon, resizable, contentClasses }: WindowOptions): string {
  const button = (action: string, glyph: string, label: string): string =>
    `<button type="button" class="header-control icon fa-solid ${glyph}" data-action="${action}" aria-label="${label}"></button>`;
  return `<div class="window-header">${icon ? `<i class="window-icon ${icon}" inert></i>` : ""}<h1 class="window-title"></h1>
    ${button("toggleControls", "fa-ellipsis-vertical", "Toggle Controls")}${button("close", "fa-xmark", "Close Window")}</div>
    <menu class="controls-dropdown"></menu>
    <section class="${["window-content", ...contentClasses].join(" ")}"></section>
    ${resizable ? '<div class="window-resize-handle"></div>' : ""}`;
}

export const controlMarkup = ({ action, icon, label }: HeaderControl): string =>
  `<li class="header-control"${attributes({ "data-action": action })}><button type="button" class="control">
  <i${attributes({ class: icon })} inert></i>${escapeHTML(game.i18n.localize(label))}</button></li>`;

/** Sizes a window and keeps it on the screen. One with no place yet is centered. */
export function place(element: HTMLElement, { left, top, width, height }: Position): Position {
  const { innerWidth, innerHeight } = element.ownerDocument.defaultView ?? window;
  const size = (wanted: Position["width"], room: number): string =>
    typeof wanted === "number" ? `${Math.min(wanted, room)}px` : "";
  const offset = (wanted: number | undefined, room: number): number =>
    Math.max(Math.min(wanted ?? room / 2, room), 0);
  Object.assign(element.style, { width: size(width, innerWidth), height: size(height, innerHeight) });
  const corner = {
    left: offset(left, innerWidth - element.offsetWidth),
    top: offset(top, innerHeight - element.offsetHeight),
  };
  Object.assign(element.style, { left: `${corner.left}px`, top: `${corner.top}px` });
  return { width, height, ...corner };
}
