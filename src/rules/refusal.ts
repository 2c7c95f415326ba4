/** Values for a message. One named `mass`, or ending in `Mass`, is in pounds and is shown in the world's unit. */
export type Details = Record<string, string | number>;

/** Why something cannot be done. `reason` is a code; the language file has its text under `Refusal`. */
export interface Refusal<Reason extends string = string> {
  ok: false;
  reason: Reason;
  details?: Details;
}

export type Outcome<Value extends object = object> = ({ ok: true } & Value) | Refusal;

export function refuse<Reason extends string>(reason: Reason, details?: Details): Refusal<Reason> {
  return details ? { ok: false, reason, details } : { ok: false, reason };
}
