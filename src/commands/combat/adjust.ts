import { report } from "../../notify.ts";
import { type Outcome, refuse } from "../../rules/refusal.ts";
import type { Planned } from "../../writer/carry-out.ts";
import { updating, type Write } from "../../writer/write.ts";
import { defineFigureRequest } from "../costs/turn-request.ts";
import { withFalls } from "./falling.ts";

/** The number at a path under `system`, before Active Effects. Writing back the prepared one would store their result. */
export function storedNumber(actor: Actor.Implementation, path: string): number {
  return Number(foundry.utils.getProperty(actor._source, `system.${path}`));
}

export function adjusting(actor: Actor.Implementation, path: string, by: number): Write {
  return updating(actor, foundry.utils.expandObject({ [`system.${path}`]: storedNumber(actor, path) + by }));
}

const requestAdjustment = defineFigureRequest(
  "adjustNumber",
  async ({ actor }, [path, by]: [string, number]): Promise<Planned> =>
    Number.isFinite(storedNumber(actor, path) + by)
      ? { ok: true, act: await withFalls([adjusting(actor, path, by)]) }
      : refuse("writeFailed"),
);

/** Adds to one of a figure's stored numbers, as it is by the time of the write. */
export async function adjustNumber(actor: Actor.Implementation, path: string, by: number): Promise<Outcome> {
  return report(await requestAdjustment(actor, [path, by]));
}
