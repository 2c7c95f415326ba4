import { partyTokens } from "../../queries/travel-map/party-token.ts";
import type { Trip } from "../../rules/journey/trip.ts";
import { placeOnTrail } from "../../rules/travel-map/trail.ts";
import { updating, type Write } from "../../writer/write.ts";

/** Puts the members' tokens where a trip that was planned on a map has come to. */
export function tokenWrites({ map, done }: Trip): Write[] {
  const scene = game.scenes.get(map?.sceneId ?? "");
  const place = map && scene && placeOnTrail(map, done, scene.grid.isGridless);
  if (!place) return [];
  // Foundry drops a move that goes nowhere, and the batch would then seem half written.
  const moving = partyTokens(scene).filter(({ _source: { x, y } }) => x !== place.x || y !== place.y);
  return moving.map((token) => updating(token, place));
}
