import { game } from "../core/globals.ts";
import { BooleanField, ColorField, type Schema, SchemaField, StringField } from "../data/fields.ts";
import type { Data } from "../store/protocol.ts";
import { type DescendantEvent, directoryFields, Document, numberField } from "./document.ts";
import { type EmbeddedCollection, EmbeddedCollectionField } from "./embedded.ts";
import type { TokenDocument } from "./token.ts";

export class Scene extends Document {
  static override documentName = "Scene";
  declare active: boolean;
  declare width: number;
  declare height: number;
  declare padding: number;
  declare tokens: EmbeddedCollection<TokenDocument>;

  static override defineSchema(): Schema {
    const grid: Data = { type: 1, distance: 1, units: "", diagonals: 0, ...game.system.grid };
    return {
      ...directoryFields(),
      active: new BooleanField(),
      navigation: new BooleanField({ initial: true }),
      width: numberField(4000, { positive: true }),
      height: numberField(3000, { positive: true }),
      padding: numberField(0.25, { min: 0, max: 0.5 }),
      grid: new SchemaField({
        type: numberField(grid.type, { choices: [0, 1, 2, 3, 4, 5] }),
        size: numberField(100, { integer: true, min: 20 }),
        distance: numberField(grid.distance, { positive: true }),
        units: new StringField({ required: true, initial: grid.units }),
        color: new ColorField({ initial: "#000000" }),
        alpha: numberField(0.2),
      }),
      tokens: new EmbeddedCollectionField("Token"),
    };
  }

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
