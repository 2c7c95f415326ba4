import { activeRuleset } from "../../data/ruleset-setting.ts";
import { findActor, nameFor, uuidOf } from "../../queries/actors.ts";
import { isHelpless } from "../../queries/defeat.ts";
import { ridersOf, storedMountUuid } from "../../queries/riders.ts";
import { isTemplate } from "../../queries/template-actors.ts";
import { chargeFor } from "../../rules/costs/turn.ts";
import { type Outcome, type Refusal, refuse } from "../../rules/refusal.ts";
import { updating } from "../../writer/write.ts";
import { actFor } from "../costs/act.ts";
import { defineSpending } from "../costs/spend.ts";
import { payerOf } from "../costs/turn-request.ts";
import { linkActors, seatedWith } from "../holders/link-triggers.ts";
import type { ChangeOptions } from "../inventory/change.ts";

function checkRide(
  rider: Actor.Implementation,
  mount: Actor.Implementation | null,
  user: User.Implementation = game.user,
): Refusal | null {
  if (!mount) return refuse("actorMissing");
  if (!mount.testUserPermission(user, "OBSERVER")) return refuse("notObserved");
  if (!mount.isFigure() || mount.type !== "creature" || mount === rider)
    return refuse("notAMount", { name: nameFor(user, mount) });
  if (isHelpless(mount)) return refuse("mountIsDown", { name: nameFor(user, mount) });
  const template = [rider, mount].find(isTemplate);
  if (template) return refuse("isTemplate", { name: nameFor(user, template) });
  return storedMountUuid(mount) || ridersOf(rider).length > 0 ? refuse("ridesItself") : null;
}

/** Holds a plain update of `system.mountUuid` to the same rules as `ride`. */
export function checkMountChange(rider: Actor.Implementation, changes: object): Refusal | null {
  const uuid = foundry.utils.getProperty(changes, "system.mountUuid");
  const isNew = typeof uuid === "string" && !!uuid && uuid !== storedMountUuid(rider);
  return isNew ? checkRide(rider, findActor(uuid)) : null;
}

const requestSeat = defineSpending("ride", ({ actor, user }, mountUuid: string | null) => {
  const refusal = mountUuid === null ? null : checkRide(actor, findActor(mountUuid), user);
  return refusal ?? { ok: true, act: [updating(actor, { system: { mountUuid } })] };
});

/** Puts a figure on a mount. In combat that is paid for. */
export function ride(
  rider: Actor.Implementation,
  mount: Actor.Implementation,
  options: ChangeOptions = {},
): Promise<Outcome> {
  return actFor(rider, "ride", async (acting) => {
    const spending = {
      actor: rider,
      turn: payerOf(acting, options.waive),
      charge: chargeFor("mount", activeRuleset().turn),
    };
    const seated = await requestSeat(spending, uuidOf(mount));
    if (seated.ok) await linkActors(seatedWith(rider));
    return seated.ok ? { ok: true } : seated;
  });
}

export function dismount(rider: Actor.Implementation): Promise<Outcome> {
  const charge = chargeFor("mount", activeRuleset().turn);
  return actFor(rider, "dismount", () => requestSeat({ actor: rider, turn: null, charge }, null));
}
