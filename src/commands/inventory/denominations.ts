import { dataOf, type ItemData } from "../../data/adapter.ts";
import { activeDenominations, storedDenominations } from "../../data/denomination-setting.ts";
import { saveSetting } from "../../data/settings.ts";
import { MOST_DENOMINATIONS, parseDenominations } from "../../exchange/denominations.ts";
import { report } from "../../notify.ts";
import { withoutSecrets } from "../../queries/inventory/secrets.ts";
import { withSignature } from "../../queries/inventory/signature.ts";
import { type Seen, WRITTEN } from "../../queries/seen.ts";
import { field, isUnidentified } from "../../rules/figure/item.ts";
import { type Denomination, isSameValue, worthOf } from "../../rules/money.ts";
import { type Outcome, refuse } from "../../rules/refusal.ts";

/** Sets the world's denominations. Null goes back to those of the compendium. Coins that exist keep their values. */
export async function setDenominations(list: readonly Denomination[] | null): Promise<Outcome> {
  if (!game.user.isGM) return report(refuse("denominationsByGm"));
  const parsed = list === null ? null : parseDenominations(list);
  if (parsed && !parsed.ok) return report(parsed);
  return report(await saveSetting("denominations", { list: parsed?.denominations ?? [] }));
}

function descriptionOf({ system }: ItemData): string {
  return (system as { description?: string } | undefined)?.description ?? "";
}

/** Whether a coin is plain money, so that copies of it made as change reveal no secret. */
function isPlain(coin: ItemData): boolean {
  const description = descriptionOf(coin);
  return coin.type === "coin" && !coin.effects?.length && withoutSecrets(description) === description;
}

/** The ids of an actor's coins that are more than money. */
export function specialCoinsOf(actor: Actor.Implementation | null): string[] {
  const coins = (actor?.figure.items ?? []).filter(({ type }) => type === "coin").map(dataOf);
  return coins.filter((coin) => !isPlain(coin) || isUnidentified(coin)).map(({ _id }) => _id);
}

/** One plain coin of each denomination, to make change from. */
export function mintFor(payer: Actor.Implementation | null, seen: Seen = WRITTEN): ItemData[] {
  const held = ((payer && seen.figureOf(payer).items) ?? [])
    .filter(({ type }) => type === "coin")
    .map(dataOf);
  return activeDenominations().map(({ name, value, mass, img, description = "" }) => {
    const data = { name, type: "coin", ...(img && { img }), system: { value, mass, description } };
    const minted = dataOf(new Item.implementation(data as Item.CreateData));
    // Coins from a gear list have no picture or description. Change should join those too, and start no second stack.
    const bare = held.find(
      (coin) =>
        coin.name === name &&
        isSameValue(field(coin, "value"), value) &&
        field(coin, "mass") === mass &&
        !coin.effects?.length &&
        !descriptionOf(coin),
    );
    return withSignature(bare ?? minted);
  });
}

/** The first letters of a name's words, with a number if those are taken. */
function abbreviate(name: string, taken: readonly Denomination[]): string {
  const initials = name
    .trim()
    .toLowerCase()
    .replace(/(\S)\S*\s*/gu, "$1");
  const isFree = (text: string): boolean => taken.every(({ abbreviation }) => abbreviation !== text);
  let abbreviation = initials;
  for (let number = 2; !isFree(abbreviation); number++) abbreviation = `${initials}${number}`;
  return abbreviation;
}

/** For a world from before there were denominations, which made change in the coins of its sidebar. */
export async function adoptWorldCoins(): Promise<void> {
  if (storedDenominations()) return;
  const plain = game.items.filter((item) => {
    const coin = dataOf(item);
    return isPlain(coin) && worthOf(field(coin, "value"), 1) > 0 && !field(coin, "keep");
  });
  // Every Item starts hidden from players, so that alone does not make a coin secret. But if the GM has shown some
  // coins, take the others to be secret.
  const shown = plain.filter((item) =>
    game.users.some((user) => !user.isGM && item.testUserPermission(user, "LIMITED")),
  );
  const coins = (shown.length > 0 ? shown : plain).map(dataOf);
  // Coins in a container are treasure or part of a kit, so a loose coin of the same value is preferred.
  coins.sort((a, b) => Number(!!field(a, "containerId")) - Number(!!field(b, "containerId")));
  const known = activeDenominations();
  const list: Denomination[] = [];
  for (const coin of coins) {
    const [name, value] = [coin.name ?? "", field(coin, "value")];
    const abbreviation =
      known.find((each) => each.name === name)?.abbreviation ?? abbreviate(name, [...known, ...list]);
    const next = {
      name,
      abbreviation,
      value,
      mass: field(coin, "mass"),
      img: coin.img || undefined,
      description: descriptionOf(coin),
    };
    if (list.length < MOST_DENOMINATIONS && parseDenominations([...list, next]).ok) list.push(next);
  }
  // If the sidebar holds only copies of the compendium's coins, keep the default list, which has all of them.
  const isShipped = ({ name, value }: Denomination): boolean =>
    known.some((each) => each.name === name && isSameValue(each.value, value));
  if (!list.every(isShipped)) await setDenominations(list);
}
