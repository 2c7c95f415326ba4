import { game } from "../core/globals.ts";
import type { Data } from "../store/protocol.ts";
import { selectOptions } from "./inputs.ts";
import { handlebars } from "./templates.ts";

handlebars.registerHelper({
  localize: (key: unknown) => game.i18n.localize(String(key)),
  checked: (value: unknown) => (value ? "checked" : ""),
  eq: (a: unknown, b: unknown) => a === b,
  ne: (a: unknown, b: unknown) => a !== b,
  not: (value: unknown) => !value,
  and: (...values: unknown[]) => values.slice(0, -1).every(Boolean),
  or: (...values: unknown[]) => values.slice(0, -1).some(Boolean),
  selectOptions: (choices: object, { hash }: { hash: Data }) =>
    new handlebars.SafeString(selectOptions(choices, hash)),
});
