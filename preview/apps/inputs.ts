import { game } from "../core/globals.ts";
import { escapeHTML, isPlain } from "../core/utils.ts";
import { BooleanField, type DataField, NumberField } from "../data/fields.ts";
import type { Data } from "../store/protocol.ts";

export function attributes(values: Data): string {
  const given = Object.entries(values).filter(([, value]) => value != null && value !== false);
  return given
    .map(([name, value]) => (value === true ? ` ${name}` : ` ${name}="${escapeHTML(value)}"`))
    .join("");
}

const words = (text: unknown, localize: unknown): string =>
  escapeHTML(localize ? game.i18n.localize(String(text)) : text);

export function selectOptions(choices: unknown, options: Data): string {
  const { selected } = options;
  const { blank, localize, valueAttr = "value", labelAttr = "label" } = options as Record<string, string>;
  const chosen = (selected instanceof Set ? [...selected] : [selected].flat()) as (string | null)[];
  const entries = Object.entries(choices as Data).map(([key, choice]): [unknown, unknown] =>
    isPlain(choice) ? [choice[valueAttr] ?? key, choice[labelAttr]] : [key, choice],
  );
  if (typeof blank === "string") entries.unshift(["", blank]);
  const isChosen = (value: unknown): boolean => chosen.some((each) => String(each ?? "") === String(value));
  return entries
    .map(
      ([value, label]) =>
        `<option${attributes({ value, selected: isChosen(value) })}>${words(label, localize)}</option>`,
    )
    .join("");
}

function formInput(field: DataField, common: Data, { value, localize }: Data): string {
  const choices: unknown = typeof field.choices === "function" ? field.choices() : field.choices;
  if (choices) {
    const list = Array.isArray(choices)
      ? choices.map((each: unknown) => ({ value: each, label: each }))
      : choices;
    const blank = field.nullable || ("blank" in field && field.blank) ? "" : undefined;
    const all = attributes({ ...common, "data-dtype": field instanceof NumberField && "Number" });
    return `<select${all}>${selectOptions(list, { selected: value, blank, localize })}</select>`;
  }
  if (field instanceof BooleanField)
    return `<input type="checkbox"${attributes({ ...common, checked: Boolean(value) })}>`;
  if (!(field instanceof NumberField)) return `<input type="text"${attributes({ ...common, value })}>`;
  const { min, max, step = field.integer ? 1 : "any" } = field;
  return `<input type="number"${attributes({ ...common, value, min, max, step })}>`;
}

/** As much of Foundry's helper as the page's list of settings needs. */
export function formGroup(field: DataField, config: Data): string {
  const { name, label = field.label || name, hint = field.hint, rootId, localize } = config;
  const id = `${rootId as string}-${name as string}`;
  return `<div class="form-group">
    <label${attributes({ for: id })}>${words(label, localize)}</label>
    <div class="form-fields">${formInput(field, { name, id }, config)}</div>
    ${hint ? `<p class="hint">${words(hint, localize)}</p>` : ""}</div>`;
}
