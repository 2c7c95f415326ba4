// The names of Foundry 14 that the system uses. The published types describe only Foundry 13.

// A member can be merged into a class only through the file of that class. The package exports none, so tsconfig.json
// maps `fvtt-client/` to them.

declare global {
  namespace Foundry14 {
    /** An entry of a context menu. */
    interface MenuEntry {
      label: string;
      icon: string;
      group: string;
      visible: (row: HTMLElement) => boolean;
      onClick: (event: Event, row: HTMLElement) => void;
    }

    /** One entry of `foundry.documents.modifyBatch`. The write's options, such as `keepId`, sit beside these. */
    type WriteOperation = {
      documentName: foundry.abstract.Document.Type;
      parent?: foundry.abstract.Document.Any | null;
      pack?: string | null;
      [option: string]: unknown;
    } & (
      | { action: "create"; data: object[] }
      | { action: "update"; updates: object[] }
      | { action: "delete"; ids: string[] }
    );
  }
}

declare module "fvtt-client/documents/_module" {
  export function modifyBatch(
    operations: Foundry14.WriteOperation[],
  ): Promise<foundry.abstract.Document.Any[][]>;
}

declare module "fvtt-client/utils/_module" {
  export function equals(a: unknown, b: unknown): boolean;
  export function isPlainObject(value: unknown): boolean;
}

declare module "fvtt-client/documents/active-effect" {
  export default interface ActiveEffect {
    readonly actor: Actor.Implementation | null;
    isExpiryEvent(event: string, context?: object): boolean;
  }
}

declare module "fvtt-client/documents/token" {
  export default interface TokenDocument {
    level: string;
    getContainmentTestPoints(position: object): { x: number; y: number }[];
  }
}

declare module "fvtt-client/documents/region" {
  export default interface RegionDocument {
    readonly area: number;
    hidden: boolean;
    levels: Set<string>;
  }
}

declare module "fvtt-client/documents/scene" {
  export default interface Scene {
    readonly levels: { has(id: string): boolean };
  }
}

declare module "fvtt-client/documents/wall" {
  export default interface WallDocument {
    levels: Set<string>;
  }
}

declare module "fvtt-client/canvas/board" {
  export default interface Canvas {
    readonly level: { id: string } | null;
  }
}

declare module "fvtt-types/configuration" {
  interface SettingConfig {
    "core.messageMode": string;
  }
  namespace Hooks {
    interface HookConfig {
      getChatMessageContextOptions: (log: object, entries: Foundry14.MenuEntry[]) => void;
      openDetachedWindow: (id: string, win: WindowProxy) => void;
    }
  }
}

/** Part of an effect's data: it shows on a token even though it has no duration. */
export const ALWAYS_SHOWN: object = { showIcon: 2 };

/** Part of an effect's data: it adds to a number. */
export function addingTo(key: string, value: number): object {
  return { system: { changes: [{ key, type: "add", value, phase: "initial" }] } };
}

/** Sets `whisper` and `blind` in a message's data, as a message mode asks. A static method cannot be merged in. */
export function applyMessageMode(data: object, mode: string): void {
  (ChatMessage as typeof ChatMessage & { applyMode(data: object, mode: string): object }).applyMode(
    data,
    mode,
  );
}

/** The detached browser window that an application is in, if any. */
export function windowIdOf(app: foundry.applications.api.ApplicationV2.Any): string | undefined {
  return (app.window as { windowId?: string }).windowId;
}

interface Operators {
  ForcedDeletion: new () => object;
  ForcedReplacement: (new () => object) & { create(value: unknown): object; get(operator: unknown): unknown };
}

/** The classes of `_del` and `_replace(value)`. */
export function operators(): Operators {
  return Reflect.get(foundry.data, "operators") as Operators;
}

/** Takes a message's row out of the chat log, and leaves the message alone. */
export function removeFromChatLog(id: string): void {
  void (ui.chat as { deleteMessage?(id: string): Promise<void> } | undefined)?.deleteMessage?.(id);
}

/** Asks the server for documents of the world. They are copies, and join no collection. */
export function fetchDocuments(
  documentName: string,
  query: { _id?: string },
): Promise<foundry.abstract.Document.Any[]> {
  const fetched: unknown = CONFIG.DatabaseBackend.get(getDocumentClass(documentName as "Actor"), { query });
  return fetched as Promise<foundry.abstract.Document.Any[]>;
}

/** What one step costs. The published type of this name cannot be called. */
export type CostFunction = (
  from: foundry.grid.BaseGrid.Offset3D,
  to: foundry.grid.BaseGrid.Offset3D,
  distance: number,
  segment: TokenDocument.MovementSegmentData,
) => number;

/** A Region behavior's data. That of a type whose module is off has no methods. */
export interface TerrainMaker {
  _getTerrainEffects(token: TokenDocument, segment: object, options: object): object[];
}

interface TerrainClass {
  resolveTerrainEffects(effects: object[]): TokenDocument.CompleteMovementWaypoint["terrain"];
  getMovementCostFunction(token: TokenDocument, options: object): CostFunction | undefined;
}

/** The class that makes terrain of Regions' effects, and prices it. A static method cannot be merged in. */
export function terrainData(): TerrainClass {
  return CONFIG.Token.movement.TerrainData as unknown as TerrainClass;
}
