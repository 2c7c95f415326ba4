import { type Activation, ACTIVATION_RESULTS, type GearActivation } from "../../rules/figure/activation.ts";
import { ABILITIES } from "../../rules/figure/figure.ts";
import { ITEM_FIELDS, type SystemOf, typesWith } from "../../rules/figure/item-fields.ts";
import {
  CLOSURES,
  CONCEALMENTS,
  type GearType,
  ITEM_DEFAULTS as DEFAULTS,
  type ItemSystem,
  type Light,
  type Loaded,
  type Magazine,
  PLACES,
  type Spot,
  SUPPLIES,
  type Uses,
} from "../../rules/figure/item.ts";
import { LIMITS } from "../../rules/limits.ts";
import {
  choice,
  flag,
  number,
  optionalChoice,
  optionalGroup,
  optionalNumber,
  optionalText,
  richText,
  type SchemaOf,
  text,
} from "../fields.ts";

export type ItemSchema<Type extends GearType> = SchemaOf<SystemOf<Type> & { description: string }>;

/** A flag or a line of text needs no more than its row in `item-fields.ts` says. */
type Plain = {
  [Key in keyof ItemSystem]: IsPlain<ItemSystem[Key]> extends true ? Key : never;
}[keyof ItemSystem];
type IsPlain<Value> = Value extends boolean ? true : string extends Value ? true : false;

const CELLS = { min: 1, whole: true };
const ROUNDS = { min: 1, max: LIMITS.quantity, whole: true };

export function activationFields(activity: string): SchemaOf<Activation> {
  return {
    activity: text(activity),
    formula: text(),
    result: choice(ACTIVATION_RESULTS, "none", "Activation.result"),
    range: number(1, { min: 0, max: 1000, whole: true }),
    radius: number(0, { min: 0, max: 1000, whole: true }),
    check: flag(),
    save: choice(["", ...ABILITIES], "", "Ability"),
  };
}

/** The fields that have bounds, choices or parts, or that hold rich text. */
function detailedFields(): SchemaOf<Omit<ItemSystem, Exclude<Plain, "gmNotes" | "trueDescription">>> {
  const spot = { sceneId: text(), tokenId: text(), x: number(0), y: number(0), elevation: number(0) };
  const location = (): SchemaOf<Pick<ItemSystem, "place" | "containerId">> => ({
    place: choice(PLACES, DEFAULTS.place, "Place"),
    containerId: optionalText(),
  });
  return {
    mass: number(DEFAULTS.mass, { min: 0 }),
    quantity: number(DEFAULTS.quantity, { min: 0, max: LIMITS.quantity, whole: true }),
    value: number(DEFAULTS.value, { min: 0 }),
    uses: optionalGroup<Uses>({
      max: number(1, { min: 1, max: LIMITS.quantity, whole: true }),
      value: number(1, { min: 0, max: LIMITS.quantity, whole: true }),
      mass: number(0, { min: 0 }),
      refillable: flag(),
    }),
    supply: choice(SUPPLIES, DEFAULTS.supply, "Supply"),
    activation: optionalGroup<GearActivation>({ ...activationFields("activateItem"), consumes: flag() }),
    light: optionalGroup<Light>({
      bright: number(6, { min: 0, max: 1000 }),
      dim: number(12, { min: 0, max: 1000 }),
      minutes: optionalNumber({ min: 0.1 }),
    }),
    // A calendar that counts from its year 0 is far past the usual bounds of a number.
    litAt: optionalNumber({ min: -Infinity, max: Infinity }),
    burnt: number(DEFAULTS.burnt, { min: 0, max: Infinity }),
    ...location(),
    concealment: choice(CONCEALMENTS, DEFAULTS.concealment, "Concealment"),
    ownerUuid: optionalText(),
    gmNotes: richText(),
    trueValue: number(DEFAULTS.trueValue, { min: 0 }),
    trueDescription: richText(),
    ground: optionalGroup<Spot>({ ...spot, level: text() }),
    droppedFrom: optionalChoice(PLACES),
    drawnFrom: optionalGroup<NonNullable<ItemSystem["drawnFrom"]>>(location()),
    bonus: number(DEFAULTS.bonus, { min: -1000, max: 1000, whole: true }),
    reach: number(DEFAULTS.reach, CELLS),
    range: optionalNumber(CELLS),
    minStrength: number(DEFAULTS.minStrength, { min: 0, max: 1000, whole: true }),
    save: choice(["", ...ABILITIES], DEFAULTS.save, "Ability"),
    magazine: optionalGroup<Magazine>({ max: number(1, ROUNDS), detachable: flag() }),
    loaded: optionalGroup<Loaded>({
      quantity: number(1, ROUNDS),
      mass: number(0, { min: 0 }),
      round: text(),
    }),
    armorPenalty: number(DEFAULTS.armorPenalty, { max: 0, whole: true }),
    dexPenalty: optionalNumber({ max: 0, whole: true }),
    protection: number(DEFAULTS.protection, { min: 0, whole: true }),
    closure: choice(CLOSURES, DEFAULTS.closure, "Closure"),
    capacity: optionalNumber({ min: 0 }),
    fixedMass: optionalNumber({ min: 0 }),
    openActions: number(DEFAULTS.openActions, { min: 1, max: 1000, whole: true }),
    lockDice: optionalNumber({ min: 1, max: 20, whole: true }),
  };
}

/** The fields that `item-fields.ts` gives a type, in its order, which is also that of the item's sheet. */
export function itemSchema<Type extends GearType>(type: Type): ItemSchema<Type> {
  const detailed: Record<string, object> = detailedFields();
  const fields = ITEM_FIELDS.filter((key) => typesWith(key)?.includes(type) ?? true).map((key) => {
    const initial = DEFAULTS[key];
    return [key, detailed[key] ?? (typeof initial === "string" ? text(initial) : flag(!!initial))];
  });
  // Foundry drops a field that is not in the schema as it loads, and the migration of format 1 must read this one.
  const arrival = new foundry.data.fields.ObjectField({
    required: false,
    nullable: true,
    initial: undefined,
  });
  return { arrival, description: richText(), ...Object.fromEntries(fields) };
}
