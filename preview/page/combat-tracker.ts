import { closest } from "../apps/dom.ts";
import { game } from "../core/globals.ts";
import type { Combat } from "../documents/combat.ts";
import type { Data } from "../store/protocol.ts";
import { Panel, partsFrom } from "./panel.ts";

export class CombatTracker extends Panel {
  static PARTS = partsFrom("combat");
  static override DEFAULT_OPTIONS: Data = {
    id: "combat",
    classes: ["sidebar-tab", "combat-sidebar"],
    actions: {
      async addTokens(): Promise<void> {
        for (const token of game.scenes.viewed?.tokens ?? []) {
          if (token.getBarAttribute("bar1")) await token.toggleCombatant({ active: true });
        }
      },
      rollInitiative: (event: Event) =>
        game.combat?.rollInitiative(closest(event, ".combatant")?.dataset.combatantId ?? []),
      rollAll: () => game.combat?.rollAll(),
      startCombat: () => game.combat?.startCombat(),
      previousTurn: () => game.combat?.previousTurn(),
      nextTurn: () => game.combat?.nextTurn(),
      endCombat: () => game.combat?.endCombat(),
    },
  };

  get viewed(): Combat | null {
    return game.combat;
  }

  override async _prepareContext(): Promise<Data> {
    const { combat, user } = game;
    return { combat, user, turns: combat?.turns.filter(({ visible }) => visible) };
  }
}
