import { cardOf, flagsOf, plainMessage } from "../../chat/card.ts";
import { post } from "../../chat/post.ts";
import { formatList, t } from "../../i18n.ts";
import { report } from "../../notify.ts";
import { owns, publicName } from "../../queries/actors.ts";
import type { Lift } from "../../queries/burdens.ts";
import { unwilling } from "../../queries/lifting.ts";
import { getOrAdd } from "../../rules/get-or-add.ts";
import { type Outcome, refuse } from "../../rules/refusal.ts";
import { alsoWriting } from "../../writer/carry-out.ts";
import { defineRequest } from "../../writer/requests.ts";
import { updating } from "../../writer/write.ts";
import { liftOf, type LiftOrder, planOrder } from "./lifting.ts";

// A lift that needs other users' figures waits on a card, until they or the GM agree.

type User = User.Implementation;

/** Those whose word a lift still needs, the GM among them. */
export function askedFor(lift: Lift, asker: User): User[] {
  const actors = unwilling(lift, [asker]);
  return game.users.filter((user) => actors.some((actor) => owns(user, actor)));
}

export async function askToLift({ waive: _waive, ...order }: LiftOrder): Promise<Outcome> {
  const found = report(liftOf(order));
  const [speaker] = found.ok ? found.lift.bearers : [];
  if (!found.ok || !speaker) return found;
  const names = {
    names: formatList(found.lift.bearers.map(publicName)),
    name: publicName(found.lift.burden),
  };
  const title = t(speaker.isFigure() ? "Burden.card.lift" : "Burden.card.layIn", names);
  const card = plainMessage(speaker, { title, data: { kind: "lift", order } });
  const whisper = [game.user, ...askedFor(found.lift, game.user)].map(({ id }) => id ?? "");
  await post({ ...card, whisper });
  return { ok: true };
}

/** By card and lift. It is kept in the writer's tab, since the author of a card could write anything on it. */
const agreed = new Map<string, Set<User>>();

const requestAgreement = defineRequest<{ messageId: string; burden: string }>("agreeToLift", {
  actors: ({ burden }) => [burden],
  async plan({ messageId }, user) {
    const message = game.messages.get(messageId);
    const card = message && cardOf(message);
    if (card?.kind !== "lift" || card.done || !message?.author) return refuse("liftIsOver");
    const users = getOrAdd(agreed, JSON.stringify([messageId, card.order]), new Set()).add(user);
    const done = message.isOwner ? [updating(message, { flags: flagsOf({ done: true }) })] : [];
    return alsoWriting(await planOrder({ ...card.order, waive: false }, message.author, [...users]), done);
  },
});

/** The lift is made, in the name of the card's author, once the last of those asked has agreed. */
export async function agreeToLift(
  message: ChatMessage.Implementation,
  { burden }: LiftOrder,
): Promise<Outcome> {
  return report(await requestAgreement({ messageId: message.id ?? "", burden }));
}
