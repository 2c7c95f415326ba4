import { gear } from "../support/combat.ts";
import { at, openScene } from "../support/scenes.ts";
import { openWorld } from "../support/world.ts";
import { median, ms, type Row, time } from "./measure.ts";

const LIGHTS = 5;
const TICKS = 50;
const TORCH = { light: { bright: 6, dim: 12, minutes: 600 } };

/** Actors of 20 items, each with a token. The first few hold a lit torch. */
async function worldOf(count: number) {
  const world = await openWorld();
  const scene = await openScene(world);
  const load = Array.from({ length: 19 }, (_, index) => gear(`Thing ${index}x`, "gear", "back"));
  const items = [gear("Torch", "gear", "hand", TORCH), ...load];
  const actors = await world.gm.Actor.createDocuments(
    Array.from({ length: count }, (_, index) => ({ name: `Figure ${index}`, type: "character", items })),
  );
  await scene.createEmbeddedDocuments(
    "Token",
    actors.map(({ id }, index) => ({
      actorId: id,
      actorLink: true,
      ...at(scene, [Math.floor(index / 20), index % 20]),
    })),
  );
  for (const actor of actors.slice(0, LIGHTS)) await actor.items.getName("Torch").light();
  if (world.gm.canvas.effects.lightSources.size !== LIGHTS) throw new Error("The torches are not lit.");
  return world;
}

/** The time of one tick, with all that follows from it. */
async function tickTime(world): Promise<number> {
  const pass = async () => {
    for (let tick = 0; tick < TICKS; tick++) await world.gm.game.time.advance(6);
    await world.settled();
  };
  return (await time(1, () => {}, pass)) / TICKS;
}

export default async function (): Promise<Row[]> {
  const worlds = [await worldOf(20), await worldOf(200)];
  const times = [[], []];
  // The two take turns, so that neither gains from a warmer engine or a quieter machine.
  for (let round = 0; round < 61; round++)
    for (const [index, world] of worlds.entries()) times[index].push(await tickTime(world));
  const [few, many] = times.map(median);
  return [
    { name: `Advance the clock, ${LIGHTS} lights among 20 actors`, result: ms(few) },
    { name: "The same among 200 actors", result: ms(many), goal: "within 20%", met: many <= few * 1.2 },
  ];
}
