import { type Checks, same } from "./check.ts";

const ROPE = { name: "Rope", type: "gear", system: { mass: 3 } };

/** An unlinked token's actor, and the actor that it was made from. */
async function holders(stage) {
  const base = await stage.actor({ type: "creature" });
  return [(await stage.token({ actorId: base.id, actorLink: false })).actor, base];
}

export const PENDING: Checks = {
  async "An operation's own options reach an item's hooks, on an unlinked token too"(stage) {
    for (const actor of await holders(stage)) {
      const seen = [];
      for (const hook of ["createItem", "updateItem", "deleteItem"]) {
        const id = Hooks.on(hook, (item, ...details) => {
          if (item.actor === actor) seen.push(details.at(-2).packAndPaceCheck);
        });
        stage.afterwards(() => Hooks.off(hook, id));
      }
      const [rope] = await actor.createEmbeddedDocuments("Item", [ROPE], { packAndPaceCheck: 1 });
      await rope.update({ name: "Cord" }, { packAndPaceCheck: 2 });
      await actor.deleteEmbeddedDocuments("Item", [rope.id], { packAndPaceCheck: 3 });
      same(seen, [1, 2, 3], "the option in each hook");
    }
  },

  async "An unsaved item leaves its parent as it was"(stage) {
    for (const actor of await holders(stage)) {
      const _id = foundry.utils.randomID();
      const { derived } = actor.system;
      const rope = new Item.implementation({ ...ROPE, _id }, { parent: actor });
      same(rope.actor === actor, true, "whether the item knows its actor");
      same([actor.items.size, actor.system.derived === derived], [0, true], "the parent");
    }
  },
};
