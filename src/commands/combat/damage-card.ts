import { type CardOf, cardOf, updateCard, type Wound } from "../../chat/card.ts";
import { speakerName, speakingToken } from "../../chat/speaker.ts";
import { report } from "../../notify.ts";
import { type FigureActor, findActor, nameFor, uuidOf } from "../../queries/actors.ts";
import { type Outcome, refuse } from "../../rules/refusal.ts";
import { defineRequest } from "../../writer/requests.ts";
import { actingFor } from "../costs/turn-request.ts";
import { type Damaged, hurt, setHitPoints, storedHitPoints } from "./damage.ts";
import { suspendTasks } from "./tasks.ts";

type Message = ChatMessage.Implementation;

interface Request {
  messageId: string;
  /** The actor that takes the damage. */
  uuid: string;
}

interface Opened {
  message: Message;
  card: CardOf<"damage">;
  actor: FigureActor;
  /** What the card has done to the actor already. */
  wound: Wound | undefined;
}

/** Applying a private roll would give its total away. Foundry's `isContentVisible` answers only for this client's user. */
function canRead({ id, isGM }: User.Implementation, { whisper, author, blind }: Message): boolean {
  return isGM || whisper.length === 0 || whisper.includes(id) || (author?.id === id && !blind);
}

function openCard({ messageId, uuid }: Request, user: User.Implementation): Outcome<Opened> {
  const message = game.messages.get(messageId);
  const card = message && cardOf(message);
  if (!message || card?.kind !== "damage" || !canRead(user, message)) return refuse("notADamageCard");
  const acting = actingFor(findActor(uuid), user);
  if (!acting.ok) return acting;
  // Foundry lets only a message's author and the GM write to it.
  if (!message.isAuthor && !game.user.isGM) return refuse("cardNeedsGm");
  const wound = card.wounds?.find((each) => each.uuid === uuid);
  return { ok: true, message, card, actor: acting.actor, wound };
}

/** Puts the hit points back if the card cannot be written, so that the two never disagree. */
async function record({ message, card, actor }: Opened, wounds: Wound[], before: number): Promise<Outcome> {
  if (await updateCard(message, { ...card, wounds })) return { ok: true };
  await setHitPoints(actor, before);
  return refuse("writeFailed");
}

const requestApplying = defineRequest<Request & { ignoreArmor: boolean }, Damaged>("applyCardDamage", {
  actors: ({ uuid }) => [uuid],
  async handle(request, user) {
    const opened = openCard(request, user);
    if (!opened.ok) return opened;
    const { message, card, actor } = opened;
    if (opened.wound) return refuse("appliedAlready", { name: nameFor(user, actor) });
    const before = storedHitPoints(actor);
    const damaged = await hurt(actor, Math.max(0, message.rolls[0]?.total ?? 0), request.ignoreArmor);
    if (!damaged.ok) return damaged;
    const name = speakingToken(actor)?.hidden ? null : speakerName(actor);
    const wound = { uuid: request.uuid, name, taken: damaged.taken, ignoreArmor: request.ignoreArmor };
    const recorded = await record(opened, [...(card.wounds ?? []), wound], before);
    return recorded.ok ? damaged : recorded;
  },
});

const requestUndoing = defineRequest<Request>("undoCardDamage", {
  actors: ({ uuid }) => [uuid],
  async handle(request, user) {
    const opened = openCard(request, user);
    if (!opened.ok) return opened;
    const { card, actor, wound } = opened;
    if (!wound) return refuse("notApplied", { name: nameFor(user, actor) });
    const before = storedHitPoints(actor);
    // A figure that has been healed since does not end above its maximum.
    const value = Math.min(before + wound.taken, Math.max(before, actor.system.hp.max));
    if (!(await setHitPoints(actor, value))) return refuse("writeFailed");
    return record(opened, card.wounds?.filter((each) => each !== wound) ?? [], before);
  },
});

/** Applies the damage of a card to a figure, once, and records that on the card. */
export async function applyCardDamage(
  message: Message,
  actor: Actor.Implementation,
  { ignoreArmor = false } = {},
): Promise<Outcome<Damaged>> {
  const request = { messageId: message?.id ?? "", uuid: uuidOf(actor), ignoreArmor: !!ignoreArmor };
  const outcome = report(await requestApplying(request));
  if (outcome.ok) await suspendTasks(actor);
  return outcome;
}

/** Gives a figure back the hit points that a card took. The card can then be applied to it again. */
export async function undoCardDamage(message: Message, actor: Actor.Implementation): Promise<Outcome> {
  return report(await requestUndoing({ messageId: message?.id ?? "", uuid: uuidOf(actor) }));
}
