import { t } from "../../i18n.ts";
import { observes } from "../../queries/actors.ts";
import { unfacedFoe } from "../../queries/combat/aim.ts";
import { isUp, movingSideOf, participantsOf, phasedRoundOf } from "../../queries/combat/phases.ts";
import { combatRules } from "../../queries/combat/rules.ts";
import { type MovingSide, type PhasedRound, placeIn, sidesInOrder } from "../../rules/combat/phases.ts";

type Rows = ReadonlyMap<Combatant.Implementation, HTMLElement>;

function escaped(text: string): string {
  return foundry.utils.escapeHTML(text);
}

/** The sides that have moved, the one that is moving, and then the rest. One with nobody in view who will move is left out. */
function sidesShown(combat: Combat, state: PhasedRound): MovingSide[] {
  const participants = participantsOf(combat);
  const sides = new Map(participants.map(({ id, side }) => [id, side]));
  const order = [...state.moved.map((id) => sides.get(id)), state.side, ...sidesInOrder(participants)];
  const inView = participants.filter(({ id, skipped }) => !skipped && combat.combatants.get(id)?.visible);
  const seen = new Set(inView.map(({ side }) => side));
  return [...new Set(order)].filter((side): side is MovingSide => !!side && seen.has(side));
}

function stepsHtml(combat: Combat, state: PhasedRound, sides: readonly MovingSide[]): string {
  const step = (text: string, isNow: boolean): string =>
    `<li${isNow ? ` aria-current="step"` : ""}>${escaped(text)}</li>`;
  const moves = (side: MovingSide): string => {
    const [text, roll] = [t(`Phase.moves.${side}`), state.rolls?.[side]];
    return roll ? t("Phase.rolled", { step: text, roll }) : text;
  };
  // While a side that is not in view moves, the last one that moved stays marked, as if the GM had yet to go on.
  const hasMoved = (side: MovingSide): boolean =>
    combat.turns.some((each) => movingSideOf(each) === side && state.moved.includes(each.id ?? ""));
  const now = state.side && !sides.includes(state.side) ? sides.findLast(hasMoved) : state.side;
  const steps = [
    ...sides.map((side) => step(moves(side), side === now)),
    step(t("Phase.acts"), state.phase === "action"),
  ];
  // Foundry gives players their End Turn button only while one combatant is up.
  const mayEnd = !game.user.isGM && !!state.side && combat.turns.some((each) => each.isOwner && isUp(each));
  const button = mayEnd ? `<button type="button">${escaped(t("Phase.endMove"))}</button>` : "";
  return `<strong>${escaped(t(`Phase.${state.phase}`))}</strong>${button}<ol>${steps.join("")}</ol>`;
}

/** Warns the user of each figure of theirs that would end its move with foes beside it, and none of them in front. */
function facingHtml({ turns }: Combat): string {
  const warnings = turns.flatMap((combatant) => {
    const { token, isOwner, isDefeated } = combatant;
    const foe = token && isOwner && !isDefeated && isUp(combatant) && unfacedFoe(token);
    return foe ? t("Facing.unfaced", { name: token.name, target: foe.name }) : [];
  });
  return warnings.map((text) => `<p class="pp-warning">${escaped(text)}</p>`).join("");
}

function bannerHtml(combat: Combat, state: PhasedRound | undefined, sides: readonly MovingSide[]): string {
  const isChanging = combat.started && combatRules(combat).phases !== !!state;
  const note = isChanging ? `<p>${escaped(t(state ? "Phase.ending" : "Phase.beginning"))}</p>` : "";
  return (
    (state ? stepsHtml(combat, state, sides) : "") +
    (state?.phase === "movement" ? facingHtml(combat) : "") +
    note
  );
}

/** What each banner was drawn from. One that would come out the same is left alone, and so keeps the focus. */
const drawn = new WeakMap<Element, string>();

function drawBanner(tracker: HTMLElement, combat: Combat | null, html: string): void {
  const old = tracker.querySelector(".pp-phases");
  if (old && drawn.get(old) === html) return;
  old?.remove();
  if (!html) return;
  const banner = Object.assign(tracker.ownerDocument.createElement("div"), {
    className: "pack-and-pace pp-phases",
    innerHTML: html,
  });
  drawn.set(banner, html);
  const button = banner.querySelector("button");
  button?.addEventListener("click", () => {
    button.disabled = true;
    void combat?.nextTurn().finally(() => (button.disabled = false));
  });
  const header = tracker.querySelector(".combat-tracker-header");
  if (header) header.after(banner);
  else tracker.prepend(banner);
}

/** What explains a figure's place in the order. */
function noteOn(combatant: Combatant.Implementation, { phase, moved }: PhasedRound): string {
  const { actor, id } = combatant;
  if (phase === "action")
    return actor?.isFigure() && observes(actor)
      ? t("Phase.adjDex", { value: actor.system.derived.adjDex })
      : "";
  if (combatant.isDefeated) return "";
  if (isUp(combatant)) return t("Phase.moving");
  return moved.includes(id ?? "") ? t("Phase.moved") : "";
}

function drawRows(rows: Rows, combat: Combat, state: PhasedRound, sides: readonly MovingSide[]): void {
  const isMovement = state.phase === "movement";
  const placeOf = (each: Combatant.Implementation): number => placeIn(sides, movingSideOf(each));
  const order = isMovement ? combat.turns.toSorted((a, b) => placeOf(a) - placeOf(b)) : combat.turns;
  for (const combatant of order) {
    const row = rows.get(combatant);
    if (!row) continue;
    if (isMovement) row.classList.toggle("active", isUp(combatant) && !combatant.isDefeated);
    const html = `<span class="pack-and-pace pp-phase-note">${escaped(noteOn(combatant, state))}</span>`;
    const line = row.querySelector(".pp-tracked") ?? row.querySelector(".token-name") ?? row;
    line.insertAdjacentHTML("beforeend", html);
  }
  const sorted = order.flatMap((combatant) => rows.get(combatant) ?? []);
  if ([...rows.values()].some((row, index) => row !== sorted[index]))
    for (const row of sorted) row.parentElement?.append(row);
}

/** Shows the phase in a combat tracker, and lists the combatants in its order. */
export function drawPhases(tracker: HTMLElement, combat: Combat | null, rows: Rows): void {
  const state = phasedRoundOf(combat);
  const sides = combat && state ? sidesShown(combat, state) : [];
  drawBanner(tracker, combat, combat ? bannerHtml(combat, state, sides) : "");
  if (combat && state) drawRows(rows, combat, state, sides);
}
