import { expect, test } from "vitest";
import { createVala, rations } from "../../support/journey.ts";
import { band, openTravelMap, supply } from "../../support/travel-map.ts";
import { openWorld } from "../../support/world.ts";

test("a party is in town after an inn or a trip there and back, and Undo puts it where it was", async () => {
  const world = await openWorld();
  const { game } = world.gm;
  const { api } = game.system;
  await createVala(world, {}, [rations(12)]);
  const stranger = await world.gm.Actor.create({ name: "Wolf", type: "creature" });
  const inTownAfter = async (act) => {
    expect((await act).ok).toBe(true);
    return game.settings.get("pack-and-pace", "whereabouts").inTown;
  };
  const [wild, inn] = [
    { km: 20, water: true },
    { km: 5, inn: true, water: true },
  ];
  expect(await inTownAfter(api.travel({ route: [inn, wild] }))).toBe(false);
  expect(await inTownAfter(api.travel({ route: [wild, inn] }))).toBe(true);
  expect(await inTownAfter(api.undoJourney(game.messages.contents.at(-1)))).toBe(false);
  expect(await inTownAfter(api.travel({ route: [{ ...wild, farEnd: true }, wild], days: 1 }))).toBe(false);
  expect(await inTownAfter(api.travel())).toBe(true);
  expect(await inTownAfter(api.rest({ days: 1 }))).toBe(true);
  expect(await inTownAfter(api.travel({ members: [stranger], days: 1 }))).toBe(true);
});

test("a party that the GM places on a travel map is in town at an inn, even a hidden one", async () => {
  const { world, scene, token, gm } = await openTravelMap({ items: [supply("food", 9), supply("water", 9)] });
  await band(scene, [0, 2], { inn: true }, { hidden: true });
  const inTownAfter = async (move) => {
    await move;
    await world.settled();
    return world.players[0].game.settings.get("pack-and-pace", "whereabouts").inTown;
  };
  const placeAt = (x) => token.move({ x, y: 0 }, { constrainOptions: { ignoreCost: true } });
  expect(await inTownAfter(gm.drop([0, 5]))).toBe(false);
  expect(await inTownAfter(placeAt(100))).toBe(true);
  expect(await inTownAfter(placeAt(900))).toBe(false);
});
