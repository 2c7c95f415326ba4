import { applyRoll, type ApplyRollOptions, totalOn } from "../../commands/combat/apply-roll.ts";
import { armorStopsDamage } from "../../commands/combat/damage.ts";
import { orElse, orSkip } from "../../fallback.ts";
import { textKey } from "../../id.ts";
import type { FigureActor } from "../../queries/actors.ts";

const ENTRIES = [
  { id: "damage", icon: "heart-crack", options: {} },
  { id: "ignoreArmor", icon: "shield-halved", options: { ignoreArmor: true } },
  { id: "healing", icon: "heart", options: { heals: true } },
] as const;

function messageAt({ dataset }: HTMLElement): ChatMessage.Implementation | undefined {
  return game.messages.get(dataset.messageId ?? "");
}

/** The figures of the selected tokens, or with none the user's character. */
export function selectedFigures(): FigureActor[] {
  const selected = canvas.tokens?.controlled.flatMap(({ actor }) => actor ?? []) ?? [];
  const actors = selected.length > 0 ? selected : [game.user.character ?? []].flat();
  return [...new Set(actors)].filter((actor) => actor.isFigure());
}

function isOffered(row: HTMLElement, { ignoreArmor }: ApplyRollOptions): boolean {
  return totalOn(messageAt(row), game.user) !== undefined && (!ignoreArmor || armorStopsDamage());
}

/** Lets any roll in the chat be applied to the selected tokens. */
export function addRollMenu(): void {
  const where = "getChatMessageContextOptions";
  const entries = ENTRIES.map(({ id, icon, options }): Foundry14.MenuEntry => ({
    label: textKey(`ApplyRoll.${id}`),
    icon: `fa-solid fa-${icon}`,
    group: "hitPoints",
    visible: (row) => orElse(where, () => isOffered(row, options), false),
    onClick: (_event, row) => orSkip(where, () => applyRoll(messageAt(row), selectedFigures(), options)),
  }));
  Hooks.on(where, (_log, menu) => void menu.push(...entries));
}
