import { cleanStrictly } from "../apps/clean.ts";
import { closest } from "../apps/dom.ts";
import { game, host } from "../core/globals.ts";
import type { Notification } from "../core/notifications.ts";
import { escapeHTML } from "../core/utils.ts";

const TOOLTIP_DELAY = 500;
const NOTIFICATION_LIFETIME = 5000;

export const byId = (id: string): HTMLElement => document.getElementById(id) as HTMLElement;

export function drawNotification({ type, message, permanent }: Notification): void {
  const row = byId("notifications").appendChild(document.createElement("div"));
  row.className = `notification ${type}`;
  row.innerHTML = host.switches.plainNotifications
    ? escapeHTML(message)
    : cleanStrictly(message, "a notification");
  row.onclick = () => row.remove();
  if (!permanent) setTimeout(() => row.remove(), NOTIFICATION_LIFETIME);
}

/** `data-tooltip` is a language key or HTML, `data-tooltip-html` is HTML, and only `data-tooltip-text` is text. */
function tooltipOf({ dataset, ariaLabel }: HTMLElement): string {
  if (dataset.tooltipHtml) return dataset.tooltipHtml;
  if (dataset.tooltipText !== undefined) return escapeHTML(dataset.tooltipText);
  return dataset.tooltip ? game.i18n.localize(dataset.tooltip) : escapeHTML(ariaLabel ?? "");
}

export const tooltip = {
  element: null as HTMLElement | null,
  activate(element: HTMLElement): void {
    const html = tooltipOf(element);
    if (!html || !element.isConnected) return;
    const tip = byId("tooltip");
    tip.innerHTML = cleanStrictly(html, "a tooltip");
    tip.className = "active themed theme-dark";
    tip.showPopover();
    const { left, top, bottom, width } = element.getBoundingClientRect();
    tip.style.left = `${Math.max(Math.min(left + (width - tip.offsetWidth) / 2, innerWidth - tip.offsetWidth), 0)}px`;
    tip.style.top = `${bottom + tip.offsetHeight + 5 < innerHeight ? bottom + 5 : Math.max(top - tip.offsetHeight - 5, 0)}px`;
    tooltip.element = element;
  },
  deactivate(): void {
    byId("tooltip").hidePopover();
    tooltip.element = null;
  },
};

let timer: number | undefined;

export function onPointerOver(event: PointerEvent): void {
  const element = closest(event, "[data-tooltip], [data-tooltip-text], [data-tooltip-html]");
  if (element && element === tooltip.element) return;
  clearTimeout(timer);
  if (tooltip.element) tooltip.deactivate();
  if (element) timer = setTimeout(() => tooltip.activate(element), TOOLTIP_DELAY);
}
