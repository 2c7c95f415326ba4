import { windowIdOf } from "../foundry-14.ts";

// Foundry can detach a window into a browser window of its own, so the system may be showing on several pages.

const pages = new Set<Document>();
/** The page on which the user last did something. */
let inUse: Document | undefined;

export function openPages(): Document[] {
  for (const page of pages) if (page.defaultView?.closed !== false) pages.delete(page);
  return [...pages];
}

/** Calling it again changes nothing. */
export function watchPage(page: Document): void {
  if (pages.has(page)) return;
  pages.add(page);
  for (const type of ["pointerdown", "keydown", "drop"])
    page.addEventListener(type, () => (inUse = page), true);
}

/** The arguments of `render` as options that open a window, if it is not yet open, on the page that the user is using. */
export function inView(app: { state: number }, given: boolean | object = {}, more: object = {}): object {
  const options: { force?: boolean; window?: object } =
    typeof given === "boolean" ? { ...more, force: given } : given;
  // `rendered` is false while an open window is being drawn again, and naming a page then would move it there.
  const isOpen = app.state > foundry.applications.api.ApplicationV2.RENDER_STATES.NONE;
  const host = isOpen ? undefined : [...foundry.applications.instances.values()].find(isOnPageInUse);
  const windowId = host && windowIdOf(host);
  return windowId ? { ...options, window: { detached: true, windowId, ...options.window } } : options;
}

function isOnPageInUse(app: foundry.applications.api.ApplicationV2.Any): boolean {
  return inUse !== document && app.rendered && app.element.ownerDocument === inUse;
}
