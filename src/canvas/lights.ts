import { orSkip } from "../fallback.ts";
import { onEach } from "../hooks.ts";
import { SYSTEM_ID } from "../id.ts";
import { lightBearers, litItemsOf } from "../queries/light.ts";
import { levelOfSpot } from "../queries/space/levels.ts";
import { droppedLights, findCarriedLights, inSceneUnits, shiningTokens } from "../queries/token-light.ts";
import { isShining } from "../rules/light/burning.ts";

/** Light sources without a document, which every client makes for itself. */
let sources: { destroy: () => void }[] = [];
let shown = "[]";
/** Foundry may cache a light by its id, so no id is used twice. */
let made = 0;

function putOutSpots(): void {
  for (const source of sources) source.destroy();
  [sources, shown] = [[], "[]"];
}

function lightSpots(): void {
  const { scene, ready } = canvas;
  if (!ready || !scene) return;
  const pixels = scene.grid.size / scene.grid.distance;
  const wanted = droppedLights(scene).map(({ spot, meters }) => {
    const { bright, dim } = inSceneUnits(meters, scene);
    const { x, y, elevation } = spot;
    return { x, y, elevation, ...levelOfSpot(spot), bright: bright * pixels, dim: dim * pixels, walls: true };
  });
  if (JSON.stringify(wanted) === shown) return;
  putOutSpots();
  shown = JSON.stringify(wanted);
  for (const data of wanted) {
    const source = new CONFIG.Canvas.lightSourceClass({ sourceId: `${SYSTEM_ID}.dropped.${made++}` });
    sources.push(source);
    source.initialize(data);
    source.add();
  }
  canvas.perception.update({ refreshLighting: true, refreshVision: true });
}

/** Foundry prepares no token again when its actor's items change. */
function relight(tokens: readonly TokenDocument.Implementation[]): void {
  for (const token of tokens) {
    if (token.parent?.tokens.get(token.id ?? "") !== token) continue;
    token.reset();
    token.object?.initializeLightSource();
  }
}

function showLights(): void {
  orSkip("Token light", () => relight(findCarriedLights()));
  orSkip("Dropped lights", lightSpots);
}

/** Whether a light gave out between two times, or shines again since the clock went back. */
function changesShine(from: number, to: number): boolean {
  return lightBearers()
    .flatMap(litItemsOf)
    .some((item) => isShining(item, from) !== isShining(item, to));
}

/** Keeps the light of tokens and of dropped things up to date. None of it is stored. */
export function keepLightsShown(): void {
  let isDue = false;
  /** One write can fire many hooks. */
  const soon = (): void => {
    if (isDue) return;
    isDue = true;
    queueMicrotask(() => {
      isDue = false;
      showLights();
    });
  };
  onEach(["packAndPace.lightsChanged", "canvasReady", "deleteLevel"], soon);
  Hooks.on("updateWorldTime", (now, delta) =>
    orSkip("Token light", () => changesShine(now - delta, now) && soon()),
  );
  Hooks.on("canvasTearDown", () => orSkip("Dropped lights", putOutSpots));
  Hooks.on("packAndPace.rulesChanged", () => {
    orSkip("Token light", () => relight(shiningTokens()));
    soon();
  });
}
