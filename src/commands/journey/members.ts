import { type FigureActor, findActor } from "../../queries/actors.ts";
import { combatantsOf } from "../../queries/combat/turn.ts";
import { withoutTemplates } from "../../queries/party.ts";
import { mountOf } from "../../queries/riders.ts";
import { type Outcome, refuse } from "../../rules/refusal.ts";

/** The figures that some UUIDs name, each once and with its mount, unless one of them cannot set out. */
export function findMembers(uuids: readonly string[]): Outcome<{ actors: FigureActor[] }> {
  const members = new Set<FigureActor>();
  for (const named of uuids.map(findActor)) {
    if (!named) return refuse("actorMissing");
    if (!named.isFigure()) return refuse("notATraveler", { name: named.name });
    const [actor] = withoutTemplates([named]);
    if (!actor) return refuse("travelerIsTemplate", { name: named.name });
    members.add(actor);
  }
  for (const actor of members) members.add(mountOf(actor) ?? actor);
  const fighter = [...members].find((actor) => combatantsOf(actor).length > 0);
  return fighter ? refuse("journeyInCombat", { name: fighter.name }) : { ok: true, actors: [...members] };
}
