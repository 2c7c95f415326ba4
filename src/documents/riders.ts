import { onEach } from "../hooks.ts";
import type { FigureActor } from "./actor.ts";
import { actorsWhere, findActor } from "./find.ts";

declare module "fvtt-types/configuration" {
  namespace Hooks {
    interface HookConfig {
      /** A mount's figures changed with its riders, and so without a write to the mount. */
      "packAndPace.ridersChanged": (mount: Actor.Implementation) => void;
    }
  }
}

/** By rider. Only the rider stores the link, so each client keeps this index to derive a mount's load from. */
const seats = new Map<string, { mountUuid: string; mass: number }>();

/** What a figure rides. A mount that rides something itself carries nobody, so no loop can form. */
export function mountOf(rider: Actor.Implementation): FigureActor | null {
  const mount = rider.isFigure() && rider.system.mountUuid ? findActor(rider.system.mountUuid) : null;
  return mount?.isFigure() && !mount.system.mountUuid ? mount : null;
}

export function ridersOf(mount: Actor.Implementation): Actor.Implementation[] {
  return [...seats].flatMap(([uuid, seat]) => (seat.mountUuid === mount.uuid && findActor(uuid)) || []);
}

export function riderMassOn(mount: Actor.Implementation): number {
  let mass = 0;
  for (const seat of seats.values()) if (seat.mountUuid === mount.uuid) mass += seat.mass;
  return mass;
}

function reseat(uuid: string): void {
  const rider = findActor(uuid);
  const mountUuid = rider && mountOf(rider)?.uuid;
  const seat =
    mountUuid && rider.isFigure()
      ? { mountUuid, mass: rider.system.bodyMass + rider.system.derived.load.mass }
      : undefined;
  const old = seats.get(uuid);
  if (old?.mountUuid === seat?.mountUuid && old?.mass === seat?.mass) return;
  if (seat) seats.set(uuid, seat);
  else seats.delete(uuid);
  for (const mount of [...new Set([old?.mountUuid, seat?.mountUuid])].flatMap(
    (key) => findActor(key ?? "") ?? [],
  )) {
    mount.reset();
    mount.render();
    Hooks.callAll("packAndPace.ridersChanged", mount);
  }
}

/** Called as a figure is prepared. The mount is prepared again afterwards, and only if its burden changed. */
export function notePrepared(actor: FigureActor): void {
  const concernsMount = actor.system.mountUuid || (seats.size > 0 && seats.has(actor.uuid));
  if (concernsMount && game.ready) void Promise.resolve(actor.uuid).then(reseat);
}

/** Seats the riders of a world that has just loaded, and unseats those who are deleted later. */
export function trackRiders(): void {
  for (const { uuid } of actorsWhere((source) => !!foundry.utils.getProperty(source, "system.mountUuid")))
    reseat(uuid);
  onEach(["deleteActor", "deleteToken", "deleteScene"], () => Array.from(seats.keys()).forEach(reseat));
}
