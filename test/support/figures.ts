import { gear } from "./combat.ts";
import { GRIDS, placeToken } from "./scenes.ts";
import { openSkirmish, overlayOf } from "./skirmish.ts";

export const SWORD = gear("Sword", "weapon", "hand", { mass: 2, damage: "1d6" });
/** Rotations. */
export const [LEFT, RIGHT] = [90, 270];

/** A skirmish, by default on squares with 5 cells to move, into which other figures can be put. */
export async function openCrowd(options = {}) {
  const skirmish = await openSkirmish({
    grid: GRIDS.square,
    scale: "hexes",
    system: { baseMa: 5 },
    ...options,
  });
  const { world, player, scene, token, mine, settle } = skirmish;
  const add = async (cell, data, items) => {
    const system = { hp: { value: 8, max: 8 } };
    const actor = await world.gm.Actor.create({ name: "Grim", type: "creature", system, items });
    return settle(placeToken(scene, actor, cell, { actorLink: false, rotation: LEFT, ...data }));
  };
  return {
    ...skirmish,
    addFoe: (cell, data = {}, items = [SWORD]) => add(cell, { disposition: -1, ...data }, items),
    addFriend: (cell, data = {}) => add(cell, { disposition: 1, ...data }, [SWORD]),
    /** What the player's ruler says at the end of a drag. */
    label: (...cells) => mine.hover(...cells).labels.at(-1).cost.total,
    /** The shaded cells and those marked as engaged, each as "row,column". */
    overlay: async (client = player) => {
      await overlayOf(client, token);
      return drawnOn(client);
    },
  };
}

/** The same, as it is drawn now. */
export function drawnOn({ canvas }) {
  const cellsOf = (name: string) =>
    canvas.interface.grid.getHighlightLayer(`pack-and-pace.${name}`).shapes.map(({ attributes }) => {
      const corners = attributes.points.split(" ").map((corner) => corner.split(",").map(Number));
      const [x, y] = [0, 1].map(
        (axis) => corners.reduce((sum, each) => sum + each[axis], 0) / corners.length,
      );
      const { i, j } = canvas.grid.getOffset({ x, y });
      return `${i},${j}`;
    });
  return { shaded: cellsOf("reach").sort(), marked: cellsOf("engaged").sort() };
}
