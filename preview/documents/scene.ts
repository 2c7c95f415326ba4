import { game } from "../core/globals.ts";
import * as fields from "../data/fields.ts";
import { defineDocument, type DescendantEvent, directoryFields, numberField } from "./document.ts";
import { EmbeddedCollectionField } from "./embedded.ts";
import type { TokenDocument } from "./token.ts";

/** Preparation puts the grid itself in the place of these. */
function gridField(): fields.DataField {
  const { type = 1, distance = 1, units = "" } = game.system.grid ?? {};
  return new fields.SchemaField({
    type: numberField(type, { choices: [0, 1, 2, 3, 4, 5] }),
    size: numberField(100, { integer: true, min: 20 }),
    distance: numberField(distance, { positive: true }),
    units: new fields.StringField({ required: true, initial: units }),
    color: new fields.ColorField({ initial: "#000000" }),
    alpha: numberField(0.2),
  });
}

const BaseScene = defineDocument("Scene", () => ({
  ...directoryFields(),
  active: new fields.BooleanField(),
  navigation: new fields.BooleanField({ initial: true }),
  width: numberField(4000, { positive: true }),
  height: numberField(3000, { positive: true }),
  padding: numberField(0.25, { min: 0, max: 0.5 }),
  grid: gridField(),
  tokens: new EmbeddedCollectionField<TokenDocument>("Token"),
}));

export class Scene extends BaseScene {
  async activate(): Promise<this> {
    const updates = game.scenes.map(({ id }) => ({ _id: id, active: id === this.id }));
    await Scene.updateDocuments(updates);
    return this;
  }

  /** A deleted token leaves its combats. */
  override _onDeleteDescendantDocuments(...event: DescendantEvent): void {
    super._onDeleteDescendantDocuments(...event);
    const [, collection, , ids] = event;
    if (collection !== "tokens" || !game.user.isActiveGM) return;
    for (const combat of game.combats) {
      const gone = combat.combatants.filter(
        ({ sceneId, tokenId }) => sceneId === this.id && ids.includes(tokenId),
      );
      void combat.deleteEmbeddedDocuments(
        "Combatant",
        gone.map(({ id }) => id),
      );
    }
  }
}
