import { report } from "../../notify.ts";
import { findActor } from "../../queries/actors.ts";
import { type Outcome, refuse } from "../../rules/refusal.ts";
import type { Planned } from "../../writer/carry-out.ts";
import { defineRequest } from "../../writer/requests.ts";
import { updating } from "../../writer/write.ts";
import { actingFor } from "../costs/turn-request.ts";

interface Adjustment {
  uuid: string;
  /** Under `system`. */
  path: string;
  by: number;
}

const requestAdjustment = defineRequest<Adjustment>("adjustNumber", {
  actors: ({ uuid }) => [uuid],
  plan({ uuid, path, by }, user): Planned {
    const acting = actingFor(findActor(uuid), user);
    if (!acting.ok) return acting;
    const value = Number(foundry.utils.getProperty(acting.actor._source, `system.${path}`)) + by;
    if (!Number.isFinite(value)) return refuse("writeFailed");
    return {
      ok: true,
      act: [updating(acting.actor, foundry.utils.expandObject({ [`system.${path}`]: value }))],
    };
  },
});

/** Adds to one of a figure's stored numbers, as it is by the time of the write. */
export async function adjustNumber(
  { uuid }: Actor.Implementation,
  path: string,
  by: number,
): Promise<Outcome> {
  return report(await requestAdjustment({ uuid, path, by }));
}
