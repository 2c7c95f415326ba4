import { game } from "../core/globals.ts";
import { isEmpty } from "../core/utils.ts";
import { violation } from "../core/violations.ts";
import { DataField } from "../data/field.ts";
import type { Data } from "../store/protocol.ts";
import { attributes, formGroup, formInput, selectOptions } from "./inputs.ts";
import { handlebars, registerTemplate } from "./templates.ts";

interface Call {
  hash: Data;
}

const html = (text: string): unknown => new handlebars.SafeString(text);

const withField =
  (build: typeof formInput) =>
  (field: unknown, { hash }: Call): unknown =>
    field instanceof DataField
      ? html(build(field, hash))
      : violation("template", "a form helper was given no field");

handlebars.registerHelper({
  localize: (key: unknown, { hash }: Call) =>
    isEmpty(hash) ? game.i18n.localize(String(key)) : game.i18n.format(String(key), hash),
  checked: (value: unknown) => (value ? "checked" : ""),
  disabled: (value: unknown) => (value ? "disabled" : ""),
  concat: (...values: unknown[]) => html(values.slice(0, -1).join("")),
  ifThen: (condition: unknown, yes: unknown, no: unknown) => (condition ? yes : no),
  object: ({ hash }: Call) => hash,
  eq: (a: unknown, b: unknown) => a === b,
  ne: (a: unknown, b: unknown) => a !== b,
  lt: (a: number, b: number) => a < b,
  gt: (a: number, b: number) => a > b,
  lte: (a: number, b: number) => a <= b,
  gte: (a: number, b: number) => a >= b,
  not: (value: unknown) => !value,
  and: (...values: unknown[]) => values.slice(0, -1).every(Boolean),
  or: (...values: unknown[]) => values.slice(0, -1).some(Boolean),
  numberFormat: (value: unknown, { hash }: Call) =>
    `${hash.sign && Number(value) >= 0 ? "+" : ""}${Number(value).toFixed(Number(hash.decimals ?? 0))}`,
  numberInput: (value: unknown, { hash }: Call) =>
    html(`<input type="number"${attributes({ value, ...hash })}>`),
  selectOptions: (choices: unknown, { hash }: Call) => html(selectOptions(choices, hash)),
  formInput: withField(formInput),
  formGroup: withField(formGroup),
});

registerTemplate(
  "templates/generic/tab-navigation.hbs",
  `<nav class="sheet-tabs tabs">{{#each tabs}}
    <a class="{{cssClass}}" data-action="tab" data-group="{{group}}" data-tab="{{id}}">
      {{#if icon}}<i class="{{icon}}" inert></i>{{/if}}{{#if label}}<span>{{localize label}}</span>{{/if}}
    </a>{{/each}}</nav>`,
);

registerTemplate(
  "templates/generic/form-footer.hbs",
  `<footer class="form-footer">{{#each buttons}}
    <button type="{{ifThen type type "button"}}" class="{{cssClass}}" {{#if action}}data-action="{{action}}"{{/if}} {{disabled disabled}}>
      {{#if icon}}<i class="{{icon}}" inert></i>{{/if}}<span>{{localize label}}</span>
    </button>{{/each}}</footer>`,
);
