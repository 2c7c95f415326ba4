import { Hooks } from "../core/hooks.ts";
import { randomID } from "../core/utils.ts";

/** The detached browser windows, by id. */
export const detached = new Map<string, Window>();

/** Opens an empty browser window with the page's styles as they are now, and returns its id. */
export function openWindow({ offsetWidth, offsetHeight }: HTMLElement): string {
  const id = randomID();
  const opened = window.open("", id, `popup,width=${offsetWidth},height=${offsetHeight + 72}`);
  if (!opened) throw new Error("The browser blocked the window.");
  const page = opened.document;
  const base = Object.assign(page.createElement("base"), { href: document.baseURI });
  const styles = [...document.querySelectorAll("style, link[rel=stylesheet]")];
  page.head.append(base, ...styles.map((each) => page.importNode(each, true)));
  page.title = document.title;
  page.body.className = document.body.className;
  detached.set(id, opened);
  Hooks.callAll("openDetachedWindow", id, opened);
  return id;
}

export function closeIfEmpty(id: string | undefined = ""): void {
  const opened = detached.get(id);
  if (!opened || opened.document.querySelector(".application")) return;
  detached.delete(id);
  opened.close();
}
