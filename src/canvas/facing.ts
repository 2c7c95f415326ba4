import { TURNS, turnTokens } from "../commands/movement/turning.ts";
import { orSkip } from "../fallback.ts";
import { changesTo, oncePerWrite, onEach, onUpdate } from "../hooks.ts";
import { SYSTEM_ID, textKey } from "../id.ts";
import { facingOf, hasFacing } from "../queries/combat/facing.ts";
import { isConscious } from "../queries/defeat.ts";

type Placeable = foundry.canvas.placeables.Token.Implementation;

declare module "fvtt-types/configuration" {
  namespace Hooks {
    interface HookConfig {
      refreshToken: (token: Placeable, flags: Record<string, boolean>) => void;
    }
  }
}

/** In cells, across the facing and then along it from the token's edge: an arrowhead. */
const ARROWHEAD = [
  [0, 0.07],
  [-0.15, -0.14],
  [0, -0.09],
  [0.15, -0.14],
] as const;

/** Each token's mark, and what it was drawn from. */
const marks = new WeakMap<Placeable, { mark: PIXI.Graphics; state: string }>();

/** Null for a token that has no front to show. */
function shownAngle({ document, actor }: Placeable): number | null {
  if (!actor || !hasFacing(document) || !isConscious(actor)) return null;
  const { angle, prone } = facingOf(document);
  return prone ? null : angle;
}

/** The mark is a child of its token, so it moves with it, and is seen only by those who see the token. */
function drawMark(token: Placeable): void {
  const angle = shownAngle(token);
  const old = marks.get(token);
  if (angle === null && !old) return;
  const { w, h } = token;
  const state = [angle, w, h].join();
  // Foundry destroys a token's children when it draws the token anew.
  const kept = old?.mark.destroyed === false ? old : undefined;
  if (kept?.state === state) return;
  const mark = kept?.mark.clear() ?? token.addChild(new PIXI.Graphics());
  mark.eventMode = "none";
  marks.set(token, { mark, state });
  if (angle === null) return;

  const size = token.document.parent?.grid.size ?? w;
  const radians = (angle * Math.PI) / 180;
  const [dx, dy] = [-Math.sin(radians), Math.cos(radians)];
  const corners = ARROWHEAD.flatMap(([across, along]) => {
    const out = Math.min(w, h) / 2 + along * size;
    return [w / 2 + dx * out + dy * across * size, h / 2 + dy * out - dx * across * size];
  });
  mark
    .lineStyle(size / 40, 0x111111)
    .beginFill(0xffffff)
    .drawPolygon(corners)
    .endFill();
}

function turnSelected(steps: number): boolean {
  const tokens = (canvas.tokens?.controlled ?? [])
    .map(({ document }) => document)
    .filter((token) => hasFacing(token) && !token.locked);
  if (tokens.length > 0) orSkip("Turning", () => turnTokens(tokens, steps));
  return tokens.length > 0;
}

/** Marks the way that each figure faces, and adds the keys that turn it. */
export function registerFacing(): void {
  for (const { action, key, steps } of TURNS) {
    game.keybindings.register(SYSTEM_ID, action, {
      name: textKey(`Facing.${action}`),
      editable: [{ key }],
      onDown: () => turnSelected(steps),
    });
  }
  const draw = (token: Placeable): void => orSkip("Facing", () => drawMark(token));
  Hooks.on("drawToken", draw);
  // A token is refreshed in every frame of a move, and only these flags concern its mark.
  Hooks.on("refreshToken", (token, flags) => {
    if (flags.refreshSize || flags.redrawEffects) draw(token);
  });
  onUpdate("Token", ["rotation", "width", "height", "actorId"], ({ object }) => object && draw(object));
  const drawAll = oncePerWrite(() => canvas.tokens?.placeables.forEach(draw));
  onEach(
    [...changesTo("ActiveEffect"), "deleteCombat", "deleteCombatant", "packAndPace.rulesChanged"],
    drawAll,
  );
}
