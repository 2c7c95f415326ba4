import { activeRuleset } from "../../data/ruleset-setting.ts";
import {
  decideMovement,
  freshTurn,
  type MovementBudget,
  type Mover,
  type Situation,
} from "../../rules/movement/budget.ts";
import { type FigureActor, nameFor, observes, viewedSceneId } from "../actors.ts";
import { type CombatantTurn, turnOf, turnOfCombatant } from "../combat/turn.ts";
import { isConscious } from "../defeat.ts";
import { type Seen, WRITTEN } from "../seen.ts";
import { tokenFor } from "../space/spots.ts";
import { chargedWaypointsOf } from "./covered.ts";
import type { Engaged } from "./freedom.ts";
import type { PathSoFar } from "./path-cost.ts";
import { sceneScale } from "./scene.ts";
import { checkOwnMove, fellowsOf, pacerOf } from "./train.ts";

export interface ActorBudget extends MovementBudget, Omit<Situation, "freedom">, Engaged {
  actor: FigureActor;
  combatTurn: CombatantTurn | null;
  status: "outOfCombat" | "offTurn" | "onTurn";
}

export type TokenBudget = ActorBudget & PathSoFar;

function decide(
  actor: FigureActor,
  combatTurn: CombatantTurn | null,
  scene: Scene.Implementation | null | undefined,
  seen: Seen = WRITTEN,
): ActorBudget {
  const ruleset = activeRuleset();
  const legs = pacerOf(actor, seen);
  const { load, movement } = seen.derivedOf(legs);
  const mover: Mover = {
    load,
    movement,
    sprintDie: legs.system.sprintDie,
    conscious: isConscious(legs),
    prone: legs.statuses.has("prone"),
    // A getter, because finding the name searches the scenes for tokens and only a refusal needs it.
    get name() {
      return nameFor(game.user, legs);
    },
  };
  const turn = combatTurn ?? freshTurn(seen.derivedOf(actor), ruleset, actor.statuses);
  const scale = scene ? sceneScale(scene) : (ruleset.scales[0] ?? "hexes");
  const status = !combatTurn ? "outOfCombat" : combatTurn.active ? "onTurn" : "offTurn";
  const situation = { turn, mover, scale, ruleset, led: checkOwnMove(actor), ...fellowsOf(combatTurn) };
  return { ...situation, ...decideMovement(situation), actor, combatTurn, status };
}

/** A token's place in a started combat. The one whose turn it is comes first, and is found without a search. */
export function combatantOf(token: TokenDocument.Implementation): Combatant.Implementation | undefined {
  const combats = game.combats.filter(({ started }) => started);
  const isOwn = (combatant?: Combatant.Implementation | null): combatant is Combatant.Implementation =>
    combatant?.tokenId === token.id && combatant.token === token;
  return (
    combats.map(({ combatant }) => combatant).find(isOwn) ?? combats.flatMap(({ turns }) => turns).find(isOwn)
  );
}

/** Null for a token that stands for no figure. */
export function budgetFor(token: TokenDocument.Implementation): TokenBudget | null {
  const { actor } = token;
  if (!actor?.isFigure()) return null;
  const combatTurn = turnOfCombatant(combatantOf(token));
  const walked = combatTurn ? chargedWaypointsOf(combatTurn.combatant, combatTurn.uncharged) : [];
  return { ...decide(actor, combatTurn, token.parent), token, walked, banked: combatTurn?.banked ?? 0 };
}

/** The budget of an actor, in the scale of the scene where it fights or stands, or else of the one in view. */
export function budgetOfActor(actor: FigureActor, seen?: Seen): ActorBudget {
  const combatTurn = turnOf(actor, viewedSceneId(), seen);
  const token = combatTurn?.combatant.token ?? tokenFor(actor, viewedSceneId());
  return decide(actor, combatTurn, token?.parent ?? game.scenes.viewed, seen);
}

/** Whether a Sprint that this user may not see decides a budget: the figure's own, or that of another bearer. */
export function hasUnseenRoll({ turn, fellows = [] }: ActorBudget): boolean {
  const spends = [{ turn }, ...fellows].flatMap((each) => each.turn.spends);
  return !game.user.isGM && spends.some(({ seenBy }) => seenBy && !seenBy.includes(game.user.id));
}

/** Whether this user may be shown a budget. That of a rolled Sprint gives the roll away. */
export function mayRead(budget: ActorBudget): boolean {
  return observes(budget.actor) && !hasUnseenRoll(budget);
}

/** Foundry passes the GM's tool on to drags. It may not do so for keys, so the tool itself is read as well. */
function isUnconstrained(): boolean {
  return (
    foundry.utils.getProperty(ui.controls ?? {}, "controls.tokens.tools.unconstrainedMovement.active") ===
    true
  );
}

/** Whether a move by this user is neither limited nor charged. */
export function isExempt({ status }: ActorBudget, ignoresCost: boolean = false): boolean {
  if (status === "outOfCombat") return true;
  return game.user.isGM && (status === "offTurn" || ignoresCost || isUnconstrained());
}

/** A budget as a macro gets it. After a Sprint whose roll this user may not see, the numbers that hold it are null. */
export type ShownBudget = Omit<MovementBudget, "allowance" | "most"> &
  Record<"allowance" | "most", number | null>;

/** For macros: an actor's budget as plain data. Null for what is no figure, or one that this user may not observe. */
export function movementBudget(actor: Actor.Implementation): ShownBudget | null {
  if (!actor.isFigure() || !observes(actor)) return null;
  const budget = budgetOfActor(actor);
  const { scale, covered, barred, move, sprint } = budget;
  const { allowance, most } = hasUnseenRoll(budget) ? { allowance: null, most: null } : budget;
  return { scale, covered, allowance, most, barred, move, sprint };
}
