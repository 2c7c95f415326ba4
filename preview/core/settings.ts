import type { Setting } from "../documents/minor.ts";
import type { Data } from "../store/protocol.ts";
import { configOf, game, host } from "./globals.ts";
import { deepClone } from "./utils.ts";
import { violation } from "./violations.ts";

export interface SettingConfig {
  namespace: string;
  key: string;
  name?: string;
  hint?: string;
  scope?: "world" | "client" | "user";
  config?: boolean;
  type?: unknown;
  default?: unknown;
  choices?: Record<string, string>;
  onChange?(value: unknown, options?: Data, userId?: string): void;
}

export interface MenuConfig {
  name: string;
  label: string;
  hint?: string;
  icon?: string;
  restricted?: boolean;
  type: new () => { render(options: Data): Promise<unknown> };
}

function cast({ type }: SettingConfig, value: unknown): unknown {
  const isPrimitive = type === String || type === Number || type === Boolean;
  return isPrimitive && value != null ? (type as typeof String)(value) : value;
}

export class Settings {
  readonly settings = new Map<string, SettingConfig>();
  readonly menus = new Map<string, MenuConfig>();

  get storage(): Map<string, unknown> {
    return new Map([["world", game.collections.get("Setting")]]);
  }

  register(namespace: string, key: string, config: Partial<SettingConfig>): void {
    this.settings.set(`${namespace}.${key}`, { scope: "client", default: null, ...config, namespace, key });
  }

  registerMenu(namespace: string, key: string, config: MenuConfig): void {
    this.menus.set(`${namespace}.${key}`, config);
  }

  get(namespace: string, key: string): unknown {
    const id = `${namespace}.${key}`;
    const config = this.#config(id);
    const stored = config.scope === "client" ? host.storage.getItem(id) : this.#document(id, config)?.value;
    return cast(config, stored == null ? deepClone(config.default) : JSON.parse(stored));
  }

  async set(namespace: string, key: string, given: unknown): Promise<unknown> {
    const id = `${namespace}.${key}`;
    const config = this.#config(id);
    const value = JSON.stringify(cast(config, given) ?? null);
    if (config.scope === "client") {
      host.storage.setItem(id, value);
      this.changed(id);
    } else {
      const user = config.scope === "user" ? game.user.id : null;
      const present = this.#document(id, config);
      await (present?.update({ value }) ??
        configOf("Setting").documentClass.create({ key: id, user, value }));
    }
    return this.get(namespace, key);
  }

  /** Not part of Foundry's API. */
  changed(id: string, options?: Data, userId?: string): void {
    const config = this.settings.get(id);
    config?.onChange?.(this.get(config.namespace, config.key), options, userId);
  }

  #config(id: string): SettingConfig {
    const config = this.settings.get(id);
    if (config) return config;
    violation("api", `the setting ${id} is not registered`);
    throw new Error(`"${id}" is not a registered game setting`);
  }

  #document(id: string, { scope }: SettingConfig): Setting | undefined {
    const stored = (game.collections.get("Setting")?.contents ?? []) as Setting[];
    return stored.find(({ key, user }) => key === id && (scope === "world" || user === host.userId));
  }
}
