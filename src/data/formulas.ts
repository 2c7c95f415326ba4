import { DIRECTIONS } from "../rules/combat/checks.ts";
import { type Formulas, SHIPPED_FORMULAS } from "../rules/combat/formulas.ts";
import { ABILITIES } from "../rules/figure/figure.ts";
import { type Refusal, refuse } from "../rules/refusal.ts";
import type { CombatRules } from "../rules/ruleset/types.ts";
import { activeRuleset } from "./ruleset-setting.ts";
import { onSetting, setting } from "./settings.ts";

/** The names that every formula may use. */
export const FIGURE_NAMES = [
  ...ABILITIES,
  ...ABILITIES.map((ability) => `${ability}Mod` as const),
  "size",
  "adjDex",
  "ap",
  "ma",
  "level",
  "hp",
] as const;

export interface FormulaKind {
  /** The names that it may use besides the figure's. */
  names: readonly string[];
  /** It must give the same number every time. */
  fixed?: boolean;
  optional?: boolean;
}

const CHECK_NAMES = ["score", "scoreMod", "penalty", "skill"];
const TARGET_NAMES = [...FIGURE_NAMES, "protection"].map((name) => `target.${name}`);
const ATTACK_NAMES = ["bonus", "attackMod", "distance", ...TARGET_NAMES];

export const FORMULA_KINDS = {
  checkRoll: { names: CHECK_NAMES },
  checkTarget: { names: CHECK_NAMES, fixed: true, optional: true },
  attackRoll: { names: ATTACK_NAMES },
  attackTarget: { names: ATTACK_NAMES, fixed: true, optional: true },
  damage: { names: ["weapon"] },
  unarmed: { names: [] },
  damageTaken: { names: ["damage", "protection"], fixed: true },
  initiative: { names: [] },
} as const satisfies Record<Exclude<keyof Formulas, "direction">, FormulaKind>;

export type FormulaId = keyof typeof FORMULA_KINDS;
export const FORMULA_IDS = Object.keys(FORMULA_KINDS) as FormulaId[];

const LONGEST = 200;
const REFERENCE = /@([\w.-]*)/g;

/** Foundry reads a name that it does not know as 0 and rolls on, so names are checked here. */
export function checkFormula(formula: string, { names, fixed, optional }: FormulaKind): Refusal | null {
  if (typeof formula !== "string" || formula.length > LONGEST)
    return refuse("formulaTooLong", { limit: LONGEST });
  if (formula.trim() === "") return optional ? null : refuse("formulaBlank");
  const known: readonly string[] = [...names, ...FIGURE_NAMES];
  const unknown = [...formula.matchAll(REFERENCE)].find(([, name = ""]) => !known.includes(name));
  if (unknown) {
    // The target's names are many, and of use only to someone who has tried one.
    const listed = known.filter((name) => name.startsWith("target.") === unknown[0].startsWith("@target"));
    const names = (listed.length > 0 ? listed : known).map((name) => `@${name}`).join(", ");
    return refuse("formulaName", { name: unknown[0], names });
  }
  if (!Roll.validate(formula)) return refuse("formulaInvalid", { formula });
  return fixed && !new Roll(formula.replace(REFERENCE, "1")).isDeterministic
    ? refuse("formulaDice", { formula })
    : null;
}

/** The formulas that some rules bring, but for those that the world has changed. */
export function formulasUnder({ formulas }: CombatRules): Formulas {
  return { ...SHIPPED_FORMULAS[formulas], ...setting("formulas") };
}

export function activeFormulas(): Formulas {
  return formulasUnder(activeRuleset().combat);
}

/** The ruleset's own. */
export function defaultFormulas(): Formulas {
  return SHIPPED_FORMULAS[activeRuleset().combat.formulas];
}

/** The first fault among some formulas, with the one that has it. */
export function findFormulaFault(formulas: Formulas): { id: keyof Formulas; refusal: Refusal } | null {
  if (!DIRECTIONS.includes(formulas.direction)) return { id: "direction", refusal: refuse("badDirection") };
  for (const id of FORMULA_IDS) {
    const refusal = checkFormula(formulas[id], FORMULA_KINDS[id]);
    if (refusal) return { id, refusal };
  }
  return null;
}

export function followInitiative(): void {
  const applyInitiative = (): void => void (CONFIG.Combat.initiative.formula = activeFormulas().initiative);
  onSetting("formulas", applyInitiative);
  // The ruleset may be a module's, so it is not known until every module has had its `init`.
  Hooks.once("i18nInit", applyInitiative);
  Hooks.on("packAndPace.rulesChanged", applyInitiative);
}
