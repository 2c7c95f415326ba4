import { type CardOf, cardOf, groupMessage } from "../../chat/card.ts";
import { gmIds } from "../../chat/speaker.ts";
import { t } from "../../i18n.ts";
import { report } from "../../notify.ts";
import { actingFor } from "../../queries/acting.ts";
import { findActor, isListOfObjects, uuidOf } from "../../queries/actors.ts";
import { type Outcome, refuse } from "../../rules/refusal.ts";
import { defineRequest } from "../../writer/requests.ts";
import { type Act, posting } from "../../writer/write.ts";
import { canRead, planWound } from "./damage-card.ts";
import { checkAmount } from "./damage.ts";

type Message = ChatMessage.Implementation;

export interface ApplyRollOptions {
  heals?: boolean;
  ignoreArmor?: boolean;
}

/** What a message has rolled, if a user may know it. A card with several rolls says which of them counts. */
export function totalOn(message: Message | undefined, user: User.Implementation): number | undefined {
  if (!message?.rolls.length || !canRead(user, message) || (message.blind && !user.isGM)) return undefined;
  const card = cardOf(message);
  const dealt = card && "dealt" in card ? card.dealt : undefined;
  return dealt ?? message.rolls.reduce((sum, { total }) => sum + (total ?? 0), 0);
}

/** The roll may be anyone's message, so the wounds and their Undo go on a damage card of their own. */
const requestApplying = defineRequest<{ messageId: string; uuids: string[] } & Required<ApplyRollOptions>>(
  "applyRoll",
  {
    actors: ({ uuids }) => uuids,
    async plan({ messageId, uuids, heals, ignoreArmor }, user) {
      const message = game.messages.get(messageId);
      const total = totalOn(message, user);
      if (!message || total === undefined) return refuse("notARoll");
      const refusal = checkAmount(total, heals ? "badHealing" : "badDamage");
      if (refusal || uuids.length === 0) return refusal ?? refuse("nobodyToApplyTo");
      const card: CardOf<"damage"> = { kind: "damage", targets: [...new Set(uuids)], dealt: total, heals };
      const acts: Act[] = [];
      for (const uuid of card.targets) {
        const acting = actingFor(findActor(uuid), user);
        const planned = acting.ok ? await planWound(card, acting.actor, total, ignoreArmor) : acting;
        if (!planned.ok) return planned;
        card.wounds = planned.wounds;
        acts.push(planned.act);
      }
      const isUnseen = card.wounds?.every(({ name }) => name === null);
      const heading = {
        id: foundry.utils.randomID(),
        title: t(`ApplyRoll.title.${heals ? "healing" : "damage"}`, { total }),
        lines: [],
        alias: t("ApplyRoll.speaker"),
        whisper: isUnseen ? gmIds() : message.whisper.flatMap((id) => id ?? []),
      };
      return { ok: true, act: [...acts.flat(), posting(groupMessage(heading, card), user)] };
    },
  },
);

/** Applies the total of any roll in the chat to some figures, as damage or as healing. */
export async function applyRoll(
  message: Message | undefined,
  actors: readonly Actor.Implementation[],
  options: ApplyRollOptions = {},
): Promise<Outcome> {
  const { heals, ignoreArmor } = options;
  if (!isListOfObjects(actors)) return report(refuse("notAList"));
  const request = { messageId: message?.id ?? "", uuids: actors.map(uuidOf) };
  return report(await requestApplying({ ...request, heals: !!heals, ignoreArmor: !!ignoreArmor }));
}
