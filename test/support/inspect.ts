import { expect } from "vitest";
import { axeViolations, screenshot, setTheme } from "./browser.ts";

/** Looks at a window in both themes, and at the narrowest width. */
export async function inspect(window, name) {
  const page = window.page();
  await page.bringToFront();
  const id = await window.getAttribute("id");
  const resize = (width) =>
    page.evaluate(
      ([key, to]) => void foundry.applications.instances.get(key).setPosition({ width: to }),
      [id, width],
    );
  const { width } = await window.boundingBox();
  for (const [theme, size] of [
    ["light", width],
    ["dark", 360],
    ["dark", width],
  ]) {
    await setTheme(page, theme);
    await resize(size);
    expect(await axeViolations(page, `[id="${id}"]`)).toEqual([]);
    const overflow = await window
      .locator(".window-content, .pp-scroll")
      .evaluateAll((all) => all.map((each) => each.scrollWidth - each.clientWidth));
    expect(Math.max(...overflow)).toBe(0);
    await screenshot(window, `${name}-${theme}-${size}`);
  }
}
