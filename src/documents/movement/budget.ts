import { activeRuleset } from "../../data/ruleset-setting.ts";
import {
  decideMovement,
  freshTurn,
  type MovementBudget,
  type Situation,
} from "../../rules/movement/budget.ts";
import type { FigureActor } from "../actor.ts";
import { observes } from "../find.ts";
import { viewedSceneId } from "../inventory/change.ts";
import { tokenFor } from "../inventory/reach.ts";
import { mountOf } from "../riders.ts";
import { type Fighter, fighterFor, fighterOf, isConscious } from "../turn/state.ts";
import { trailOf } from "./covered.ts";
import { sceneScale } from "./scene.ts";
import type { Journey } from "./tally.ts";

export interface ActorBudget extends MovementBudget, Situation {
  actor: FigureActor;
  fighter: Fighter | null;
  status: "outOfCombat" | "offTurn" | "onTurn";
}

export type TokenBudget = ActorBudget & Journey;

function decide(
  actor: FigureActor,
  fighter: Fighter | null,
  scene: Scene.Implementation | null | undefined,
): ActorBudget {
  const ruleset = activeRuleset();
  const legs = mountOf(actor) ?? actor;
  const { name, system } = legs;
  const mover = { ...system.derived, name, sprintDie: system.sprintDie, conscious: isConscious(legs) };
  const turn = fighter ?? freshTurn(actor.system.derived, ruleset);
  const scale = scene ? sceneScale(scene) : (ruleset.scales[0] ?? "hexes");
  const status = !fighter ? "outOfCombat" : fighter.active ? "onTurn" : "offTurn";
  const situation = { turn, mover, scale, ruleset };
  return { ...situation, ...decideMovement(situation), actor, fighter, status };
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
  const fighter = fighterFor(combatantOf(token));
  const trail = trailOf(token, fighter?.uncharged ?? null);
  return { ...decide(actor, fighter, token.parent), token, trail, banked: fighter?.banked ?? 0 };
}

/** The budget of an actor, in the scale of the scene where it fights or stands, or else of the one in view. */
export function budgetOfActor(actor: FigureActor): ActorBudget {
  const fighter = fighterOf(actor);
  const token = fighter?.combatant.token ?? tokenFor(actor, viewedSceneId());
  return decide(actor, fighter, token?.parent ?? game.scenes.viewed);
}

/** Whether this user may be shown a budget. That of a rolled Sprint gives the roll away. */
export function mayRead({ actor, turn }: ActorBudget): boolean {
  const { id, isGM } = game.user;
  return observes(actor) && turn.spends.every(({ seenBy }) => isGM || !seenBy || seenBy.includes(id));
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

/** For macros: an actor's budget as plain data. Null for an actor that is no figure. */
export function movementBudget(actor: Actor.Implementation): MovementBudget | null {
  if (!actor.isFigure()) return null;
  const { scale, covered, allowance, most, barred, move, sprint } = budgetOfActor(actor);
  return { scale, covered, allowance, most, barred, move, sprint };
}
