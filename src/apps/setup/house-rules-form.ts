import { t, textIfAny } from "../../i18n.ts";
import type { CodeIn } from "../../rules/refusal.ts";
import { RULESETS } from "../../rules/ruleset/rulesets.ts";
import { CHOICES, MOST_ACTIVITIES, MOST_BANDS, RETRIEVAL_ROWS } from "../../rules/ruleset/types.ts";
import { isFields } from "../../writer/write.ts";
import { parseTyped } from "../typed.ts";
import { activityLabel, isShown, rowLabel, type RulesetDraft, titleOf } from "./house-rules-fields.ts";

/** The language keys of the options of a choice, where the rest of the system has them already. */
const OPTION_LABELS = {
  vocabulary: "Ruleset",
  abilities: "Ability",
  hitPointsFrom: "Ability",
  state: "State",
  scales: "Scale",
} as const;

// The form follows a ruleset's shape. These types follow it too, so a field or option with no text does not compile.
type Choice = keyof typeof CHOICES;
type GroupOf<Key> = Key extends keyof typeof OPTION_LABELS
  ? (typeof OPTION_LABELS)[Key]
  : "HouseRules.Option";
type OptionKey = { [Key in Choice]: `${GroupOf<Key>}.${(typeof CHOICES)[Key][number]}` }[Choice];
type LeafOf<Value, Name = never> = Value extends readonly (infer Each)[]
  ? LeafOf<Each, Name>
  : Value extends object
    ? { [Key in keyof Value]-?: LeafOf<Value[Key], Key> }[keyof Value]
    : Name;

function fieldLabel(key: string): string {
  return t(`HouseRules.Field.${key as Exclude<LeafOf<RulesetDraft>, "id" | "format">}`);
}

function optionLabel(key: string, option: string): string {
  const groups: Record<string, string> = OPTION_LABELS;
  return t(`${groups[key] ?? "HouseRules.Option"}.${option}` as OptionKey);
}

/** The groups of fields that a checkbox turns on or off as a whole. One that is turned on starts as it is in Hex. */
const OPTIONAL_GROUPS: readonly string[] = [
  "turn.distanceLimits",
  "combat.facing",
  "combat.dodgeAndParry",
  "combat.rangePenalties",
  "combat.automaticHits",
  "combat.wounds",
];

export type Page = CodeIn<"HouseRules.Page">;

/** The page that each section is on, and the parts of a ruleset that it has fields for. The pages come in this order. */
const SECTIONS: Record<CodeIn<"HouseRules.Section">, { page: Page; parts: (keyof RulesetDraft)[] }> = {
  sheet: { page: "load", parts: ["vocabulary", "abilities", "scales"] },
  load: { page: "load", parts: ["load"] },
  lifting: { page: "load", parts: ["lifting"] },
  movement: { page: "movement", parts: ["ma", "metric"] },
  retrieval: { page: "retrieval", parts: ["retrieval"] },
  turn: { page: "turn", parts: ["turn"] },
  combat: { page: "combat", parts: ["combat"] },
  checks: { page: "combat", parts: ["checks"] },
  conditions: { page: "combat", parts: ["conditions"] },
  creation: { page: "characters", parts: ["creation"] },
  growth: { page: "characters", parts: ["growth"] },
  time: { page: "journeys", parts: ["time", "encounters"] },
  journey: { page: "journeys", parts: ["journey"] },
};

/** These are shown as tables, and not as single fields. */
const TABLES: readonly string[] = ["load.bands", "load.overburdened", "retrieval.rows", "turn.activities"];

export const PAGES: readonly Page[] = [...new Set(Object.values(SECTIONS).map(({ page }) => page))];

const lastOf = (path: string): string => path.split(".").at(-1) ?? "";

/** For `templates/setup/control.hbs`. The kind of control follows from the field. */
function controlOf(draft: RulesetDraft, path: string): object {
  const key = lastOf(path);
  const value: unknown = foundry.utils.getProperty(draft, path);
  const label = fieldLabel(key);
  // Foundry finds the focus again by a selector made from the id, which a dot would break.
  const id = path.replaceAll(".", "-");
  const control = { id, path, label, title: titleOf(path, draft) };
  if (key in CHOICES) {
    const options = CHOICES[key as keyof typeof CHOICES].map((option) => ({
      value: option,
      label: optionLabel(key, option),
      selected: [value].flat().includes(option),
    }));
    return { ...control, kind: Array.isArray(value) ? "set" : "choice", options };
  }
  if (typeof value === "boolean" || OPTIONAL_GROUPS.includes(path))
    return { ...control, kind: "flag", value: !!value };
  return {
    ...control,
    kind: key === "name" ? "text" : "number",
    value,
    blank: textIfAny(`HouseRules.Blank.${key}`) ?? "",
  };
}

/** Writes what a control holds into the draft. Text that is no number is kept, for the check to name. */
export function readControl(draft: RulesetDraft, input: HTMLInputElement): void {
  const path = input.name;
  const present: unknown = foundry.utils.getProperty(draft, path);
  const text = input.value.trim();
  let value: unknown = text;
  if (Array.isArray(present)) {
    const options: readonly string[] = CHOICES[lastOf(path) as keyof typeof CHOICES];
    value = options.filter((option) => (option === text ? input.checked : present.includes(option)));
  } else if (OPTIONAL_GROUPS.includes(path))
    value = input.checked ? structuredClone(foundry.utils.getProperty(RULESETS.hex, path)) : null;
  else if (input.type === "checkbox") value = input.checked;
  else if (input.dataset.kind === "number") {
    // No rule with decimals goes far past 1,000, so `1,200` can only be thousands.
    const typed = parseTyped(text, lastOf(path) === "money" ? "price" : "amount");
    const number = typed.ok ? typed : parseTyped(text, "whole");
    value = number.ok ? number.value : text || null;
  }
  foundry.utils.setProperty(draft, path, value);
}

export function addRow(draft: RulesetDraft, path: string): void {
  const last = draft.load.bands.at(-1);
  const row =
    path === "load.bands"
      ? { ...last, upTo: Number(last?.upTo) * 1.5 }
      : {
          id: foundry.utils.randomID(),
          cost: "action",
          act: "other",
          reaction: false,
          name: t("HouseRules.newActivity"),
        };
  (foundry.utils.getProperty(draft, path) as object[]).push(row);
}

export function removeRow(draft: RulesetDraft, path: string): void {
  (foundry.utils.getProperty(draft, path.replace(/\.\d+$/, "")) as object[]).splice(Number(lastOf(path)), 1);
}

/** The controls of the single fields at a path and under it. */
function controlsAt(draft: RulesetDraft, path: string): object[] {
  if (TABLES.includes(path) || !isShown(path, draft)) return [];
  const value: unknown = foundry.utils.getProperty(draft, path);
  if (!isFields(value)) return [controlOf(draft, path)];
  const inner = Object.keys(value).flatMap((key) => controlsAt(draft, `${path}.${key}`));
  return OPTIONAL_GROUPS.includes(path) ? [controlOf(draft, path), ...inner] : inner;
}

/** For `templates/setup/house-rules-form.hbs`. */
export function sectionsOf(draft: RulesetDraft): object[] {
  const { load, turn } = draft;
  const rowOf = (path: string, keys: readonly (string | null)[], isRemovable: boolean = false): object => ({
    label: rowLabel(path),
    cells: keys.map((key) => key && controlOf(draft, `${path}.${key}`)),
    remove: isRemovable && path,
  });
  const bandKeys = ["upTo", "state", "penalty", "dexPenalty", "fraction"].filter((key) =>
    isShown(`load.bands.0.${key}`, draft),
  );
  const bands = [
    ...load.bands.map((_, index) => rowOf(`load.bands.${index}`, bandKeys, load.bands.length > 1)),
    rowOf(
      "load.overburdened",
      bandKeys.map((key) => (key in load.overburdened ? key : null)),
    ),
  ];
  const activities = turn.activities.map((activity, index) => {
    const path = `turn.activities.${index}`;
    const own = activity.name !== undefined && { name: controlOf(draft, `${path}.name`), remove: path };
    const [cost, act, reaction] = ["cost", "act", "reaction"].map((key) =>
      controlOf(draft, `${path}.${key}`),
    );
    return { label: activityLabel(activity), cost, act, reaction, ...own };
  });
  const tables: Record<string, object> = {
    load: {
      table: { heads: bandKeys.map(fieldLabel), rows: bands },
      add: load.bands.length < MOST_BANDS && { path: "load.bands", label: t("HouseRules.Add.load") },
    },
    retrieval: {
      table: {
        heads: ["dice", "cost"].map(fieldLabel),
        rows: RETRIEVAL_ROWS.map((row) => rowOf(`retrieval.rows.${row}`, ["dice", "cost"])),
      },
    },
    turn: {
      activities,
      add: activities.length < MOST_ACTIVITIES && {
        path: "turn.activities",
        label: t("HouseRules.Add.turn"),
      },
    },
  };
  return Object.entries(SECTIONS).map(([id, { page, parts }]) => ({
    id,
    page,
    heading: t(`HouseRules.Section.${id as keyof typeof SECTIONS}`),
    fields: parts.flatMap((part) => controlsAt(draft, part)),
    ...tables[id],
  }));
}
