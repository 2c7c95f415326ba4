import { audience } from "../../chat/audience.ts";
import { cardMessage } from "../../chat/card.ts";
import { type Message, post } from "../../chat/post.ts";
import { speakingToken } from "../../chat/speaker.ts";
import { t } from "../../i18n.ts";
import { report } from "../../notify.ts";
import { actingFor } from "../../queries/acting.ts";
import type { CombatantTurn } from "../../queries/combat/turn.ts";
import { budgetFor, budgetOfActor } from "../../queries/movement/budget.ts";
import type { ExtraMove } from "../../queries/movement/labels.ts";
import { fellowTurns } from "../../queries/movement/train.ts";
import type { Charge } from "../../rules/costs/turn.ts";
import type { Dice } from "../../rules/movement/budget.ts";
import { type Outcome, refuse } from "../../rules/refusal.ts";
import { charging, defineSpending, pay as payAlone } from "../costs/spend.ts";

/** Foundry throws at more dice than this in one term. */
const DICE_PER_TERM = 999;

function formulaOf({ count, die }: Dice): string {
  const terms = Array.from({ length: Math.ceil(count / DICE_PER_TERM) }, (_, term) =>
    Math.min(DICE_PER_TERM, count - term * DICE_PER_TERM),
  );
  return terms.map((dice) => `${dice}d${die}`).join(" + ");
}

/** What one bearer buys, all pay for. */
const requestTogether = defineSpending(
  "moveTogether",
  ({ turn }, { charge: { activity, rolled, seenBy } }: { charge: Charge; fellowUuids: string[] }) => {
    const budget = turn?.combatant.token && budgetFor(turn.combatant.token);
    if (!turn || !budget) return refuse("nothingToBuy");
    const offer = budget[activity === "sprint" ? "sprint" : "move"];
    if (!offer.ok) return offer;
    const charge = { ...offer.charge, ...(offer.dice && { rolled, seenBy, final: true }) };
    return { ok: true, act: fellowTurns(turn).flatMap((fellow) => charging(fellow, [charge])) };
  },
  ({ fellowUuids }) => fellowUuids,
);

function pay(turn: CombatantTurn, charge: Charge, card?: Message): Promise<Outcome> {
  const fellowUuids = fellowTurns(turn).map(({ actor }) => actor.uuid);
  return fellowUuids.length === 0
    ? payAlone(turn, charge, card)
    : requestTogether({ actor: turn.actor, turn, charge, card }, { charge, fellowUuids });
}

async function buy(actor: Actor.Implementation, purchase: ExtraMove): Promise<Outcome> {
  const acting = actingFor(actor);
  if (!acting.ok) return acting;
  const { combatTurn, [purchase]: offer } = budgetOfActor(acting.actor);
  if (!offer.ok) return offer;
  const { charge, dice } = offer;
  if (!dice) return combatTurn ? pay(combatTurn, charge) : refuse("nothingToBuy");

  const roll = await new Roll(formulaOf(dice)).evaluate();
  const { whisper, blind } = audience();
  const isPrivate = whisper.length > 0 || !!speakingToken(actor)?.hidden;
  const secrecy = isPrivate && { seenBy: blind ? [] : [game.user.id] };
  const title = t(combatTurn?.moved && charge.replacesMove ? "Move.rolledInstead" : "Move.rolled");
  const card = await cardMessage(actor, { title, roll });
  if (combatTurn) return pay(combatTurn, { ...charge, ...secrecy, rolled: roll.total, final: true }, card);
  await post(card);
  return { ok: true };
}

/** Pays for one more move this turn. */
export async function moveAgain(actor: Actor.Implementation): Promise<Outcome> {
  return report(await buy(actor, "move"));
}

/** Pays for a Sprint. On Hexes it is rolled in chat, in combat or out of it. */
export async function sprint(actor: Actor.Implementation): Promise<Outcome> {
  return report(await buy(actor, "sprint"));
}
