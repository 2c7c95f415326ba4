import { onEach } from "../hooks.ts";
import { actorsWhere, type FigureActor, findActor } from "./actors.ts";
import { isHelpless } from "./defeat.ts";
import { heirOf, originalOf } from "./template-actors.ts";

declare module "fvtt-types/configuration" {
  namespace Hooks {
    interface HookConfig {
      /** A mount's figures changed with its riders, and so without a write to the mount. */
      "packAndPace.ridersChanged": (mount: Actor.Implementation) => void;
    }
  }
}

/** Keyed by rider. Only the rider stores the link, so each client keeps this index to derive a mount's load from. */
const seats = new Map<string, { mountUuid: string; mass: number }>();

/** Read from the stored data, since an effect could otherwise seat a figure on any mount, unchecked. */
export function storedMountUuid(actor: Actor.Implementation): string | null {
  return actor.isFigure() ? actor.system._source.mountUuid : null;
}

/** What a figure rides. While its mount is helpless, it is on foot. */
export function mountOf(rider: Actor.Implementation): FigureActor | null {
  const mount = seatOf(rider);
  return mount && !isHelpless(mount) ? mount : null;
}

/** A figure's mount, fallen or not. A mount that rides something itself carries nobody, so no loop can form. */
export function seatOf(rider: Actor.Implementation): FigureActor | null {
  const uuid = storedMountUuid(rider);
  const mount = uuid ? findActor(uuid) : null;
  if (!mount?.isFigure() || storedMountUuid(mount)) return null;
  const original = originalOf(rider);
  return storedMountUuid(original) !== uuid || heirOf(original) === rider ? mount : null;
}

/** Every figure that names a mount. Unlike `ridersOf`, it does not wait for them to be prepared. */
export function storedRiders(): Actor.Implementation[] {
  return actorsWhere((source) => !!foundry.utils.getProperty(source, "system.mountUuid"));
}

export function ridersOf(mount: Actor.Implementation): Actor.Implementation[] {
  return [...seats].flatMap(([uuid, seat]) => (seat.mountUuid === mount.uuid && findActor(uuid)) || []);
}

export function riderMassOn(mount: Actor.Implementation): number {
  let mass = 0;
  for (const seat of seats.values()) if (seat.mountUuid === mount.uuid) mass += seat.mass;
  return mass > 0 && isHelpless(mount) ? 0 : mass;
}

function reseat(uuid: string): void {
  const rider = findActor(uuid);
  const mountUuid = rider && seatOf(rider)?.uuid;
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
  if (concernsMount && actor.id && game.ready) void Promise.resolve(actor.uuid).then(reseat);
}

/** Seats the riders of a world that has just loaded, and follows them as tokens come, go and are linked. */
export function trackRiders(): void {
  const reseatAll = (): void => {
    const riders = storedRiders().flatMap((rider) => heirOf(rider) ?? rider);
    new Set([...seats.keys(), ...riders.map(({ uuid }) => uuid)]).forEach(reseat);
  };
  reseatAll();
  onEach(["deleteActor", "createToken", "deleteToken", "createScene", "deleteScene"], reseatAll);
  Hooks.on("updateToken", (_token, changes) => {
    if ("actorLink" in changes || "actorId" in changes) reseatAll();
  });
}
