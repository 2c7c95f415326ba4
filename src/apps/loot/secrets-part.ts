import { asFigureItem } from "../../data/adapter.ts";
import { isUnidentified } from "../../rules/figure/item.ts";
import { editorView } from "../editor.ts";
import { fieldView } from "../fields.ts";
import type { ItemPartState } from "../sheet-feature.ts";

/** The part of an item's sheet that only the GM gets. */
export async function secretsView({ item, rootId }: ItemPartState): Promise<object | null> {
  if (!game.user.isGM || item.type === "skill") return null;
  const unidentified = isUnidentified(asFigureItem(item));
  const paths = unidentified ? ["unidentified", "trueName", "trueValue"] : ["unidentified"];
  return {
    fields: paths.map((path) => fieldView(item, path, rootId)),
    trueDescription: unidentified && (await editorView(item, "system.trueDescription")),
    notes: await editorView(item, "system.gmNotes"),
  };
}
