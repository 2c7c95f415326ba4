import type { Bearing } from "../../rules/combat/attack.ts";
import { arcOf } from "../../rules/combat/facing.ts";
import { zoneAt, zonesOf } from "../movement/scene.ts";
import { centersOf, storedPosition } from "../space/bodies.ts";
import { bodiesOf, distanceBetween, gridOf } from "../space/distance.ts";
import { spotOf } from "../space/spots.ts";
import { facingOf } from "./facing.ts";

type Token = TokenDocument.Implementation;

function zoneBetween(attacker: Token, target: Token, isLevel: boolean): Bearing["zone"] {
  const [from, to] = [spotOf(attacker).level, spotOf(target).level];
  if (from && to && from !== to) return "other";
  const zones = attacker.parent ? zonesOf(attacker.parent) : [];
  if (zones.length === 0) return null;
  const [own, theirs] = [attacker, target].map((token) => zoneAt(token, storedPosition(token), zones));
  if (own !== theirs) return "other";
  return own && isLevel ? "same" : null;
}

/** Where one token stands as seen from another on its scene. */
export function bearingOf(attacker: Token, target: Token): Bearing {
  const grid = gridOf(attacker);
  const { cells, up } = distanceBetween(attacker, target);
  const [facing, center] = [facingOf(attacker), spotOf(attacker)];
  const theirs = bodiesOf(target).flatMap((body) => centersOf(grid, body));
  return {
    cells,
    zone: zoneBetween(attacker, target, up <= 1),
    isInFront: theirs.some((cell) => arcOf(facing, center, cell) === "front"),
    arc: target.actor?.isFigure() ? arcOf(facingOf(target), spotOf(target), center) : "front",
  };
}
