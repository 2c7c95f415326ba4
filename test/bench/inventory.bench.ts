import { amidLitter } from "../support/litter.ts";
import { openWorld } from "../support/world.ts";
import { makeItems, PORTER } from "./inventories.ts";
import { ms, type Row, seeded, time } from "./measure.ts";

const SIZES = [100, 1000, 10_000];

async function pickingUp(): Promise<Row> {
  const times = [];
  for (const size of [100, 1000]) {
    const { actor, putDown } = await amidLitter(await openWorld(), size, size);
    const pickUp = async () => {
      const outcome = await actor.pickUp();
      if (!outcome.ok) throw new Error(`Pick up: ${outcome.reason}`);
    };
    times.push(await time(9, (round) => round > 0 && putDown(), pickUp));
  }
  const growth = times[1] / times[0];
  return {
    name: "Pick up everything, 100 / 1000 items and as many tokens",
    result: `${times.map(ms).join(" / ")}, ${growth.toFixed(1)}-fold`,
    goal: "at most 12-fold",
    met: growth <= 12,
  };
}

export default async function (): Promise<Row[]> {
  const random = seeded(2);
  const results = new Map<string, string[]>();
  for (const size of SIZES) {
    const world = await openWorld();
    const { Actor, game } = world.gm;
    const make = (type) =>
      Actor.create({ name: type, type, system: PORTER, items: makeItems(size - 20, random) });
    const [actor, other] = [await make("character"), await make("stash")];
    const any = (type) => actor.itemTypes[type][Math.floor(random() * actor.itemTypes[type].length)];
    const moving = () => {
      const { id, system } = any("gear");
      const containerId = actor.itemTypes.container.findLast((each) => each.id !== system.containerId).id;
      return [
        { kind: "move", holder: actor.uuid, itemIds: [id], destination: { place: "container", containerId } },
      ];
    };
    const tasks = {
      "What-if of a move": [moving, game.system.api.previewInventory],
      "Move a stack": [moving, game.system.api.changeInventory],
      "Undo a move": [() => game.system.api.changeInventory(moving()), () => actor.undoInventory()],
      "Give a stack": [() => any("gear"), (item) => item.giveTo(other)],
      "Pay with change": [
        () => actor.addItems([{ name: "Gold", type: "coin", system: { value: 10 } }]),
        () => actor.pay(2.5),
      ],
      "Take all of a stash": [
        async () => [
          await Actor.create({ name: "Taker", type: "character", system: PORTER }),
          await make("stash"),
        ],
        ([taker, stash]) => taker.takeAll(stash),
      ],
    };
    for (const [name, [prepare, run]] of Object.entries(tasks)) {
      const checked = async (input) => {
        world.requests = 0;
        const outcome = await run(input);
        if (!outcome.ok) throw new Error(`${name}: ${outcome.reason}`);
      };
      const taken = await time(size > 1000 ? 3 : 9, prepare, checked);
      results.set(name, [...(results.get(name) ?? []), `${ms(taken)} (${world.requests} w)`]);
    }
  }
  const rows = [...results].map(([name, times]) => ({
    name: `${name}, ${SIZES.join(" / ")} items`,
    result: times.join(" / "),
  }));
  return [...rows, await pickingUp()];
}
