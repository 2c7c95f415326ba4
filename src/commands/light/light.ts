import { report } from "../../notify.ts";
import { viewedSceneId } from "../../queries/actors.ts";
import { turnOf } from "../../queries/combat/turn.ts";
import { Inventory } from "../../rules/inventory/inventory.ts";
import { canBeLit } from "../../rules/light/burning.ts";
import { isReadyToLight } from "../../rules/light/plan.ts";
import { type Outcome, refuse } from "../../rules/refusal.ts";
import { changeInventory, type ChangeOptions } from "../inventory/change.ts";
import { seenBy } from "../pending/gestures.ts";
import { retrieve, type RetrieveOptions } from "../retrieval/retrieve.ts";

export type LightOptions = ChangeOptions & Pick<RetrieveOptions, "method" | "modifier">;

/** `lit` is false if the call only went toward getting the light out. */
export type Lit = Outcome<{ lit: boolean }>;

/** In combat a light has to be at hand before it is lit, and getting it out has rules of its own. */
export function needsRetrieval({ actor, id }: Item.Implementation, options: ChangeOptions): boolean {
  if (!actor || !turnOf(actor, viewedSceneId()) || (options.waive && game.user.isGM)) return false;
  const entry = new Inventory(seenBy(options).figureOf(actor)).entries.get(id ?? "");
  return !!entry && canBeLit(entry.item) && !isReadyToLight(entry);
}

export async function light(item: Item.Implementation, options: LightOptions = {}): Promise<Lit> {
  const { actor, id } = item;
  if (!actor || !id) return report(refuse("notOnActor"));
  const isPacked = needsRetrieval(item, options);
  const outcome = await (isPacked
    ? retrieve(item, options)
    : changeInventory([{ kind: "light", holder: actor.uuid, itemId: id }], options));
  return outcome.ok ? { ok: true, lit: !isPacked } : outcome;
}
