import { arcOf, type Facing, type Pixel } from "../../rules/combat/facing.ts";
import { isReadyWeapon } from "../../rules/combat/weapons.ts";
import type { Derived } from "../../rules/figure/derive.ts";
import { type Footing, OPEN_GROUND } from "../../rules/movement/figures.ts";
import { gapOf } from "../../rules/movement/lines.ts";
import { type Circle, type Ray, rayAt } from "../../rules/movement/rays.ts";
import type { Cell } from "../../rules/movement/reach.ts";
import type { CombatRules } from "../../rules/ruleset/types.ts";
import type { FigureActor } from "../actors.ts";
import { trainOf } from "../burdens.ts";
import { facingOf } from "../combat/facing.ts";
import { areFoes } from "../combat/sides.ts";
import { isStanding } from "../defeat.ts";
import {
  type Body,
  bodyAt,
  type Occupant,
  occupantAt,
  overlaps,
  pointsBeside,
  type Position,
  radiusApart,
  radiusBeside,
  shifted,
  storedPosition,
} from "../space/bodies.ts";
import { isWallBetween, occupantOf, withMount } from "../space/distance.ts";
import { Occupancy, occupancyOf } from "../space/occupancy.ts";
import { isSeen } from "../space/sight.ts";

type Token = TokenDocument.Implementation;

/** Whether a token's move has legs still to come. */
export function isUnderWay({ movement }: Token): boolean {
  return (movement?.pending.waypoints.length ?? 0) > 0;
}

/** A cache, so that a step searches no inventory. Its key, `derived`, is new each time an actor is prepared. */
const armed = new WeakMap<Derived, boolean>();

function isArmed(actor: FigureActor): boolean {
  const { derived } = actor.system;
  const isArmedNow = armed.get(derived) ?? (actor.figure.items ?? []).some(isReadyWeapon);
  armed.set(derived, isArmedNow);
  return isArmedNow;
}

/** Where each token that is between two legs of a move set out. A rider may have left its mount's token there. */
const origins = new WeakMap<Token, Occupant>();

/** Foundry makes a drag leg by leg. Call this as each leg is settled, so that all are judged as the ruler judged them. */
export function noteLeg(token: Token, isLast: boolean): void {
  if (isLast) origins.delete(token);
  else origins.set(token, originOf(token) ?? occupantOf(token));
}

function originOf(token: Token): Occupant | undefined {
  return isUnderWay(token) ? origins.get(token) : undefined;
}

/** What a standing figure is to the one that moves. */
interface Role {
  /** A foe that it already stands on does not bar it, or it could never leave. */
  bars: boolean;
  engages: boolean;
  /** Null where it engages all around. */
  facing: Facing | null;
}

/** Where the moving token's center may meet a figure. Unless it `halts` a move, the move only cannot end there. */
export interface Disc extends Circle {
  occupant: Occupant;
  halts: boolean;
  /** The way that the figure looks, if only the half of the disc ahead of it halts a move. */
  front: Ray | null;
}

export interface CrowdOptions {
  /** Leaves out the figures that this user cannot see. All that is shown before a move must. */
  seenOnly?: boolean;
  /** Where the tokens that move in the same update will be. */
  places?: ReadonlyMap<Token, Position>;
  /** The foes that the figure must stay beside. */
  holders?: readonly Occupant[];
}

/** The other figures on a scene as one token meets them. It remembers what it reads, so use it for one question only. */
export class Crowd {
  readonly grid: foundry.grid.BaseGrid;
  /** The token's body where it stands now. */
  readonly body: Body;
  readonly #token: Token;
  readonly #rules: CombatRules;
  readonly #options: CrowdOptions;
  readonly #occupancy: Occupancy;
  readonly #origin: Occupant | undefined;
  readonly #arriving: Occupant[];
  /** Those that move with it, and so are never in its way. */
  readonly #train: Actor.Implementation[];
  readonly #roles: Map<Occupant, Role | null> = new Map();

  constructor(token: Token, scene: Scene.Implementation, rules: CombatRules, options: CrowdOptions = {}) {
    this.grid = scene.grid;
    this.body = bodyAt(token, scene.grid);
    this.#token = token;
    this.#train = token.actor ? trainOf(token.actor).slice(1) : [];
    this.#rules = rules;
    this.#options = options;
    this.#occupancy = occupancyOf(scene);
    this.#origin = originOf(token) ?? this.#occupancy.byToken.get(token.id);
    this.#arriving = [...(options.places ?? [])].map(([other, place]) =>
      occupantAt(other, scene.grid, place),
    );
  }

  /** Changes with anything about the other figures that could change a footing. */
  describe(): unknown[] {
    return [...this.#occupancy.byToken.values()].flatMap((occupant) => {
      const role = this.#roleOf(occupant);
      return role ? [role, withMount(occupant).map(({ token }) => [storedPosition(token), token.level])] : [];
    });
  }

  /** Without a grid: the discs outside which every footing is open ground, for a figure that is not engaged. */
  discs(): Disc[] {
    const { grid, body } = this;
    return [...this.#occupancy.byToken.values()].flatMap((occupant) => {
      const role = this.#roleOf(occupant);
      if (!role) return [];
      // A rotation of 0 faces down the map.
      const front = role.facing && rayAt(occupant.center, ((role.facing.angle + 90) * Math.PI) / 180);
      const fronts = (role.engages ? withMount(occupant) : []).flatMap((part) =>
        this.bodiesAt(body).map((own) => ({
          center: part.center,
          radius: radiusBeside(grid, own, part) + gapOf(own.center, body.center),
          occupant,
          halts: true,
          front,
        })),
      );
      return [
        {
          center: occupant.center,
          radius: radiusApart(grid, body, occupant),
          occupant,
          halts: role.bars,
          front: null,
        },
        ...fronts,
      ];
    });
  }

  /** The token's body at some place, and its mount's, which is taken to come along. */
  bodiesAt(body: Body): Body[] {
    const origin = this.#origin;
    if (!origin?.mount) return [body];
    const [from, to] = [origin.center, body.center];
    return [
      body,
      shifted(origin.mount, this.grid, to.x - from.x, to.y - from.y, body.bottom - origin.bottom),
    ];
  }

  /** A quick test that spares `footingOf`. `footprint` leads from a cell to each of those of `bodiesAt`. */
  isOpenAt({ i, j }: Cell, footprint: readonly Cell[]): boolean {
    if (this.#options.holders?.length || this.#arriving.length > 0) return false;
    for (const offset of footprint) if (this.#occupancy.isNearAny(i + offset.i, j + offset.j)) return false;
    return true;
  }

  /** It is `OPEN_GROUND` itself where no figure is near. A caller that knows which are near spares the search. */
  footingOf(body: Body, near?: readonly Occupant[]): Footing {
    const bodies = this.bodiesAt(body);
    const strays = !!this.#options.holders?.some((foe) => !this.#touches(bodies, foe));
    let footing = strays ? { ...OPEN_GROUND, strays } : OPEN_GROUND;
    for (const occupant of near ?? this.#near(bodies)) {
      const role = this.#roleOf(occupant);
      if (!role) continue;
      const isTaken = this.#rules.obstacles && overlaps(this.grid, body, occupant);
      footing = {
        strays,
        taken: footing.taken || isTaken,
        barred: footing.barred || (isTaken && role.bars),
        engaged: footing.engaged || this.#engages(occupant, bodies),
      };
    }
    return footing;
  }

  engagersOf(body: Body): Occupant[] {
    const bodies = this.bodiesAt(body);
    return [...this.#near(bodies)].filter((occupant) => this.#engages(occupant, bodies));
  }

  #near(bodies: readonly Body[]): Iterable<Occupant> {
    const [{ places }, near = []] = [this.#options, this.#occupancy.near(bodies)];
    return places?.size ? [...[...near].filter(({ token }) => !places.has(token)), ...this.#arriving] : near;
  }

  /** Whether any of some bodies is beside an occupant or its mount, at a point that `counts`. */
  #touches(
    bodies: readonly Body[],
    occupant: Occupant,
    counts: (part: Occupant, point: Pixel) => boolean = () => true,
  ): boolean {
    return withMount(occupant).some((part) =>
      bodies.some((body) => pointsBeside(this.grid, body, part).some((point) => counts(part, point))),
    );
  }

  #engages(occupant: Occupant, bodies: readonly Body[]): boolean {
    const role = this.#roleOf(occupant);
    if (!role?.engages) return false;
    return this.#touches(
      bodies,
      occupant,
      (part, point) =>
        (!role.facing || arcOf(role.facing, occupant.center, point) === "front") &&
        !isWallBetween(part, point),
    );
  }

  #roleOf(occupant: Occupant): Role | null {
    if (!this.#roles.has(occupant)) this.#roles.set(occupant, this.#findRole(occupant));
    return this.#roles.get(occupant) ?? null;
  }

  #findRole(occupant: Occupant): Role | null {
    const [mover, { token }] = [this.#token, occupant];
    const { actor } = token;
    if (token.id === mover.id || !actor?.isFigure() || !isStanding(token)) return null;
    if (this.#train.includes(actor) || (this.#options.seenOnly && !isSeen(token))) return null;
    const isFoe = areFoes(mover, token);
    // The sheet says that a figure is engaged, which would give a hidden foe away.
    const isOpen = !token.hidden && !mover.hidden;
    const engages =
      this.#rules.engagement && isFoe && isOpen && !actor.statuses.has("prone") && isArmed(actor);
    return {
      bars: isFoe && !overlaps(this.grid, this.body, occupant),
      engages,
      facing: engages && this.#rules.facing ? facingOf(token) : null,
    };
  }
}
