import { ABILITIES } from "../figure/figure.ts";
import { added, between, anyOf, each, group, list, orNull, textLike, type ValueOf, whole } from "./shape.ts";

export const LOAD_STATES = ["unencumbered", "encumbered", "heavilyEncumbered", "overburdened"] as const;
export const SCALES = ["hexes", "spaces", "zones"] as const;
export const COSTS = ["free", "partial", "action"] as const;
export const TERRAINS = ["road", "rough", "mountain"] as const;
export const RETRIEVAL_ROWS = [
  "belt",
  "beltOpen",
  "beltQuick",
  "hidden",
  "frontOpen",
  "frontQuick",
  "packed",
] as const;

/** The options of each field that is a choice. */
export const CHOICES = {
  vocabulary: ["combined", "hex", "barsoom", "metric"],
  abilities: ABILITIES,
  basis: ["weightAllowance", "strength"],
  state: ["unencumbered", "encumbered", "heavilyEncumbered"],
  penalties: ["bar", "oneForOne"],
  scales: SCALES,
  zoneRounding: ["nearest", "down"],
  kind: ["thirds", "moveAndAct"],
  mode: ["rollOrPay", "roll", "pay"],
  cost: COSTS,
  act: ["other", "melee", "ranged", "magical"],
  hitPointsFrom: ABILITIES,
  formulas: ["threeDice", "d20"],
} as const;

export const MOST_BANDS = 12;
export const MOST_ACTIVITIES = 100;

const FLAG = anyOf<boolean>([true, false]);
const COST = anyOf(COSTS);
const DEX_PENALTY = whole(-100, 0);
const SUM = whole(0, 25);

const LOAD_PENALTY = {
  /** Points of AP. */
  penalty: whole(0, 100),
  /** Stands in for `penalty` in adjDX; null means the same as the AP. */
  dexPenalty: orNull(DEX_PENALTY),
};

const BAND = group({
  /** The band's upper limit, included, as a multiple of the load basis. */
  upTo: between(0.01, 1000),
  state: anyOf(CHOICES.state),
  ...LOAD_PENALTY,
  /** What is left of Base Movement on Spaces and Zones. */
  fraction: between(0, 1),
});

const ACTIVITY = group<Activity>({
  id: textLike(/^\w{1,40}$/, "ruleId"),
  cost: COST,
  act: added(anyOf(CHOICES.act)),
  reaction: added(FLAG),
  name: added(textLike(/^\S.{0,59}$/, "ruleName")),
});

export interface Activity {
  id: string;
  cost: Cost;
  /** `melee` takes in dodging and the like. Where distance limits actions, `ranged` and `magical` have the limit of a shot. */
  act: (typeof CHOICES.act)[number];
  /** It can be done on another figure's turn. */
  reaction: boolean;
  /** The name of a table's own activity. Those that ship are named in the language file. */
  name?: string;
}

/** A dodge opposes what is shot or thrown, and a parry opposes melee. */
const DODGE_AND_PARRY = group({
  /** What each takes off the attacks that it opposes. */
  dodgePenalty: whole(0, 100),
  parryPenalty: whole(0, 100),
  /** The six-sided dice that either adds to those attacks. */
  extraDice: whole(0, 10),
  /** The faces of the die that a parrying figure rolls in melee, in place of a d20. Null if it keeps its dice. */
  parryingDie: orNull(whole(2, 100)),
});

/** What the dice alone decide in an attack, by their sum. Only the last two hold for four dice. */
const AUTOMATIC_HITS = group({
  triplesUpTo: SUM,
  doublesUpTo: SUM,
  hitsUpTo: SUM,
  missesFrom: SUM,
  dropsFrom: SUM,
  breaksFrom: SUM,
  fourDiceHitUpTo: SUM,
  fourDiceMissFrom: SUM,
});

/** What wounds do, short of felling a figure. */
const WOUNDS = group({
  /** The hit points lost in one round that make a figure reel, and those that knock it prone. */
  reelsFrom: whole(1, 1000),
  fallsFrom: whole(1, 1000),
  reelingDexPenalty: DEX_PENALTY,
  /** A wounded figure that has no more hit points than this is weak. */
  weakUpTo: whole(0, 1000),
  weakDexPenalty: DEX_PENALTY,
});

/** How figures in a combat take notice of each other. A group is null where the ruleset does without it. */
const COMBAT = group({
  /** An attack on a target beyond the weapon's reach or range is refused. */
  reach: FLAG,
  /** A standing foe bars the way, and no move ends in a standing figure's cell. */
  obstacles: FLAG,
  /** What an attack gains from its target's side, and from its rear. */
  facing: orNull(group({ sideBonus: whole(0, 100), rearBonus: whole(0, 100) })),
  /** A move ends in front of an armed foe. */
  engagement: FLAG,
  /** In each round all figures move, and then all act. */
  phases: FLAG,
  /** One of the sets that ship. Formulas that a world has changed go before it. */
  formulas: added(anyOf(CHOICES.formulas)),
  /** AP counts against every skill, and not only against those that say so. */
  apOnSkills: added(FLAG),
  dodgeAndParry: added(orNull(DODGE_AND_PARRY)),
  /** The cells that take 1 off an attack. A missile's first cell is not counted. */
  rangePenalties: added(orNull(group({ thrownCells: whole(1, 1000), missileCells: whole(1, 1000) }))),
  automaticHits: added(orNull(AUTOMATIC_HITS)),
  wounds: added(orNull(WOUNDS)),
  /** What an attack loses for each point of a weapon's least Strength that its wielder lacks. */
  strengthPenalty: added(whole(0, 100)),
  /** What an attack gains for each level past the first. */
  levelBonus: added(whole(0, 100)),
  /** Where facing matters, a shield protects only against attacks from the front. */
  frontalShields: added(FLAG),
  /** In phases, the faces of the die that each side rolls in every round. Null where a side has its best figure's initiative. */
  sideDie: added(orNull(whole(2, 100))),
});

/** For casting checks and saves. */
const CHECKS = group({
  /** What one needs where the formulas leave checks to the GM. */
  usualGoal: whole(0, 1000),
  /** The most points that a failed casting costs. */
  failedPoints: whole(0, 1000),
  /** The share of the damage that a figure takes when it saves. */
  savedDamage: between(0, 1),
});

const JOURNEY = group({
  /** A day's march, for each meter of the slowest walk. */
  kmPerMeter: between(0.01, 100),
  /** What a whole hex counts as, in a ruleset without meters. */
  metersPerHex: between(0.1, 100),
  /** What is left of a day's march. */
  terrain: each(TERRAINS, between(0.01, 10)),
  hoursPerDay: whole(1, 1000),
  /** The points of MA penalty for each day in a row on which a figure goes short. */
  shortPenalty: whole(0, 100),
  /** The hit points that a figure regains on a day with all its needs met. */
  marchHealing: whole(0, 1000),
  restHealing: whole(0, 1000),
  /** What wheels leave of the march in rough country. */
  wheelsInRough: added(between(0.01, 1)),
  /** What foraging leaves of a day's march. */
  forageMarch: added(between(0.01, 1)),
  /** What a day at an inn costs for each member that has needs. */
  innPrice: added(between(0, 1_000_000)),
});

const CREATION = group({
  /** The six-sided dice that are rolled for each score; null where scores are only assigned. */
  dice: orNull(whole(1, 10)),
  /** Assigned scores start at the least, and each of the points raises one of them by 1. */
  leastScore: whole(0, 1000),
  mostScore: whole(0, 1000),
  points: whole(0, 1000),
  hitPointsFrom: anyOf(CHOICES.hitPointsFrom),
  /** A kit is paid for out of it. */
  money: between(0, 1_000_000),
});

const ENCOUNTERS = group({
  /** A check finds an encounter if a die of `encounterDie` sides shows this or less. */
  encounterChance: whole(0, 100),
  encounterDie: whole(2, 100),
  /** The minutes between two checks. A journey has one a day instead. */
  encounterMinutes: whole(1, 1440),
});

const GROWTH = group({
  /** Each level takes this much more experience than the one before took. */
  experienceStep: whole(1, 1_000_000),
  /** What a level adds to maximum hit points. Null where they follow the score that they began as. */
  levelHitPoints: orNull(whole(0, 1000)),
  /** The experience for each sp of treasure. */
  treasureExperience: between(0, 1000),
});

export const RULESET = group({
  /** Whose words the sheet uses: `hex` says ST and DX, `barsoom` says # and inches. */
  vocabulary: anyOf(CHOICES.vocabulary),
  /** The scores that the sheet shows. */
  abilities: list(anyOf(CHOICES.abilities), 1, ABILITIES.length),
  load: group({
    basis: anyOf(CHOICES.basis),
    wornClothingCounts: FLAG,
    /** From lightest to heaviest. A figure cannot pick up more than the last one. */
    bands: list(BAND, 1, MOST_BANDS),
    overburdened: group(LOAD_PENALTY),
  }),
  ma: group({
    /** Base MA when the sheet gives none; null derives it from Dexterity and Constitution. */
    base: orNull(between(0, 1000)),
    divisor: between(0.1, 100),
    penalties: anyOf(CHOICES.penalties),
  }),
  scales: list(anyOf(SCALES), 1, SCALES.length),
  metric: group({
    metersPerMa: between(0.1, 100),
    sprintMultiplier: between(1, 100),
    metersPerSprintSkill: between(0, 100),
    metersPerSpace: between(0.1, 100),
    metersPerZone: between(0.1, 1000),
    zoneRounding: anyOf(CHOICES.zoneRounding),
  }),
  turn: group({
    kind: anyOf(CHOICES.kind),
    /** Thirds a round, where `kind` is `thirds`. With fewer than three, nobody could ever take an action. */
    thirds: group({ unencumbered: whole(3, 30), other: whole(3, 30) }),
    sprint: FLAG,
    /** The most hexes after which each kind of action is still allowed; null where distance does not matter. */
    distanceLimits: orNull(
      group({ shoot: whole(0, 1000), ready: whole(0, 1000), attackFraction: between(0, 1) }),
    ),
    activities: list(ACTIVITY, 0, MOST_ACTIVITIES),
  }),
  retrieval: group({
    mode: anyOf(CHOICES.mode),
    automaticResults: FLAG,
    /** The actions that it takes to put a suit of armor on, or to take it off. */
    armorActions: added(whole(1, 100)),
    /** A row without dice is paid for in every mode. */
    rows: each(RETRIEVAL_ROWS, group({ dice: orNull(whole(1, 10)), cost: COST })),
  }),
  combat: added(COMBAT),
  checks: added(CHECKS),
  /** `lightWarning` is the minutes that a light has left when its owner is warned. */
  time: added(group({ secondsPerRound: whole(0, 3600), lightWarning: between(0, 1440) })),
  /** `crawlCells` is the most that a prone figure covers in a turn. */
  conditions: added(group({ crawlCells: whole(0, 1000), stunDexPenalty: DEX_PENALTY })),
  /** Each bearer pays the `cost` in combat. */
  lifting: added(group({ mostBearers: whole(1, 20), cost: COST })),
  journey: added(JOURNEY),
  creation: added(CREATION),
  encounters: added(ENCOUNTERS),
  growth: added(GROWTH),
});

/** Plain data that picks one option for each stage of the rules. */
export type Ruleset = ValueOf<typeof RULESET>;

export type LoadRules = Ruleset["load"];
export type MaRules = Ruleset["ma"];
export type MetricRules = Ruleset["metric"];
export type TurnRules = Ruleset["turn"];
export type RetrievalRules = Ruleset["retrieval"];
export type CombatRules = Ruleset["combat"];
export type JourneyRules = Ruleset["journey"];
export type Band = ValueOf<typeof BAND>;
export type Cost = ValueOf<typeof COST>;
export type Vocabulary = Ruleset["vocabulary"];
export type Scale = Ruleset["scales"][number];
export type LoadState = (typeof LOAD_STATES)[number];
export type Terrain = (typeof TERRAINS)[number];
export type RetrievalRow = (typeof RETRIEVAL_ROWS)[number];

/** Whether the ruleset has a scale that is measured in meters. */
export function usesMeters({ scales }: Pick<Ruleset, "scales">): boolean {
  return scales.some((scale) => scale !== "hexes");
}
