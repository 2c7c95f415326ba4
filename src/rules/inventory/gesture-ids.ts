import type { PlanInput } from "./plan.ts";

/** FNV-1a, as eight letters and digits. */
function digest(text: string): string {
  let hash = 0x811c9dc5;
  for (const character of text) hash = Math.imul(hash ^ (character.codePointAt(0) ?? 0), 0x01000193);
  return (hash >>> 0).toString(36).padStart(8, "0");
}

/**
 * Names the stacks that a gesture makes, alike on every client, so that a later gesture can name one before it exists.
 * An id depends on the stack that is copied, so it means the same thing even if the plan comes out differently.
 */
export function idsOfGesture(gestureId: string, holders: PlanInput["holders"]): PlanInput["newId"] {
  let taken: Set<string> | undefined;
  return (sourceId = "") => {
    taken ??= new Set(holders.flatMap(({ figure }) => figure.items?.map(({ _id }) => _id) ?? []));
    let id = digest(gestureId) + digest(gestureId + sourceId);
    while (taken.has(id)) id = digest(gestureId) + digest(id + taken.size);
    taken.add(id);
    return id;
  };
}
