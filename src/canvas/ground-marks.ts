import { orSkip } from "../fallback.ts";
import { t } from "../i18n.ts";
import { report } from "../notify.ts";
import { itemsIn, type OwnedPile, seenPiles } from "../queries/inventory/scene-piles.ts";
import { isBeside } from "../queries/space/distance.ts";
import { isOnViewedLevel } from "../queries/space/levels.ts";
import { refuse } from "../rules/refusal.ts";

/** In cells: the neck and ears of a sack, above its round body. */
const SACK_TOP = [-0.05, -0.1, -0.11, -0.23, 0.11, -0.23, 0.05, -0.1];

let marks: PIXI.Container | undefined;
let shown = "";

function nameOf(pile: OwnedPile): string {
  const [first, ...others] = itemsIn(pile);
  const name = first?.name ?? "";
  return others.length > 0 ? t("Map.pileName", { name, count: others.length }) : name;
}

/** The selected token picks the pile up. With none selected, the pile's owner does, or the user's character. */
function pickUp(pile: OwnedPile): void {
  const selected = canvas.tokens?.controlled ?? [];
  const isUsual = ({ actor }: foundry.canvas.placeables.Token.Implementation): boolean =>
    actor === pile.owner || actor === game.user.character;
  const takers = selected.length > 0 ? selected : (canvas.tokens?.placeables.filter(isUsual) ?? []);
  const taker = takers.find(({ document }) => document.isOwner && isBeside(document, pile.spot))?.actor;
  if (taker) void pile.owner.giveItems(pile.itemIds, taker);
  else report(refuse("noTokenBeside", { name: nameOf(pile) }));
}

/** It sits at the edge of the cell, so that a token that stands there can still be clicked. */
function markFor(pile: OwnedPile, size: number, row: number): PIXI.Container {
  const sack = new PIXI.Graphics().lineStyle(size / 40, 0x2b1d0e).beginFill(0xd9a955);
  sack
    .drawPolygon(SACK_TOP.map((cells) => cells * size))
    .drawCircle(0, 0, size * 0.15)
    .endFill();
  sack.eventMode = "static";
  sack.cursor = "pointer";
  sack.on("pointerdown", (event) => {
    event.stopPropagation();
    if (event.button === 0) orSkip("Picking up", () => pickUp(pile));
  });
  const label = new PIXI.Text(nameOf(pile), {
    fontSize: size * 0.22,
    fill: 0xffffff,
    stroke: 0,
    strokeThickness: size / 25,
  });
  label.anchor.set(0, 0.5);
  label.position.set(size * 0.19, size * 0.1);
  label.eventMode = "none";
  const mark = new PIXI.Container();
  mark.addChild(sack);
  mark.addChild(label);
  mark.position.set(pile.spot.x - size * 0.34, pile.spot.y + size * (0.42 + 0.3 * row));
  return mark;
}

/** Marks each pile that the user can see. Foundry may or may not destroy the old marks when the scene changes. */
export function drawGroundMarks(): void {
  const size = canvas.grid?.size;
  if (!canvas.ready || !size) return;
  const piles = seenPiles().filter(({ spot }) => isOnViewedLevel(spot));
  const state = JSON.stringify(piles.map((pile) => [pile.spot, pile.itemIds, nameOf(pile)]));
  const isDrawn = !!marks?.parent && !marks.destroyed;
  if (isDrawn && state === shown) return;
  shown = state;
  if (isDrawn) marks?.destroy({ children: true });
  marks = canvas.controls?.addChild(new PIXI.Container());
  for (const [index, pile] of piles.entries()) {
    const earlier = piles
      .slice(0, index)
      .filter(({ spot }) => spot.x === pile.spot.x && spot.y === pile.spot.y);
    marks?.addChild(markFor(pile, size, earlier.length));
  }
}
