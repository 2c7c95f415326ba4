import { takingAll } from "../../commands/inventory/gestures.ts";
import { afterGestures } from "../../commands/pending/gestures.ts";
import { unlessBusy } from "../clicks.ts";
import { askQuantity, askTaker } from "../dialogs.ts";
import type { MenuEntry } from "../menu.ts";
import type { ActionContext } from "../sheet-feature.ts";
import { asGesture, discard, give, stackSize, submit, take, unlock } from "./commands.ts";
import { inventoryMenu, itemMenu, moveMenu, newItemMenu, type ShowWhatIf } from "./menus.ts";
import { askPayment, askShares } from "./money-dialogs.ts";
import { entriesInTurn } from "./pending.ts";

export interface PaneContext extends ActionContext {
  /** The item of the control's row or, for a control of the tool bar, those selected. */
  itemIds: string[];
  menu: (entries: readonly MenuEntry[]) => void;
  show: ShowWhatIf;
}

type PaneActions = Record<string, (context: PaneContext) => unknown>;

// None of these waits for pending gestures: each acts on what the sheet shows.

/** For anyone who may take from a stash. */
export const LOOT_ACTIONS: PaneActions = {
  async take({ actor, item, itemIds, event }) {
    const quantity =
      item && event.shiftKey ? await askQuantity("move", item.name, stackSize(item)) : undefined;
    if (quantity !== null) await take(actor, itemIds, event, quantity);
  },
  async takeAll({ actor, event }) {
    const taker = await askTaker(actor, event);
    if (taker) await submit(takingAll(taker, actor, asGesture()), event);
  },
  unlock: ({ item, event }) => item && unlessBusy(`${item.uuid} unlock`, () => unlock(item, event)),
  shareCoins: ({ actor, event }) => askShares(actor, event),
};

export const OWNER_ACTIONS: PaneActions = {
  itemMenu: ({ actor, item, menu, show }) => item && menu(entriesInTurn(actor, itemMenu(actor, item, show))),
  moveMenu: ({ actor, itemIds, menu, show }) => menu(moveMenu(actor, itemIds, show)),
  newItem: ({ actor, menu }) => menu(newItemMenu(actor)),
  inventoryMenu: ({ actor, menu }) => menu(entriesInTurn(actor, inventoryMenu(actor))),
  giveSelection: ({ actor, itemIds, event }) => give(actor, itemIds, event),
  deleteSelection: ({ actor, itemIds }) => discard(actor, itemIds),
  dropPack: ({ actor, event }) => actor.dropPack(asGesture(event)),
  pickUp: ({ actor, event }) => actor.pickUp(asGesture(event)),
  pay: ({ actor }) => askPayment(actor),
  dismount: ({ actor }) => afterGestures(actor, () => actor.dismount()),
};
