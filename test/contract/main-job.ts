import { SYSTEM_ID } from "../../src/id.ts";
import { fromPounds } from "../../src/rules/measure/mass.ts";
import { type Checks, holds, same, until } from "./check.ts";
import { stopAtLimit, whyUnlimited } from "./movement.ts";
import { at, type Stage, walk } from "./stage.ts";

const SCORES = { abilities: { strength: 12, dexterity: 12, intelligence: 10, constitution: 10 }, size: 10 };
const GEAR = [
  { name: "Jerkin", type: "armor", system: { place: "worn", mass: 6, armorPenalty: -1 } },
  { name: "Dagger", type: "weapon", system: { place: "belt", mass: 1 } },
];
const FIRST_NUMBER = /−?\p{Nd}+(?:[^\p{Nd}\p{L}]\p{Nd}+)*/u;

const rules = () => game.system.api.activeRuleset();

async function dropGear(stage: Stage, actor, sheet): Promise<void> {
  for (const { system, ...data } of GEAR) {
    const { place, ...rest } = system;
    const item = await stage.make("Item", { ...data, system: rest });
    const dataTransfer = new DataTransfer();
    dataTransfer.setData("text/plain", JSON.stringify(item.toDragData()));
    const group = () => sheet.querySelector(`[data-place=${place}]`);
    group().dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    await until(() => group().querySelector(".pp-item"), `the row of the ${data.name}`);
    same(
      (await until(() => actor.items.getName(data.name), `the saved ${data.name}`)).system.place,
      place,
      "its place",
    );
  }
}

/** The rules are given the same figure as plain data, so what is expected has not been through Foundry. */
async function readNumbers(sheet, leftOut: string[]): Promise<void> {
  const items = GEAR.map((item) => ({ ...item, _id: item.name }));
  const { load, armorPenalty, movement } = game.system.api.deriveFigure({ system: SCORES, items }, rules());
  const inUnit = (pounds: number) => fromPounds(pounds, game.settings.get(SYSTEM_ID, "massUnit"));
  const expected = { load: inUnit(load.mass), armorPenalty };
  if (rules().load.basis === "weightAllowance") expected.allowance = inUnit(load.allowance);
  else leftOut.push("This ruleset has no WA to read.");
  if (rules().scales.includes("hexes")) expected.ma = movement.ma;
  else leftOut.push("This ruleset has no MA to read.");
  const numbers = new Intl.NumberFormat(game.i18n.lang, { maximumFractionDigits: 2 });
  for (const [topic, value] of Object.entries(expected)) {
    const wanted = numbers.format(value).replace("-", "−");
    const shown = () =>
      sheet.querySelector(`[data-topic=${topic}] strong`)?.textContent.match(FIRST_NUMBER)?.[0];
    await until(() => shown() === wanted, topic).catch(() => same(shown(), wanted, `${topic} on the sheet`));
  }
}

/** It is fought by the world's ruleset, but never activated, so the table's own combat stays as it is. */
async function startCombat(stage: Stage, actor) {
  const token = await stage.token((await actor.getTokenDocument(at(1), { parent: stage.scene })).toObject());
  const combat = await stage.make("Combat", { scene: stage.scene.id, active: false });
  const combatant = { tokenId: token.id, sceneId: stage.scene.id, actorId: actor.id, initiative: 10 };
  await combat.createEmbeddedDocuments("Combatant", [combatant]);
  await combat.startCombat();
  await until(() => actor.turnStatus()?.active, "the character's turn");
  return { token, combat };
}

async function movePastLimit(actor, token, leftOut: string[]): Promise<void> {
  const why =
    whyUnlimited() ?? (actor.movementBudget().allowance > 0 ? "" : "By these rules it cannot move.");
  if (why) return void leftOut.push(`No move was stopped. ${why}`);
  await walk(token, at(78));
  await stopAtLimit(actor, token);
}

async function drawDagger(actor, combat, sheet, leftOut: string[]): Promise<void> {
  // A full move may leave no time to draw. `nextRound` would move the world's clock, which an update does not.
  await combat.update({ round: 2, turn: 0 });
  await until(() => actor.movementBudget().covered === 0, "a fresh turn");
  const { mode, rows } = rules().retrieval;
  const rolls = mode !== "pay" && rows.belt.dice !== null;
  // A roll belongs to the movement phase, and paying to the action phase.
  if (rules().combat.phases && !rolls) await combat.nextTurn();
  const dagger = actor.items.getName("Dagger");
  const button = `[data-item-id="${dagger.id}"] [data-action=${rolls ? "roll" : "pay"}Retrieval]:not(.unavailable)`;
  (await until(() => sheet.querySelector(button), "the button that draws the dagger")).click();
  const isDrawn = () => actor.items.get(dagger.id).system.place === "hand";
  if (!rolls) {
    leftOut.push("This ruleset has no retrieval roll, so the dagger was drawn by paying.");
    await until(isDrawn, "the dagger in hand");
    return;
  }
  const cardOf = (message) => message.flags[SYSTEM_ID]?.card;
  const isOwn = (message) => cardOf(message)?.kind === "retrieval" && cardOf(message).uuid === actor.uuid;
  const message = await until(() => game.messages.find(isOwn), "the roll's card");
  same(message.rolls[0].dice[0].results.length, rows.belt.dice, "the dice");
  if (cardOf(message).pending) await game.system.api.confirmRoll(message);
  holds(isDrawn() === cardOf(message).success, "the dagger is in hand just if the roll succeeded");
}

export const MAIN_JOB: Checks = {
  async "A new character takes gear, shows its numbers, stops at its limit and draws a dagger"(stage) {
    const leftOut: string[] = [];
    // A sheet shows MA only while the scene in view is played in hexes.
    stage.afterwards(() => stage.scene.unsetFlag(SYSTEM_ID, "scale"));
    await stage.scene.setFlag(SYSTEM_ID, "scale", "hexes");
    const actor = await stage.actor({ system: SCORES });
    const sheet = await stage.show(actor.sheet);
    await dropGear(stage, actor, sheet);
    await readNumbers(sheet, leftOut);
    const { token, combat } = await startCombat(stage, actor);
    await movePastLimit(actor, token, leftOut);
    await drawDagger(actor, combat, sheet, leftOut);
    return { leftOut };
  },
};
