import { isDefeated } from "../../queries/defeat.ts";

function isMarked({ defeated, actor }: Pick<Combatant, "defeated" | "actor">): boolean {
  return defeated || !!actor?.statuses.has(CONFIG.specialStatusEffects.DEFEATED);
}

/** Foundry's skull toggles on `isDefeated`, which a figure that is out of hit points is already. Ours goes by the mark. */
export function letSkullMarkFallen(): void {
  CONFIG.ui.combat = class PackTracker extends CONFIG.ui.combat {
    protected override async _onToggleDefeatedStatus(combatant: Combatant.Stored): Promise<void> {
      const { actor } = combatant;
      if (!actor || !isDefeated(actor) || isMarked(combatant))
        return super._onToggleDefeatedStatus(combatant);
      await combatant.update({ defeated: true });
      await actor.toggleStatusEffect(CONFIG.specialStatusEffects.DEFEATED, { overlay: true, active: true });
    }
  };
}

/** Lights a skull only for the marked, so that it tells the dead from the fallen. */
export function drawSkull(row: HTMLElement, combatant: Combatant.Implementation): void {
  const skull = row.querySelector(`[data-action="toggleDefeated"]`);
  if (skull) skull.ariaPressed = String(skull.classList.toggle("active", isMarked(combatant)));
}
