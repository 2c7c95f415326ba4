import { CONFIG, CONST, game, host } from "../core/globals.ts";
import { socket } from "../core/socket.ts";
import { randomID } from "../core/utils.ts";
import { DocumentIdField, NumberField, ObjectField, type Schema, StringField } from "../data/fields.ts";
import type { Data, Write } from "../store/protocol.ts";
import { WorldCollection } from "./collections.ts";
import { baseFields, Document } from "./document.ts";

const PLAYER_PERMISSIONS = ["QUERY_USER", "MACRO_SCRIPT", "MESSAGE_WHISPER", "TOKEN_CONFIGURE", "SHOW_RULER"];
const QUERY = "core.query";

export class User extends Document {
  static override documentName = "User";
  declare role: number;
  declare hotbar: Record<string, string>;
  declare character: Document | null;
  active = false;
  viewedScene: string | null = null;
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

  async query(name: string, data: unknown, { timeout }: { timeout?: number } = {}): Promise<unknown> {
    if (!(name in CONFIG.queries)) throw new Error(`User query '${name}' is not registered`);
    if (!this.active) throw new Error(`User [${this.id}] is not active`);
    const replyTo = `${QUERY}.${randomID()}`;
    return new Promise((resolve, reject) => {
      const timer = timeout && setTimeout(() => reject(new Error("operation has timed out")), timeout);
      socket.on(replyTo, ({ result, error }: { result?: unknown; error?: string }) => {
        clearTimeout(timer);
        socket.off(replyTo);
        return error === undefined ? resolve(result) : reject(new Error(error));
      });
      socket.emit(QUERY, { name, data, timeout, replyTo }, { recipients: [this.id] });
    });
  }
}

// The handler is not told who asked, since Foundry is not known to tell it.
socket.on(
  QUERY,
  async ({ name, data, timeout, replyTo }: Data & { name: string; replyTo: string }, senderId) => {
    const reply = (answer: Data): void => socket.emit(replyTo, answer, { recipients: [senderId] });
    try {
      reply({ result: await CONFIG.queries[name]?.(data, { timeout }) });
    } catch (error) {
      reply({ error: (error as Error).message });
    }
  },
);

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
