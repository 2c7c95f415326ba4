import { configOf, game } from "../core/globals.ts";
import { BooleanField, type DataField, NumberField, SchemaField, StringField } from "../data/fields.ts";
import type { Data } from "../store/protocol.ts";
import type { ActiveEffect } from "./active-effect.ts";
import type { Combat } from "./combat.ts";

const SECONDS_IN: Record<string, number> = {
  seconds: 1,
  minutes: 60,
  hours: 3600,
  days: 86_400,
  months: 30 * 86_400,
  years: 365 * 86_400,
};
export const DURATION_UNITS = ["rounds", "turns", ...Object.keys(SECONDS_IN)];

export interface Duration {
  value: number | null;
  units: string;
  expiry: string | null;
  expired: boolean;
  seconds: number | null;
  remaining: number;
  label: string;
}

export interface Start {
  time: number;
  combat: string | null;
  combatant?: string | null;
  round: number | null;
  turn: number | null;
}

export function durationField(): DataField {
  const initial = (source?: Data): string | null => (typeof source?.value === "number" ? "turnStart" : null);
  return new SchemaField({
    value: new NumberField({ required: true, integer: true, min: 0 }),
    units: new StringField({ required: true, choices: DURATION_UNITS, initial: "seconds" }),
    expiry: new StringField({ required: true, blank: false, nullable: true, initial }),
    expired: new BooleanField(),
  });
}

/** Foundry 13 had a field for each unit, and kept the start among them. */
export function migrateDuration(source: Data): void {
  const old = (source.duration ?? {}) as Data;
  const units = ["seconds", "rounds", "turns"].find((key) => typeof old[key] === "number");
  if (units && !("value" in old)) source.duration = { value: old[units], units };
  const { startTime: time, combat = null, startRound: round = null, startTurn: turn = null } = old;
  if (typeof time === "number") source.start ??= { time, combat, round, turn };
}

/** Rounds and turns are counted only by the combat in which the effect began. */
function elapsed({ start, duration: { units } }: ActiveEffect): number {
  if (!start) return 0;
  const unit = SECONDS_IN[units];
  if (unit) return (game.time.worldTime - start.time) / unit;
  const combat = game.combats.get(start.combat);
  if (!combat) return 0;
  const rounds = combat.round - (start.round ?? 0);
  return units === "rounds" ? rounds : rounds * combat.turns.length + (combat.turn ?? 0) - (start.turn ?? 0);
}

export function prepareDuration(effect: ActiveEffect): void {
  const { value, units } = effect.duration;
  const unit = SECONDS_IN[units];
  const remaining = (): number => (value === null ? Infinity : Math.ceil(value - elapsed(effect)));
  const label = (): string => {
    const left = Math.max(remaining(), 0);
    return value === null ? "" : `${left} ${left === 1 ? units.slice(0, -1) : units}`;
  };
  Object.defineProperties(effect.duration, {
    seconds: { value: unit && value !== null ? value * unit : null, configurable: true },
    remaining: { get: remaining, configurable: true },
    label: { get: label, configurable: true },
  });
}

function startedEffects(): ActiveEffect[] {
  const tokens = game.scenes.contents.flatMap((scene) => scene.tokens.filter(({ actorLink }) => !actorLink));
  return [...game.actors, ...tokens.flatMap(({ actor }) => actor ?? [])]
    .flatMap((actor) => [actor, ...actor.items])
    .flatMap(({ effects }) => effects.contents)
    .filter(({ start, isTemporary, duration }) => start && isTemporary && !duration.expired);
}

/** Expires the effects for which both their time and their event are reached. */
export async function expireEffects(event: string, context: { combat?: Combat } = {}): Promise<void> {
  const action = configOf("ActiveEffect").expiryAction;
  if (!game.user.isActiveGM || !action) return;
  for (const effect of startedEffects()) {
    const { value, remaining } = effect.duration;
    const isDue = (value === null || remaining <= 0) && effect.isExpiryEvent(event, context);
    if (isDue && effect.parent?.getEmbeddedCollection("ActiveEffect").has(effect.id))
      await (action === "delete" ? effect.delete() : effect.update({ "duration.expired": true }));
  }
}
