import { orSkip } from "../../fallback.ts";
import type { Background } from "../../rules/figure/background.ts";
import { type Derived, deriveFigure } from "../../rules/figure/derive.ts";
import {
  ABILITIES,
  type Ability,
  FIGURE_DEFAULTS as DEFAULTS,
  type FigureSystem,
  type Modifiers,
  type Need,
  NEED_DEFAULTS,
  type StashSystem,
} from "../../rules/figure/figure.ts";
import { PLACES } from "../../rules/figure/item.ts";
import { carryLimit } from "../../rules/figure/load.ts";
import { fromPounds } from "../../rules/measure/mass.ts";
import type { Loadout, Slot } from "../../rules/party/loadout/slots.ts";
import {
  choice,
  type FieldOf,
  group,
  listOf,
  number,
  optionalNumber,
  optionalText,
  richText,
  type SchemaOf,
  text,
  type Whole,
} from "../fields.ts";
import { activeRuleset } from "../ruleset-setting.ts";
import { massUnit } from "../settings.ts";
import { tokenDefaults } from "./token-defaults.ts";

type Points = NonNullable<FigureSystem["hp"]>;
type Details = Background & { experience: number; biography: string };

/** What the rules read of a figure, and what only the world does. */
type Schema = SchemaOf<
  Whole<Omit<FigureSystem, keyof StashSystem>> & {
    sprintDie: number;
    /** The second pool, which skills draw on. */
    pool: Points;
    mountUuid: string | null;
    /** Who carries it, or the stash that it lies in. Each `id` is an actor's UUID. */
    bearers: { id: string }[];
    details: Details;
    loadouts: Loadout[];
  }
>;

/** A `character` or a `creature`: an actor that carries things and moves. */
export class FigureData extends foundry.abstract.TypeDataModel<Schema, Actor.Implementation> {
  static override LOCALIZATION_PREFIXES: string[] = ["PACKPACE.Actor"];

  protected static usualNeeds: Record<Need, number> = NEED_DEFAULTS.character;

  /** Load, AP, adjDX and movement. It is never stored. */
  declare derived: Derived;

  /** The load as a token's bar, in the table's unit. Foundry's HUD cannot edit it, since it is not a field. */
  get load(): { value: number; max: number } {
    // A token may ask before its actor is prepared.
    const { mass, allowance } = this.derived?.load ?? { mass: 0, allowance: 0 };
    const shown = (pounds: number): number => Math.round(fromPounds(pounds, massUnit()) * 10) / 10;
    return { value: shown(mass), max: shown(carryLimit(allowance, activeRuleset().load)) };
  }

  static override defineSchema(): Schema {
    const scores = ABILITIES.map((ability) => [
      ability,
      number(DEFAULTS.ability, { min: 0, max: 1000, whole: true }),
    ]);
    const need = (supply: Need): FieldOf<number> =>
      number(this.usualNeeds[supply], { min: 0, max: 100, whole: true });
    return {
      abilities: group<Record<Ability, number>>(Object.fromEntries(scores)),
      size: number(DEFAULTS.size, { min: 0, max: 1000, whole: true }),
      hands: number(DEFAULTS.hands, { min: 0, max: 100, whole: true }),
      attacks: number(DEFAULTS.attacks, { min: 1, max: 100, whole: true }),
      sprintSkill: number(DEFAULTS.sprintSkill, { min: 0, max: 1000, whole: true }),
      sprintDie: number(DEFAULTS.sprintDie, { min: 2, max: 100, whole: true }),
      baseMa: optionalNumber({ min: 0, max: 1000 }),
      baseMovement: optionalNumber({ min: 0, max: 2000 }),
      modifiers: group<Modifiers>({
        ma: number(0, { min: -1000, max: 1000 }),
        maPenalty: number(0, { min: 0, max: 1000, whole: true }),
        hunger: number(0, { min: 0, whole: true }),
        dexterity: number(0, { min: -1000, max: 1000, whole: true }),
        meters: number(0, { min: -2000, max: 2000 }),
      }),
      hp: group<Points>({ value: number(10, { whole: true }), max: number(10, { min: 0, whole: true }) }),
      pool: group<Points>({
        value: number(0, { min: 0, whole: true }),
        max: number(0, { min: 0, whole: true }),
      }),
      carryMultiplier: number(DEFAULTS.carryMultiplier, { min: 0, max: 1000 }),
      bodyMass: number(DEFAULTS.bodyMass, { min: 0 }),
      needs: group<Record<Need, number>>({
        food: need("food"),
        water: need("water"),
        fodder: need("fodder"),
      }),
      mountUuid: optionalText(),
      bearers: listOf<{ id: string }>({ id: text() }),
      details: group<Details>({
        race: text(),
        gender: text(),
        vocation: text(),
        level: number(1, { min: 0, whole: true }),
        experience: number(0, { min: 0, whole: true }),
        age: optionalNumber({ min: 0, whole: true }),
        biography: richText(),
      }),
      loadouts: listOf<Loadout>({
        name: text(),
        slots: listOf<Slot>({
          itemId: text(),
          type: text(),
          name: text(),
          quantity: number(1, { min: 1, whole: true }),
          place: choice(PLACES, "back", "Place"),
          containerId: optionalText(),
        }),
      }),
    };
  }

  protected override async _preCreate(data: { prototypeToken?: object }): Promise<void> {
    orSkip("FigureData#_preCreate", () => {
      const missing = Object.entries(tokenDefaults(this.parent.type)).filter(
        ([path]) => !foundry.utils.hasProperty(data.prototypeToken ?? {}, path),
      );
      this.parent.updateSource({ prototypeToken: foundry.utils.expandObject(Object.fromEntries(missing)) });
    });
  }

  /** Runs after Active Effects, so that effects on scores and modifiers feed in. */
  override prepareDerivedData(): void {
    // Effects are not held to a field's bounds, and a rider must not lighten its mount.
    this.bodyMass = Math.max(0, this.bodyMass);
    orSkip(
      "FigureData#prepareDerivedData",
      () => (this.derived = deriveFigure(this.parent.figure, activeRuleset())),
    );
  }
}

export class CreatureData extends FigureData {
  protected static override usualNeeds: Record<Need, number> = NEED_DEFAULTS.creature;
}
