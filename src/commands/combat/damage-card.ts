import { type CardOf, cardOf, flagsOf, type Wound } from "../../chat/card.ts";
import { gmIds, nameIfShown } from "../../chat/speaker.ts";
import { isItem } from "../../data/adapter.ts";
import { WeaponData } from "../../data/item/weapon.ts";
import { setting } from "../../data/settings.ts";
import { report } from "../../notify.ts";
import { actingFor } from "../../queries/acting.ts";
import { type FigureActor, findActor, nameFor, uuidOf } from "../../queries/actors.ts";
import { saveOf, shownAbility } from "../../queries/combat/check.ts";
import { combatRules } from "../../queries/combat/rules.ts";
import { combatantsOf } from "../../queries/combat/turn.ts";
import { type Outcome, refuse } from "../../rules/refusal.ts";
import { alsoWriting } from "../../writer/carry-out.ts";
import { defineRequest } from "../../writer/requests.ts";
import { type Act, creating, type Fields, updating, writesIn } from "../../writer/write.ts";
import { type Difference, planReversal } from "../undo/reverse.ts";
import { type Damaged, planDamage, planHealing } from "./damage.ts";
import { throwCheck } from "./dice.ts";
import { fallsIn, fallsOf, rememberingFalls } from "./falling.ts";
import { givingEffects } from "./timed-effects.ts";
import { recordedLoss } from "./wounds.ts";

type Message = ChatMessage.Implementation;

type WoundingCard = CardOf<"attack" | "damage" | "hazard">;

interface Request {
  messageId: string;
  /** The actor that takes the damage. */
  uuid: string;
}

interface Opened {
  message: Message;
  card: WoundingCard;
  damage: number;
  actor: FigureActor;
  /** What the card has done to the actor already. */
  wound: Wound | undefined;
}

/** Who may read a message, posted or not. */
type Audience = { whisper: readonly (string | null)[]; blind?: boolean; author: User.Implementation | null };

/** Applying a private roll would give its total away. Foundry's `isContentVisible` answers only for this client's user. */
export function canRead({ id, isGM }: User.Implementation, { whisper, author, blind }: Audience): boolean {
  return isGM || whisper.length === 0 || whisper.includes(id) || (author?.id === id && !blind);
}

/** The damage that a card has rolled for a figure, if any. */
function damageOn(message: Message, card: WoundingCard, uuid: string): number | undefined {
  if (card.kind === "hazard") return card.answers.find((answer) => answer.uuid === uuid)?.dealt;
  return card.dealt ?? (card.kind === "damage" ? (message.rolls[0]?.total ?? 0) : undefined);
}

function openCard({ messageId, uuid }: Request, user: User.Implementation): Outcome<Opened> {
  const message = game.messages.get(messageId);
  const card = message && cardOf(message);
  if (!message || (card?.kind !== "damage" && card?.kind !== "attack" && card?.kind !== "hazard"))
    return refuse("notADamageCard");
  const damage = damageOn(message, card, uuid);
  if (damage === undefined || !canRead(user, message)) return refuse("notADamageCard");
  const acting = actingFor(findActor(uuid), user);
  if (!acting.ok) return acting;
  // Foundry lets only a message's author and the GM write to it.
  if (!message.isAuthor && !game.user.isGM) return refuse("cardNeedsGm");
  const wound = card.wounds?.find((each) => each.uuid === uuid);
  return { ok: true, message, card, damage, actor: acting.actor, wound };
}

/** Null for a hidden token. */
function woundedName(card: WoundingCard, actor: FigureActor): string | null {
  // An actor may have several tokens, and an attack knows which of them it struck.
  if (card.kind === "attack" && card.targets.includes(actor.uuid) && card.targetName !== undefined)
    return card.targetName;
  return nameIfShown(actor);
}

/** The writes of a weapon's effects, unless the target makes its save. */
async function planWeaponEffects(
  { weaponUuid }: { weaponUuid?: string },
  target: FigureActor,
): Promise<Outcome<Pick<Wound, "save"> & { act: Act }>> {
  const weapon = weaponUuid && fromUuidSync(weaponUuid, { strict: false });
  if (!isItem(weapon) || !(weapon.system instanceof WeaponData)) return { ok: true, act: [] };
  const act = givingEffects(weapon, target);
  // A use of the weapon gives the same effects, so its save holds for a hit too.
  const ability = weapon.system.save || weapon.system.activation?.save;
  if (act.length === 0 || !ability) return { ok: true, act };
  const thrown = await throwCheck(target, saveOf(ability));
  if (!thrown.ok) return thrown;
  const saved = !!thrown.success;
  return { ok: true, act: saved ? [] : act, save: { ability: shownAbility(ability), saved } };
}

/** What a wound keeps of the effects that came with it, for its undo. */
function effectsIn(act: Act): Pick<Wound, "effects"> {
  const effects = writesIn(act)
    .filter(({ documentName, action }) => documentName === "ActiveEffect" && action === "create")
    .map(({ data }) => data._id);
  return effects.length > 0 ? { effects } : {};
}

/**
 * What a wound changed, for the one undo. A card's author can edit the card, so it keeps no writes, and these are made
 * for the wounded figure alone.
 */
function differencesOf({ taken, effects = [] }: Wound, actor: FigureActor): Difference[] {
  const at = (value: number): Fields => ({ system: { hp: { value } } });
  return [
    { write: updating(actor, at(-taken)), before: at(0) },
    ...effects.map((_id) => ({ write: creating("ActiveEffect", actor.uuid, { _id }), before: {} })),
  ];
}

/** What a card's damage does to a figure, and the card's list of wounds afterward. */
export async function planWound(
  card: WoundingCard,
  actor: FigureActor,
  damage: number,
  ignoreArmor: boolean = false,
): Promise<Outcome<Damaged & { act: Act; wounds: Wound[] }>> {
  if (card.kind === "damage" && card.heals) {
    const { healed, act } = planHealing(actor, damage);
    const wound = { uuid: actor.uuid, name: woundedName(card, actor), taken: 0 - healed, ignoreArmor: false };
    return { ok: true, taken: wound.taken, protection: 0, act, wounds: [...(card.wounds ?? []), wound] };
  }
  const lossId = foundry.utils.randomID();
  const passesShield = card.kind !== "hazard" && !!card.passesShield && card.targets.includes(actor.uuid);
  const damaged = await planDamage(actor, Math.max(0, damage), ignoreArmor, { passesShield, lossId });
  if (!damaged.ok) return damaged;
  const { taken, protection } = damaged;
  const given = await planWeaponEffects(taken > 0 && card.kind !== "hazard" ? card : {}, actor);
  if (!given.ok) return given;
  const act = [...damaged.act, ...given.act];
  const falls = rememberingFalls(await fallsIn(act), actor, lossId);
  const stopped = Math.min(protection, Math.floor(damage) - taken);
  const wound: Wound = {
    uuid: actor.uuid,
    name: woundedName(card, actor),
    taken,
    ignoreArmor,
    ...(stopped > 0 && { stopped }),
    ...(given.save && { save: given.save }),
    ...((falls.length > 0 || combatRules(combatantsOf(actor)[0]?.parent).wounds) && { lossId }),
    ...effectsIn(act),
  };
  return { ...damaged, act: [...act, ...falls], wounds: [...(card.wounds ?? []), wound] };
}

const requestApplying = defineRequest<Request & { ignoreArmor: boolean; isHit?: boolean }, Damaged>(
  "applyCardDamage",
  {
    actors: ({ uuid }) => [uuid],
    async plan(request, user) {
      const opened = openCard(request, user);
      if (!opened.ok) return opened;
      const { message, card, damage, actor, wound } = opened;
      // A card has a list of wounds once it has been applied, by anyone, and keeps it after an undo.
      if (request.isHit && card.wounds) return { ok: true, taken: 0, protection: 0 };
      if (wound) return refuse("appliedAlready", { name: nameFor(user, actor) });
      const planned = await planWound(card, actor, damage, request.ignoreArmor);
      if (!planned.ok) return planned;
      const { wounds, ...damaged } = planned;
      return alsoWriting(damaged, [updating(message, { flags: flagsOf({ wounds }) })]);
    },
  },
);

const requestUndoing = defineRequest<Request>("undoCardDamage", {
  actors: ({ uuid }) => [uuid],
  plan(request, user) {
    const opened = openCard(request, user);
    if (!opened.ok) return opened;
    const { message, card, actor, wound } = opened;
    if (!wound) return refuse("notApplied", { name: nameFor(user, actor) });
    const differences = [
      ...differencesOf(wound, actor),
      ...recordedLoss(actor, wound.lossId),
      ...fallsOf(actor, wound.lossId),
    ];
    const wounds = card.wounds?.filter((each) => each !== wound) ?? [];
    return alsoWriting<object>(planReversal({ reversals: [], differences }), [
      updating(message, { flags: flagsOf({ wounds }) }),
    ]);
  },
});

/** Applies the damage of a card to a figure, once, and records that on the card. */
export async function applyCardDamage(
  message: Message,
  actor: Actor.Implementation,
  options: { ignoreArmor?: boolean } = {},
): Promise<Outcome<Damaged>> {
  const { ignoreArmor } = options;
  const request = { messageId: message?.id ?? "", uuid: uuidOf(actor), ignoreArmor: !!ignoreArmor };
  return report(await requestApplying(request));
}

/** Gives a figure back the hit points that a card took, and lifts the effects that came with them. The card can then be applied to it again. */
export async function undoCardDamage(message: Message, actor: Actor.Implementation): Promise<Outcome> {
  return report(await requestUndoing({ messageId: message?.id ?? "", uuid: uuidOf(actor) }));
}

/** Whether a hit may be applied with no click. A card that the user or the GM cannot read waits. */
export function isOpenHit(message: Audience, user: User.Implementation): boolean {
  const { whisper, author } = message;
  return (
    canRead(user, message) &&
    (!!author?.isGM || whisper.length === 0 || gmIds().some((gm) => whisper.includes(gm)))
  );
}

/** For each new message, in the tab of a player who has chosen to have hits applied. */
export function applyHitToOwn(message: Message): void {
  const card = cardOf(message);
  if (game.user.isGM || !setting("applyOwnDamage") || card?.kind !== "attack" || card.dealt === undefined)
    return;
  for (const uuid of isOpenHit(message, game.user) ? card.targets : []) {
    const actor = findActor(uuid);
    if (!actor?.isFigure() || !actor.isOwner) continue;
    // A target that was deleted meanwhile has nothing to take.
    void requestApplying({ messageId: message.id ?? "", uuid, ignoreArmor: false, isHit: true }).then(
      (outcome) => findActor(uuid) && report(outcome),
    );
  }
}
