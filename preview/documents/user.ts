import { CONST, game, host } from "../core/globals.ts";
import * as fields from "../data/fields.ts";
import type { Data, Write } from "../store/protocol.ts";
import { WorldCollection } from "./collections.ts";
import { defineDocument, type Document } from "./document.ts";

const PLAYER_PERMISSIONS = ["MACRO_SCRIPT", "MESSAGE_WHISPER", "TOKEN_CONFIGURE", "SHOW_RULER"];

const BaseUser = defineDocument("User", () => ({
  name: new fields.StringField({ required: true, blank: false }),
  role: new fields.NumberField<number>({ initial: CONST.USER_ROLES.PLAYER }),
  character: new fields.DocumentIdField<Document>(),
  hotbar: new fields.ObjectField<Record<string, string>>(),
}));

export class User extends BaseUser {
  active = false;
  readonly targets = new Set<unknown>();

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

  async assignHotbarMacro(macro: Document | null, slot: number | string): Promise<unknown> {
    return this.update({ hotbar: macro ? { [slot]: macro.id } : { [`-=${slot}`]: null } });
  }
}

export class Users extends WorldCollection<User> {
  get activeGM(): User | null {
    const present = this.filter((user) => user.active && user.isGM);
    return present.sort((a, b) => b.role - a.role || (a.id < b.id ? -1 : 1))[0] ?? null;
  }
  get players(): User[] {
    return this.filter((user) => !user.isGM);
  }
}
