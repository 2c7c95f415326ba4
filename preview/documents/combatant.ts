import { configOf, CONST, game } from "../core/globals.ts";
import {
  BooleanField,
  DocumentIdField,
  FilePathField,
  NumberField,
  type Schema,
  StringField,
} from "../data/fields.ts";
import { Roll } from "../dice/roll.ts";
import type { Data, Write } from "../store/protocol.ts";
import type { Actor } from "./actor.ts";
import type { Combat } from "./combat.ts";
import { baseFields, Document } from "./document.ts";
import { DocumentTypeField, TypeDataField } from "./embedded.ts";
import type { TokenDocument } from "./token.ts";
import type { User } from "./user.ts";

const PLAYERS_MAY_CHANGE = ["_id", "initiative", "flags", "defeated", "system"];

export class Combatant extends Document {
  static override documentName = "Combatant";
  declare actorId: string | null;
  declare tokenId: string | null;
  declare sceneId: string | null;
  declare img: string | null;
  declare initiative: number | null;
  declare hidden: boolean;
  declare defeated: boolean;
  /** Set by `Combat#setupTurns` alone, so any other change of order leaves it stale. */
  turnNumber: number | null = null;

  static override defineSchema(): Schema {
    return {
      ...baseFields(),
      type: new DocumentTypeField("Combatant", ["base"]),
      system: new TypeDataField("Combatant"),
      actorId: new DocumentIdField(),
      tokenId: new DocumentIdField(),
      sceneId: new DocumentIdField(),
      name: new StringField(),
      img: new FilePathField(),
      initiative: new NumberField({ required: true }),
      hidden: new BooleanField(),
      defeated: new BooleanField(),
    };
  }

  get combat(): Combat {
    return this.parent as Combat;
  }
  get token(): TokenDocument | null {
    return (game.scenes.get(this.sceneId) ?? this.combat.scene)?.tokens.get(this.tokenId) ?? null;
  }
  get actor(): Actor | null {
    return this.token ? this.token.actor : (game.actors.get(this.actorId) ?? null);
  }
  get players(): User[] {
    return game.users.players.filter((user) => this.testUserPermission(user, "OWNER"));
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
  getInitiativeRoll(formula?: string | null): Roll {
    return new Roll(formula || this._getInitiativeFormula(), this.actor?.getRollData() ?? {});
  }
  async rollInitiative(formula?: string): Promise<unknown> {
    return this.update({ initiative: (await this.getInitiativeRoll(formula).evaluate()).total });
  }
  async clearMovementHistory(): Promise<void> {
    await (this.token as { clearMovementHistory?(): Promise<void> } | null)?.clearMovementHistory?.();
  }
}
