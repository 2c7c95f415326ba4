import { postCard } from "../../chat/card.ts";
import type { ItemData } from "../../data/adapter.ts";
import { activeDenominations } from "../../data/denomination-setting.ts";
import { activeRuleset } from "../../data/ruleset-setting.ts";
import { t } from "../../i18n.ts";
import { SYSTEM_ID } from "../../id.ts";
import { type FigureActor, nameFor } from "../../queries/actors.ts";
import { isVehicle } from "../../queries/burdens.ts";
import { shippedKits } from "../../queries/creation.ts";
import { gather } from "../../queries/inventory/item-sources.ts";
import { withSignature } from "../../queries/inventory/signature.ts";
import { equipped } from "../../rules/creation/equip.ts";
import type { Scores } from "../../rules/creation/scores.ts";
import type { Figure } from "../../rules/figure/figure.ts";
import { checkOperations } from "../../rules/inventory/kinds.ts";
import type { AddOperation, Plan } from "../../rules/inventory/operations.ts";
import { planInventory } from "../../rules/inventory/plan.ts";
import { type Outcome, refuse } from "../../rules/refusal.ts";
import { inCoins } from "../../rules/trade/in-coins.ts";
import { worthOfItems } from "../../rules/trade/worth.ts";
import { updating } from "../../writer/write.ts";
import { defineFigureRequest } from "../costs/turn-request.ts";
import { announce, type Changed, type PlannedAct, resultOf } from "../inventory/change.ts";
import { itemWrites } from "../inventory/item-writes.ts";
import { planInputFor } from "../inventory/plan.ts";
import { newCoins } from "../trade/wages.ts";
import { undoable } from "../undo/history.ts";
import { withHooks } from "../with-hooks.ts";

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
    if (packed.ok) outfits.push(...outfitOf(actor, kit.name, equipped(packed.items)));
  }
  return outfits;
}

/** Rolls each score in the open, so that the table sees how often a player has tried, and keeps them on the actor. */
export async function rollScores(actor: FigureActor, dice: number): Promise<void> {
  const { abilities } = activeRuleset();
  const roll = await new Roll(abilities.map(() => `${dice}d6`).join(" + ")).evaluate();
  const rolled = abilities.map((ability, index) => [ability, roll.dice[index]?.total ?? 0] as const);
  const note = rolled.map(([ability, score]) => `${t(`AbilityShort.${ability}`)} ${score}`).join(" · ");
  await postCard(actor, { title: t("Creation.card"), roll, note });
  await actor.update({ flags: { [SYSTEM_ID]: { rolledScores: Object.fromEntries(rolled) } } });
}

export function hitPointsOf(actor: FigureActor, scores: Scores): number {
  const { hitPointsFrom } = activeRuleset().creation;
  return scores[hitPointsFrom] ?? actor.system.abilities[hitPointsFrom];
}

/** Takes the offer of creation off a character's sheet, and leaves it in the inventory's menu. */
export async function skipCreation(actor: Actor.Implementation): Promise<void> {
  await actor.update({ flags: { [SYSTEM_ID]: { skippedCreation: true } } });
}

/** For the GM: a blank character that a player owns. */
export async function giveCharacter(user: User.Implementation): Promise<void> {
  const ownership = { [user.id ?? ""]: CONST.DOCUMENT_OWNERSHIP_LEVELS.OWNER };
  await Actor.implementation.create({ name: user.name, type: "character", ownership });
}

/** What is chosen for a character besides its gear. */
export interface Build {
  scores: Scores;
  size?: number;
}

interface Creation extends Build {
  operations: AddOperation[];
}

function addingOutfit({ uuid }: Actor.Implementation, items: readonly ItemData[]): AddOperation[] {
  return items.length > 0 ? [{ kind: "add", holder: uuid, items }] : [];
}

/** Plans on an unsaved copy that has the new scores, since they and the gear's effects decide what can be carried. */
function planCreation(
  actor: Actor.Implementation,
  { scores, size = actor.figure.system?.size, operations }: Creation,
  sceneId: string | null,
): { bare: Figure; planned: Outcome<{ plan: Plan }> } {
  const { name, type } = actor;
  const bare = actor.clone({ name, type, system: { abilities: scores, size } }, { keepId: true }).figure;
  const input = planInputFor([actor.uuid], sceneId);
  const holders = input.holders.map((holder) => ({ ...holder, figure: bare }));
  const adding = operations.flatMap(({ items }) => addingOutfit(actor, items.map(withSignature)));
  return { bare, planned: planInventory({ ...input, holders }, adding) };
}

/** The figure that `createCharacter` would make. An outfit that it would refuse is shown as it is packed. */
export function createdFigure(actor: Actor.Implementation, build: Build, items: readonly ItemData[]): Figure {
  const { bare, planned } = planCreation(actor, { ...build, operations: addingOutfit(actor, items) }, null);
  const draft = planned.ok ? planned.plan.drafts.get(actor.uuid) : undefined;
  return draft?.toFigure() ?? { ...bare, items: [...(bare.items ?? []), ...items] };
}

const requestCreation = defineFigureRequest(
  "createCharacter",
  ({ actor, user, sceneId }, { scores, size = actor.system.size, operations }: Creation): PlannedAct => {
    const { uuid } = actor;
    const malformed = checkOperations(operations);
    if (malformed) return malformed;
    if (actor.flags[SYSTEM_ID]?.created) return refuse("createdAlready", { name: nameFor(user, actor) });
    const { planned } = planCreation(actor, { scores, size, operations }, sceneId);
    if (!planned.ok) return planned;
    const hp = hitPointsOf(actor, scores);
    const startingWorth = worthOfItems(planned.plan.drafts.get(uuid)?.toFigure().items ?? []);
    const changes = {
      system: { abilities: scores, size, hp: { value: hp, max: hp } },
      flags: { [SYSTEM_ID]: { created: true, startingWorth } },
    };
    const step = { stepId: foundry.utils.randomID(), user, sceneId, key: uuid };
    const act = undoable([updating(actor, changes), ...itemWrites(planned.plan)], planned.plan, step);
    return { ...resultOf(planned.plan), act };
  },
);

/** Gives a blank character its scores and its outfit, once. */
export async function createCharacter(
  actor: Actor.Implementation,
  build: Build,
  items: readonly ItemData[],
): Promise<Outcome> {
  const operations = addingOutfit(actor, items);
  const ask = (): Promise<Changed> => requestCreation(actor, { ...build, operations });
  return announce(await withHooks("InventoryChange", { operations }, ask));
}

/** The gear that a new figure or cart comes with is no treasure. That in a chest is. */
export function noteStartingWorth(actor: Actor.Implementation): void {
  const startingWorth = actor.isFigure() || isVehicle(actor) ? worthOfItems(actor.figure.items ?? []) : 0;
  if (startingWorth > 0) actor.updateSource({ flags: { [SYSTEM_ID]: { startingWorth } } });
}
