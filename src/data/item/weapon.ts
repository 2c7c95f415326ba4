import type { ItemSystem } from "../../rules/figure/item.ts";
import type { Refusal } from "../../rules/refusal.ts";
import { checkFormula, type FormulaKind } from "../formulas.ts";
import { ItemModel, type UpdateOptions } from "./gear.ts";
import { itemSchema, type ItemSchema } from "./schema.ts";

/** `attack` is the weapon's bonus. */
export const WEAPON_FORMULAS: Readonly<Record<"attack" | "damage", FormulaKind>> = {
  attack: { names: [], fixed: true, optional: true },
  damage: { names: [], optional: true },
};

export class WeaponData extends ItemModel<ItemSchema<"weapon">> {
  static override defineSchema(): ItemSchema<"weapon"> {
    return itemSchema("weapon");
  }

  /** The schema does not check formulas, or a weapon that uses a module's dice would not load without that module. */
  protected override checkUpdate(after: Partial<ItemSystem>, options: UpdateOptions): Refusal | null {
    for (const key of ["attack", "damage"] as const) {
      const formula = after[key] ?? "";
      const refusal = formula !== this._source[key] && checkFormula(formula, WEAPON_FORMULAS[key]);
      if (refusal) return refusal;
    }
    return super.checkUpdate(after, options);
  }
}
