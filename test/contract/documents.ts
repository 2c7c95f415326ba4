import { SYSTEM_ID } from "../../src/id.ts";
import { type Checks, holds, same, until } from "./check.ts";
import { NAME } from "./stage.ts";

const ROPE = { name: "Rope", type: "gear", system: { mass: 3 } };
const SACK = { name: "Sack", type: "container", system: { mass: 1 } };

const loadOf = (actor) => actor.system.derived.load.mass;

export const DOCUMENTS: Checks = {
  async "A mode is applied to message data in place"() {
    const data = { whisper: [], blind: false };
    ChatMessage.applyMode(data, "blind");
    holds(data.blind && data.whisper.includes(game.user.id), "a blind message goes to the GMs");
  },

  async "Chat keeps our markup, and an empty element disarms an inline roll"(stage) {
    const content = '<div class="pp-chat"><details><summary>[<span></span>[1d6]]</summary></details></div>';
    const message = await stage.make("ChatMessage", { content, whisper: [game.user.id] });
    const summary = (await message.renderHTML()).querySelector(".pp-chat details summary");
    same(summary?.textContent, "[[1d6]]", "the text");
  },

  async "A new character is linked, and a new creature is not"(stage) {
    const [character, creature] = [await stage.actor(), await stage.actor({ type: "creature" })];
    same([character.prototypeToken.actorLink, creature.prototypeToken.actorLink], [true, false], "actorLink");
  },

  async "A derived status lasts until the actor is next prepared"(stage) {
    const actor = await stage.actor({ system: { hp: { value: 0, max: 5 } } });
    holds(actor.statuses.has("unconscious"), "it is unconscious at 0 hit points");
    await actor.update({ system: { hp: { value: 1 } } });
    holds(!actor.statuses.has("unconscious"), "it is conscious at 1");
  },

  async "An actor is prepared again before the hook of a change to its items"(stage) {
    const actor = await stage.actor();
    const loads = [];
    for (const hook of ["createItem", "updateItem", "deleteItem"]) {
      const id = Hooks.on(hook, ({ parent }) => {
        if (parent === actor) loads.push(loadOf(actor));
      });
      stage.afterwards(() => Hooks.off(hook, id));
    }
    const [rope] = await actor.createEmbeddedDocuments("Item", [structuredClone(ROPE)]);
    await rope.update({ system: { mass: 5 } });
    await rope.delete();
    same(loads, [3, 5, 0], "the load that each hook saw");
  },

  async "An actor gives roll data before its load is derived, and no fault is caught as it prepares"(stage) {
    const faults = game.system.api.caughtFaults().length;
    const changes = [{ key: "system.modifiers.ma", type: "add", value: 1, phase: "initial" }];
    const actor = await stage.actor({ items: [ROPE], effects: [{ name: NAME, system: { changes } }] });
    same([actor.system.modifiers.ma, loadOf(actor)], [1, 3], "the effect and the load");
    same(actor.getRollData().ma, actor.system.derived.movement.ma, "MA in the roll data");
    same(game.system.api.caughtFaults().slice(faults), [], "the faults");
  },

  async "A replacement is checked and completed like a plain update"(stage) {
    const { items } = await stage.actor({ items: [ROPE, { ...SACK, system: { capacity: 5 } }] });
    const [rope, sack] = [items.getName("Rope"), items.getName("Sack")];
    const replacement = _replace({ mass: 4, place: "belt", containerId: sack.id });
    same(foundry.data.operators.ForcedReplacement.get(replacement).mass, 4, "the value of the operator");
    await rope.update({ system: replacement });
    same([rope.system.mass, rope.system.place, rope.system.containerId], [4, "belt", null], "the rope");
  },

  async "A field's own check refuses a value, and does not bend it"() {
    const item = new Item.implementation(structuredClone(ROPE));
    const mass = item.system.schema.getField("mass");
    same(mass.clean(-1), -1, "the cleaned value");
    const isRefused = await (async () => mass.validate(-1))().catch(() => true);
    holds(isRefused, "a negative mass is refused");
  },

  async "A nullable group of fields can be set and cleared"(stage) {
    const [item] = (await stage.actor({ items: [ROPE] })).items.contents;
    const ground = { sceneId: "a", tokenId: "b", x: 1, y: 2, elevation: 0 };
    await item.update({ system: { place: "ground", ground } }, { diff: false });
    same([item.system.ground?.sceneId, item.system.ground?.y], ["a", 2], "what was set");
    await item.update({ system: { place: "back" } });
    same(item._source.system.ground, null, "what the model's _preUpdate cleared");
  },

  async "An update of one field in a group keeps the others"(stage) {
    const uses = { max: 3, value: 3, mass: 1, refillable: true };
    const [item] = (await stage.actor({ items: [{ ...ROPE, system: { uses } }] })).items.contents;
    await item.update({ "system.uses.value": 2 });
    same([item.system.uses.value, item.system.uses.max, item.system.uses.mass], [2, 3, 1], "the uses");
  },

  async "A model's joint check refuses new data"() {
    const make = async () => new Item.implementation({ ...ROPE, system: { uses: { max: 1, value: 2 } } });
    holds(
      await make().then(
        () => false,
        () => true,
      ),
      "more uses than the most are refused",
    );
  },

  async "Our option reaches a whole operation, with unchanged items counted"(stage) {
    const actor = await stage.actor({ items: [ROPE, SACK] });
    const write = (packAndPaceCount) => {
      const updates = actor.items.map(({ id }) => ({ _id: id, system: { mass: 3 } }));
      return actor.updateEmbeddedDocuments("Item", updates, { diff: false, packAndPaceCount });
    };
    // The system throws at a wrong count. Foundry may pass that on, or only show it.
    await Promise.allSettled([write(3)]);
    same(loadOf(actor), 4, "the load after a wrong count");
    await write(2);
    same(loadOf(actor), 6, "the load after the right count");
  },

  async "A partial update passes through migrateData"(stage) {
    const { items } = await stage.actor({ items: [ROPE, SACK] });
    await items.getName("Rope").update({ "system.containerId": items.getName("Sack").id });
    same(items.getName("Rope").system.place, "container", "the place");
  },

  async "Effects apply before the figures are derived, and only from gear in use"(stage) {
    const system = {
      changes: [{ key: "system.abilities.strength", type: "add", value: 2, phase: "initial" }],
    };
    const ring = { name: "Ring", type: "clothing", system: { place: "worn" } };
    const actor = await stage.actor({ items: [{ ...ring, effects: [{ name: NAME, system }] }] });
    const { strength } = actor._source.system.abilities;
    same(actor.figure.system.abilities.strength, strength + 2, "strength while worn");
    await actor.items.contents[0].update({ system: { place: "back" } });
    same(actor.figure.system.abilities.strength, strength, "strength while packed");
  },

  async "An unlinked token's actor stays one object, with items of its own"(stage) {
    const base = await stage.actor({ type: "creature", items: [ROPE] });
    const token = await stage.token({ actorId: base.id, actorLink: false });
    const { actor } = token;
    same(actor.uuid, `${token.uuid}.Actor.${base.id}`, "its uuid");
    await actor.items.contents[0].setQuantity(2);
    await actor.update({ system: { hp: { value: 1 } } });
    await base.update({ system: { hp: { max: 20 } } });
    await until(() => token.actor.system.hp.max === 20, "the change to the base actor");
    holds(token.actor === actor, "it is the same object");
    same([loadOf(actor), loadOf(base)], [6, 3], "its load and the base actor's");
    same(token._source.delta.items[0].system.quantity, 2, "the quantity in the token's stored delta");
  },

  async "A gift moves a container with its contents"(stage) {
    const [giver, receiver] = [await stage.actor({ items: [ROPE, SACK] }), await stage.actor()];
    const sack = giver.items.getName("Sack");
    await giver.items.getName("Rope").moveTo({ place: "container", containerId: sack.id });
    const before = new Set(game.messages);
    stage.afterwards(() => {
      const lines = game.messages.filter(
        (line) => !before.has(line) && line.content.includes(foundry.utils.escapeHTML(NAME)),
      );
      return ChatMessage.deleteDocuments(lines.map(({ id }) => id));
    });
    await sack.giveTo(receiver);
    same([giver.items.size, receiver.items.size, loadOf(receiver)], [0, 2, 4], "items and load");
  },

  async "A player may write the flags of their own combatant"(stage) {
    const player = new User.implementation({ _id: foundry.utils.randomID(), name: NAME, role: 1 });
    const actor = await stage.actor({ ownership: { [player.id]: 3 } });
    const { combatant } = await stage.fighter({ actorId: actor.id, actorLink: true });
    const changes = { _id: combatant.id, flags: { [SYSTEM_ID]: { spends: [] } } };
    holds(combatant.canUserModify(player, "update", changes), "the update is allowed");
  },

  async "Every compendium loads whole, and the scenes keep their maps"() {
    const packs = game.packs.filter(({ metadata }) => metadata.packageName === SYSTEM_ID);
    holds(packs.length > 0, "the system has compendia");
    for (const pack of packs) {
      const [documents, index] = [await pack.getDocuments(), await pack.getIndex()];
      holds(index.size > 0 && documents.length === index.size, `all of ${pack.collection} is valid`);
    }
    for (const scene of await game.packs.get(`${SYSTEM_ID}.scenes`).getDocuments())
      holds(
        scene.levels.get("defaultLevel0000")?.background.src?.includes("icons/maps/"),
        `${scene.name} has its map`,
      );
  },

  async "An effect is given a start and a length in seconds, and is deleted once its time is up"(stage) {
    const actor = await stage.actor();
    const data = { name: "Timed", duration: { value: 2, units: "minutes" } };
    const [effect] = await actor.createEmbeddedDocuments("ActiveEffect", [data]);
    const { worldTime } = game.time;
    same([effect.start?.time, effect.duration.seconds], [worldTime, 120], "its start and its length");
    same(effect.isExpiryEvent("updateWorldTime"), false, "whether Foundry would expire it too");
    // Its start is moved back, so that the world's own clock stays as it is.
    await effect.update({ "start.time": worldTime - 120 });
    await until(() => !actor.effects.has(effect.id), "its deletion");
  },
};
