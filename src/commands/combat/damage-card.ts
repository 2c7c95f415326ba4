import { type CardData, type CardOf, cardOf, updateCard, type Wound } from "../../chat/card.ts";
import { gmIds, speakerName, speakingToken } from "../../chat/speaker.ts";
import { appliesOwnDamage } from "../../data/combat-settings.ts";
import { report } from "../../notify.ts";
import { type FigureActor, findActor, nameFor, owns, uuidOf } from "../../queries/actors.ts";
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
  card: CardOf<"attack" | "damage">;
  damage: number;
  actor: FigureActor;
  /** What the card has done to the actor already. */
  wound: Wound | undefined;
}

/** Applying a private roll would give its total away. Foundry's `isContentVisible` answers only for this client's user. */
function canRead({ id, isGM }: User.Implementation, { whisper, author, blind }: Message): boolean {
  return isGM || whisper.length === 0 || whisper.includes(id) || (author?.id === id && !blind);
}

/** The damage that a card has rolled, if any. */
function damageOn(message: Message, card: CardData): number | undefined {
  if (card.kind === "attack") return card.dealt;
  return card.kind === "damage" ? (message.rolls[0]?.total ?? 0) : undefined;
}

/** The damage of a hit goes to a figure of the GM's in the attacker's name, though they do not own it. */
function isOwnHit(message: Message, uuid: string, user: User.Implementation): boolean {
  const card = cardOf(message);
  const attacker = card?.kind === "attack" && card.targets.includes(uuid) && findActor(card.uuid);
  return !!attacker && owns(user, attacker) && message.author === user && !findActor(uuid)?.hasPlayerOwner;
}

function openCard({ messageId, uuid }: Request, user: User.Implementation, isHit?: boolean): Outcome<Opened> {
  const message = game.messages.get(messageId);
  const card = message && cardOf(message);
  if (!message || (card?.kind !== "damage" && card?.kind !== "attack")) return refuse("notADamageCard");
  const damage = damageOn(message, card);
  if (damage === undefined || !canRead(user, message)) return refuse("notADamageCard");
  const victim = findActor(uuid);
  if (!victim) return refuse("actorMissing");
  const acting = actingFor(victim, isHit && isOwnHit(message, uuid, user) ? game.user : user);
  if (!acting.ok) return acting;
  // Foundry lets only a message's author and the GM write to it.
  if (!message.isAuthor && !game.user.isGM) return refuse("cardNeedsGm");
  const wound = card.wounds?.find((each) => each.uuid === uuid);
  return { ok: true, message, card, damage: Math.max(0, damage), actor: acting.actor, wound };
}

/** Null for a hidden token. */
function woundedName({ card, actor }: Opened): string | null {
  // An actor may have several tokens, and an attack knows which of them it struck.
  if (card.kind === "attack" && card.targets.includes(actor.uuid) && card.targetName !== undefined)
    return card.targetName;
  return speakingToken(actor)?.hidden ? null : speakerName(actor);
}

/** Puts the hit points back if the card cannot be written, so that the two never disagree. */
async function record({ message, card, actor }: Opened, wounds: Wound[], before: number): Promise<Outcome> {
  if (await updateCard(message, { ...card, wounds })) return { ok: true };
  await setHitPoints(actor, before);
  return refuse("writeFailed");
}

async function applyOnce(
  opened: Opened,
  user: User.Implementation,
  ignoreArmor: boolean,
): Promise<Outcome<Damaged>> {
  const { card, damage, actor } = opened;
  if (opened.wound) return refuse("appliedAlready", { name: nameFor(user, actor) });
  const before = storedHitPoints(actor);
  const damaged = await hurt(actor, damage, ignoreArmor);
  if (!damaged.ok) return damaged;
  const wound = { uuid: actor.uuid, name: woundedName(opened), taken: damaged.taken, ignoreArmor };
  const recorded = await record(opened, [...(card.wounds ?? []), wound], before);
  return recorded.ok ? damaged : recorded;
}

const requestApplying = defineRequest<Request & { ignoreArmor: boolean }, Damaged>("applyCardDamage", {
  actors: ({ uuid }) => [uuid],
  async handle(request, user) {
    const opened = openCard(request, user);
    return opened.ok ? applyOnce(opened, user, request.ignoreArmor) : opened;
  },
});

const requestHit = defineRequest<Request>("applyHit", {
  actors: ({ uuid }) => [uuid],
  async handle(request, user) {
    const opened = openCard(request, user, true);
    if (!opened.ok) return opened;
    // A card has a list of wounds once it has been applied, by anyone, and keeps it after an undo.
    const outcome = opened.card.wounds ? opened : await applyOnce(opened, user, false);
    // The attacker learns no more of the target than the card says.
    return outcome.ok ? { ok: true } : outcome;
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

/** Applies a card's hit to those of its targets that pass a test. A card that its user or the GM cannot read waits. */
async function applyHit(message: Message, takes: (actor: FigureActor) => boolean): Promise<void> {
  const card = cardOf(message);
  if (card?.kind !== "attack" || card.dealt === undefined || !canRead(game.user, message)) return;
  const { whisper, author, id } = message;
  if (!author?.isGM && whisper.length > 0 && !gmIds().some((gm) => whisper.includes(gm))) return;
  for (const uuid of card.targets) {
    const actor = findActor(uuid);
    if (!actor?.isFigure() || !takes(actor)) continue;
    const outcome = await requestHit({ messageId: id ?? "", uuid });
    // A target that was deleted meanwhile has nothing to take, and that is no fault of the attacker's.
    if (findActor(uuid)) report(outcome);
  }
}

/** For the attacker's tab. With no GM connected, the card keeps its button for when one is. */
export async function applyHitToFoes(message: Message): Promise<void> {
  if (game.users.activeGM) await applyHit(message, ({ hasPlayerOwner }) => !hasPlayerOwner);
}

/** For each new message, in the tab of a player who has chosen to have hits applied. */
export function applyHitToOwn(message: Message): void {
  if (!game.user.isGM && appliesOwnDamage()) void applyHit(message, ({ isOwner }) => isOwner);
}
