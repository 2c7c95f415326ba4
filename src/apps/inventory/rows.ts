import type { WithSecrets } from "../../data/item/secrets.ts";
import { formatMass, formatMassValue, t, textAt } from "../../i18n.ts";
import { findActor, nameFor } from "../../queries/actors.ts";
import {
  type Container,
  field,
  type FigureItem,
  fixedMassOf,
  isUnidentified,
} from "../../rules/figure/item.ts";
import { feltTicks } from "../../rules/figure/weigh.ts";
import { type Entry, isLocked, isOpen, isStray } from "../../rules/inventory/inventory.ts";
import { fromTicks } from "../../rules/measure/ticks.ts";
import { totalWorth } from "../../rules/money.ts";
import type { CodeIn, DetailsFor } from "../../rules/refusal.ts";
import { fillTags, lightTags } from "./tags.ts";

export interface Tag {
  icon: string;
  text: string;
  warning?: boolean;
}

export interface Fullness {
  text: string;
  percent: number;
  limited: boolean;
}

/** What the stack weighs to whoever holds it, contents included. */
export function feltMass(entry: Entry): number {
  return fromTicks(feltTicks(entry.item, entry.felt));
}

function tag<Code extends CodeIn<"Tag">>(
  icon: string,
  key: Code,
  ...details: DetailsFor<`Tag.${Code}`>
): Tag {
  return { icon: `fa-solid fa-${icon}`, text: textAt(`Tag.${key}`, details[0]) };
}

function closureTag(container: Container): Tag {
  if (isLocked(container)) return tag("lock", "locked");
  return isOpen(container) ? tag("box-open", "open") : tag("box", field(container, "closure"));
}

function unidentifiedTag(item: FigureItem): Tag {
  const name = game.user.isGM && (item as WithSecrets).system?.trueName;
  return name ? tag("circle-question", "trueName", { name }) : tag("circle-question", "unidentified");
}

/** Whose a thing is, if it is carried for another. */
export function ownerTags(item: FigureItem): Tag[] {
  const owner = item.system?.ownerUuid && findActor(item.system.ownerUuid);
  return owner ? [tag("user-tag", "owner", { name: nameFor(game.user, owner) })] : [];
}

export function tagsOf(entry: Entry, lacksWorth: boolean): Tag[] {
  const { item } = entry;
  const tags: Tag[] = [];
  if (isStray(entry)) tags.push({ ...tag("triangle-exclamation", "stray"), warning: true });
  if (item.type === "container") tags.push(closureTag(item));
  if (fixedMassOf(item) !== null) tags.push(tag("scale-balanced", "fixedMass"));
  if (item.type === "armor" && field(item, "armorPenalty") < 0)
    tags.push(tag("shield-halved", "armorPenalty", { penalty: field(item, "armorPenalty") }));
  if (item.type === "weapon" && field(item, "twoHanded")) tags.push(tag("hands", "twoHanded"));
  if (field(item, "place") === "hidden" && field(item, "concealment") === "slow")
    tags.push(tag("eye-slash", "hardToReach"));
  if (item.type === "coin" && lacksWorth && !isUnidentified(item))
    tags.push(tag("coins", "worth", { money: totalWorth([item]) }));
  if (isUnidentified(item)) tags.push(unidentifiedTag(item));
  tags.push(...ownerTags(item));
  tags.push(...fillTags(item), ...lightTags(item));
  if (field(item, "keep")) tags.push(tag("thumbtack", "keep"));
  return tags;
}

export function fullness(inside: number, capacity: number | null): Fullness {
  if (capacity === null)
    return { text: t("Inventory.holds", { amount: formatMass(inside) }), percent: 0, limited: false };
  const text = t("Inventory.holdsOf", { amount: formatMassValue(inside), capacity: formatMass(capacity) });
  return { text, percent: inside >= capacity ? 100 : (100 * inside) / capacity, limited: true };
}
