import { game } from "../core/globals.ts";
import { isEmpty } from "../core/utils.ts";
import type { DataField } from "../data/field.ts";
import type { Data } from "../store/protocol.ts";
import { formGroup, selectOptions } from "./inputs.ts";
import { handlebars, registerTemplate } from "./templates.ts";

interface Call {
  hash: Data;
}

const html = (text: string): unknown => new handlebars.SafeString(text);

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
  selectOptions: (choices: unknown, { hash }: Call) => html(selectOptions(choices, hash)),
  formGroup: (field: DataField, { hash }: Call) => html(formGroup(field, hash)),
});

registerTemplate(
  "templates/generic/tab-navigation.hbs",
  `<nav class="sheet-tabs tabs">{{#each tabs}}
    <a class="{{cssClass}}" data-action="tab" data-group="{{group}}" data-tab="{{id}}">
      {{#if icon}}<i class="{{icon}}" inert></i>{{/if}}{{#if label}}<span>{{localize label}}</span>{{/if}}
    </a>{{/each}}</nav>`,
);
