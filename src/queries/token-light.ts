import { activeRuleset } from "../data/ruleset-setting.ts";
import { field, type FigureItem, type Spot } from "../rules/figure/item.ts";
import { brightest, isShining, type Radii } from "../rules/light/burning.ts";
import { metersPerUnit } from "../rules/movement/scale.ts";
import { tokensOf } from "./actors.ts";
import { isConcealed, pilesOf } from "./inventory/piles.ts";
import { lightBearers, litItemsOf, worldTime } from "./light.ts";

type Token = TokenDocument.Implementation;

/** By UUID, which the preview of a dragged token shares. Preparing a token so needs no look at its actor. */
let carried = new Map<string, { token: Token; meters: Radii }>();

function shiningOn(actor: Actor.Implementation): FigureItem[] {
  return litItemsOf(actor).filter((item) => isShining(item, worldTime()));
}

function radiiOf(items: readonly FigureItem[]): Radii {
  return brightest(items.flatMap((item) => field(item, "light") ?? []));
}

export function inSceneUnits({ bright, dim }: Radii, { grid }: Scene.Implementation): Radii {
  const meters = metersPerUnit(grid, activeRuleset().metric);
  return { bright: bright / meters, dim: dim / meters };
}

/** Looks again at what tokens carry, and returns those whose light has changed. */
export function findCarriedLights(): Token[] {
  const before = carried;
  carried = new Map();
  for (const actor of lightBearers()) {
    const items = shiningOn(actor).filter((item) => field(item, "place") !== "ground");
    if (items.length === 0) continue;
    for (const token of tokensOf(actor)) carried.set(token.uuid, { token, meters: radiiOf(items) });
  }
  const isChanged = (uuid: string): boolean => {
    const [was, is] = [before.get(uuid), carried.get(uuid)];
    return (
      was?.token !== is?.token ||
      was?.meters.bright !== is?.meters.bright ||
      was?.meters.dim !== is?.meters.dim
    );
  };
  return [...new Map([...before, ...carried])].flatMap(([uuid, { token }]) => (isChanged(uuid) ? token : []));
}

export function shiningTokens(): Token[] {
  return [...carried.values()].map(({ token }) => token);
}

/**
 * What a token's prepared light becomes with what it carries. Null leaves it as the GM stored it, which is also so for
 * darkness, and for a beam that reaches farther.
 */
export function lightWithGear({ uuid, parent, light }: Token): (Radii & { angle: number }) | null {
  const meters = carried.get(uuid)?.meters;
  if (!meters || !parent || light.negative) return null;
  const gear = inSceneUnits(meters, parent);
  if (light.angle < 360 && Math.max(light.bright, light.dim) > gear.dim) return null;
  return { ...brightest(light.angle < 360 ? [gear] : [gear, light]), angle: 360 };
}

/** The lights that lie on a scene. That of a hidden token stays dark, as the token's own does. */
export function droppedLights({ id }: Scene.Implementation): { spot: Spot; meters: Radii }[] {
  return lightBearers().flatMap((actor) => {
    const lying = shiningOn(actor).filter((item) => field(item, "ground")?.sceneId === id);
    return (lying.length > 0 ? pilesOf(actor) : []).flatMap(({ spot, itemIds }) => {
      const items = lying.filter(({ _id }) => itemIds.includes(_id));
      return items.length > 0 && !isConcealed(spot) ? { spot, meters: radiiOf(items) } : [];
    });
  });
}
