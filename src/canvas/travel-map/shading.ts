import { setting } from "../../data/settings.ts";
import { t } from "../../i18n.ts";
import { SYSTEM_ID } from "../../id.ts";
import { isSeen } from "../../queries/space/sight.ts";
import { partyTokens } from "../../queries/travel-map/party-token.ts";
import type { Pixel } from "../../rules/combat/facing.ts";
import { type PixelBox, isInBounds } from "../../rules/movement/lines.ts";
import { sumOf } from "../../rules/party/sums.ts";
import { bordersOf } from "../../rules/travel-map/polygons.ts";
import { rangeOf } from "../../rules/travel-map/range.ts";
import { RANGE_COLORS } from "../ruler.ts";
import { MapLand } from "./land.ts";
import { knownParty } from "./party.ts";

const LAYER = `${SYSTEM_ID}.range`;
const INK = 0x2b1d0e;

let land: MapLand | undefined;
/** The token's size, elevation and level, for which `land` was made. */
let shape = "";
let labels: PIXI.Container | undefined;

/** Makes the next `shadeRange` look at the map again. */
export function forgetLand(): void {
  land = undefined;
}

function landOf(token: TokenDocument.Implementation): MapLand {
  const now = [token.width, token.height, token._source.elevation, token.level].join();
  if (land?.token !== token || now !== shape) land = new MapLand(token);
  shape = now;
  return land;
}

/** Names a line, so that it does not depend on telling colors apart. The words go by its top (-1) or by its foot (1). */
function addLabel(
  text: string,
  outlines: readonly Pixel[][],
  side: 1 | -1,
  map: PixelBox,
  size: number,
): void {
  // Near the edge of the map the words would be cut off.
  const corners = outlines
    .flat()
    .filter(({ x }) => x > map.x + 5 * size && x < map.x + map.width - 5 * size)
    .filter(({ y }) => y > map.y + 3 * size && y < map.y + map.height - 3 * size);
  const middle = sumOf(corners, ({ x }) => x) / corners.length;
  const merit = ({ x, y }: Pixel): number => side * y - Math.abs(x - middle) / 2;
  const [best] = corners.sort((a, b) => merit(b) - merit(a));
  if (!best) return;
  const label = new PIXI.Text(text, {
    fontSize: size,
    fill: 0xffffff,
    stroke: INK,
    strokeThickness: size / 5,
  });
  label.anchor.set(0.5, 0.5);
  label.position.set(best.x, best.y + side * size * 0.7);
  labels?.addChild(label);
}

export function clearRange(): void {
  canvas.interface?.grid?.clearHighlightLayer(LAYER);
  if (labels && !labels.destroyed) labels.destroy({ children: true });
}

/** Shades how far the party can get on what it carries, and marks the line beyond which it cannot get back to an inn. */
export function shadeRange(): void {
  const [layer, scene] = [canvas.interface?.grid, canvas.scene];
  if (!canvas.ready || !layer || !scene) return;
  clearRange();
  const tokens = setting("showReach") ? partyTokens(scene).filter(isSeen) : [];
  const token = tokens.find(({ object }) => object?.controlled) ?? tokens[0];
  const [around, known] = token ? [landOf(token).aroundToken(), knownParty()] : [];
  if (!around || !known?.ok) return;
  const reached = rangeOf(known.party, around);
  const all = reached.map(({ out }) => out.cell.corners);
  // A map without an inn has no way back to mark.
  const hasInn = around.inns.length > 0;
  const [safe, oneWay] = [true, false].map((isSafe) =>
    reached.filter(({ back }) => (!hasInn || !!back) === isSafe).map(({ out }) => out.cell.corners),
  ) as [Pixel[][], Pixel[][]];

  const drawing = layer.addHighlightLayer(LAYER);
  const { sceneRect } = scene.dimensions;
  const size = Math.max(sceneRect.width / 64, scene.grid.size / 4);
  const paint = (shapes: readonly Pixel[][]): void => shapes.forEach((each) => drawing.drawPolygon(each));
  drawing.lineStyle(0).beginFill(RANGE_COLORS.paid, 0.24);
  paint(safe);
  drawing.endFill().beginFill(RANGE_COLORS.buyable, 0.32);
  paint(oneWay);
  drawing.endFill();
  // Hexes have centers right on the map's edge, and rounding must not put those outside.
  const isOnMap = (center: Pixel): boolean => isInBounds(center, sceneRect, 1);
  const [edge, line] = [bordersOf(all, isOnMap), oneWay.length > 0 ? bordersOf(safe, isOnMap) : []];
  const strokes = [
    [edge, 0.1, INK],
    [line, 0.34, 0xffffff],
    [line, 0.2, RANGE_COLORS.beyond],
  ] as const;
  for (const [lines, width, color] of strokes) {
    drawing.lineStyle(size * width, color);
    for (const corners of lines)
      corners.forEach(({ x, y }, index) => (index === 0 ? drawing.moveTo(x, y) : drawing.lineTo(x, y)));
  }

  labels = canvas.controls?.addChild(new PIXI.Container());
  if (labels) labels.eventMode = "none";
  const edgeText = t(safe.length > 0 ? "TravelMap.edge" : "TravelMap.noWayBack");
  if (all.length > 1) addLabel(edgeText, edge, 1, sceneRect, size);
  if (safe.length > 1) addLabel(t("TravelMap.noReturn"), line, -1, sceneRect, size);
}
