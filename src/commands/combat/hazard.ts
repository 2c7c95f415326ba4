import {
  type CardOf,
  cardOf,
  flagsOf,
  groupMessage,
  type HazardAnswer,
  type HazardTerms,
} from "../../chat/card.ts";
import { gmIds, nameIfShown } from "../../chat/speaker.ts";
import { checkFormula } from "../../data/formulas.ts";
import { activeRuleset } from "../../data/ruleset-setting.ts";
import { t } from "../../i18n.ts";
import { report } from "../../notify.ts";
import { actingFor } from "../../queries/acting.ts";
import { type FigureActor, findActor, isListOfObjects, owns, uuidOf } from "../../queries/actors.ts";
import { type Check, checkAbility, saveOf, shownAbility } from "../../queries/combat/check.ts";
import { damageAfterSave, MOST_CHECK_DICE, USUAL_DICE } from "../../rules/combat/check-dice.ts";
import { checkModifier } from "../../rules/combat/checks.ts";
import { checkWhole } from "../../rules/limits.ts";
import { type Outcome, type Refusal, refuse } from "../../rules/refusal.ts";
import { defineRequest } from "../../writer/requests.ts";
import { type Act, posting, updating } from "../../writer/write.ts";
import { planWound } from "./damage-card.ts";
import { evaluate, throwCheck } from "./dice.ts";

type Card = CardOf<"hazard">;

export function checkOfHazard({ ability, dice, modifier }: HazardTerms): Check {
  return { ...saveOf(ability), dice, modifier };
}

export function checkHazard({ ability, dice, modifier, damage }: HazardTerms): Refusal | null {
  return (
    checkAbility(ability) ??
    checkWhole(dice, 1, MOST_CHECK_DICE) ??
    checkModifier(modifier) ??
    checkFormula(damage, { names: [], optional: true })
  );
}

function describe({ ability, dice, modifier, damage, halves }: HazardTerms): string {
  const sentences = [
    t("Hazard.terms", { ability: t(`Ability.${shownAbility(ability)}`), count: dice }),
    modifier && t("Hazard.modified", { modifier }),
    damage.trim() && t(halves ? "Hazard.hurtsAll" : "Hazard.hurts", { damage }),
  ];
  return sentences.filter(Boolean).join(" ");
}

const requestAsking = defineRequest<
  { uuids: string[]; title: string; terms: HazardTerms },
  { messageId: string }
>("askCheck", {
  actors: ({ uuids }) => uuids,
  plan({ uuids, title, terms }, user) {
    if (!user.isGM) return refuse("checkIsGms");
    const refusal = uuids.length === 0 ? refuse("nobodyToRoll") : checkHazard(terms);
    if (refusal) return refusal;
    const figures: Card["figures"] = [];
    for (const uuid of new Set(uuids)) {
      const acting = actingFor(findActor(uuid), user);
      if (!acting.ok) return acting;
      figures.push({ uuid, name: nameIfShown(acting.actor) });
    }
    const id = foundry.utils.randomID();
    // With nobody else to ask, even the question would tell the players of the hidden.
    const isSecret = figures.every(({ uuid, name }) => name === null && !findActor(uuid)?.hasPlayerOwner);
    const card = {
      id,
      title: title.trim() || t("Card.check", { name: t(`Ability.${shownAbility(terms.ability)}`) }),
      lines: [describe(terms)],
      alias: t("Hazard.speaker"),
      whisper: isSecret ? gmIds() : [],
    };
    const message = groupMessage(card, { kind: "hazard", terms, figures, answers: [] });
    return { ok: true, messageId: id, act: [posting(message, user)] };
  },
});

/** Posts one card on which each of some figures is to roll a check. */
export async function askCheck(
  actors: readonly Actor.Implementation[],
  options: Partial<HazardTerms & { title: string }> = {},
): Promise<Outcome<{ messageId: string }>> {
  if (!isListOfObjects(actors)) return report(refuse("notAList"));
  const { title = "", ability = "dexterity", dice = USUAL_DICE, modifier = 0, damage = "" } = options;
  const [halves, ignoreArmor] = [!!options?.halves, !!options?.ignoreArmor];
  const terms = { ability, dice, modifier, damage: String(damage), halves, ignoreArmor };
  return report(await requestAsking({ uuids: actors.map(uuidOf), title: String(title), terms }));
}

/** The figures on a card that have not rolled, and that a user may roll for. */
export function waitingFor({ figures, answers }: Card, user: User.Implementation): FigureActor[] {
  return figures
    .filter(({ uuid }) => !answers.some((answer) => answer.uuid === uuid))
    .flatMap(({ uuid }) => findActor(uuid) ?? [])
    .filter((actor): actor is FigureActor => actor.isFigure() && owns(user, actor));
}

/** Rolls one figure's check and damage, and gives the card as it then stands. */
async function planAnswer(card: Card, actor: FigureActor): Promise<Outcome<{ card: Card; act: Act }>> {
  const { damage, halves, ignoreArmor } = card.terms;
  const test = await throwCheck(actor, checkOfHazard(card.terms));
  if (!test.ok) return test;
  const answer: HazardAnswer = { uuid: actor.uuid, total: test.total, success: !!test.success };
  if (damage.trim() === "" || (answer.success && !halves))
    return { ok: true, card: { ...card, answers: [...card.answers, answer] }, act: [] };
  const rolled = await evaluate(actor, damage, { names: [] });
  if (!rolled.ok) return rolled;
  const dealt = answer.success ? damageAfterSave(rolled.total, activeRuleset().checks) : rolled.total;
  const wounded = await planWound(card, actor, dealt, ignoreArmor);
  if (!wounded.ok) return wounded;
  const answers = [...card.answers, { ...answer, dealt }];
  return { ok: true, card: { ...card, answers, wounds: wounded.wounds }, act: wounded.act };
}

/** The writer rolls, so that a figure rolls once however many tabs ask. */
const requestAnswering = defineRequest<{ messageId: string; uuids: string[] }, { answers: HazardAnswer[] }>(
  "answerCheck",
  {
    actors: ({ uuids }) => uuids,
    async plan({ messageId, uuids }, user) {
      const message = game.messages.get(messageId);
      const asked = message?.author?.isGM && cardOf(message);
      if (!message || !asked || asked.kind !== "hazard") return refuse("notAHazardCard");
      if (!game.user.isGM) return refuse("noGm");
      const actors = waitingFor(asked, user).filter(({ uuid }) => uuids.includes(uuid));
      if (actors.length === 0) return refuse("nobodyLeftToRoll");
      let [card, act]: [Card, Act] = [asked, []];
      for (const actor of actors) {
        const planned = await planAnswer(card, actor);
        if (!planned.ok) return planned;
        [card, act] = [planned.card, [...act, ...planned.act]];
      }
      const { answers, wounds = [] } = card;
      return {
        ok: true,
        answers: answers.slice(asked.answers.length),
        act: [...act, updating(message, { flags: flagsOf({ answers, wounds }) })],
      };
    },
  },
);

/** Rolls a card's check for some figures, or else for all of this user's that have not rolled. */
export async function answerCheck(
  message: ChatMessage.Implementation,
  actors?: readonly Actor.Implementation[],
): Promise<Outcome<{ answers: HazardAnswer[] }>> {
  const card = message instanceof ChatMessage ? cardOf(message) : undefined;
  if (card?.kind !== "hazard") return report(refuse("notAHazardCard"));
  if (actors !== undefined && !isListOfObjects(actors)) return report(refuse("notAList"));
  const uuids = (actors ?? waitingFor(card, game.user)).map(uuidOf);
  return report(await requestAnswering({ messageId: message.id ?? "", uuids }));
}
