import {
  anyField,
  field,
  type FigureItem,
  type Loaded,
  type Magazine,
  quantityOf,
  withFields,
} from "../figure/item.ts";
import { type Outcome, refuse } from "../refusal.ts";
import { ammunitionKind, inShootingOrder } from "../retrieval/missiles.ts";
import { isAtHand } from "../retrieval/route.ts";
import { findBarrier, findTouchable, type Touched } from "./access.ts";
import { planAdd } from "./add.ts";
import type { Draft } from "./draft.ts";
import { isAmmunition } from "./hands.ts";
import { type Entry, named, topPlaceOf } from "./inventory.ts";
import type { OperationOf } from "./operations.ts";
import { asLoaded, roundsIn } from "./rounds.ts";
import { changeSome, isSameThing } from "./stacks.ts";
import { takeUses, usesLeft } from "./uses.ts";

export function magazineOf(item: FigureItem): Magazine | null {
  return item.type === "weapon" ? field(item, "magazine") : null;
}

export function roundsLeft(item: FigureItem): number {
  return anyField(item, "loaded")?.quantity ?? 0;
}

/** The activity that loading or unloading a weapon costs. Null if it has no magazine. */
export function loadActivityOf(item: FigureItem): "loadGun" | "insertMagazine" | null {
  const magazine = magazineOf(item);
  return magazine && (magazine.detachable ? "insertMagazine" : "loadGun");
}

/** A weapon with a magazine that its holder can touch. */
export function findGun(draft: Draft, id: string): Outcome<{ entry: Entry }> {
  const found = findTouchable(draft, id);
  if (!found.ok) return found;
  if (!magazineOf(found.entry.item)) return refuse("noMagazine", named(found.entry));
  return quantityOf(found.entry.item) > 0 ? found : refuse("noneLeft", named(found.entry));
}

/** The stacks that a weapon can be loaded from, in the order in which they are taken. */
function ammunitionFor(draft: Draft, weapon: Entry, onlyAtHand: boolean): Entry[] {
  const isNear = (entry: Entry): boolean =>
    onlyAtHand ? isAtHand(entry) : topPlaceOf(entry) !== "stored" || topPlaceOf(weapon) === "stored";
  return [...draft.entries.values()]
    .filter(({ item }) => isAmmunition(item) && ammunitionKind(item) === ammunitionKind(weapon.item))
    .filter((entry) => usesLeft(entry.item) > 0 && isNear(entry) && !findBarrier(entry, [draft]))
    .sort(inShootingOrder);
}

function isSameRound(weapon: FigureItem, a: Loaded, b: Loaded): boolean {
  const [first, second] = [a, b].map((loaded) => roundsIn(withFields(weapon, { loaded })));
  return !!first && !!second && isSameThing(first, second);
}

/** Fills one weapon of a stack. A magazine holds one kind of round at a time. */
export function planReload(touched: Touched, { atHand }: OperationOf<"reload">): Outcome {
  const { context, draft, entry: weapon } = touched;
  const max = magazineOf(weapon.item)?.max ?? 0;
  const kind = ammunitionKind(weapon.item);
  const before = roundsLeft(weapon.item);
  if (before >= max) return refuse("alreadyLoaded", named(weapon));
  if (!kind) return refuse("noKindOfAmmunition", named(weapon));
  const stacks = ammunitionFor(draft, weapon, !!atHand);
  if (stacks.length === 0)
    return refuse(atHand ? "noAmmunition" : "nothingToLoad", { ...named(weapon), kind });
  let loaded = anyField(weapon.item, "loaded");
  for (const stack of stacks) {
    const rounds = { ...asLoaded(draft.recipeOf(stack).template), quantity: 0 };
    loaded ??= rounds;
    const count = Math.min(max - loaded.quantity, usesLeft(stack.item));
    if (count === 0 || !isSameRound(weapon.item, loaded, rounds)) continue;
    takeUses({ context, draft, entry: stack }, count);
    loaded = { ...loaded, quantity: loaded.quantity + count };
  }
  if (loaded?.quantity === before) return refuse("otherRounds", named(weapon));
  changeSome(touched, 1, { loaded });
  return { ok: true };
}

/** The rounds join a stack of their kind, or else go on the belt, where they are at hand. */
export function planUnload({ context, draft, entry }: Touched, { holder }: OperationOf<"unload">): Outcome {
  const rounds = roundsIn(entry.item);
  if (!rounds) return refuse("notLoaded", named(entry));
  changeSome({ context, draft, entry }, 1, { loaded: null });
  return planAdd(context, draft, { kind: "add", holder, items: [withFields(rounds, { place: "belt" })] });
}

export function planShoot({ context, draft, entry }: Touched): Outcome {
  const loaded = anyField(entry.item, "loaded");
  if (!loaded) return refuse("notLoaded", named(entry));
  const quantity = loaded.quantity - 1;
  changeSome({ context, draft, entry }, 1, { loaded: quantity > 0 ? { ...loaded, quantity } : null });
  return { ok: true };
}
