import { stripTokens } from "../../commands/party/loot.ts";
import { formatList, t } from "../../i18n.ts";
import { carriedBy, hasOwnGoods } from "../../queries/inventory/fallen.ts";
import { ask } from "../dialogs.ts";

type Token = TokenDocument.Implementation;

/** A linked token's things stay on its actor. What any token has dropped outlasts it without being asked. */
function wouldLoseThings({ actor }: Token): boolean {
  return !!actor?.isToken && hasOwnGoods(actor) && carriedBy(actor).length > 0;
}

/** False calls the deletion off. The things move before the tokens go, so Ctrl+Z brings those back empty. */
async function offerToLeave(tokens: readonly Token[]): Promise<boolean> {
  const laden = game.user.isGM ? tokens.filter(wouldLoseThings) : [];
  if (laden.length === 0) return true;
  const names = formatList([...new Set(laden.map(({ name }) => name))]);
  const answer = await ask({
    title: t("Loot.deleteTitle"),
    text: t("Loot.deleteText", { names, count: laden.length }),
    buttons: { leave: t("Loot.leave"), destroy: t("Loot.destroy") },
  });
  if (answer?.action !== "leave") return answer?.action === "destroy";
  // What hidden tokens carried goes into a hidden stash of its own.
  for (const hidden of [false, true]) {
    const group = laden.filter((token) => token.hidden === hidden && wouldLoseThings(token));
    if (group.length > 0 && !(await stripTokens(group)).ok) return false;
  }
  return true;
}

/** The published types lack this method. */
declare class TokenLayer {
  static get layerOptions(): { confirmDeleteKey?: boolean };
  _confirmDeleteKey(documents: Token[]): Promise<boolean>;
}

/** Only the Delete key asks, so a deletion by a macro, a paste or Ctrl+Z never waits for an answer. */
export function askBeforeDeletingTokens(): void {
  const config: { layerClass: unknown } = CONFIG.Canvas.layers.tokens;
  const Base = config.layerClass as typeof TokenLayer;
  config.layerClass = class extends Base {
    static override get layerOptions(): object {
      return { ...super.layerOptions, confirmDeleteKey: true };
    }

    override async _confirmDeleteKey(documents: Token[]): Promise<boolean> {
      const isConfirmed = !Base.layerOptions.confirmDeleteKey || (await super._confirmDeleteKey(documents));
      return isConfirmed && offerToLeave(documents);
    }
  };
}
