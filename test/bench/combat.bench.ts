import { planRetrieval, RULESETS } from "../../dist/lib/rules.js";
import { Inventory } from "../../src/rules/inventory/inventory.ts";
import { attemptsAt } from "../../src/rules/retrieval/attempt.ts";
import { routeTo } from "../../src/rules/retrieval/route.ts";
import { gear, idOf, openFight } from "../support/combat.ts";
import { ms, type Row, time } from "./measure.ts";

/** A sword on the belt, and bags nested four deep that hold nine things each. */
function kit(count: number) {
  const bag = (index: number) => `Bag ${Math.floor(index / 10)}x`;
  const items = Array.from({ length: count - 1 }, (_, index) => {
    if (index % 10) return gear(`Thing ${index}x`, "gear", bag(index));
    return gear(bag(index), "container", index % 40 ? bag(index - 10) : "belt", { closure: "quick" });
  });
  return [gear("Sword", "weapon", "belt"), ...items];
}

async function rulesRows(count: number): Promise<Row[]> {
  const rules = RULESETS.combined.retrieval;
  const figure = () => ({ items: kit(count) });
  const plan = await time(31, figure, (fresh) => planRetrieval(fresh, idOf("Thing 39x")));
  const rows = await time(
    31,
    () => new Inventory(figure()),
    ({ entries }) => entries.forEach((entry) => attemptsAt(entry, routeTo(entry, rules).legs, rules, null)),
  );
  return [
    { name: `planRetrieval, 4 deep among ${count} items`, result: ms(plan) },
    { name: `The next step of one row, among ${count} items`, result: ms(rows / count) },
  ];
}

/** From a player's call until the GM's client has answered it. */
async function documentRows(count: number): Promise<Row[]> {
  const f = await openFight(kit(count), { players: 1 });
  f.player.CONFIG.Dice.randomUniform = () => 0.99;
  const withSword = (place: string) => async () => {
    await f.does(f.item("Sword", f.gm).moveTo(place, { waive: true }));
    await f.nextRound();
  };
  const measures = [
    ["turnStatus", () => {}, () => f.hero.turnStatus()],
    ["spend", f.nextRound, () => f.hero.spend("door")],
    ["retrieve by a roll", withSword("belt"), () => f.item("Sword").retrieve()],
    ["retrieve by paying", withSword("belt"), () => f.item("Sword").retrieve({ method: "pay" })],
    ["stow, with its payment", withSword("hand"), () => f.item("Sword").stow()],
    ["attack", withSword("hand"), () => f.item("Sword").attack()],
  ];
  const rows = [];
  for (const [name, prepare, call] of measures) {
    const taken = await time(11, prepare, async () => {
      const { reason } = await call();
      if (reason) throw new Error(`${name} was refused: ${reason}`);
    });
    rows.push({ name: `${name}, ${count} items`, result: ms(taken) });
  }
  return rows;
}

export default async function (): Promise<Row[]> {
  const rows = [];
  for (const count of [100, 1000, 10_000]) rows.push(...(await rulesRows(count)));
  for (const count of [100, 1000]) rows.push(...(await documentRows(count)));
  return rows;
}
