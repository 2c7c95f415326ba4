import { skipCreation } from "../../commands/setup/creation.ts";
import { isBlankCharacter } from "../../queries/creation.ts";
import type { SheetFeature } from "../sheet-feature.ts";
import { openCreation } from "./creation-window.ts";

export const creationFeature: SheetFeature = {
  panels: {
    creation: {
      template: "creation/offer",
      view: ({ actor, editable }) => (editable && isBlankCharacter(actor) ? {} : null),
    },
  },
  actions: {
    openCreation: ({ actor }) => openCreation(actor),
    skipCreation: ({ actor }) => skipCreation(actor),
  },
};
