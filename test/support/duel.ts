/** The fight of `combat.ts`, with the means to place its two figures and to aim. */
import { gear, openFight } from "./combat.ts";
import { at } from "./scenes.ts";

export const weapon = (name: string, system = {}) => gear(name, "weapon", "hand", system);

export async function openDuel(items: object[] = [], options = {}) {
  const fight = await openFight(items, options);
  const [own, foe] = fight.tokens;
  let aimed = foe;
  /** The GM puts a token in a cell, at no cost. */
  const put = async (token, cell, data = {}) => {
    await fight.does(token.move({ ...at(fight.scene, cell), action: "displace" }, { animate: false }));
    await fight.does(token.update(data));
  };
  return Object.assign(fight, {
    own,
    target: foe,
    /** Whom later strikes target, which is at first the foe. Null for nobody. */
    aim: (token) => void (aimed = token),
    put,
    /** The text of the last card. */
    said: (client = fight.player) =>
      fight
        .cards(client)
        .at(-1)
        .content.replace(/(<[^>]*>|\s)+/g, " ")
        .trim(),
    /** Attacks with some faces on the dice. Gives "hit", "miss", "judged" or the reason of the refusal. */
    async strike(name: string, faces = [6, 5, 4], { sides = 6, client = fight.player, ...more } = {}) {
      // A new turn, or a new drawing of the canvas, drops a user's targets.
      client.canvas.tokens.get((aimed ?? foe).id).setTarget(!!aimed, { releaseOthers: true });
      const dice = client.CONFIG.Dice;
      const queue = faces.map((face) => 1 - (face - 0.5) / sides);
      // Whatever is rolled after them shows a 1.
      dice.randomUniform = () => queue.shift() ?? 0.999;
      const outcome = await fight.item(name, client).attack(more);
      await fight.world.settled();
      return outcome.reason ?? { true: "hit", false: "miss", null: "judged" }[outcome.success];
    },
  });
}
