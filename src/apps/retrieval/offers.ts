import type { Next } from "../../commands/retrieval/intent.ts";
import { activeRuleset } from "../../data/ruleset-setting.ts";
import { describeRefusal, t } from "../../i18n.ts";
import { type FigureActor, viewedSceneId } from "../../queries/actors.ts";
import { describeChance, describeCost } from "../../queries/combat/labels.ts";
import { turnOf } from "../../queries/combat/turn.ts";
import { type Seen, WRITTEN } from "../../queries/seen.ts";
import { amountFor, type Turn } from "../../rules/costs/turn.ts";
import { type Entry, groundSpotOf, lockDiceOf, named, rootOf } from "../../rules/inventory/inventory.ts";
import { refuse } from "../../rules/refusal.ts";
import { type Attempt, attemptsAt } from "../../rules/retrieval/attempt.ts";
import { chanceOf } from "../../rules/retrieval/odds.ts";
import { isWornSuit, type RetrievalLeg, routeTo, routeToOpen } from "../../rules/retrieval/route.ts";
import { outOfReachOf } from "../inventory/terms.ts";
import type { RowButton } from "../sheet-feature.ts";

/** A button that makes the next step of a retrieval. */
export interface RetrievalOffer extends RowButton {
  attempt: Attempt;
  /** The label, without how to use the button. */
  terms: string;
}

type Verb = "take" | "reach" | "open" | "uncover" | "pick" | "unlock";

const ICONS: Record<Verb, string> = {
  take: "hand",
  reach: "hand-point-down",
  open: "box-open",
  uncover: "eye",
  pick: "key",
  unlock: "lock-open",
};

function verbOf({ kind, entry }: RetrievalLeg, goal: Entry, aim: "take" | "open"): Verb {
  if (kind === "take") return entry === goal && aim === "take" ? "take" : "reach";
  if (entry !== goal) return "open";
  return aim === "take" ? "uncover" : "pick";
}

function offerOf(
  attempt: Attempt,
  verb: Verb,
  later: number,
  target: number,
  turn: Turn | null,
): Omit<RetrievalOffer, "action"> {
  const { method, leg, dice, charge, refusal } = attempt;
  const step = t(`Retrieval.step.${verb}`, named(leg.entry));
  const chance =
    dice === null ? "" : describeChance(chanceOf(dice, target, activeRuleset().retrieval.automaticResults));
  const odds = { step, count: dice ?? 0, target, chance };
  const actions = leg.kind === "open" ? leg.actions : 1;
  const cost = turn && describeCost(actions * amountFor(charge.cost, turn.rules), turn.rules);
  const paying = cost
    ? t(dice ? "Retrieval.payAndRoll" : "Retrieval.pay", { step, cost })
    : t("Retrieval.noCost", { step });
  const sentences =
    method === "roll"
      ? [t("Retrieval.roll", odds), turn && t("Retrieval.risk")]
      : [paying, dice && t("Retrieval.lock", odds)];
  const terms = [...sentences, later > 0 && t("Retrieval.then", { count: later })].filter(Boolean).join(" ");
  const word = (verb === "take" && cost) || t(`Retrieval.button.${verb}`);
  return {
    attempt,
    terms,
    icon: `fa-solid fa-${method === "roll" ? "dice" : ICONS[verb]}`,
    text: method === "roll" || verb === "pick" ? t("Retrieval.dice", odds) : word,
    label: [terms, refusal ? describeRefusal(refusal) : dice && t("Retrieval.shift")]
      .filter(Boolean)
      .join(" "),
    style: refusal ? "unavailable" : undefined,
  };
}

/** The cost and the odds of a figure's next step at a lock. */
export function pickingTerms(actor: FigureActor, { leg, charge, payer }: Next): string {
  const attempt: Attempt = { method: "pay", leg, dice: leg.dice, charge, refusal: null };
  return offerOf(attempt, leg.dice === null ? "unlock" : "pick", 0, actor.system.derived.adjDex, payer).terms;
}

/** Marks an offer as too far away. It stays a button, so that a click says why and the GM can waive the distance. */
function outOfReach(offer: RetrievalOffer, entry: Entry): RetrievalOffer {
  const refusal = refuse("notBeside", named(rootOf(entry)));
  const [text, label] = [t("Retrieval.button.far"), describeRefusal(refusal)];
  const attempt = { ...offer.attempt, refusal };
  return { ...offer, attempt, icon: "fa-solid fa-ban", text, label, terms: label, style: "unavailable" };
}

/** What can be offered for each of a figure's items. Rows mostly share their words, so each wording is made once. */
export function offersFor(
  actor: FigureActor,
  seen: Seen = WRITTEN,
): (entry: Entry, aim?: "take" | "open") => RetrievalOffer[] {
  const rules = activeRuleset().retrieval;
  const turn = turnOf(actor, viewedSceneId(), seen);
  const isFar = outOfReachOf(actor);
  const hasHands = actor.system.hands > 0;
  const wordings = new Map<string, Omit<RetrievalOffer, "action">>();
  return (entry, aim = "take") => {
    const isPickable = lockDiceOf(entry.item) !== null;
    if (aim === "take" ? !hasHands || isWornSuit(entry.item) : !isPickable) return [];
    const route = (aim === "take" ? routeTo : routeToOpen)(entry, rules);
    if (!route.ok) return [];
    // Outside combat one button is enough: paying is free there, and a drag does the same.
    const attempts = attemptsAt(entry, route.legs, rules, turn).slice(0, turn ? undefined : 1);
    const offers = attempts.map((attempt) => {
      const { method, leg, dice, charge } = attempt;
      const verb = verbOf(leg, entry, aim);
      const later = route.legs.length - 1 - route.legs.indexOf(leg);
      const key = [method, verb, dice, charge.cost, later, verb === "take" || leg.entry.id].join();
      const wording = wordings.get(key) ?? offerOf(attempt, verb, later, seen.derivedOf(actor).adjDex, turn);
      wordings.set(key, wording);
      const isDraw = verb === "take" && entry.item.type === "weapon";
      const word = t(`Retrieval.button.${isDraw ? "draw" : verb}`);
      return {
        ...wording,
        attempt,
        verb: wording.text !== word ? word : undefined,
        action: `${method}${aim === "take" ? "Retrieval" : "Opening"}`,
      };
    });
    return offers[0] && isFar(groundSpotOf(entry)) ? [outOfReach(offers[0], entry)] : offers;
  };
}
