import { NumberField, type Schema } from "../data/fields.ts";
import { DataModel } from "../data/model.ts";
import type { Waypoint } from "./footprint.ts";
import type { GridCost, Offset } from "./grid.ts";

export type MovementSegment = Waypoint & { actionConfig: ActionConfig; teleport: boolean };
export type CostFunction = GridCost<MovementSegment>;
type ActionCost = (
  cost: number,
  from: Offset,
  to: Offset,
  distance: number,
  segment: MovementSegment,
) => number;

export interface ActionConfig {
  label: string;
  icon: string;
  teleport: boolean;
  measure: boolean;
  visualize: boolean;
  walls: string | null;
  costMultiplier?: number;
  canSelect(token: unknown): boolean;
  deriveTerrainDifficulty: ((difficulties: Record<string, number>) => number) | null;
  getCostFunction(token: unknown, options: object): ActionCost;
}

export interface TerrainEffect {
  name: string;
  difficulty?: number;
}

export class TerrainData extends DataModel {
  declare difficulty: number;

  static override defineSchema(): Schema {
    return { difficulty: new NumberField({ required: true, nullable: true, min: 0, initial: 1 }) };
  }

  static resolveTerrainEffects(effects: TerrainEffect[]): TerrainData | null {
    if (effects.length === 0) return null;
    const difficulty = effects.reduce((product, effect) => product * (effect.difficulty ?? 1), 1);
    return new this({ difficulty: Number.isFinite(difficulty) ? difficulty : null });
  }

  static getMovementCostFunction(_token: unknown, _options: object): CostFunction {
    return (_from, _to, distance, { terrain }) => distance * (terrain ? (terrain.difficulty ?? Infinity) : 1);
  }

  protected override _initialize(): void {
    super._initialize();
    this.difficulty ??= Infinity;
  }
}

const onFoot = {
  costMultiplier: 2,
  deriveTerrainDifficulty: ({ walk = 1 }: Record<string, number>): number => walk,
};
const instant = { teleport: true, deriveTerrainDifficulty: (): number => 1 };

const CORE_ACTIONS: Record<string, Partial<ActionConfig>> = {
  walk: { icon: "fa-solid fa-person-walking" },
  fly: { icon: "fa-solid fa-dove" },
  swim: { icon: "fa-solid fa-person-swimming" },
  burrow: { icon: "fa-solid fa-person-digging" },
  crawl: { icon: "fa-solid fa-person-praying", ...onFoot },
  climb: { icon: "fa-solid fa-mountain", ...onFoot },
  jump: {
    icon: "fa-solid fa-person-running",
    costMultiplier: 2,
    deriveTerrainDifficulty: ({ walk = 1, fly = 1 }) => Math.max(walk, fly),
  },
  blink: { icon: "fa-solid fa-bolt", ...instant },
  displace: {
    icon: "fa-solid fa-arrows-up-down-left-right",
    ...instant,
    measure: false,
    walls: null,
    visualize: false,
    costMultiplier: 0,
    canSelect: () => false,
  },
};

/** `CONFIG.Token.movement`. */
export const MOVEMENT = {
  TerrainData,
  defaultAction: "walk",
  actions: {} as Record<string, ActionConfig>,
};

/** As they are during `init`, with a multiplier in place of a cost function. */
export function declareActions(): void {
  for (const [name, config] of Object.entries(CORE_ACTIONS)) {
    MOVEMENT.actions[name] = { label: name, ...config } as ActionConfig;
  }
}

/** Fills in what each action leaves out, once `init` is over. */
export function completeActions(): void {
  for (const [name, config] of Object.entries<Partial<ActionConfig>>(MOVEMENT.actions)) {
    const defaults = {
      teleport: false,
      measure: true,
      visualize: true,
      walls: "move",
      deriveTerrainDifficulty: null,
    };
    const functions = { canSelect: () => true, getCostFunction: multiplying(config.costMultiplier) };
    MOVEMENT.actions[name] = Object.freeze({ ...defaults, ...functions, ...config }) as ActionConfig;
  }
}

function multiplying(factor = 1): () => ActionCost {
  return () => (cost) => factor && cost * factor;
}

export function actionNamed(name: string): ActionConfig {
  const config = MOVEMENT.actions[name];
  if (!config) throw new Error(`"${name}" is not a movement action.`);
  return config;
}
