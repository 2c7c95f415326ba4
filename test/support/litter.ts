import { at, openScene, placeToken } from "./scenes.ts";

/** A figure that has put down `items` things, on a scene that it shares with `tokens` others. */
export async function amidLitter(world, items: number, tokens: number, ownership = {}) {
  const { Actor } = world.gm;
  const scene = await openScene(world);
  const things = Array.from({ length: items }, (_, index) => ({
    name: `Pebble ${index}`,
    type: "gear",
    system: { mass: 0.001, place: "back" },
  }));
  const actor = await Actor.create({ name: "Vala", type: "character", items: things, ownership });
  const other = await Actor.create({ name: "Bystander", type: "creature" });
  const token = await placeToken(scene, actor, [0, 0]);
  const crowd = await scene.createEmbeddedDocuments(
    "Token",
    Array.from({ length: tokens }, (_, index) => ({
      name: other.name,
      actorId: other.id,
      actorLink: true,
      ...at(scene, [3 + (index % 25), Math.floor(index / 25) % 40]),
    })),
  );
  const putDown = () => actor.moveItems([...actor.items.keys()], "ground");
  await putDown();
  await world.settled();
  return { scene, actor, token, crowd, putDown };
}
