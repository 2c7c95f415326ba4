import { formatMass, formatNumber, textAt } from "../i18n.ts";
import type { Details } from "../rules/refusal.ts";

/** Helpers are global in Foundry, hence the prefix. Each returns plain text, which Handlebars then escapes. */
export function registerHelpers(): void {
  Handlebars.registerHelper({
    "pp-text": (key: string, { hash }: { hash: Details }) =>
      textAt(key, Object.keys(hash).length > 0 ? hash : undefined),
    "pp-mass": (pounds: number) => formatMass(pounds),
    "pp-number": (value: number) => formatNumber(value),
  });
}
