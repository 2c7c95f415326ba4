import { ABILITIES } from "../figure/figure.ts";
import type { Activity, CombatRules, Cost, Ruleset } from "./types.ts";

/** The activities that ship. The other two games leave out those of Barsoom. */
const SHIPPED: Readonly<Record<string, { cost: Cost; ofBarsoom?: true } & Partial<Nature>>> = {
  attack: { cost: "action", act: "melee" },
  lightTorch: { cost: "action" },
  cast: { cost: "action", act: "magical" },
  drinkPotion: { cost: "action" },
  readScroll: { cost: "action", act: "magical" },
  takeFromBackpack: { cost: "action" },
  turnUndead: { cost: "action", act: "magical", ofBarsoom: true },
  loadGun: { cost: "action" },
  treatWound: { cost: "action" },
  sprint: { cost: "action" },
  drawWeapon: { cost: "partial" },
  move: { cost: "partial" },
  dodge: { cost: "partial", act: "melee", reaction: true },
  ride: { cost: "partial" },
  lowerResistance: { cost: "partial", ofBarsoom: true },
  innateMagic: { cost: "partial", act: "magical", ofBarsoom: true },
  door: { cost: "partial" },
  takeFromBelt: { cost: "partial" },
  answer: { cost: "partial", ofBarsoom: true },
  dropProne: { cost: "partial", act: "melee" },
  standUp: { cost: "partial" },
  insertMagazine: { cost: "partial", ofBarsoom: true },
  mount: { cost: "partial" },
  parry: { cost: "partial", act: "melee", reaction: true },
  activateItem: { cost: "free" },
  useShield: { cost: "free" },
  savingThrow: { cost: "free" },
  dropHeld: { cost: "free" },
  telepathy: { cost: "free", ofBarsoom: true },
};

type Nature = Pick<Activity, "act" | "reaction">;

const NATURES: Record<string, Partial<Nature>> = {
  ...SHIPPED,
  disengage: { act: "melee" },
  shoot: { act: "ranged" },
};

/** What an activity is unless a ruleset says otherwise. A shot, which no ruleset lists, is always this. */
export function usualNatureOf(id: string): Nature {
  const { act = "other", reaction = false } = NATURES[id] ?? {};
  return { act, reaction };
}

const ACTIVITIES = Object.entries(SHIPPED).map(([id, { cost }]) => ({ id, cost, ...usualNatureOf(id) }));
const COMMON_ACTIVITIES = ACTIVITIES.filter(({ id }) => !SHIPPED[id]?.ofBarsoom);

/** The stages that format 3 added, all off. */
export const WITHOUT_LATER_STAGES = {
  wounds: null,
  strengthPenalty: 0,
  levelBonus: 0,
  frontalShields: false,
  sideDie: null,
} as const;

/** Every stage off. It is how house rules play that were stored without these stages. */
export const PLAIN_COMBAT: CombatRules = {
  reach: false,
  obstacles: false,
  facing: null,
  engagement: false,
  phases: false,
  formulas: "threeDice",
  apOnSkills: false,
  dodgeAndParry: null,
  rangePenalties: null,
  automaticHits: null,
  ...WITHOUT_LATER_STAGES,
};

const DODGE_AND_PARRY = {
  dodgePenalty: 2,
  parryPenalty: 2,
  extraDice: 0,
  parryingDie: null,
};

const combined: Ruleset = {
  vocabulary: "combined",
  abilities: ABILITIES,
  load: {
    basis: "weightAllowance",
    wornClothingCounts: false,
    bands: [
      { upTo: 0.5, state: "unencumbered", penalty: 0, dexPenalty: null, fraction: 1 },
      { upTo: 1, state: "encumbered", penalty: 0, dexPenalty: null, fraction: 0.75 },
      { upTo: 2, state: "heavilyEncumbered", penalty: 3, dexPenalty: null, fraction: 0.5 },
    ],
    overburdened: { penalty: 3, dexPenalty: null },
  },
  ma: { base: null, divisor: 3, penalties: "bar" },
  scales: ["hexes", "spaces", "zones"],
  metric: {
    metersPerMa: 2,
    sprintMultiplier: 3,
    metersPerSprintSkill: 2,
    metersPerSpace: 2,
    metersPerZone: 10,
    zoneRounding: "nearest",
  },
  turn: {
    kind: "thirds",
    thirds: { unencumbered: 4, other: 3 },
    sprint: true,
    distanceLimits: null,
    activities: ACTIVITIES,
  },
  retrieval: {
    mode: "rollOrPay",
    automaticResults: false,
    armorActions: 3,
    rows: {
      belt: { dice: 3, cost: "partial" },
      beltOpen: { dice: 3, cost: "partial" },
      beltQuick: { dice: 4, cost: "partial" },
      hidden: { dice: 4, cost: "partial" },
      frontOpen: { dice: 1, cost: "partial" },
      frontQuick: { dice: 2, cost: "partial" },
      packed: { dice: null, cost: "action" },
    },
  },
  combat: { ...PLAIN_COMBAT, reach: true, obstacles: true, dodgeAndParry: DODGE_AND_PARRY },
  checks: { usualGoal: 11, failedPoints: 1, savedDamage: 0.5 },
  time: { secondsPerRound: 6, lightWarning: 10 },
  conditions: { crawlCells: 2, stunDexPenalty: -2 },
  lifting: { mostBearers: 4, cost: "action" },
  journey: {
    kmPerMeter: 2,
    metersPerHex: 2,
    terrain: { road: 1, rough: 0.75, mountain: 0.5 },
    hoursPerDay: 24,
    shortPenalty: 1,
    marchHealing: 1,
    restHealing: 2,
    wheelsInRough: 0.5,
    forageMarch: 0.5,
    innPrice: 2,
  },
  creation: { dice: 3, leastScore: 8, mostScore: 16, points: 18, hitPointsFrom: "constitution", money: 120 },
  encounters: { encounterChance: 1, encounterDie: 6, encounterMinutes: 20 },
  growth: { experienceStep: 1000, levelHitPoints: 2, treasureExperience: 1 },
};

const hex: Ruleset = {
  ...combined,
  vocabulary: "hex",
  abilities: ["strength", "dexterity", "intelligence"],
  load: {
    basis: "strength",
    wornClothingCounts: true,
    bands: [
      { upTo: 4, state: "unencumbered", penalty: 0, dexPenalty: 0, fraction: 1 },
      { upTo: 6, state: "encumbered", penalty: 2, dexPenalty: 0, fraction: 0.75 },
      { upTo: 8, state: "heavilyEncumbered", penalty: 4, dexPenalty: -1, fraction: 0.5 },
      { upTo: 15, state: "heavilyEncumbered", penalty: 8, dexPenalty: -2, fraction: 0.5 },
    ],
    overburdened: { penalty: 8, dexPenalty: -2 },
  },
  ma: { ...combined.ma, base: 10 },
  scales: ["hexes"],
  turn: {
    ...combined.turn,
    kind: "moveAndAct",
    activities: COMMON_ACTIVITIES,
    sprint: false,
    distanceLimits: { shoot: 1, ready: 2, attackFraction: 0.5 },
  },
  retrieval: { ...combined.retrieval, mode: "roll", automaticResults: true },
  combat: {
    ...combined.combat,
    facing: { sideBonus: 2, rearBonus: 4 },
    engagement: true,
    phases: true,
    dodgeAndParry: { ...DODGE_AND_PARRY, dodgePenalty: 0, parryPenalty: 0, extraDice: 1 },
    rangePenalties: { thrownCells: 1, missileCells: 6 },
    automaticHits: {
      triplesUpTo: 3,
      doublesUpTo: 4,
      hitsUpTo: 5,
      missesFrom: 16,
      dropsFrom: 17,
      breaksFrom: 18,
      fourDiceHitUpTo: 5,
      fourDiceMissFrom: 20,
    },
    wounds: { reelsFrom: 5, fallsFrom: 8, reelingDexPenalty: -2, weakUpTo: 3, weakDexPenalty: -3 },
    strengthPenalty: 1,
    frontalShields: true,
    sideDie: 6,
  },
  time: { ...combined.time, secondsPerRound: 5 },
  creation: { ...combined.creation, dice: null, points: 8, hitPointsFrom: "strength" },
  growth: { ...combined.growth, levelHitPoints: null },
};

const barsoom: Ruleset = {
  ...combined,
  vocabulary: "barsoom",
  ma: { ...combined.ma, penalties: "oneForOne" },
  scales: ["hexes"],
  retrieval: { ...combined.retrieval, mode: "pay" },
  combat: {
    ...combined.combat,
    formulas: "d20",
    apOnSkills: true,
    levelBonus: 1,
    dodgeAndParry: { ...DODGE_AND_PARRY, parryPenalty: 4, parryingDie: 12 },
  },
  time: { ...combined.time, secondsPerRound: 18 },
};

const metric: Ruleset = {
  ...combined,
  vocabulary: "metric",
  scales: ["spaces", "zones"],
  turn: { ...combined.turn, kind: "moveAndAct", activities: COMMON_ACTIVITIES },
  retrieval: { ...combined.retrieval, mode: "pay" },
};

export const RULESETS = { combined, hex, barsoom, metric } as const;
export type RulesetId = keyof typeof RULESETS;
