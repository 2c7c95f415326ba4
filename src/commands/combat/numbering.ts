import { orSkip } from "../../fallback.ts";
import { onEach } from "../../hooks.ts";
import { getOrAdd } from "../../rules/get-or-add.ts";
import type { Planned } from "../../writer/carry-out.ts";
import { asWriter } from "../../writer/requests.ts";
import { updating, type Write } from "../../writer/write.ts";

// Foundry can number tokens as they are placed, but "Orc 5" would tell of four others that nobody has seen. So foes are
// numbered from the rows of a started combat's tracker, which every player can read already.

/** "Orc 2" is the second of the name "Orc". A number in its actor's own name, as in "Robot 99", is part of the name. */
function partsOf({ name, baseActor }: TokenDocument.Implementation): { stem: string; number: number } {
  const isWhole = name === baseActor?.prototypeToken.name;
  const [, stem = name, digits = 0] = (!isWhole && /^(.+) (\d{1,6})$/.exec(name)) || [];
  return { stem, number: Number(digits) };
}

/** Gives the next numbers to the GM's figures that share a name in the tracker. A name of its own stays as it is. */
function numbering(combat: Combat): Write[] {
  // A row that the GM has named may be a disguise, which a number on the others would give away.
  const rows = combat.started
    ? combat.combatants.filter(({ hidden, _source }) => !hidden && !_source.name)
    : [];
  const tokens = new Map(rows.flatMap(({ actor, token }) => (actor && token ? [[actor, token]] : [])));
  const byStem = new Map<string, TokenDocument.Implementation[]>();
  for (const [actor, token] of tokens)
    if (!actor.hasPlayerOwner) getOrAdd(byStem, partsOf(token).stem, []).push(token);
  return [...byStem].flatMap(([stem, alike]) => {
    const numbers = alike.map((token) => partsOf(token).number);
    // A pasted token has the number of its original.
    const unnumbered = alike.filter((_, index) => !numbers[index] || numbers.indexOf(numbers[index]) < index);
    return (alike.length > 1 ? unnumbered : []).map((token, index) =>
      updating(token, { name: `${stem} ${Math.max(...numbers) + 1 + index}` }),
    );
  });
}

export function numberFoes(): void {
  onEach(["createCombat", "updateCombat", "packAndPace.turnsChanged"], (combat: Combat) =>
    orSkip("Numbering foes", () => {
      const plan = (): Planned => ({
        ok: true,
        act: game.combats.has(combat.id ?? "") ? numbering(combat) : [],
      });
      return game.user.isGM && numbering(combat).length > 0 && asWriter([], plan);
    }),
  );
}
