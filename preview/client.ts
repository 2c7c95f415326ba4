import { installApi } from "./api.ts";
import { installApplications } from "./apps/index.ts";
import {
  configOf,
  expose,
  game,
  globals,
  host,
  type Host,
  type Manifest,
  type PackData,
} from "./core/globals.ts";
import { Hooks } from "./core/hooks.ts";
import { openLine, startListening } from "./core/socket.ts";
import { GameTime } from "./core/time.ts";
import { guard } from "./core/violations.ts";
import { applyWrite } from "./documents/applying.ts";
import { WorldCollection } from "./documents/collections.ts";
import { loadWorldPack, Pack, type StoredPack } from "./documents/compendium.ts";
import { preparation } from "./documents/document.ts";
import { installMap, startMap } from "./map/index.ts";
import type { Connect, Data, WorldData } from "./store/protocol.ts";

export interface Launch {
  host: Host;
  systemId: string;
  connect: Connect;
  /** Runs the system's scripts with these globals in sight. */
  runSystem(manifest: Manifest, globals: Data): Promise<void>;
  /** Called after `setup`, when Foundry draws its interface. */
  drawInterface?(): void;
  /** Called last before `ready`, when writes can be made. */
  fillWorld?(): Promise<void>;
}

/** The world's collections and their names on `game`, in the order that they are loaded and prepared. */
const COLLECTIONS = {
  User: "users",
  Setting: undefined,
  Folder: "folders",
  Actor: "actors",
  Item: "items",
  Scene: "scenes",
  Combat: "combats",
  JournalEntry: "journal",
  Macro: "macros",
  RollTable: "tables",
  ChatMessage: "messages",
};

/** How many levels of each namespace report a name that they lack. */
const GUARDED = { foundry: 4, CONST: 2, CONFIG: 1, game: 1, ui: 1 };

function loadCollection(name: string, world: WorldData): void {
  const collection = new (configOf(name).collection ?? WorldCollection)(name);
  const key = COLLECTIONS[name as keyof typeof COLLECTIONS];
  game.collections.set(name, collection);
  if (key) expose(`game.${key}`, collection);
  for (const source of world[name] ?? []) collection.load(source);
  if (name === "User") expose("game.user", game.users.get(host.userId, { strict: true }));
}

function prepareWorld(world: WorldData): void {
  for (const name of Object.keys(COLLECTIONS)) if (name !== "Setting") loadCollection(name, world);
  Object.defineProperty(game.scenes, "active", { get: () => game.scenes.find(({ active }) => active) });
  const combat = (): unknown => {
    const here = game.combats.filter(({ scene }) => !scene || scene === game.scenes.viewed);
    return here.findLast(({ active }) => active) ?? here[0] ?? null;
  };
  Object.defineProperty(game, "combat", { get: combat });
  preparation.hasBegun = true;
  for (const collection of game.collections) for (const document of collection) document._safePrepareData();
}

function setPresence(userId: string, active: boolean): void {
  const user = game.users.get(userId);
  if (!user || user.active === active) return;
  user.active = active;
  if (game.ready) Hooks.callAll("userConnected", user, active);
}

/** Starts one client in Foundry's order, and resolves with its globals once it is ready. */
export async function launch({ systemId, connect, ...given }: Launch): Promise<Data> {
  Object.assign(host, given.host);
  const root = `systems/${systemId}`;
  const manifest = (game.system = structuredClone(await host.readJson<Manifest>(`${root}/system.json`)));
  const { world, activeUserIds } = await openLine(connect);
  installApi();
  installApplications();
  installMap();
  game.settings.register("core", "messageMode", { type: String, default: "public" });
  game.settings.register("core", "combatTrackerConfig", { scope: "world", default: { skipDefeated: false } });
  loadCollection("Setting", world);
  game.time = new GameTime();

  const visible = { ...globals };
  for (const [name, depth] of Object.entries(GUARDED))
    visible[name] = guard(name, globals[name] as Data, depth);
  await given.runSystem(manifest, visible);
  Hooks.callAll("init");

  for (const { lang, path } of manifest.languages)
    if (lang === "en") game.i18n.load(await host.readJson(`${root}/${path}`));
  for (const [name, types] of Object.entries(manifest.documentTypes)) {
    for (const type of Object.keys(types)) configOf(name).typeLabels[type] ??= `TYPES.${name}.${type}`;
    // Foundry localizes the fields of each model here, so every schema is defined by now.
    for (const model of Object.values(configOf(name).dataModels)) Reflect.get(model, "schema");
  }
  Hooks.callAll("i18nInit");

  prepareWorld(world);
  for (const userId of activeUserIds) setPresence(userId, true);
  for (const entry of manifest.packs) {
    const pack = new Pack(entry, await host.readJson<PackData>(`packs/${entry.name}.json`));
    game.packs.set(pack.collection, pack);
  }
  for (const stored of world.Compendium ?? []) loadWorldPack(stored as StoredPack);
  Hooks.callAll("setup");

  given.drawInterface?.();
  await startMap();
  startListening({ written: applyWrite, presence: setPresence });
  await given.fillWorld?.();
  game.ready = true;
  Hooks.callAll("ready");
  return visible;
}
