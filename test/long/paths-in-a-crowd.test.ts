import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { openCrowd } from "../support/figures.ts";
import { at } from "../support/scenes.ts";

const START = [10, 10];
const near = fc.tuple(fc.integer({ min: 7, max: 13 }), fc.integer({ min: 7, max: 13 }));
const figure = fc.record({
  cell: near,
  size: fc.constantFrom(1, 1, 1, 2),
  rotation: fc.nat(11).map((twelfths) => 30 * twelfths),
});
const some = (item, minLength: number, maxLength: number) =>
  fc.array(item, { minLength, maxLength, size: "max" });

/** Squares or hexes of any layout, with and without engagement. Each wall runs along some sides of a cell. */
const field = fc.record({
  type: fc.constantFrom(1, 1, 1, 2, 3, 4, 5),
  ruleset: fc.constantFrom("combined", "hex"),
  size: fc.constantFrom(1, 1, 2),
  friends: some(figure, 1, 4),
  foes: some(figure, 1, 3),
  hidden: some(figure, 1, 3),
  walls: some(fc.tuple(near, fc.nat(5), fc.integer({ min: 1, max: 3 })), 0, 4),
  switches: fc.record({ constrainsWholePath: fc.boolean(), waypointsShareUpdate: fc.boolean() }),
});

/** Whether a path passes all the points of a way in order. Foundry shifts a center that is on a wall by a pixel or so. */
function follows(path, way): boolean {
  let passed = 0;
  for (const { x, y } of path)
    if (way[passed] && Math.hypot(way[passed].x - x, way[passed].y - y) < 4) passed++;
  return passed === way.length;
}

async function openField({ type, ruleset, size, friends, foes, hidden, walls, switches }, baseMa) {
  const crowd = await openCrowd({
    switches,
    ruleset,
    grid: { type, distance: 2, units: "m" },
    system: { baseMa },
    cell: START,
    token: { width: size, height: size },
  });
  const { scene, token, settle } = crowd;
  const lines = walls.flatMap(([[i, j], first, sides]) => {
    const corners = scene.grid.getVertices({ i, j }).map(({ x, y }) => [Math.round(x), Math.round(y)]);
    const corner = (index) => corners[(first + index) % corners.length];
    return Array.from({ length: sides }, (_, side) => ({ c: [...corner(side), ...corner(side + 1)] }));
  });
  await settle(scene.createEmbeddedDocuments("Wall", lines));

  const cellsOf = (each, position?) =>
    each.getOccupiedGridSpaceOffsets(position).map(({ i, j }) => `${i},${j}`);
  /** Returns the cells that they cover. None is left on top of the token. */
  const addAll = async (add, figures, data = {}) => {
    const covered = [];
    for (const { cell, size: width, rotation } of figures) {
      const added = await add(cell, { width, height: width, rotation, ...data });
      if (cellsOf(added).some((key) => cellsOf(token).includes(key))) await settle(added.delete());
      else covered.push(...cellsOf(added));
    }
    return covered;
  };
  const origin = { x: token.x, y: token.y };
  const neighbors = (position) => {
    const offset = scene.grid.getOffset({ x: position.x + 50, y: position.y + 50 });
    return scene.grid.getAdjacentOffsets(offset).map(({ i, j }) => at(scene, [i, j]));
  };
  return {
    ...crowd,
    origin,
    neighbors,
    friendCells: await addAll(crowd.addFriend, friends),
    foeCells: await addAll(crowd.addFoe, foes),
    addHidden: () => addAll(crowd.addFoe, hidden, { hidden: true }),
    cellsAt: (position) => cellsOf(token, position),
    touches: (position, cells) => cellsOf(token, position).some((key) => cells.includes(key)),
    /** The ruler's label at the end of a way, or null if a wall cuts it short. */
    read: (way) => {
      const { labels } = crowd.mine.hover(...way);
      const [path] = crowd.mine.token.object.constrainMovementPath([origin, ...way], { preview: true });
      return follows(path, way) ? labels.at(-1).cost.total : null;
    },
  };
}

const isGreen = (label) =>
  !!label && !/needs more|too far|cannot move|in the way|stands there|held by|must stay/.test(label);

/** Asks the stop whether a way may be taken whole, and keeps the token where it is. */
function probe({ mine, origin }) {
  const { object } = mine.token;
  const constrain = object.constrainMovementPath.bind(object);
  return async (way) => {
    let left;
    object.constrainMovementPath = (path, options) => {
      if (options.preview) return constrain(path, options);
      [left] = constrain(path, options);
      return [path.slice(0, 1), true];
    };
    await mine.token.move([origin, ...way.map((point) => ({ ...point, explicit: true }))]);
    delete object.constrainMovementPath;
    return follows(left, way);
  };
}

describe("among figures and walls", () => {
  test("ruler, overlay and stop agree on every cell, and a hidden foe changes only the stop", async () => {
    const property = fc.asyncProperty(field, async (given) => {
      // Only with the whole path constrained at once does its first leg tell whether it is cut.
      const switches = { ...given.switches, constrainsWholePath: true };
      const crowd = await openField({ ...given, switches }, 3);
      const { origin, neighbors, read, cellsAt, touches, overlay } = crowd;
      const allows = probe(crowd);

      // Every step costs the same, so the first way that gets to a cell is the cheapest.
      const [entered, reached, engaged] = [
        new Set([JSON.stringify(origin)]),
        new Set(cellsAt(origin)),
        new Set(),
      ];
      const [ways, tried] = [neighbors(origin).map((next) => [next]), []];
      for (const way of ways) {
        const end = way.at(-1);
        if (entered.has(JSON.stringify(end))) continue;
        const [label, isAllowed] = [read(way), await allows(way)];
        expect(isAllowed, `${label} at ${JSON.stringify(way)}`).toBe(isGreen(label));
        tried.push({ way, label, isAllowed });
        if (isAllowed) for (const key of cellsAt(end)) reached.add(key);
        else if (!label?.includes("stands there")) continue;
        if (label.includes("ends engaged")) for (const key of cellsAt(end)) engaged.add(key);
        entered.add(JSON.stringify(end));
        if (way.length <= 3) ways.push(...neighbors(end).map((next) => [...way, next]));
      }
      const drawn = await overlay();
      expect(new Set(drawn.shaded)).toEqual(reached);
      expect([...reached].filter((key) => [...crowd.friendCells, ...crowd.foeCells].includes(key))).toEqual(
        [],
      );
      // The token's own cells have no label, and a large token is marked only in its cells that are in a front.
      const away = (cells: Iterable<string>) =>
        [...cells].filter((key) => !cellsAt(origin).includes(key)).sort();
      expect(away(drawn.marked)).toEqual(
        away(engaged).filter((key) => given.size === 1 || drawn.marked.includes(key)),
      );

      const hiddenCells = await crowd.addHidden();
      expect(await overlay()).toEqual(drawn);
      for (const { way, label, isAllowed } of tried.filter((each) => each.isAllowed)) {
        const meets = way.some((point) => touches(point, hiddenCells));
        expect([read(way), await allows(way)]).toEqual([label, isAllowed && !meets]);
      }
    });
    await fc.assert(property, { numRuns: 5 });
  });

  test("a drag ends at the last waypoint that the ruler shows green, or else before a hidden foe", async () => {
    const property = fc.asyncProperty(field, some(some(fc.nat(7), 2, 6), 4, 4), async (given, plans) => {
      const crowd = await openField(given, 5);
      const { player, mine, token, origin, neighbors, read, touches, cellsAt, settle } = crowd;
      const hiddenCells = await crowd.addHidden();
      for (const turns of plans) {
        // Sight follows a move only after its animation, and the ruler knows only the figures in sight.
        player.canvas.visibility.refresh();
        let here = origin;
        const way = turns.map((turn) => (here = neighbors(here).at(turn % neighbors(here).length)));
        const met = way.findIndex((point) => touches(point, hiddenCells));
        const open = met < 0 ? way : way.slice(0, met);
        const end = open.findLast((_, index) => isGreen(read(way.slice(0, index + 1)))) ?? origin;
        await mine.drag(...way);
        expect(cellsAt(token._source), JSON.stringify(way)).toEqual(cellsAt(end));
        expect(touches(token._source, [...crowd.friendCells, ...crowd.foeCells, ...hiddenCells])).toBe(false);
        await settle(token.revertRecordedMovement());
      }
      expect(player.notifications.filter(({ message }) => message.includes("Grim"))).toEqual([]);
    });
    await fc.assert(property, { numRuns: 10, endOnFailure: true });
  });
});
