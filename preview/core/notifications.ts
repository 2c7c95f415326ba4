import { game } from "./globals.ts";

interface NotifyOptions {
  localize?: boolean;
  permanent?: boolean;
}

export interface Notification {
  type: string;
  /** HTML, as Foundry takes it. */
  message: string;
  permanent: boolean;
}

export class Notifications {
  /** Every notification so far. Not part of Foundry's API. */
  readonly log: Notification[] = [];
  /** The page draws through this. Not part of Foundry's API. */
  draw: (notification: Notification) => void = () => undefined;

  notify(text: string, type: string, { localize, permanent = false }: NotifyOptions = {}): void {
    const notification = { type, message: localize ? game.i18n.localize(text) : text, permanent };
    this.log.push(notification);
    this.draw(notification);
  }

  info(message: string, options?: NotifyOptions): void {
    this.notify(message, "info", options);
  }
  warn(message: string, options?: NotifyOptions): void {
    this.notify(message, "warning", options);
  }
  error(message: string, options?: NotifyOptions): void {
    this.notify(message, "error", options);
  }
}
