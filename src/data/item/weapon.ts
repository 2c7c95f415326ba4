import { ABILITIES } from "../../rules/figure/figure.ts";
import {
  ITEM_DEFAULTS as DEFAULTS,
  type ItemSystem,
  type Loaded,
  type Magazine,
} from "../../rules/figure/item.ts";
import { LIMITS } from "../../rules/limits.ts";
import type { Refusal } from "../../rules/refusal.ts";
import { choice, flag, number, optionalGroup, optionalNumber, type SchemaOf, text } from "../fields.ts";
import { checkFormula, type FormulaKind } from "../formulas.ts";
import { gearSchema, ItemModel, type ItemSchema, type UpdateOptions } from "./gear.ts";

type Schema = ItemSchema<"weapon"> & SchemaOf<{ damage: string }>;

/** `attack` is the weapon's bonus. */
export const WEAPON_FORMULAS: Readonly<Record<"attack" | "damage", FormulaKind>> = {
  attack: { names: [], fixed: true, optional: true },
  damage: { names: [], optional: true },
};

const CELLS = { min: 1, whole: true };
const ROUNDS = { min: 1, max: LIMITS.quantity, whole: true };

export class WeaponData extends ItemModel<Schema> {
  static override defineSchema(): Schema {
    return {
      ...gearSchema(),
      attack: text(),
      damage: text("1d6"),
      twoHanded: flag(DEFAULTS.twoHanded),
      thrown: flag(DEFAULTS.thrown),
      reach: number(DEFAULTS.reach, CELLS),
      range: optionalNumber(CELLS),
      natural: flag(DEFAULTS.natural),
      minStrength: number(DEFAULTS.minStrength, { min: 0, max: 1000, whole: true }),
      save: choice(["", ...ABILITIES], DEFAULTS.save, "Ability"),
      ammunition: text(DEFAULTS.ammunition),
      magazine: optionalGroup<Magazine>({ max: number(1, ROUNDS), detachable: flag() }),
      loaded: optionalGroup<Loaded>({
        quantity: number(1, ROUNDS),
        mass: number(0, { min: 0 }),
        round: text(),
      }),
    };
  }

  /** The schema does not check formulas, or a weapon that uses a module's dice would not load without that module. */
  protected override checkUpdate(
    after: Partial<ItemSystem & { damage: string }>,
    options: UpdateOptions,
  ): Refusal | null {
    for (const key of ["attack", "damage"] as const) {
      const formula = after[key] ?? "";
      const refusal = formula !== this._source[key] && checkFormula(formula, WEAPON_FORMULAS[key]);
      if (refusal) return refusal;
    }
    return super.checkUpdate(after, options);
  }
}
