import { SYSTEM_ID } from "../../src/id.ts";
import { type Checks, holds, same, spy, until } from "./check.ts";
import { at, type Stage } from "./stage.ts";

/** Two combatants in the movement phase of round 1, whatever the world's ruleset. */
async function movementPhase(stage: Stage) {
  const { combat } = await stage.fighter();
  const { id: tokenId } = await stage.token(at(3));
  await combat.createEmbeddedDocuments("Combatant", [{ tokenId, sceneId: stage.scene.id }]);
  const step = (turn, state) => {
    const phasedRounds = [{ round: 1, side: null, moved: [], order: [], ...state }];
    return combat.update({ turn, flags: { [SYSTEM_ID]: { phasedRounds } } });
  };
  await step(null, { phase: "movement", side: "others" });
  return { combat, step };
}

export const PHASES: Checks = {
  async "A started combat can have no turn, and takes a new order with its own update"(stage) {
    const { combat, step } = await movementPhase(stage);
    same([combat.started, combat.turn], [true, null], "started, and the turn");
    const order = combat.turns.map(({ id }) => id).reverse();
    await step(0, { phase: "action", order });
    same(combat.current.combatantId, order[0], "the combatant who is up");
    await combat.turns[1].update({ initiative: 99 });
    same([combat.combatant.id, combat.turns[1].id], order, "the order after a change of initiative");
  },

  async "_onStartRound runs in a round that has no turn, and what _preUpdate adds is written"(stage) {
    const { combat } = await movementPhase(stage);
    const started = spy(combat, "_onStartRound");
    const original = combat._preUpdate;
    combat._preUpdate = async (changes, ...rest) => {
      const result = await original.call(combat, changes, ...rest);
      if ("round" in changes) Object.assign(changes, { turn: null }, { flags: { world: { added: true } } });
      return result;
    };
    await combat.update({ round: 2, turn: 0 });
    same([combat.turn, combat.flags.world?.added], [null, true], "the turn, and the added flag");
    if (!game.user.isActiveGM) return "Only the active GM runs the events of a round.";
    same((await until(() => started[0], "_onStartRound"))[0].round, 2, "the round that it is given");
  },

  async "The order is rebuilt by the end of a combat's _onDeleteDescendantDocuments"(stage) {
    const { combat } = await stage.fighter();
    const [second] = await combat.createEmbeddedDocuments("Combatant", [{ name: "Second" }]);
    let count;
    const id = Hooks.on("packAndPace.turnsChanged", (changed) => {
      if (changed === combat) count ??= combat.turns.length;
    });
    stage.afterwards(() => Hooks.off("packAndPace.turnsChanged", id));
    await second.delete();
    same(await until(() => count, "_onDeleteDescendantDocuments"), 1, "the number of turns");
  },

  async "The tracker has a header, and says which combat it shows"() {
    const { viewed, element } = ui.combat;
    holds(element.querySelector(".combat-tracker-header"), "the tracker has a header");
    same(viewed?.id, game.combat?.id, "the combat that it shows");
  },

  async "A move turns a token, also one whose picture is locked upright"(stage) {
    const token = await stage.token({ lockRotation: true });
    await token.move([at(3)], { autoRotate: true, animate: false });
    same(token._source.rotation, 270, "the rotation after a move to the right");
  },

  async "A token takes children once it is drawn"(stage) {
    let mark;
    const id = Hooks.on("drawToken", (token) => (mark = token.addChild(new PIXI.Graphics())));
    stage.afterwards(() => Hooks.off("drawToken", id));
    await stage.token();
    holds(!(await until(() => mark, "the drawToken hook")).destroyed, "the child is kept");
  },
};
