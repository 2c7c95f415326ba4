import { hash } from "../hash.ts";
import type { PlanInput } from "./plan.ts";

/** Eight letters and digits. */
function digest(text: string): string {
  return hash(text).toString(36).padStart(8, "0");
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
