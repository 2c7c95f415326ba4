import { massUnit } from "../data/unit-setting.ts";
import { describeRefusal, t } from "../i18n.ts";
import { notify } from "../notify.ts";
import { fromPounds, parseMass } from "../rules/measure/mass.ts";
import { parseCount, parseNumber } from "../rules/measure/parse-number.ts";
import type { Outcome } from "../rules/refusal.ts";

type SystemDocument = Actor.Implementation | Item.Implementation;

/** For `templates/sheet/field.hbs`. */
export interface FieldView {
  id: string;
  name: string;
  label: string;
  hint: string;
  kind: "mass" | "number" | "flag" | "choice" | "text";
  value: string | boolean;
  unit?: string;
  options?: { value: string; label: string; selected: boolean }[];
  /** What effects make of the stored value, if that differs. */
  effective?: string;
}

const MASS_FIELDS: ReadonlySet<string> = new Set(["mass", "capacity", "fixedMass", "bodyMass"]);

function schemaField(document: SystemDocument, path: string): foundry.data.fields.DataField.Any | undefined {
  return (document.system as foundry.abstract.DataModel.Any).schema.getField(path);
}

function asTyped(value: unknown, isMass: boolean): string {
  if (typeof value !== "number") return typeof value === "string" ? value : "";
  return String(isMass ? Number(fromPounds(value, massUnit()).toPrecision(6)) : value);
}

/** An input for a path under `system`. It shows the stored value, so that an effect's result is never saved back. */
export function fieldView(document: SystemDocument, path: string, rootId: string): FieldView {
  const { BooleanField, NumberField } = foundry.data.fields;
  const field = schemaField(document, path);
  const stored = foundry.utils.getProperty(document._source, `system.${path}`);
  const prepared = foundry.utils.getProperty(document, `system.${path}`);
  const key = `${document.documentName}.FIELDS.${path}`;
  const hint = game.i18n.has(`PACKPACE.${key}.hint`) ? t(`${key}.hint`) : "";
  const isMass = MASS_FIELDS.has(path);
  const id = `${rootId}-${path.replaceAll(".", "-")}`;
  const view = { id, name: `system.${path}`, label: t(`${key}.label`), hint, value: asTyped(stored, isMass) };
  if (field instanceof BooleanField) return { ...view, kind: "flag", value: stored === true };
  if (field instanceof NumberField) {
    const effective = prepared === stored ? undefined : asTyped(prepared, isMass);
    const unit = isMass ? t(`Unit.${massUnit()}`, { value: "" }).trim() : undefined;
    return { ...view, kind: isMass ? "mass" : "number", unit, effective };
  }
  const choices = (field as { choices?: Record<string, string> } | undefined)?.choices;
  if (!choices) return { ...view, kind: "text" };
  const options = Object.entries(choices).map(([value, label]) => ({
    value,
    label: t(label.replace("PACKPACE.", "")),
    selected: value === stored,
  }));
  return { ...view, kind: "choice", options };
}

function parse(path: string, text: string): Outcome<{ value: number }> {
  if (path === "quantity") return parseCount(text);
  if (!MASS_FIELDS.has(path)) return parseNumber(text);
  const parsed = parseMass(text, massUnit());
  return parsed.ok ? { ok: true, value: parsed.pounds } : parsed;
}

/** The number typed into an input. Throws the reason, in words, if the field cannot take it. */
function readNumber(document: SystemDocument, input: HTMLInputElement): number | null {
  const path = input.name.replace("system.", "");
  const field = schemaField(document, path);
  if (input.value.trim() === "" && field?.nullable) return null;
  const parsed = parse(path, input.value);
  if (!parsed.ok) throw new Error(describeRefusal(parsed));
  (field?.options as { validate?: (value: number) => void } | undefined)?.validate?.(parsed.value);
  return parsed.value;
}

/**
 * A form's data, with our numbers read as people type them. Only numbers that were edited are sent, so that a mass
 * shown rounded is never stored rounded. A bad one is put back, with a message, and blocks nothing else.
 */
export function readForm(
  document: SystemDocument,
  form: HTMLFormElement,
  sent: Record<string, unknown>,
): Record<string, unknown> {
  const data = { ...sent };
  for (const input of form.querySelectorAll<HTMLInputElement>("input[name][data-numeric]")) {
    delete data[input.name];
    if (input.value === input.defaultValue) continue;
    try {
      data[input.name] = readNumber(document, input);
    } catch (error) {
      notify(
        "warn",
        t("Sheet.badField", { label: input.dataset.label ?? "", message: (error as Error).message }),
      );
      input.value = input.defaultValue;
    }
  }
  // A tab out of view is not kept up to date.
  for (const stale of form.querySelectorAll(".tab:not(.active) [name]"))
    delete data[stale.getAttribute("name") ?? ""];
  const name = form.querySelector<HTMLInputElement>("input[name=name]");
  if (name?.value.trim() === "") data.name = name.value = name.defaultValue;
  return foundry.utils.expandObject(data) as Record<string, unknown>;
}
