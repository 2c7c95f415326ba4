import { SYSTEM_ID } from "../id.ts";
import { type Direction, DIRECTIONS } from "../rules/combat/checks.ts";
import { ABILITIES } from "../rules/figure/figure.ts";
import { type Refusal, refuse } from "../rules/refusal.ts";

/** The names that every formula may use. */
export const FIGURE_NAMES = [...ABILITIES, "size", "adjDex", "ap", "ma", "level", "hp"] as const;

export interface FormulaKind {
  /** The names that it may use besides the figure's. */
  names: readonly string[];
  /** It must give the same number every time. */
  fixed?: boolean;
  optional?: boolean;
}

const CHECK_NAMES = ["score", "penalty", "skill"];

export const FORMULA_KINDS = {
  checkRoll: { names: CHECK_NAMES },
  checkTarget: { names: CHECK_NAMES, fixed: true, optional: true },
  attackRoll: { names: ["bonus"] },
  attackTarget: { names: ["bonus"], fixed: true, optional: true },
  damage: { names: ["weapon"] },
  unarmed: { names: [] },
  damageTaken: { names: ["damage", "protection"], fixed: true },
  initiative: { names: [] },
} as const satisfies Record<string, FormulaKind>;

export type FormulaId = keyof typeof FORMULA_KINDS;
export type Formulas = Record<FormulaId, string> & { direction: Direction };
export const FORMULA_IDS = Object.keys(FORMULA_KINDS) as FormulaId[];

export const DEFAULT_FORMULAS: Readonly<Formulas> = {
  direction: "under",
  checkRoll: "3d6",
  checkTarget: "@score + @skill + @penalty",
  attackRoll: "3d6",
  attackTarget: "@adjDex + @bonus",
  damage: "@weapon",
  unarmed: "1d3",
  damageTaken: "max(0, @damage - @protection)",
  initiative: "1d6 + @adjDex",
};

declare module "fvtt-types/configuration" {
  interface SettingConfig {
    "pack-and-pace.formulas": Partial<Formulas>;
  }
}

const LONGEST = 200;
const REFERENCE = /@([\w.-]*)/g;

/** Foundry reads a name that it does not know as 0 and rolls on, so names are checked here. */
export function checkFormula(formula: string, { names, fixed, optional }: FormulaKind): Refusal | null {
  if (typeof formula !== "string" || formula.length > LONGEST)
    return refuse("formulaTooLong", { limit: LONGEST });
  if (formula.trim() === "") return optional ? null : refuse("formulaBlank");
  const known: readonly string[] = [...names, ...FIGURE_NAMES];
  const unknown = [...formula.matchAll(REFERENCE)].find(([, name = ""]) => !known.includes(name));
  if (unknown)
    return refuse("formulaName", { name: unknown[0], names: known.map((name) => `@${name}`).join(", ") });
  if (!Roll.validate(formula)) return refuse("formulaInvalid", { formula });
  return fixed && !new Roll(formula.replace(REFERENCE, "1")).isDeterministic
    ? refuse("formulaDice", { formula })
    : null;
}

export function activeFormulas(): Formulas {
  return { ...DEFAULT_FORMULAS, ...game.settings.get(SYSTEM_ID, "formulas") };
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

export function registerFormulaSetting(): void {
  const applyInitiative = (): void => void (CONFIG.Combat.initiative.formula = activeFormulas().initiative);
  game.settings.register(SYSTEM_ID, "formulas", {
    scope: "world",
    config: false,
    type: Object,
    default: {},
    onChange: applyInitiative,
  });
  applyInitiative();
}
