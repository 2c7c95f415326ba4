import { cardOf } from "../../chat/card.ts";
import { orSkip } from "../../fallback.ts";
import { changesTo, onEach, onUpdate } from "../../hooks.ts";
import { type CombatantTurn, turnOf } from "../../queries/combat/turn.ts";
import { optionsLeft } from "../../rules/costs/afford.ts";
import { leftOf } from "../../rules/costs/turn.ts";
import { outOfReachOf } from "../inventory/terms.ts";
import { redrawSoon } from "../redraw.ts";
import { openWindows, type Sheet } from "../windows.ts";
import { drawPhases } from "./phase-tracker.ts";
import { drawPips } from "./pips.ts";
import { drawSkull } from "./skull.ts";

type Window = foundry.applications.api.ApplicationV2.Any;
type Tracker = Window & { viewed: Combat | null };

const trackers = new Set<Tracker>();
/**
 * By actor, the state that its row buttons were last drawn from, so that a long list is not redrawn at every step of
 * its token.
 */
const rowsDrawn = new WeakMap<Actor.Implementation, string>();

function rowsKey(actor: Actor.Implementation, turn: CombatantTurn | null): string {
  const isFar = outOfReachOf(actor);
  const far = (actor.figure.items ?? []).filter(({ system }) => isFar(system?.ground)).map(({ _id }) => _id);
  const state = turn && [
    turn.combatant.id,
    turn.round,
    turn.phase,
    turn.active,
    turn.awaited,
    turn.spends.at(-1)?.id,
  ];
  return [...far, ...(turn ? [state, leftOf(turn), optionsLeft(turn)] : [])].join();
}

export function noteRowsDrawn(actor: Actor.Implementation, turn: CombatantTurn | null): void {
  rowsDrawn.set(actor, rowsKey(actor, turn));
}

type Shown = Actor.Implementation | Item.Implementation;

function actorOf(document: Shown): Actor.Implementation | null {
  return "actor" in document ? document.actor : document;
}

function staleParts(document: Shown): string[] {
  const actor = actorOf(document);
  const drawn = (actor && rowsDrawn.get(actor)) ?? "";
  const key = actor?.isFigure() ? rowsKey(actor, turnOf(actor)) : "";
  if (!key && !drawn) return [];
  // A container's own sheet has row buttons too. Nothing else on it depends on the turn.
  if (document !== actor) return drawn === key ? [] : ["list"];
  return ["turn", "movement", "actions", ...(drawn === key ? [] : ["tools", "list", "loadouts"])];
}

function decorate(element: HTMLElement, combat: Combat | null): void {
  orSkip("renderCombatTracker", () => {
    const rows = new Map<Combatant.Implementation, HTMLElement>();
    for (const row of element.querySelectorAll<HTMLElement>(".combatant[data-combatant-id]")) {
      const combatant = combat?.combatants.get(row.dataset.combatantId ?? "");
      if (combatant) rows.set(combatant, row);
    }
    for (const old of element.querySelectorAll(".pp-tracked, .pp-phase-note")) old.remove();
    rows.forEach(drawPips);
    rows.forEach(drawSkull);
    drawPhases(element, combat, rows);
  });
}

function redrawTrackers(): void {
  for (const tracker of trackers) {
    if (tracker.rendered) decorate(tracker.element, tracker.viewed);
    else trackers.delete(tracker);
  }
}

function renderTrackers(): void {
  for (const tracker of trackers) if (tracker.rendered) void tracker.render();
}

/** A turn lives on the Combatant and in the token's history, and Foundry draws no actor's sheet again for those. */
export function keepTurnsShown(): void {
  const redrawTrackersSoon = foundry.utils.debounce(redrawTrackers, 0);
  /** With no actor, every sheet is stale. */
  const soon = (uuid?: string): void => {
    for (const sheet of openWindows<Sheet<Shown>>("pp-sheet"))
      if (!uuid || actorOf(sheet.document)?.uuid === uuid) redrawSoon(sheet, staleParts);
    redrawTrackersSoon();
  };
  const ofActor = ({ actor }: { actor: Actor.Implementation | null }): void => {
    if (actor) soon(actor.uuid);
  };
  const pipsOnly = (): void => {
    if (game.combats.some(({ started }) => started)) redrawTrackersSoon();
  };
  onEach(["updateCombat", "deleteCombat", "createCombatant", "deleteCombatant"], () => soon());
  // Which of a figure's combats counts, and what it can reach, depend on the scenes in view and active, and on where it has tokens.
  onEach(["canvasReady", "updateScene", "createToken", "deleteToken"], () => soon());
  onEach(changesTo("ChatMessage"), (message: ChatMessage.Implementation) => {
    const card = cardOf(message);
    if (card?.kind === "retrieval" && message.blind) soon(card.uuid);
  });
  onEach(["updateCombatant", "moveToken", "recordToken"], ofActor);
  onEach(
    [
      ...changesTo("Actor", "Item", "ActiveEffect", "Token"),
      "packAndPace.rulesChanged",
      "packAndPace.ridersChanged",
    ],
    pipsOnly,
  );
  // The tracker shows who is defeated, which follows from hit points.
  onUpdate("Actor", ["system.hp"], ({ inCombat }) => inCombat && renderTrackers());
  // A row is hidden and named with its token, and Foundry prepares no combatant again for that.
  onUpdate("Token", ["hidden", "name"], (token) => {
    for (const combat of game.combats) {
      const rows = combat.combatants.filter((combatant) => combatant.token === token);
      for (const combatant of rows) combatant.reset();
      if (rows.length > 0) Hooks.callAll("packAndPace.turnsChanged", combat);
    }
    renderTrackers();
  });
  Hooks.on("renderCombatTracker", (tracker, element) => {
    trackers.add(tracker);
    decorate(element, tracker.viewed);
  });
}
