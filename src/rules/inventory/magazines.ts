import {
  field,
  type FigureItem,
  type Loaded,
  type Magazine,
  quantityOf,
  withFields,
} from "../figure/item.ts";
import { type Outcome, refuse } from "../refusal.ts";
import { ammunitionKind } from "../retrieval/missiles.ts";
import { isAtHand } from "../retrieval/route.ts";
import { findBarrier, findTouchable } from "./access.ts";
import { planAdd } from "./add.ts";
import type { Draft } from "./draft.ts";
import { isAmmunition } from "./hands.ts";
import { type Entry, named, topPlaceOf } from "./inventory.ts";
import type { OperationOf, PlanContext } from "./operations.ts";
import { asLoaded, roundsIn } from "./rounds.ts";
import { changeSome, isSameThing } from "./stacks.ts";
import { takeUses, usesLeft } from "./uses.ts";

export function magazineOf(item: FigureItem): Magazine | null {
  return item.type === "weapon" ? field(item, "magazine") : null;
}

function loadedIn(item: FigureItem): Loaded | null {
  return item.type === "weapon" ? field(item, "loaded") : null;
}

export function roundsLeft(item: FigureItem): number {
  return loadedIn(item)?.quantity ?? 0;
}

/** The activity that loading or unloading a weapon costs. Null if it has no magazine. */
export function loadActivityOf(item: FigureItem): "loadGun" | "insertMagazine" | null {
  const magazine = magazineOf(item);
  return magazine && (magazine.detachable ? "insertMagazine" : "loadGun");
}

function findWeapon(draft: Draft, itemId: string): Outcome<{ entry: Entry; max: number }> {
  const found = findTouchable(draft, itemId);
  if (!found.ok) return found;
  const magazine = magazineOf(found.entry.item);
  if (!magazine) return refuse("noMagazine", named(found.entry));
  return quantityOf(found.entry.item) > 0
    ? { ...found, max: magazine.max }
    : refuse("noneLeft", named(found.entry));
}

/** The stacks that a weapon can be loaded from: what is in hand first, and then what else is at hand. */
function ammunitionFor(draft: Draft, weapon: Entry, onlyAtHand: boolean): Entry[] {
  const isNear = (entry: Entry): boolean =>
    onlyAtHand ? isAtHand(entry) : topPlaceOf(entry) !== "stored" || topPlaceOf(weapon) === "stored";
  return [...new Set([...draft.at("hand"), ...draft.entries.values()])]
    .filter(({ item }) => isAmmunition(item) && ammunitionKind(item) === ammunitionKind(weapon.item))
    .filter((entry) => usesLeft(entry.item) > 0 && isNear(entry) && !findBarrier(entry, [draft]))
    .sort((a, b) => Number(isAtHand(b)) - Number(isAtHand(a)));
}

function isSameRound(weapon: FigureItem, a: Loaded, b: Loaded): boolean {
  const [first, second] = [a, b].map((loaded) => roundsIn(withFields(weapon, { loaded })));
  return !!first && !!second && isSameThing(first, second);
}

/** Fills one weapon of a stack. A magazine holds one kind of round at a time. */
export function planReload(
  context: PlanContext,
  draft: Draft,
  { itemId, atHand }: OperationOf<"reload">,
): Outcome {
  const found = findWeapon(draft, itemId);
  if (!found.ok) return found;
  const { entry: weapon, max } = found;
  const kind = ammunitionKind(weapon.item);
  const before = roundsLeft(weapon.item);
  if (before >= max) return refuse("alreadyLoaded", named(weapon));
  if (!kind) return refuse("noKindOfAmmunition", named(weapon));
  const stacks = ammunitionFor(draft, weapon, !!atHand);
  if (stacks.length === 0)
    return refuse(atHand ? "noAmmunition" : "nothingToLoad", { ...named(weapon), kind });
  let loaded = loadedIn(weapon.item);
  for (const stack of stacks) {
    const rounds = { ...asLoaded(draft.recipeOf(stack).template), quantity: 0 };
    loaded ??= rounds;
    const count = Math.min(max - loaded.quantity, usesLeft(stack.item));
    if (count === 0 || !isSameRound(weapon.item, loaded, rounds)) continue;
    takeUses(context, draft, stack, count);
    loaded = { ...loaded, quantity: loaded.quantity + count };
  }
  if (loaded?.quantity === before) return refuse("otherRounds", named(weapon));
  changeSome(context, draft, weapon, 1, { loaded });
  return { ok: true };
}

/** The rounds join a stack of their kind, or else go on the belt, where they are at hand. */
export function planUnload(
  context: PlanContext,
  draft: Draft,
  { holder, itemId }: OperationOf<"unload">,
): Outcome {
  const found = findWeapon(draft, itemId);
  if (!found.ok) return found;
  const rounds = roundsIn(found.entry.item);
  if (!rounds) return refuse("notLoaded", named(found.entry));
  changeSome(context, draft, found.entry, 1, { loaded: null });
  return planAdd(context, draft, { kind: "add", holder, items: [withFields(rounds, { place: "belt" })] });
}

export function planShoot(context: PlanContext, draft: Draft, { itemId }: OperationOf<"shoot">): Outcome {
  const found = findWeapon(draft, itemId);
  if (!found.ok) return found;
  const loaded = loadedIn(found.entry.item);
  if (!loaded) return refuse("notLoaded", named(found.entry));
  const quantity = loaded.quantity - 1;
  changeSome(context, draft, found.entry, 1, { loaded: quantity > 0 ? { ...loaded, quantity } : null });
  return { ok: true };
}
