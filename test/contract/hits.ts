import { SYSTEM_ID } from "../../src/id.ts";
import { type Checks, holds, same, until } from "./check.ts";
import { at, type Stage } from "./stage.ts";

function listen(stage: Stage, hook: string, listener): void {
  const id = Hooks.on(hook, listener);
  stage.afterwards(() => Hooks.off(hook, id));
}

/** Three combatants in order, of which the first is up and the second is out of hit points. */
async function threeInOrder(stage: Stage) {
  const { combat, combatant } = await stage.fighter();
  await combatant.update({ initiative: 3 });
  for (const value of [0, 1]) {
    const { id: actorId } = await stage.actor({ system: { hp: { value, max: 1 } } });
    const { id: tokenId } = await stage.token({ ...at(3 + value), actorId, actorLink: true });
    const data = { tokenId, actorId, sceneId: stage.scene.id, initiative: 2 - value };
    await combat.createEmbeddedDocuments("Combatant", [data]);
  }
  return combat;
}

export const HITS: Checks = {
  async "A change of turn calls a hook once it is made, and its token can be selected"(stage) {
    const combat = await threeInOrder(stage);
    let turn;
    listen(stage, "combatTurnChange", (changed) => (turn = changed.turn));
    await combat.update({ turn: 2 });
    same(await until(() => turn, "the combatTurnChange hook"), 2, "the turn by then");
    await until(() => combat.combatant.token.object.controlled, "the selection");
  },

  async "The next turn goes by the combat's own settings and by isDefeated"(stage) {
    if (!game.settings.get(SYSTEM_ID, "skipFallen")) return "Skip the fallen is off.";
    const combat = await threeInOrder(stage);
    await combat.nextTurn();
    same(combat.turn, 2, "the turn after the first");
  },

  async "Targeting a token calls a hook, and hovering can be set"(stage) {
    const { object } = await stage.token();
    const told = [];
    listen(stage, "targetToken", (_user, token, isTargeted) => token === object && told.push(isTargeted));
    for (const isTargeted of [true, false]) {
      object.setTarget(isTargeted, { releaseOthers: false });
      same(game.user.targets.has(object), isTargeted, "among the user's targets");
    }
    same(told, [true, false], "the hook's calls");
    object.hover = true;
    object.renderFlags.set({ refreshState: true });
    holds(object.hover && object.isVisible, "the token is hovered and visible");
    object.hover = false;
  },

  async "A wall stops sight apart from movement, and an open door stops neither"(stage) {
    const { object } = await stage.token();
    const wall = await stage.make("Wall", { c: [400, 0, 400, 600], door: 1 }, stage.scene);
    const stops = (type) => !!object.checkCollision({ x: 650, y: 250 }, { origin: { x: 150, y: 250 }, type });
    await until(() => stops("sight"), "the door stopping sight");
    await wall.update({ ds: 1 });
    await until(() => !stops("sight"), "the open door letting sight through");
    await wall.update({ ds: 0, sight: 0 });
    await until(() => stops("move") && !stops("sight"), "a window stopping only movement");
  },

  async "The attack key is heard with Alt held"(stage) {
    const [binding] = game.keybindings.get(SYSTEM_ID, "attack");
    if (!binding || binding.modifiers?.length) return "The attack has no plain key.";
    const tokens = [];
    for (const disposition of [1, -1]) {
      const { id: actorId } = await stage.actor();
      tokens.push(await stage.token({ ...at(2 + disposition), actorId, actorLink: true, disposition }));
    }
    tokens[0].object.control();
    tokens[1].object.setTarget(true);
    stage.afterwards(() => tokens[1].object.setTarget(false));
    let attacker;
    // Returning false cancels the attack, so that no card is left behind.
    listen(stage, "packAndPace.preAttack", ({ actor }) => !(attacker = actor));
    document.activeElement?.blur();
    const send = (type, code, altKey) =>
      document.body.dispatchEvent(new KeyboardEvent(type, { code, altKey, bubbles: true }));
    send("keydown", "AltLeft", true);
    send("keydown", binding.key, true);
    send("keyup", binding.key, true);
    send("keyup", "AltLeft", false);
    same((await until(() => attacker, "the attack")).id, tokens[0].actorId, "the attacker");
  },

  async "A message keeps its id and each of its rolls, in order"(stage) {
    const rolls = [await new Roll("1").evaluate(), await new Roll("2").evaluate()];
    const message = await stage.make("ChatMessage", { content: "Two rolls", rolls, whisper: [game.user.id] });
    const totals = message.rolls.map(({ total }) => total);
    same(totals, [1, 2], "the totals");
  },

  async "A setting can be each user's own"() {
    same(game.settings.settings.get(`${SYSTEM_ID}.applyOwnDamage`).scope, "user", "the scope");
    same(typeof game.settings.get(SYSTEM_ID, "applyOwnDamage"), "boolean", "the value's type");
  },

  async "The tracker is the system's, and its skull marks a fallen figure dead"(stage) {
    const { id: actorId } = await stage.actor({ system: { hp: { value: 0, max: 10 } } });
    const { combatant } = await stage.fighter({ actorId, actorLink: true });
    await ui.combat._onToggleDefeatedStatus(combatant);
    same([combatant.defeated, combatant.actor.statuses.has("dead")], [true, true], "both marks");
  },
};
