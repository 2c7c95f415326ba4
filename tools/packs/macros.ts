import { join } from "node:path";
import * as v from "valibot";
import { type Contents, idOf, imagePath, readSource } from "./source.ts";

const MACRO = v.strictObject({ icon: v.string(), onFigure: v.optional(v.boolean()), command: v.string() });

const NEEDS_FIGURE =
  'if (!actor?.isFigure()) return ui.notifications.warn("PACKPACE.Macro.selectFigure", { localize: true });\n';

export function readMacros(sources: string): Contents {
  const macros = Object.entries(readSource(join(sources, "macros.yaml"), v.record(v.string(), MACRO)));
  const documents = macros.map(([name, { icon, onFigure, command }]) => ({
    _id: idOf("macro", name),
    name,
    // Foundry 14 requires an author, and takes one who is not in the world.
    author: idOf("user", "author"),
    type: "script",
    scope: "global",
    img: imagePath(icon),
    command: (onFigure ? NEEDS_FIGURE : "") + command,
  }));
  return { documents };
}
