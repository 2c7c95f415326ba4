import { SYSTEM_ID } from "../id.ts";

/**
 * The token that an actor speaks through: its own, else one on the scene in view, else on the active scene. A token on
 * any other scene counts only for the GM's actors, since GMs place the party on the next scene ahead of time, hidden.
 */
export function speakingToken(actor: Actor.Implementation): TokenDocument.Implementation | undefined {
  if (actor.token) return actor.token;
  for (const scene of [
    game.scenes.viewed,
    game.scenes.active,
    ...(actor.hasPlayerOwner ? [] : game.scenes),
  ]) {
    const tokens = scene?.tokens.filter(({ actorLink, actorId }) => actorLink && actorId === actor.id) ?? [];
    if (tokens.length > 0) return tokens.find(({ hidden }) => !hidden) ?? tokens[0];
  }
  return undefined;
}

/** What a card calls an actor. A token may be a disguise, so its name comes first. */
export function speakerName(actor: Actor.Implementation): string {
  return speakingToken(actor)?.name ?? actor.name;
}

/** The same for a list that all can read. Null while its token is hidden. */
export function nameIfShown(actor: Actor.Implementation): string | null {
  return speakingToken(actor)?.hidden ? null : speakerName(actor);
}

export function speakerOf(actor: Actor.Implementation): ChatMessage.SpeakerData {
  return ChatMessage.getSpeaker({ actor, token: speakingToken(actor), alias: speakerName(actor) });
}

export function gmIds(): string[] {
  return game.users.filter(({ isGM }) => isGM).map(({ id }) => id);
}

/**
 * The changes that keep a new card or roll from giving its speaker away: it goes by the token's name, and a hidden
 * token's goes to the GM alone. That holds for Foundry's own rolls too, such as initiative.
 */
export function concealment(message: ChatMessage.Implementation): ChatMessage.UpdateData {
  const { speaker, whisper, flags } = message;
  const actor = ChatMessage.getSpeakerActor(speaker);
  const given = game.scenes.get(speaker.scene ?? "")?.tokens.get(speaker.token ?? "");
  const token = given ?? (actor && speakingToken(actor));
  if (!token) return {};
  const alias = speaker.alias === actor?.name ? token.name : speaker.alias;
  if (!token.hidden) return { speaker: { alias } };
  const isToSelf = whisper.length === 1 && whisper[0] === message.author?.id;
  // Flag it as one of our cards, which are hidden from other players. Foundry would tell them that dice were rolled.
  const card = flags[SYSTEM_ID]?.card ?? { kind: "plain" };
  return { speaker: { alias }, whisper: isToSelf ? whisper : gmIds(), flags: { [SYSTEM_ID]: { card } } };
}

/** Players know a member of the party by its token, or without one by its place in their sidebar. */
export function isSecretMember(actor: Actor.Implementation): boolean {
  const isUnlisted = (): boolean => game.users.some((user) => !actor.testUserPermission(user, "LIMITED"));
  return !actor.hasPlayerOwner && (speakingToken(actor)?.hidden ?? isUnlisted());
}
