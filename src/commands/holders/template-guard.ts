import { orRefuse } from "../../fallback.ts";
import { onEach } from "../../hooks.ts";
import { report } from "../../notify.ts";
import { nameFor } from "../../queries/actors.ts";
import { isTemplate } from "../../queries/template-actors.ts";
import { refuse } from "../../rules/refusal.ts";

function allowsEdit(document: foundry.abstract.Document.Any | null): boolean {
  if (!document || game.user.isGM) return true;
  if (!(document instanceof Actor.implementation)) return allowsEdit(document.parent);
  return !isTemplate(document) || report(refuse("isTemplate", { name: nameFor(game.user, document) })).ok;
}

/** What is written to a template shows on each of its tokens, so a player who owns one still may not edit it. */
export function guardTemplates(): void {
  const embedded = ["Item", "ActiveEffect"].flatMap((name) =>
    ["preCreate", "preUpdate", "preDelete"].map((verb) => verb + name),
  );
  onEach(["preUpdateActor", ...embedded], (document: foundry.abstract.Document.Any) =>
    orRefuse("Template guard", () => allowsEdit(document)),
  );
}
