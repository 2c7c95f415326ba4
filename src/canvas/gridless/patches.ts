import { bordersOfRegion, type DrawnZone, firstAt } from "../../queries/movement/scene.ts";
import type { Waypoint } from "../../queries/movement/waypoints.ts";
import { PIXEL_LEEWAY } from "../../queries/space/bodies.ts";
import type { Pixel } from "../../rules/combat/facing.ts";
import { type Area, simplified } from "../../rules/movement/borders.ts";
import { type Bend, bendsAround } from "../../rules/movement/fans.ts";
import { gapOf, type Line, toward } from "../../rules/movement/lines.ts";
import { ALL_AROUND, circleAround, TURN } from "../../rules/movement/rays.ts";
import { SHORT_OF } from "./walls.ts";

type Region = RegionDocument.Implementation;
type Token = TokenDocument.Implementation;

/** Where the token's center is while it is in a Zone or, without one, in a Region's terrain. */
export interface Patch extends Area {
  /** The border without its bulges. */
  outline: Line[];
  region: Region;
  zone: DrawnZone | null;
}

type Place = Pick<Patch, "center" | "radius" | "zone">;

/** In cells: the most between two points of a border at which a way may bend. */
const BEND_SPACING = 2;
/** In pixels: a border that bulges by less has no corner there. */
const BULGE = 20;

/** The same function, which works out each answer only once. */
function remembered<Key, Value extends object>(find: (key: Key) => Value): (key: Key) => Value {
  const answers = new Map<Key, Value>();
  return (key) => {
    let answer = answers.get(key);
    if (!answer) answers.set(key, (answer = find(key)));
    return answer;
  };
}

function patchOf(region: Region, zone: DrawnZone | null, across: number = 0, down: number = 0): Patch {
  const shift = ({ x, y }: Pixel): Pixel => ({ x: x + across, y: y + down });
  const border = simplified(bordersOfRegion(region), SHORT_OF).map(([from, to]): Line => [
    shift(from),
    shift(to),
  ]);
  const { center, radius } = circleAround(border.map(([from]) => from));
  return { center, radius, border, outline: simplified(border, BULGE), region, zone };
}

/** A bend on either side of each joint of a border, each open on its own side. */
function besideJoints(border: readonly Line[]): Bend[] {
  return bendsAround(border, 0).flatMap(({ point, open }) =>
    [open, { first: open.first + open.width, width: TURN - open.width }].map((side) => ({
      point: toward(point, side.first + side.width / 2, PIXEL_LEEWAY),
      open: side,
      isBorder: true,
    })),
  );
}

function allAround({ point }: Bend): Bend {
  return { point, open: ALL_AROUND, isBorder: true };
}

/** The Zones come first, in their order. A token is in terrain if any of its test points is. */
export function patchesOf(
  token: Token,
  origin: Waypoint,
  zones: readonly DrawnZone[],
  rough: readonly Region[],
): Patch[] {
  const { x, y } = token.getCenterPoint(origin);
  return [
    ...zones.map((zone) => patchOf(zone.region, zone)),
    ...token
      .getContainmentTestPoints(origin)
      .flatMap((point) => rough.map((region) => patchOf(region, null, x - point.x, y - point.y))),
  ];
}

/** A Region may be above or below the token. */
export function isAtHeight(token: Token, origin: Waypoint, { region, zone, outline }: Patch): boolean {
  const center = token.getCenterPoint(origin);
  return besideJoints(outline).some(({ point: { x, y } }) =>
    zone
      ? region.testPoint({ x, y, elevation: origin.elevation })
      : token.testInsideRegion(region, { ...origin, x: origin.x + x - center.x, y: origin.y + y - center.y }),
  );
}

export interface Borders {
  /** Where a way gets for nothing once it is at a bend: anywhere in its Zone, or else no farther. */
  placeOf: (point: Pixel) => Place;
  /** The bends of some patches, for the ways that start in a Zone or in none. */
  bendsAmong: (near: readonly Patch[], start: DrawnZone | null) => Bend[];
  /** The corners that a fan must not cut. A Zone with any of the bends that were reached is filled from those. */
  cornersAfter: (reached: readonly Bend[]) => Pixel[];
}

/** Where ways bend at the borders of Zones and terrain. */
export function bordersAmong(
  patches: readonly Patch[],
  { size }: foundry.grid.BaseGrid,
  elevation: number,
): Borders {
  const spacing = BEND_SPACING * size;

  const placeOf = remembered((point: Pixel): Place => {
    const near = patches.filter(({ center, radius }) => gapOf(center, point) <= radius);
    const zones = near.flatMap((patch) => patch.zone ?? []);
    const zone = firstAt({ x: point.x, y: point.y, elevation }, zones);
    const { center, radius } = (zone && near.find((patch) => patch.zone === zone)) ?? {
      center: point,
      radius: 0,
    };
    return { center, radius, zone };
  });

  const isOutside = ({ point }: Bend): boolean => !placeOf(point).zone;
  const bendsOf = remembered(({ zone, border, outline }: Patch): Bend[] => {
    if (!zone) return bendsAround(simplified(border, 0, spacing), PIXEL_LEEWAY).map(allAround);
    // A Zone is free to cross, so a way through it bends only in its corners. A way around it keeps clear of any bulge.
    const inner = besideJoints(outline).filter(({ point }) => placeOf(point).zone === zone);
    const outer = bendsAround(outline, PIXEL_LEEWAY + (outline.length < border.length ? BULGE : 0));
    return [...inner.map(allAround), ...outer.filter(isOutside)];
  });
  /** Where the ways from inside a Zone leave it for open ground. */
  const exitsOf = remembered(({ border }: Patch): Bend[] =>
    besideJoints(simplified(border, BULGE, spacing)).filter(isOutside),
  );

  const bendsAmong: Borders["bendsAmong"] = (near, start) =>
    ([] as Bend[]).concat(
      ...near.map(bendsOf),
      ...near.filter(({ zone }) => zone && zone === start).map(exitsOf),
    );
  const cornersAfter: Borders["cornersAfter"] = (reached) => {
    const filled = new Set(
      reached.filter(({ isBorder }) => isBorder).map(({ point }) => placeOf(point).zone),
    );
    return patches
      .filter(({ zone }) => !zone || !filled.has(zone))
      .flatMap(({ outline }) => outline.map(([corner]) => corner));
  };
  return { placeOf, bendsAmong, cornersAfter };
}
