import { PackCombat } from "../documents/combat.ts";
import "../documents/turn/spend.ts";

export function registerFight(): void {
  CONFIG.Combat.documentClass = PackCombat;
}
