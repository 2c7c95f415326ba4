import { expect, test } from "vitest";
import { box, createActor, thing } from "../support/gear.ts";
import { openWorld } from "../support/world.ts";

/** The methods that a class of the system adds to Foundry's. */
function methodsOf(document) {
  const ours = Object.getPrototypeOf(document);
  return Object.entries(Object.getOwnPropertyDescriptors(ours))
    .filter(([name, { value }]) => typeof value === "function" && !(name in Object.getPrototypeOf(ours)))
    .map(([name]) => name);
}

test("no public method throws when it is given null for its options, or for any other argument", async () => {
  const world = await openWorld();
  const { api } = world.gm.game.system;
  const kit = [box("Pack"), thing("Torch", { quantity: 5 }), { ...thing("Dagger"), type: "weapon" }];
  const [other, shop] = [
    await createActor(world, "Bo"),
    await createActor(world, "Shop", [], { type: "stash" }),
  ];
  const message = await world.gm.ChatMessage.create({ content: "Hello" });
  const cart = { buy: [], sell: [] };
  const thrown = [];
  /** What comes before the options. Any other method gets null as its first argument. */
  const leadingFor = (vala, { id }) => ({
    addItems: [[{ name: "Rope", type: "gear" }]],
    moveItems: [[id], "belt"],
    giveItems: [[id], other],
    takeAll: [shop],
    pay: [1],
    trade: [shop, cart],
    previewTrade: [shop, cart],
    ride: [other],
    carry: [other],
    lighten: ["unencumbered"],
    switchLoadout: ["March"],
    rollAbility: ["strength"],
    applyDamage: [1],
    moveTo: ["belt"],
    giveTo: [other],
    refill: [null],
    setState: [{ keep: true }],
    changeInventory: [[{ kind: "use", holder: vala.uuid, itemId: id }]],
    previewInventory: [[{ kind: "use", holder: vala.uuid, itemId: id }]],
    setFormulas: [{}],
    applyCardDamage: [message, vala],
    applyRoll: [message, [vala]],
    askCheck: [[vala]],
    answerCheck: [message],
    awardExperience: [[vala], 1],
    proposeSharing: [[vala, other]],
    shareLoad: [[vala, other]],
    applyProposal: [api.proposeLightening(vala, "unencumbered")],
    returnToOwners: [[vala]],
    proposeLightening: [vala, "unencumbered"],
    payEach: [[vala], 1],
    chargeEach: [[vala], 1],
    undoCardDamage: [message, vala],
    importGear: ["Rope"],
  });
  const tryAll = async (names, pick) => {
    expect(names.length).toBeGreaterThan(20);
    for (const name of names) {
      const vala = await createActor(world, "Vala", kit);
      const item = vala.items.getName(/attack|Damage/.test(name) ? "Dagger" : "Torch");
      const args = [...(leadingFor(vala, item)[name] ?? []), null];
      for (const place of args.keys()) {
        try {
          await pick(vala, item)[name](...args.with(place, null));
        } catch (error) {
          thrown.push(`${name}, argument ${place + 1}: ${error.message}`);
        }
      }
      await vala.delete();
    }
  };
  await tryAll(methodsOf(other), (vala) => vala);
  await tryAll(
    methodsOf(new world.gm.Item.implementation({ name: "Rope", type: "gear" })),
    (_, item) => item,
  );
  // Windows need a browser, and the pure rules throw a TypeError for an argument of the wrong shape.
  const isOfWorld = (name) =>
    !/^(open|show|plan|parse|format|derive|explain|chanceOf|applyMa|burdenShare)/.test(name);
  await tryAll(
    Object.keys(api).filter((name) => typeof api[name] === "function" && isOfWorld(name)),
    () => api,
  );
  expect(thrown).toEqual([]);
});

test("null is no quantity, so a dismissed dialog uses nothing up", async () => {
  const vala = await createActor(await openWorld(), "Vala", [thing("Torch", { quantity: 5 })]);
  const torch = vala.items.getName("Torch");
  expect((await torch.use(null)).reason).toBe("badQuantity");
  expect((await torch.use()).ok).toBe(true);
  expect([vala.items.size, torch.system.quantity]).toEqual([1, 4]);
});
