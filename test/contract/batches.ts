import { SYSTEM_ID } from "../../src/id.ts";
import { type Checks, holds, same } from "./check.ts";
import { NAME } from "./stage.ts";

const gear = (name: string) => ({ _id: foundry.utils.randomID(), name, type: "gear" });
const namesOf = (actor) => actor.items.map(({ name }) => name).sort();

/** An operation as the system sends it. */
function operation(action: "create" | "update" | "delete", documentName: string, parent, entries, more = {}) {
  const key = { create: "data", update: "updates", delete: "ids" }[action];
  return { action, documentName, parent, [key]: entries, keepId: true, diff: false, noHook: true, ...more };
}

const send = (...operations) => foundry.documents.modifyBatch(operations);

/** The server's copy of a document of the world. */
async function stored(document) {
  const query = { _id: document.id };
  const [found] = await Promise.resolve(CONFIG.DatabaseBackend.get(document.constructor, { query }));
  return found;
}

function listen(stage, hook: string, listener): void {
  const id = Hooks.on(hook, listener);
  stage.afterwards(() => Hooks.off(hook, id));
}

export const BATCHES: Checks = {
  async "One batch writes under several parents, and answers with a list for each operation"(stage) {
    const [rope, sack, torch] = ["Rope", "Sack", "Torch"].map(gear);
    const actor = await stage.actor({ items: [rope] });
    const base = await stage.actor({ type: "creature", items: [sack] });
    const { token, combat, combatant } = await stage.fighter({ actorId: base.id, actorLink: false });
    const key = `${SYSTEM_ID}.check`;
    const setting = () => game.settings.storage.get("world").find((each) => each.key === key);
    await setting()?.delete();
    stage.afterwards(() => setting()?.delete());
    const author = game.users.find(({ isSelf }) => !isSelf) ?? game.user;
    const roll = await new Roll("1d6").evaluate();
    const card = {
      _id: foundry.utils.randomID(),
      author: author.id,
      speaker: { actor: actor.id },
      content: NAME,
      whisper: [game.user.id],
      blind: true,
      rolls: [JSON.stringify(roll)],
    };
    const written = await send(
      operation("update", "Combatant", combat, [{ _id: combatant.id, initiative: 7 }]),
      operation("create", "Item", token.actor, [rope, torch]),
      operation("create", "Setting", null, [{ _id: foundry.utils.randomID(), key, value: "{}" }]),
      operation("update", "Actor", token, [{ _id: token.actor.id, system: { hp: { value: 3 } } }]),
      operation("delete", "Item", token.actor, [sack._id]),
      operation("delete", "Item", actor, [rope._id]),
      operation("create", "ChatMessage", null, [card]),
    );
    same(
      written.map(({ length }) => length),
      [1, 2, 1, 1, 1, 1, 1],
      "the documents of each operation",
    );
    same([actor, base, token.actor].map(namesOf), [[], ["Sack"], ["Rope", "Torch"]], "the items");
    same([token.actor.system.hp.value, base.system.hp.value === 3], [3, false], "the hit points");
    same([combatant.initiative, !!setting()], [7, true], "the combatant and the setting");
    const posted = game.messages.get(card._id);
    same([posted.author.id, posted.rolls[0].total, posted.blind], [author.id, roll.total, true], "the card");
    return { leftOut: author.isSelf ? ["There is no other user to post a card for."] : [] };
  },

  async "In a batch, noHook skips only the hooks before a write, and our options reach the others"(stage) {
    const [rope, sack] = ["Rope", "Sack"].map(gear);
    const actor = await stage.actor({ items: [rope, sack] });
    const seen = [];
    for (const verb of ["Create", "Update", "Delete"])
      for (const hook of [`pre${verb}Item`, `${verb.toLowerCase()}Item`])
        listen(stage, hook, (item, ...details) => {
          if (item.actor === actor) seen.push(`${hook} ${details.at(-2).packAndPaceCheck}`);
        });
    await send(
      operation("create", "Item", actor, [gear("Torch")], { packAndPaceCheck: 1 }),
      operation("update", "Item", actor, [{ _id: rope._id, name: "Cord" }], { packAndPaceCheck: 2 }),
      operation("delete", "Item", actor, [sack._id], { packAndPaceCheck: 3 }),
    );
    same(seen, ["createItem 1", "updateItem 2", "deleteItem 3"], "the hooks");
  },

  async "An exception cancels a whole batch"(stage) {
    const [first, second] = [await stage.actor(), await stage.actor()];
    second._preUpdate = () => Promise.reject(new Error(NAME));
    await Promise.allSettled([
      send(
        operation("create", "Item", first, [gear("Rope")]),
        operation("update", "Actor", null, [{ _id: second.id, name: "Changed" }]),
      ),
    ]);
    same([namesOf(await stored(first)), (await stored(second)).name], [[], NAME], "what is stored");
  },

  async "A veto drops only its own entry of a batch"(stage) {
    const actor = await stage.actor();
    listen(stage, "preCreateItem", (item) => item.actor !== actor || item.name !== "Rope");
    const written = await send(
      operation("create", "Item", actor, ["Rope", "Sack"].map(gear), { noHook: false }),
      operation("update", "Actor", null, [{ _id: actor.id, name: "Changed" }]),
    );
    same([namesOf(actor), actor.name, written.flat().length], [["Sack"], "Changed", 2], "what was written");
  },

  async "Of two batches that delete the same page, the server rejects all of the second"(stage) {
    const actor = await stage.actor();
    const entry = await stage.make("JournalEntry", { pages: [{ name: NAME, type: "text" }] });
    const [{ id }] = entry.pages.contents;
    // This client still has the page as it sends each of them.
    const batches = ["Rope", "Sack"].map((name) =>
      send(
        operation("delete", "JournalEntryPage", entry, [id]),
        operation("create", "Item", actor, [gear(name)]),
      ),
    );
    await Promise.allSettled(batches);
    same((await stored(actor)).items.size, 1, "the number of items that are stored");
  },

  async "A document can be read from the server again, and replaces this tab's copy"(stage) {
    const actor = await stage.actor({ type: "creature", items: [gear("Rope")] });
    const token = await stage.token({ actorId: actor.id, actorLink: false });
    const truth = await stored(actor);
    holds(truth !== actor && game.actors.get(actor.id) === actor, "what is read is a copy");
    const showOnly = (source) => {
      actor.updateSource(source, { recursive: false });
      token.delta.updateSyntheticActor();
      return [actor, token.actor].flatMap(namesOf);
    };
    same(showOnly({ ...truth.toObject(), items: [gear("Ghost")] }), ["Ghost", "Ghost"], "the false items");
    same(namesOf(await stored(actor)), ["Rope"], "the server's items");
    same(showOnly(truth.toObject()), ["Rope", "Rope"], "the true items");
  },

  async "A journal entry that is not visible is not listed"() {
    const entry = game.journal.get("packAndPaceBaton");
    same([entry?.isOwner, entry?.visible], [true, false], "whether the baton's entry is owned, and visible");
    if (!("journal" in ui)) return { leftOut: ["There is no Journal sidebar to look at."] };
    await ui.journal.render({ force: true });
    holds(!ui.journal.element.querySelector(`[data-entry-id="${entry.id}"]`), "the sidebar leaves it out");
  },
};
