import { takeBack } from "../../commands/combat/activities.ts";
import { rollAbility, rollSkill } from "../../commands/combat/checks.ts";
import { rollDamage } from "../../commands/combat/damage.ts";
import { abandonTask, continueTask } from "../../commands/combat/tasks.ts";
import { afterGestures, FORESEEN } from "../../commands/pending/gestures.ts";
import { finishDrawing, putBack } from "../../commands/retrieval/endings.ts";
import { t } from "../../i18n.ts";
import { turnOf } from "../../queries/combat/turn.ts";
import type { Ability } from "../../rules/figure/figure.ts";
import { showSheet } from "../../show-sheet.ts";
import { useOrAsk } from "../activation/use.ts";
import { unlessBusy } from "../clicks.ts";
import { confirmDeletion } from "../dialogs.ts";
import type { Keys } from "../dom.ts";
import { unlock } from "../inventory/commands.ts";
import { openMenu } from "../menu.ts";
import {
  askModifier,
  askRetrieval,
  pickLock,
  pickLockInStash,
  retrieveOrAsk,
  takeInHand,
} from "../retrieval/prompts.ts";
import type { ActionContext, SheetFeature } from "../sheet-feature.ts";
import { actionsView, naturalsView, otherActivities } from "./actions-tab.ts";
import { doActivity } from "./activity-menus.ts";
import { ammunitionMenu } from "./ammunition.ts";
import { effectActions, effectsView, itemEffectsView, toggleCondition } from "./effects.ts";
import { combatMenu, rowButtons } from "./rows.ts";
import { strike } from "./strike.ts";
import { turnMenu, turnView } from "./turn.ts";

type ItemAction = (item: Item.Implementation, keys: Keys, anchor?: HTMLElement) => unknown;

function retrieving(method: "roll" | "pay"): ItemAction {
  return (item, { shiftKey, altKey }) =>
    shiftKey ? askRetrieval(item) : retrieveOrAsk(item, { method, waive: altKey });
}

const ITEM_ACTIONS: Record<string, ItemAction> = {
  rollRetrieval: retrieving("roll"),
  payRetrieval: retrieving("pay"),
  rollOpening: (item, keys) => pickLock(item, keys, "roll"),
  payOpening: (item, keys) => pickLock(item, keys, "pay"),
  unlock,
  finish: (item, { altKey }) => finishDrawing(item, { waive: altKey }),
  putBack: (item, { altKey }) => putBack(item, { waive: altKey }),
  activate: useOrAsk,
  attack: ({ actor, id }, keys, anchor) => actor && strike(actor, { itemId: id }, keys, anchor),
  throw: ({ actor, id }, keys, anchor) => actor && strike(actor, { itemId: id, thrown: true }, keys, anchor),
  pickAmmunition: (item, _keys, anchor) =>
    anchor && openMenu(anchor, t("Ammunition.pick"), ammunitionMenu(item, FORESEEN)),
  rollDamage,
  rollSkill: (item, keys) => askModifier(keys, (modifier) => rollSkill(item, { modifier })),
  deleteSkill: confirmDeletion,
  deleteNatural: confirmDeletion,
};

type Actions = Record<string, (context: ActionContext) => unknown>;

function taskAt(target: HTMLElement): string {
  return target.closest<HTMLElement>("[data-task-id]")?.dataset.taskId ?? "";
}

const ACTOR_ACTIONS: Actions = {
  spend: ({ actor, target }) => doActivity(actor, target.dataset.activity ?? "", target),
  otherActivities: ({ actor, target }) => openMenu(target, t("Activation.others"), otherActivities(actor)),
  takeBack: ({ actor }) => takeBack(actor),
  turnMenu({ actor, target }) {
    const turn = turnOf(actor);
    if (turn) openMenu(target, t("Turn.more"), turnMenu(turn));
  },
  continueTask: ({ actor, target }) => continueTask(actor, taskAt(target)),
  abandonTask: ({ actor, target }) => abandonTask(actor, taskAt(target)),
  rollAbility: ({ actor, target, event }) =>
    askModifier(event, (modifier) => rollAbility(actor, target.dataset.ability as Ability, { modifier })),
  attackUnarmed: ({ actor, event, target }) => strike(actor, { itemId: null }, event, target),
  rollInitiative: ({ actor }) => actor.rollInitiative({ createCombatants: true }),
  async newSkill({ actor }) {
    const [skill] = await actor.createEmbeddedDocuments("Item", [
      { name: t("Combat.newSkill"), type: "skill" },
    ]);
    await showSheet(skill);
  },
  toggleCondition: ({ actor, target }) => toggleCondition(actor, target.dataset.status ?? ""),
  ...effectActions<ActionContext>(({ actor, item }) => item ?? actor),
};

const ROW_ACTIONS: Actions = Object.fromEntries(
  Object.entries(ITEM_ACTIONS).map(([name, run]) => [
    name,
    ({ item, event, target }: ActionContext) =>
      item && unlessBusy(`${item.uuid} ${name}`, () => run(item, event, target)),
  ]),
);

const SHEET_ACTIONS: Actions = Object.fromEntries(
  Object.entries(ACTOR_ACTIONS).map(([name, run]) => [
    name,
    (context: ActionContext) => {
      const { actor, target } = context;
      return unlessBusy(`${actor.uuid} ${target.id} ${JSON.stringify(target.dataset)}`, () => run(context));
    },
  ]),
);

export const combatFeature: SheetFeature = {
  panels: {
    naturals: { template: "combat/naturals", partials: ["combat/button"], view: naturalsView },
    turn: { template: "combat/turn", partials: ["combat/button", "combat/activity"], view: turnView },
  },
  tabs: {
    actions: {
      icon: "fa-solid fa-bolt",
      template: "combat/actions",
      partials: ["combat/button", "combat/activity"],
      view: actionsView,
    },
    effects: { icon: "fa-solid fa-wand-sparkles", template: "combat/effects", view: effectsView },
  },
  actions: { ...SHEET_ACTIONS, ...ROW_ACTIONS },
  // A looter does not own the stash.
  viewActions: {
    pickLock: ({ actor, item, event }) =>
      item &&
      unlessBusy(`${item.uuid} pickLock`, () => afterGestures(actor, () => pickLockInStash(item, event))),
  },
  rowButtons,
  itemMenu: combatMenu,
  takeInHand,
  itemParts: { effects: { template: "combat/effects", view: itemEffectsView } },
  itemActions: effectActions<{ item: Item.Implementation; target: HTMLElement }>(({ item }) => item),
};
