import { closest } from "../apps/dom.ts";
import { CONFIG, game } from "../core/globals.ts";
import type { Combat } from "../documents/combat.ts";
import type { Combatant } from "../documents/combatant.ts";
import type { Data } from "../store/protocol.ts";
import { Panel, partsFrom } from "./panel.ts";

const combatantAt = (event: Event): Combatant | undefined =>
  game.combat?.combatants.get(closest(event, ".combatant")?.dataset.combatantId);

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
      rollInitiative: (event: Event) => game.combat?.rollInitiative(combatantAt(event)?.id ?? []),
      async toggleHidden(event: Event): Promise<void> {
        const combatant = combatantAt(event);
        await combatant?.update({ hidden: !combatant.hidden });
      },
      async toggleDefeated(this: CombatTracker, event: Event): Promise<void> {
        const combatant = combatantAt(event);
        if (combatant) await this._onToggleDefeatedStatus(combatant);
      },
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

  async _onToggleDefeatedStatus(combatant: Combatant): Promise<void> {
    const active = !combatant.isDefeated;
    await combatant.update({ defeated: active });
    await combatant.actor?.toggleStatusEffect(CONFIG.specialStatusEffects.DEFEATED, {
      overlay: true,
      active,
    });
  }

  override async _prepareContext(): Promise<Data> {
    const { combat, user } = game;
    return { combat, user, turns: combat?.turns.filter(({ visible }) => visible) };
  }
}
