import { type Outcome, type Refusal, refuse } from "../../rules/refusal.ts";
import { chargeFor } from "../../rules/turn/turn.ts";
import { findActor, nameFor, observes, uuidOf } from "../find.ts";
import type { ChangeOptions } from "../inventory/change.ts";
import { ridersOf } from "../riders.ts";
import { actOnce } from "./once.ts";
import { payerOf } from "./request.ts";
import { pay } from "./spend.ts";

function checkRide(rider: Actor.Implementation, mount: Actor.Implementation | null): Refusal | null {
  if (!mount) return refuse("actorMissing");
  if (!observes(mount)) return refuse("notObserved");
  if (!mount.isFigure() || mount.type !== "creature" || mount === rider)
    return refuse("notAMount", { name: nameFor(game.user, mount) });
  return mount.system.mountUuid || ridersOf(rider).length > 0 ? refuse("ridesItself") : null;
}

async function seat(rider: Actor.Implementation, mountUuid: string | null): Promise<Outcome> {
  await rider.update({ system: { mountUuid } });
  return { ok: true };
}

/** Puts a figure on a mount. In combat that is paid for. */
export function ride(
  rider: Actor.Implementation,
  mount: Actor.Implementation,
  options: ChangeOptions = {},
): Promise<Outcome> {
  return actOnce(rider, "ride", async (acting) => {
    const payer = payerOf(acting, options.waive);
    const paid =
      checkRide(rider, findActor(uuidOf(mount))) ??
      (payer && (await pay(payer, chargeFor("mount", payer.rules))));
    return paid?.ok === false ? paid : seat(rider, mount.uuid);
  });
}

export function dismount(rider: Actor.Implementation): Promise<Outcome> {
  return actOnce(rider, "dismount", () => seat(rider, null));
}
