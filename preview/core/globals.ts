import type { Actor } from "../documents/actor.ts";
import type { ChatMessage } from "../documents/chat-message.ts";
import type { WorldCollection } from "../documents/collections.ts";
import type { Combat } from "../documents/combat.ts";
import type { Pack } from "../documents/compendium.ts";
import type { Document } from "../documents/document.ts";
import type { Item } from "../documents/item.ts";
import type { Folder, Macro } from "../documents/minor.ts";
import type { Scene } from "../documents/scene.ts";
import type { User, Users } from "../documents/user.ts";
import type { DataModel } from "../data/model.ts";
import type { Data, Source, Switches } from "../store/protocol.ts";
import type { Collection } from "./collection.ts";
import { CONST } from "./constants.ts";
import type { Localization } from "./i18n.ts";
import type { Notifications } from "./notifications.ts";
import type { Settings } from "./settings.ts";
import type { GameTime } from "./time.ts";
import { setProperty } from "./utils.ts";

export { CONST };

export interface Manifest {
  id: string;
  title: string;
  version: string;
  esmodules: string[];
  styles: { src: string; layer?: string }[];
  languages: { lang: string; path: string }[];
  documentTypes: Record<string, Record<string, Data>>;
  packs: { name: string; label: string; type: string; ownership?: Record<string, string> }[];
  socket?: boolean;
  grid?: Data;
  initiative?: string;
  primaryTokenAttribute?: string;
  secondaryTokenAttribute?: string;
}

/** A compiled pack, read back: its documents with those embedded in them, and its folders. */
export interface PackData {
  documents: Source[];
  folders: Source[];
}

/** What a client needs from the page or the test that runs it. */
export interface Host {
  switches: Switches;
  hasDom: boolean;
  userId: string;
  /** Marks every localized string, so that fixed text stands out. */
  pseudoLanguage?: boolean;
  /** Keeps the settings whose scope is the client. */
  storage: Pick<Storage, "getItem" | "setItem">;
  /** Reads a file by the path that Foundry would serve it at. */
  read(path: string): Promise<string>;
  /** The same for JSON. Several clients may get one object, so it must not be changed. */
  readJson<T>(path: string): Promise<T>;
  report(violation: string): void;
}

export interface Game {
  ready: boolean;
  system: Manifest;
  user: User;
  users: Users;
  actors: WorldCollection<Actor>;
  items: WorldCollection<Item>;
  scenes: WorldCollection<Scene> & { viewed?: Scene; readonly active?: Scene };
  combats: WorldCollection<Combat>;
  messages: WorldCollection<ChatMessage>;
  macros: WorldCollection<Macro>;
  folders: WorldCollection<Folder>;
  journal: WorldCollection<Document>;
  collections: Collection<WorldCollection<Document>>;
  packs: Collection<Pack>;
  settings: Settings;
  time: GameTime;
  i18n: Localization;
  readonly combat: Combat | null;
}

export interface DocumentConfig extends Data {
  documentClass: typeof Document;
  /** The class of the world's collection, which a system can replace. */
  collection?: typeof WorldCollection<Document>;
  dataModels: Record<string, typeof DataModel>;
  typeLabels: Record<string, string>;
}

export const host = {} as Host;
export const game = { ready: false } as Game;
export const ui = {} as { notifications: Notifications } & Data;

export const CONFIG = {
  time: { roundTime: 0 },
  /** The page puts its own tracker here. A client with no DOM draws none. */
  ui: { combat: Object as unknown },
  statusEffects: [{ id: "dead", name: "EFFECT.StatusDead", img: "icons/svg/skull.svg" }] as (Data & {
    id: string;
  })[],
  specialStatusEffects: { DEFEATED: "dead", INVISIBLE: "invisible", BLIND: "blind" },
  Dice: { randomUniform: (): number => Math.random(), rolls: [] as unknown[] },
};

/** `CONFIG.Actor` and its kin. */
export function configOf(documentName: string): DocumentConfig {
  const blank = (): Data => ({ dataModels: {}, typeLabels: {}, typeIcons: {} });
  return ((CONFIG as Data)[documentName] ??= blank()) as DocumentConfig;
}

/** Every global that the system can see. */
export const globals: Data = { game, ui, CONFIG, CONST, foundry: { CONST } };

/** Makes a value visible to the system, under a dotted global name. */
export function expose(path: string, value: unknown): void {
  setProperty(globals, path, value);
}

export function exposeAll(namespace: string, members: object): void {
  for (const [name, value] of Object.entries(members))
    expose(namespace ? `${namespace}.${name}` : name, value);
}
