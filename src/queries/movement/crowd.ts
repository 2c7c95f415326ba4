import { arcOf, type Facing } from "../../rules/combat/facing.ts";
import { isReadyWeapon } from "../../rules/combat/weapons.ts";
import type { Derived } from "../../rules/figure/derive.ts";
import { type Footing, OPEN_GROUND } from "../../rules/movement/figures.ts";
import type { Cell } from "../../rules/movement/reach.ts";
import type { CombatRules } from "../../rules/ruleset/types.ts";
import type { FigureActor } from "../actors.ts";
import { facingOf } from "../combat/facing.ts";
import { areFoes, isStanding } from "../combat/foes.ts";
import { mountOf } from "../riders.ts";
import {
  type Body,
  bodyAt,
  type Occupant,
  occupantAt,
  overlaps,
  pointsBeside,
  type Position,
  storedPosition,
} from "./bodies.ts";
import { type Occupancy, occupancyOf } from "./occupancy.ts";

type Token = TokenDocument.Implementation;

/** A cache, so that a step searches no inventory. Its key, `derived`, is new each time an actor is prepared. */
const armed = new WeakMap<Derived, boolean>();

function isArmed(actor: FigureActor): boolean {
  const { derived } = actor.system;
  const isArmedNow = armed.get(derived) ?? (actor.figure.items ?? []).some(isReadyWeapon);
  armed.set(derived, isArmedNow);
  return isArmedNow;
}

/** Off the canvas nobody can tell what a player's tokens see. */
function isSeen(token: Token): boolean {
  return game.user.isGM || (!token.hidden && (token.object?.isVisible ?? !token.parent?.tokenVision));
}

/** What a standing figure is to the one that moves. */
interface Role {
  /** A foe that it already stands on does not bar it, or it could never leave. */
  bars: boolean;
  engages: boolean;
  /** Null where it engages all around. */
  facing: Facing | null;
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
  readonly #arriving: Occupant[];
  readonly #roles: Map<Occupant, Role | null> = new Map();

  constructor(token: Token, scene: Scene.Implementation, rules: CombatRules, options: CrowdOptions = {}) {
    this.grid = scene.grid;
    this.body = bodyAt(token, scene.grid, storedPosition(token));
    this.#token = token;
    this.#rules = rules;
    this.#options = options;
    this.#occupancy = occupancyOf(scene);
    this.#arriving = [...(options.places ?? [])].map(([other, place]) =>
      occupantAt(other, scene.grid, place),
    );
  }

  /** Changes with anything about the other figures that could change a footing. */
  describe(): unknown[] {
    return [...this.#occupancy.occupants].flatMap((occupant) => {
      const [role, { center, bottom, radius, level }] = [this.#roleOf(occupant), occupant];
      return role
        ? [center.x, center.y, bottom, radius, level, role.bars, role.engages, role.facing?.angle]
        : [];
    });
  }

  /** A quick test that spares `footingOf` for a figure of one cell. */
  isOpenAt(cell: Cell): boolean {
    return !this.#options.holders?.length && this.#arriving.length === 0 && !this.#occupancy.isNearAny(cell);
  }

  /** It is `OPEN_GROUND` itself where no figure is near. */
  footingOf(body: Body): Footing {
    const { holders } = this.#options;
    const strays = !!holders?.some((foe) => pointsBeside(this.grid, body, foe).length === 0);
    let footing = strays ? { ...OPEN_GROUND, strays } : OPEN_GROUND;
    for (const occupant of this.#near(body)) {
      const role = this.#roleOf(occupant);
      if (!role) continue;
      const isTaken = this.#rules.obstacles && overlaps(this.grid, body, occupant);
      footing = {
        strays,
        taken: footing.taken || isTaken,
        barred: footing.barred || (isTaken && role.bars),
        engaged: footing.engaged || this.#engages(occupant, body),
      };
    }
    return footing;
  }

  engagersOf(body: Body): Occupant[] {
    return [...this.#near(body)].filter((occupant) => this.#engages(occupant, body));
  }

  #near({ cells }: Body): Iterable<Occupant> {
    const [{ places }, near = []] = [this.#options, this.#occupancy.near(cells)];
    return places?.size ? [...[...near].filter(({ token }) => !places.has(token)), ...this.#arriving] : near;
  }

  #engages(occupant: Occupant, body: Body): boolean {
    const role = this.#roleOf(occupant);
    if (!role?.engages) return false;
    return pointsBeside(this.grid, body, occupant).some(
      (point) =>
        (!role.facing || arcOf(role.facing, occupant.center, point) === "front") &&
        !this.#occupancy.isWalledOff(occupant, point),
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
    if (this.#ridesWith(actor) || (this.#options.seenOnly && !isSeen(token))) return null;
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

  /** A mount and all its riders share their cells. */
  #ridesWith(other: Actor.Implementation): boolean {
    const { actor } = this.#token;
    return !!actor && actor !== other && (mountOf(actor) ?? actor) === (mountOf(other) ?? other);
  }
}
