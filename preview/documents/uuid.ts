import { game } from "../core/globals.ts";
import type { Path } from "../store/protocol.ts";
import type { Pack } from "./compendium.ts";
import type { Document } from "./document.ts";

function split(uuid: string): { pack?: Pack; path: Path } {
  const parts = uuid.split(".");
  const pack = parts[0] === "Compendium" ? game.packs.get(parts.splice(0, 3).slice(1).join(".")) : undefined;
  return {
    pack,
    path: parts.flatMap((name, index): Path => (index % 2 ? [] : [[name, parts[index + 1] ?? ""]])),
  };
}

export const pathTo = (document: Document | null, pack?: string | null): Path => [
  ...(pack ? ([["Compendium", pack]] as Path) : []),
  ...(document ? split(document.uuid).path : []),
];

export function follow([first, ...rest]: Path, root?: Document): Document | null {
  try {
    const start = root ?? game.collections.get(first?.[0])?.get(first?.[1]);
    return rest.reduce((parent, [name, id]) => parent?.getEmbeddedDocument(name, id), start) ?? null;
  } catch {
    return null;
  }
}

export async function fromUuid(uuid: string | null | undefined): Promise<Document | null> {
  const { pack, path } = split(uuid ?? "");
  if (!pack) return follow(path);
  const [name, id = ""] = path[0] ?? [];
  const root = name === "Folder" ? pack.folders.get(id) : await pack.getDocument(id);
  return root ? follow(path, root) : null;
}

/** For a pack's content this gives only the index entry, which is all that Foundry promises. */
export function fromUuidSync(uuid: string | null | undefined, { strict = true } = {}): object | null {
  const { pack, path } = split(uuid ?? "");
  if (!pack) return follow(path);
  if (path.length === 1) return pack.index.get(path[0]?.[1]) ?? null;
  if (strict) throw new Error(`fromUuidSync cannot reach the embedded document ${uuid} in a compendium.`);
  return null;
}
