import { configOf, CONST, game } from "../core/globals.ts";
import * as fields from "../data/fields.ts";
import { Roll } from "../dice/roll.ts";
import type { Data, Write } from "../store/protocol.ts";
import type { Actor } from "./actor.ts";
import type { Combat } from "./combat.ts";
import { defineDocument } from "./document.ts";
import { typeFields } from "./embedded.ts";
import type { TokenDocument } from "./token.ts";
import type { User } from "./user.ts";

const PLAYERS_MAY_CHANGE = ["_id", "initiative", "flags", "defeated", "system"];

const BaseCombatant = defineDocument("Combatant", () => ({
  ...typeFields("Combatant", ["base"]),
  actorId: new fields.DocumentIdField(),
  tokenId: new fields.DocumentIdField(),
  sceneId: new fields.DocumentIdField(),
  name: new fields.StringField(),
  img: new fields.FilePathField(),
  initiative: new fields.NumberField({ required: true }),
  hidden: new fields.BooleanField(),
  defeated: new fields.BooleanField(),
}));

export class Combatant extends BaseCombatant {
  /** Set by `Combat#setupTurns` alone, so any other change of order leaves it stale. */
  turnNumber: number | null = null;

  get combat(): Combat {
    return this.parent as Combat;
  }
  get token(): TokenDocument | null {
    return (game.scenes.get(this.sceneId) ?? this.combat.scene)?.tokens.get(this.tokenId) ?? null;
  }
  get actor(): Actor | null {
    return this.token ? this.token.actor : (game.actors.get(this.actorId) ?? null);
  }
  get isDefeated(): boolean {
    return this.defeated || (this.actor?.statuses.has("dead") ?? false);
  }
  override get visible(): boolean {
    return this.isOwner || !this.hidden;
  }

  override prepareDerivedData(): void {
    this.name ||= this.token?.name ?? this.actor?.name ?? "";
    this.img ||= this.token?.texture.src ?? this.actor?.img ?? CONST.DEFAULT_TOKEN;
  }
  override getUserLevel(user: User): number {
    return this.actor?.getUserLevel(user) ?? CONST.DOCUMENT_OWNERSHIP_LEVELS.NONE;
  }
  override canUserModify(user: User, action: Write["action"], data: Data = {}): boolean {
    const isOpen = action !== "update" || Object.keys(data).every((key) => PLAYERS_MAY_CHANGE.includes(key));
    return user.isGM || (isOpen && this.testUserPermission(user, "OWNER"));
  }

  _getInitiativeFormula(): string {
    return (
      (configOf("Combat").initiative as { formula: string | null }).formula ??
      game.system.initiative ??
      "1d20"
    );
  }
  getInitiativeRoll(): Roll {
    return new Roll(this._getInitiativeFormula(), this.actor?.getRollData() ?? {});
  }
  async clearMovementHistory(): Promise<void> {
    await (this.token as { clearMovementHistory?(): Promise<void> } | null)?.clearMovementHistory?.();
  }
}
