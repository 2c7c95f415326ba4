import type { Data } from "../store/protocol.ts";
import { game } from "./globals.ts";
import { escapeHTML } from "./utils.ts";

interface NotifyOptions {
  localize?: boolean;
  format?: Data;
  escape?: boolean;
  permanent?: boolean;
}

export interface Notification {
  id: number;
  type: string;
  /** HTML, as Foundry takes it. */
  message: string;
  permanent: boolean;
  active: boolean;
  remove(): void;
}

function wording(message: string, { localize, format, escape = true }: NotifyOptions): string {
  if (!format) return localize ? game.i18n.localize(message) : message;
  const values = Object.entries(format).map(([key, value]) => [key, escape ? escapeHTML(value) : value]);
  return game.i18n.format(message, Object.fromEntries(values) as Data);
}

export class Notifications {
  /** Every notification so far. Not part of Foundry's API. */
  readonly log: Notification[] = [];
  /** The page draws through this. Not part of Foundry's API. */
  draw: (notification: Notification) => void = () => undefined;

  notify(message: string | Error, type = "info", options: NotifyOptions = {}): Notification {
    const notification: Notification = {
      id: this.log.length + 1,
      type,
      message: wording(message instanceof Error ? message.message : message, options),
      permanent: options.permanent ?? false,
      active: true,
      remove: () => {
        notification.active = false;
        this.draw(notification);
      },
    };
    this.log.push(notification);
    this.draw(notification);
    return notification;
  }

  info(message: string, options?: NotifyOptions): Notification {
    return this.notify(message, "info", options);
  }
  success(message: string, options?: NotifyOptions): Notification {
    return this.notify(message, "success", options);
  }
  warn(message: string, options?: NotifyOptions): Notification {
    return this.notify(message, "warning", options);
  }
  error(message: string | Error, options?: NotifyOptions): Notification {
    return this.notify(message, "error", options);
  }
  remove(which: Notification | number): void {
    (typeof which === "number" ? this.log[which - 1] : which)?.remove();
  }
}
