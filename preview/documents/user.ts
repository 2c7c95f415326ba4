import { CONST, game, host } from "../core/globals.ts";
import { DocumentIdField, NumberField, ObjectField, type Schema, StringField } from "../data/fields.ts";
import type { Data, Write } from "../store/protocol.ts";
import { WorldCollection } from "./collections.ts";
import { baseFields, Document } from "./document.ts";

const PLAYER_PERMISSIONS = ["MACRO_SCRIPT", "MESSAGE_WHISPER", "TOKEN_CONFIGURE", "SHOW_RULER"];

export class User extends Document {
  static override documentName = "User";
  declare role: number;
  declare hotbar: Record<string, string>;
  declare character: Document | null;
  active = false;
  readonly targets = new Set<unknown>();

  static override defineSchema(): Schema {
    return {
      ...baseFields(),
      name: new StringField({ required: true, blank: false }),
      role: new NumberField({ initial: CONST.USER_ROLES.PLAYER }),
      character: new DocumentIdField(),
      hotbar: new ObjectField(),
    };
  }

  get isGM(): boolean {
    return this.role >= CONST.USER_ROLES.ASSISTANT;
  }
  get isSelf(): boolean {
    return this.id === host.userId;
  }
  get isActiveGM(): boolean {
    return this === game.users.activeGM;
  }

  override prepareDerivedData(): void {
    this.character = game.actors.get(this._source.character as string) ?? null;
  }
  override getUserLevel(user: User): number {
    return user === this ? CONST.DOCUMENT_OWNERSHIP_LEVELS.OWNER : CONST.DOCUMENT_OWNERSHIP_LEVELS.NONE;
  }
  override canUserModify(user: User, action: Write["action"], data: Data = {}): boolean {
    return super.canUserModify(user, action) && (user.isGM || !("role" in data));
  }
  can(permission: string): boolean {
    return this.isGM || PLAYER_PERMISSIONS.includes(permission);
  }
  hasPermission(permission: string): boolean {
    return this.can(permission);
  }

  async assignHotbarMacro(macro: Document | null, slot: number | string): Promise<unknown> {
    return this.update({ hotbar: macro ? { [slot]: macro.id } : { [`-=${slot}`]: null } });
  }
}

export class Users extends WorldCollection<User> {
  get activeGM(): User | null {
    return this.getDesignatedUser((user) => user.active && user.isGM);
  }
  get players(): User[] {
    return this.filter((user) => !user.isGM);
  }
  getDesignatedUser(condition: (user: User) => boolean): User | null {
    return this.filter(condition).sort((a, b) => b.role - a.role || (a.id < b.id ? -1 : 1))[0] ?? null;
  }
}
