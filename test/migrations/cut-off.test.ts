import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { openWorld } from "../support/world.ts";

/**
 * Format 2 saved one world in the middle of several changes. Each cut has what differs from that world, and the state
 * that format 2 itself settled it to.
 */
const { world, cuts } = JSON.parse(
  readFileSync(new URL("../fixtures/format-2-cut-off.json", import.meta.url), "utf8"),
);

/** A list of documents names all that are left in it, each with its id and the fields that differ. */
function patched(base, changes) {
  if (!base || !changes || typeof changes !== "object") return changes;
  if (Array.isArray(changes))
    return changes.map((each) => patched(each?._id && base.find(({ _id }) => _id === each._id), each));
  const fields = Object.entries(changes).map(([key, change]) => [key, patched(base[key], change)]);
  return { ...base, ...Object.fromEntries(fields) };
}

/** All that a change of gear or a journey can alter, with any bookkeeping and empty stacks that are left. */
function stateOf({ game }) {
  const tokenActors = game.scenes.contents.flatMap(({ tokens }) =>
    tokens.contents.flatMap((token) => token.actor ?? []),
  );
  return {
    time: game.time.worldTime,
    journeys: game.messages.contents
      .map(({ flags }) => flags["pack-and-pace"]?.card)
      .filter((card) => card?.kind === "journey")
      .map(({ undone }) => (undone ? "undone" : "made")),
    actors: [...game.actors, ...tokenActors].map(({ name, system, effects, items }) =>
      [
        name,
        system.hp?.value,
        system.modifiers?.hunger,
        ...effects.map((effect) => `${effect.name} ${[...effect.statuses].join()}`).sort(),
        ...items
          .map(({ name, system: s }) =>
            [
              name,
              s.quantity,
              items.get(s.containerId)?.name ?? s.place,
              s.uses?.value,
              s.loaded?.quantity,
              s.litAt,
            ].join(),
          )
          .sort(),
      ].join(" | "),
    ),
  };
}

test.each(cuts)("ends as format 2 would have ended it: $name", async ({ changes, settled }) => {
  const saved = JSON.stringify(patched(world, changes));
  expect(saved).toContain('"pending"');
  const opened = await openWorld({ saved });
  expect(stateOf(opened.gm)).toEqual(settled);
  expect(opened.save()).not.toContain('"pending"');
  expect((await openWorld({ saved: opened.save() })).writes).toEqual([]);
});
