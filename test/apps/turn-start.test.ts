import { describe, expect, test } from "vitest";
import { openFight } from "../support/combat.ts";

const selected = ({ canvas }) => canvas.tokens.controlled.map(({ name }) => name);
const targeted = ({ game }) => [...game.user.targets].map(({ name }) => name);
const target = ({ canvas }, { id }) => canvas.tokens.get(id).setTarget(true);

describe("the start of a turn", () => {
  test("selects its token for whoever runs it", async () => {
    const f = await openFight([]);
    expect([f.gm, ...f.world.players].map(selected)).toEqual([[], ["Vala"], []]);
    await f.nextTurn();
    expect([f.gm, ...f.world.players].map(selected)).toEqual([["Bandit"], ["Vala"], []]);
    await f.does(f.player.disconnect());
    await f.nextTurn();
    expect(selected(f.gm)).toEqual(["Vala"]);
  });

  test("selects and drops targets though the combat is written to as its round starts", async () => {
    const f = await openFight([]);
    await f.does(f.combat.turns[1].update({ initiative: 99 }));
    f.combat._onStartRound = ({ round }) => f.combat.setFlag("world", "round", round);
    target(f.gm, f.tokens[0]);
    f.gm.canvas.tokens.get(f.tokens[0].id).control();
    await f.nextRound();
    expect([selected(f.gm), targeted(f.gm)]).toEqual([["Bandit"], []]);
  });

  test("drops the last figure's targets, and keeps one that a player chose ahead of their turn", async () => {
    const f = await openFight([]);
    for (const client of [f.gm, f.player]) target(client, f.tokens[1]);
    await f.nextTurn();
    expect([f.gm, f.player].map(targeted)).toEqual([[], []]);
    target(f.gm, f.tokens[0]);
    target(f.player, f.tokens[1]);
    await f.nextTurn();
    expect([f.gm, f.player].map(targeted)).toEqual([[], ["Bandit"]]);
  });
});
