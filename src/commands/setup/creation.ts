import { postCard } from "../../chat/card.ts";
import type { ItemData } from "../../data/adapter.ts";
import { activeDenominations } from "../../data/denomination-setting.ts";
import { activeRuleset } from "../../data/ruleset-setting.ts";
import { t } from "../../i18n.ts";
import { SYSTEM_ID } from "../../id.ts";
import { report } from "../../notify.ts";
import type { FigureActor } from "../../queries/actors.ts";
import { shippedKits } from "../../queries/creation.ts";
import { gather } from "../../queries/inventory/item-sources.ts";
import { ownFigure } from "../../queries/party.ts";
import type { Scores } from "../../rules/creation/scores.ts";
import { type Outcome, refuse } from "../../rules/refusal.ts";
import { inCoins } from "../../rules/trade/in-coins.ts";
import { worthOfItems } from "../../rules/trade/worth.ts";
import { changeInventory } from "../inventory/change.ts";
import { newCoins } from "../trade/wages.ts";

/** What a character can start with: a kit or none, and the starting money that is left. */
export interface Outfit {
  kitName: string | null;
  money: number;
  items: ItemData[];
}

function outfitOf(actor: FigureActor, kitName: string | null, goods: readonly ItemData[]): Outfit[] {
  const left = activeRuleset().creation.money - worthOfItems(goods);
  if (left < 0) return [];
  const coins = inCoins(left, activeDenominations()).map(({ coin, count }) => ({
    ...coin,
    count: Math.floor(count),
  }));
  const purse = newCoins(
    actor,
    Object.fromEntries(coins.map(({ abbreviation, count }) => [abbreviation, count])),
  );
  return [{ kitName, money: worthOfItems(purse), items: [...goods, ...purse] }];
}

/** The starting money alone, and then each kit that it can pay for. */
export async function outfitsFor(actor: FigureActor): Promise<Outfit[]> {
  const outfits = outfitOf(actor, null, []);
  for (const kit of (await shippedKits()).toSorted((a, b) => a.name.localeCompare(b.name))) {
    const packed = await gather([kit]);
    if (packed.ok) outfits.push(...outfitOf(actor, kit.name, packed.items));
  }
  return outfits;
}

/** Rolls each score in the open, so that the table sees how often a player has tried. */
export async function rollScores(actor: FigureActor, dice: number): Promise<Scores> {
  const { abilities } = activeRuleset();
  const roll = await new Roll(abilities.map(() => `${dice}d6`).join(" + ")).evaluate();
  const rolled = abilities.map((ability, index) => [ability, roll.dice[index]?.total ?? 0] as const);
  const note = rolled.map(([ability, score]) => `${t(`AbilityShort.${ability}`)} ${score}`).join(" · ");
  await postCard(actor, { title: t("Creation.card"), roll, note });
  return Object.fromEntries(rolled);
}

export function hitPointsOf(actor: FigureActor, scores: Scores): number {
  const { hitPointsFrom } = activeRuleset().creation;
  return scores[hitPointsFrom] ?? actor.system.abilities[hitPointsFrom];
}

/** Takes the offer of creation off a character's sheet. */
export async function skipCreation(actor: Actor.Implementation): Promise<void> {
  await actor.update({ flags: { [SYSTEM_ID]: { created: true } } });
}

/** The scores are written first, since they decide how much of the gear can be carried. It can be tried again. */
export async function createCharacter(
  actor: Actor.Implementation,
  scores: Scores,
  items: readonly ItemData[],
): Promise<Outcome> {
  const own = report(ownFigure(actor));
  if (!own.ok) return own;
  const hp = hitPointsOf(own.figure, scores);
  const system = { abilities: scores, hp: { value: hp, max: hp } };
  const update = { system, flags: { [SYSTEM_ID]: { created: true } } };
  const written = await actor.update(update, { diff: false }).catch((error: unknown) => console.warn(error));
  if (!written) return report(refuse("writeFailed"));
  return items.length > 0 ? changeInventory([{ kind: "add", holder: actor.uuid, items }]) : { ok: true };
}
