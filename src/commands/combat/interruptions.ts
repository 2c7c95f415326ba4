import { cardOf } from "../../chat/card.ts";
import { findActor } from "../../queries/actors.ts";
import { combatRules } from "../../queries/combat/rules.ts";
import { recordOf } from "../../queries/combat/turn-record.ts";
import { combatantsOf, tasksOf, turnOfCombatant } from "../../queries/combat/turn.ts";
import { isDefense } from "../../rules/combat/attack.ts";
import type { Spend } from "../../rules/costs/turn.ts";
import { asWriter } from "../../writer/requests.ts";
import type { Write } from "../../writer/write.ts";
import { recording } from "../costs/write-record.ts";

// What being attacked or hurt does to a figure's turn.

/** With no GM connected, the writer may not be able to write to a target's turn. */
function writableCombatants(actor: Actor.Implementation): Combatant.Implementation[] {
  return combatantsOf(actor).filter(({ isOwner }) => isOwner);
}

/** Suspends a figure's long tasks, in whichever combat they were begun. */
export function suspending(actor: Actor.Implementation): Write[] {
  return writableCombatants(actor).flatMap((combatant) => {
    const turn = turnOfCombatant(combatant);
    const tasks = turn ? tasksOf(turn) : [];
    const isBusy = tasks.some(({ suspended }) => !suspended);
    return isBusy ? recording(combatant, { tasks: tasks.map((task) => ({ ...task, suspended: true })) }) : [];
  });
}

const isOpenDefense = ({ activity, final }: Spend): boolean => isDefense(activity) && !final;

/** Once dice have been rolled against a figure, its owner cannot take back its dodge or parry and spend that again. */
function keepingDefenses(actor: Actor.Implementation): Write[] {
  return writableCombatants(actor).flatMap((combatant) => {
    const stored = recordOf(combatant).spends;
    if (!combatRules(combatant.parent).dodgeAndParry || !stored.some(isOpenDefense)) return [];
    return recording(combatant, {
      spends: stored.map((spend) => (isOpenDefense(spend) ? { ...spend, final: true } : spend)),
    });
  });
}

/** An attack interrupts its target, hit or miss. */
export function interrupting(actor: Actor.Implementation): Write[] {
  return [...suspending(actor), ...keepingDefenses(actor)];
}

/** With no GM connected, an attack on another player's figure leaves this to that player's tab. */
export function interruptTargets(message: ChatMessage.Implementation): void {
  const card = cardOf(message);
  if (card?.kind !== "attack" || game.users.activeGM) return;
  for (const actor of card.targets.flatMap((uuid) => findActor(uuid) ?? []))
    void asWriter([actor], () => ({ ok: true, act: interrupting(actor) }));
}
