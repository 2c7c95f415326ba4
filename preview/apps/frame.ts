export interface Position {
  left?: number;
  top?: number;
  width?: number | "auto";
  height?: number | "auto";
}

export interface WindowOptions {
  frame: boolean;
  positioned: boolean;
  title: string;
  icon: string;
  resizable: boolean;
  contentClasses: string[];
}

const DETACH = `<button type="button" data-action="detach">
  <i class="fa-solid fa-up-right-from-square" inert></i>Detach or attach</button>`;

export function frameMarkup({ icon, resizable, contentClasses }: WindowOptions, canDetach: boolean): string {
  const button = (action: string, glyph: string, label: string): string =>
    `<button type="button" class="header-control icon fa-solid ${glyph}" data-action="${action}" aria-label="${label}"></button>`;
  return `<div class="window-header">${icon ? `<i class="window-icon ${icon}" inert></i>` : ""}<h1 class="window-title"></h1>
    ${canDetach ? button("toggleControls", "fa-ellipsis-vertical", "Toggle Controls") : ""}
    ${button("close", "fa-xmark", "Close Window")}</div>
    <div class="controls-dropdown" hidden>${canDetach ? DETACH : ""}</div>
    <section class="${["window-content", ...contentClasses].join(" ")}"></section>
    ${resizable ? '<div class="window-resize-handle"></div>' : ""}`;
}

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
