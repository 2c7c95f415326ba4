import { game } from "../core/globals.ts";
import { escapeHTML } from "../core/utils.ts";
import type { Data } from "../store/protocol.ts";

interface Choice {
  label: string;
  value?: string;
}

export function attributes(values: Data): string {
  const given = Object.entries(values).filter(([, value]) => value != null && value !== false);
  return given
    .map(([name, value]) => (value === true ? ` ${name}` : ` ${name}="${escapeHTML(value)}"`))
    .join("");
}

/** A choice is a label under its value, or an object that has a `label`. */
export function selectOptions(choices: object, { selected, localize }: Data): string {
  const options = Object.entries(choices as Record<string, string | Choice>).map(([key, choice]) => {
    const { value = key, label }: Choice = typeof choice === "string" ? { label: choice } : choice;
    const text = escapeHTML(localize ? game.i18n.localize(label) : label);
    return `<option${attributes({ value, selected: value === String(selected) })}>${text}</option>`;
  });
  return options.join("");
}
