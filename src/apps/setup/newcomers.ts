import { type CardOf, groupMessage } from "../../chat/card.ts";
import { type Message, post } from "../../chat/post.ts";
import { gmIds } from "../../chat/speaker.ts";
import { giveCharacter } from "../../commands/setup/creation.ts";
import { onSetting } from "../../data/settings.ts";
import { changesTo, onEach } from "../../hooks.ts";
import { t } from "../../i18n.ts";
import { notify } from "../../notify.ts";
import { isBlankCharacter, needsCharacter } from "../../queries/creation.ts";
import { showSheet } from "../../show-sheet.ts";
import { asWriter } from "../../writer/requests.ts";
import { posting } from "../../writer/write.ts";
import { type CardKind, isRecentCard } from "../card-kind.ts";
import { unlessBusy } from "../clicks.ts";
import { addDirectoryButton } from "../dom.ts";
import { isNewWorld } from "./welcome.ts";

const ICON = "fa-solid fa-user-plus";

function newcomerMessage({ id, name }: User.Implementation): Message {
  const card = { id: foundry.utils.randomID(), title: t("Creation.requested", { name }), lines: [] };
  return groupMessage(
    { ...card, alias: t("Told.speaker"), whisper: [...gmIds(), id ?? ""] },
    { kind: "newcomer", userId: id ?? "" },
  );
}

export const newcomerCardKind: CardKind<CardOf<"newcomer">> = {
  rows(_message, { userId }) {
    const user = game.users.get(userId);
    const blank = user?.isSelf && game.actors.find((actor) => actor.isOwner && isBlankCharacter(actor));
    if (blank) return [{ buttons: [{ text: t("Creation.see"), run: () => showSheet(blank) }] }];
    if (!user || !needsCharacter(user)) return [{ text: t("Creation.given") }];
    const give = { text: t("Creation.give", { name: user.name }), run: () => giveCharacter(user) };
    return game.user.isGM ? [{ buttons: [give] }] : [{ text: t("Creation.waiting") }];
  },
  staleAfter: changesTo("Actor"),
  isLive: isRecentCard,
};

async function askForCharacter(): Promise<void> {
  await post(newcomerMessage(game.user));
  notify("info", t("Creation.asked"));
}

/** Tells the GM of each connected player who has no character. In a new world that waits until the welcome is answered. */
async function announceNewcomers(): Promise<void> {
  // The card takes its player's id, so nobody is told twice while it is in the chat.
  const untold = (): User.Implementation[] =>
    game.users.filter((user) => user.active && needsCharacter(user) && !game.messages.has(user.id ?? ""));
  if (!game.user.isGM || isNewWorld() || untold().length === 0) return;
  await asWriter([], () => ({
    ok: true,
    act: untold().map((user) => posting({ ...newcomerMessage(user), _id: user.id ?? "" })),
  }));
}

/** By Foundry's default a player cannot create an actor, so the Actors tab shows both sides what is missing. */
export function registerNewcomers(): void {
  onEach(["ready", "userConnected"], announceNewcomers);
  onSetting("welcomed", () => void announceNewcomers());
  Hooks.on("renderActorDirectory", (_app, element) => {
    for (const old of element.querySelectorAll(".pp-newcomer")) old.remove();
    for (const user of game.users.filter((each) => (game.user.isGM || each.isSelf) && needsCharacter(each))) {
      const label = user.isSelf ? t("Creation.request") : t("Creation.give", { name: user.name });
      const key = `pp-newcomer-${user.id}`;
      const run = (): unknown =>
        unlessBusy(key, () => (user.isSelf ? askForCharacter() : giveCharacter(user)));
      addDirectoryButton(element, key, ICON, label, run);
      element.querySelector(`.${key}`)?.classList.add("pp-newcomer");
    }
  });
}
