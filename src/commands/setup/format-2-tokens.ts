// Up to format 2, tokens were left as Foundry makes them: blind, hostile, turning as they move, and with one bar.
// A stored value does not say who chose it, so each is taken for unchosen while it is Foundry's default.
import { tokenDefaults } from "../../data/actor/token-defaults.ts";
import { OWN_WRITE } from "../../data/own-write.ts";
import { roster } from "../../data/settings.ts";

type Stored = Pick<TokenDocument.Source, "sight" | "disposition" | "lockRotation" | "bar2">;

function isHostile({ disposition }: Stored): boolean {
  return disposition === CONST.TOKEN_DISPOSITIONS.HOSTILE;
}

/** A character of the GM's that is on a map as an enemy, or is a template for enemies, must not change sides. */
function isEnemy(actor: Actor.Implementation): boolean {
  if (actor.hasPlayerOwner || roster().added.includes(actor.id ?? "")) return false;
  const isPlaced = game.scenes.some(({ tokens }) =>
    tokens.some((token) => token.actorId === actor.id && isHostile(token._source)),
  );
  return isPlaced || !actor.prototypeToken.actorLink;
}

/** A placed token that differs from its prototype was set so by the GM, so both must still have Foundry's default. */
function changesFor(actor: Actor.Implementation | null | undefined, placed?: Stored): object {
  if (!actor?.isFigure()) return {};
  const prototype = actor._source.prototypeToken;
  const both: Stored[] = [prototype, placed ?? prototype];
  const isUnchosen: Record<string, boolean> = {
    "sight.enabled": both.every(({ sight }) => !sight.enabled && sight.range === 0),
    disposition: actor.type === "character" && both.every(isHostile) && !isEnemy(actor),
    // Only a picture that is meant to turn is given an angle before it is placed.
    lockRotation: both.every(({ lockRotation }) => !lockRotation) && !prototype.rotation,
    "bar2.attribute":
      !(placed ?? prototype).bar2.attribute && (prototype.bar2.attribute ?? "pool") === "pool",
  };
  const wanted = { ...tokenDefaults(actor.type), "bar2.attribute": "pool" };
  return foundry.utils.expandObject(
    Object.fromEntries(Object.entries(wanted).filter(([path]) => isUnchosen[path])),
  );
}

export async function updatePlacedTokens(scene: Scene.Implementation): Promise<boolean> {
  const updates = scene.tokens.contents.flatMap((token) => {
    const changes = changesFor(token.baseActor, token._source);
    return foundry.utils.isEmpty(changes) ? [] : [{ _id: token.id, ...changes }];
  });
  if (updates.length === 0) return true;
  return (await scene.updateEmbeddedDocuments("Token", updates))?.length === updates.length;
}

export async function updatePrototypeToken(actor: Actor.Implementation): Promise<boolean> {
  const prototypeToken = changesFor(actor);
  return (
    foundry.utils.isEmpty(prototypeToken) || !!(await actor.update({ prototypeToken }, { ...OWN_WRITE }))
  );
}
