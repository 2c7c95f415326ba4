import { thing } from "./gear.ts";
import { at } from "./scenes.ts";

export const gold = (quantity) => thing("Gold", { quantity, mass: 0.01, value: 1 }, "coin");

/** Places a token as dragging its actor from the sidebar does: linked or not as its prototype says. */
export async function dragToScene(scene, actor, cell, data = {}) {
  const token = await actor.getTokenDocument({ ...at(scene, cell), ...data });
  return (await scene.createEmbeddedDocuments("Token", [token.toObject()]))[0];
}

/** The sidebar's Duplicate, of an actor or a scene. */
export const duplicate = (document) =>
  document.clone({ name: `${document.name} (Copy)`, active: false }, { save: true, addSource: true });

/** Copies or cuts a token of the viewed scene, and pastes it on a scene that the client then views. */
export async function paste({ canvas }, token, scene, cell, { cut = false } = {}) {
  token.object.control();
  canvas.tokens.copyObjects({ cut });
  await scene.view();
  return (await canvas.tokens.pasteObjects(at(scene, cell)))[0];
}
