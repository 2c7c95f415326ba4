import { findActor, nameFor, observes, uuidOf } from "../../queries/actors.ts";
import { ridersOf, storedMountUuid } from "../../queries/riders.ts";
import { isTemplate } from "../../queries/template-actors.ts";
import { chargeFor } from "../../rules/costs/turn.ts";
import { type Outcome, type Refusal, refuse } from "../../rules/refusal.ts";
import { actFor } from "../costs/act.ts";
import { pay } from "../costs/spend.ts";
import { payerOf } from "../costs/turn-request.ts";
import type { ChangeOptions } from "../inventory/change.ts";
import { linkActors, seatedWith } from "../inventory/holders/link-triggers.ts";

function checkRide(rider: Actor.Implementation, mount: Actor.Implementation | null): Refusal | null {
  if (!mount) return refuse("actorMissing");
  if (!observes(mount)) return refuse("notObserved");
  if (!mount.isFigure() || mount.type !== "creature" || mount === rider)
    return refuse("notAMount", { name: nameFor(game.user, mount) });
  const template = [rider, mount].find(isTemplate);
  if (template) return refuse("isTemplate", { name: nameFor(game.user, template) });
  return storedMountUuid(mount) || ridersOf(rider).length > 0 ? refuse("ridesItself") : null;
}

/** Holds a plain update of `system.mountUuid` to the same rules as `ride`. */
export function checkMountChange(rider: Actor.Implementation, changes: object): Refusal | null {
  const uuid = foundry.utils.getProperty(changes, "system.mountUuid");
  const isNew = typeof uuid === "string" && !!uuid && uuid !== storedMountUuid(rider);
  return isNew ? checkRide(rider, findActor(uuid)) : null;
}

async function seat(rider: Actor.Implementation, mountUuid: string | null): Promise<Outcome> {
  await rider.update({ system: { mountUuid } });
  // An update of a token's actor may not reach the Actor class, which does this for any other.
  if (mountUuid && rider.isToken) await linkActors(seatedWith(rider));
  return { ok: true };
}

/** Puts a figure on a mount. In combat that is paid for. */
export function ride(
  rider: Actor.Implementation,
  mount: Actor.Implementation,
  options: ChangeOptions = {},
): Promise<Outcome> {
  return actFor(rider, "ride", async (acting) => {
    const payer = payerOf(acting, options.waive);
    const paid =
      checkRide(rider, findActor(uuidOf(mount))) ??
      (payer && (await pay(payer, chargeFor("mount", payer.rules))));
    return paid?.ok === false ? paid : seat(rider, mount.uuid);
  });
}

export function dismount(rider: Actor.Implementation): Promise<Outcome> {
  return actFor(rider, "dismount", () => seat(rider, null));
}
