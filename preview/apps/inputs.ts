import { game } from "../core/globals.ts";
import { escapeHTML, isPlain } from "../core/utils.ts";
import { BooleanField, type DataField, HTMLField, NumberField } from "../data/fields.ts";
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

export function formInput(field: DataField, config: Data): string {
  const {
    name = field.fieldPath,
    value = field.getInitialValue({}),
    id,
    disabled,
    readonly,
    placeholder,
  } = config;
  const extras = (["dataset", "aria"] as const).flatMap((group) =>
    Object.entries(config[group] ?? {}).map(([key, each]) => [`${group.replace("set", "")}-${key}`, each]),
  );
  const common = attributes({
    name,
    id,
    disabled,
    readonly,
    placeholder,
    class: config.classes,
    ...Object.fromEntries(extras),
  });
  const given = config.options ?? config.choices ?? field.choices;
  const choices: unknown = typeof given === "function" ? given() : given;
  if (choices) {
    const list = Array.isArray(choices)
      ? choices.map((each: unknown) => (isPlain(each) ? each : { value: each, label: each }))
      : choices;
    const blank = config.blank ?? (field.nullable || ("blank" in field && field.blank) ? "" : undefined);
    const type = attributes({ "data-dtype": field instanceof NumberField && "Number" });
    return `<select${common}${type}>${selectOptions(list, { ...config, selected: value, blank })}</select>`;
  }
  if (field instanceof BooleanField)
    return `<input type="checkbox"${common}${attributes({ checked: Boolean(value) })}>`;
  if (field instanceof HTMLField) {
    return `<prose-mirror${common}${attributes({ value, toggled: config.toggled })}>${(config.enriched as string | undefined) ?? ""}</prose-mirror>`;
  }
  if (!(field instanceof NumberField)) return `<input type="text"${common}${attributes({ value })}>`;
  const { min = field.min, max = field.max, step = field.step ?? (field.integer ? 1 : "any") } = config;
  return `<input type="number"${common}${attributes({ value, min, max, step })}>`;
}

export function formGroup(field: DataField, { classes = "", ...config }: Data): string {
  const { label = field.label || field.fieldPath, hint = field.hint, units, rootId, localize } = config;
  const id =
    config.id ?? (rootId && `${rootId as string}-${(config.name as string | undefined) ?? field.fieldPath}`);
  const suffix = units ? ` <span class="units">(${words(units, true)})</span>` : "";
  return `<div class="form-group ${config.stacked ? "stacked " : ""}${escapeHTML(classes)}">
    <label${attributes({ for: id })}>${words(label, localize)}${suffix}</label>
    <div class="form-fields">${formInput(field, { ...config, id })}</div>
    ${hint ? `<p class="hint">${words(hint, localize)}</p>` : ""}</div>`;
}
