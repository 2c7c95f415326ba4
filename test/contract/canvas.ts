import { SYSTEM_ID } from "../../src/id.ts";
import { type Checks, holds, same, spy, until } from "./check.ts";
import { at, walk } from "./stage.ts";

export const CANVAS: Checks = {
  async "The ruler takes an edited plan, and hands over linked waypoints"(stage) {
    const { token } = await stage.fighter();
    await walk(token, { ...at(4), explicit: true });
    const { ruler } = token.object;
    const foundPath = token.movementHistory.map((waypoint) => ({ ...waypoint, movementId: null }));
    const plan = { foundPath, unreachableWaypoints: [], history: [], hidden: false, searching: false };
    const [segments, cells] = [spy(ruler, "_getSegmentStyle"), spy(ruler, "_getGridHighlightStyle")];
    ruler.refresh({ passedWaypoints: [], pendingWaypoints: [], plannedMovement: { [game.user.id]: plan } });
    await until(() => segments.length > 0 && cells.length > 0, "a drawn ruler");
    const [last] = segments.find(([{ x }]) => x === at(4).x);
    same([last.stage, last.userId, last.next], ["planned", game.user.id, null], "stage, userId and next");
    holds(last.previous.next === last, "a segment's waypoints link both ways");
    holds(
      cells.every(([{ previous, next }]) => previous || next),
      "a cell's waypoint has a neighbor",
    );
  },

  async "The ruler's label prints its cost as text"() {
    const template = CONFIG.Token.rulerClass.WAYPOINT_LABEL_TEMPLATE;
    const context = { action: {}, distance: {}, cost: { total: "3 of <5>", units: "" } };
    const html = await foundry.applications.handlebars.renderTemplate(template, context);
    holds(html.includes("3 of &lt;5&gt;"), "the total is shown, escaped");
  },

  async "A Region's entry and exit lie across its border"(stage) {
    const region = await stage.region(3, 5);
    const isIn = ({ x, y, elevation }) => region.testPoint({ x: x + 50, y: y + 50, elevation });
    const line = [at(1), at(7)].map((point) => ({ ...point, elevation: 0 }));
    const crossings = region
      .segmentizeMovementPath(line, [{ x: 50, y: 50 }])
      .filter(({ type }) => type !== 0)
      .flatMap(({ from, to }) => [isIn(from), isIn(to)]);
    same(crossings, [false, true, true, false], "inside, before and after each crossing");
  },

  async "A Region's area leaves out its holes"(stage) {
    const hole = { type: "rectangle", x: 350, y: 100, width: 100, height: 100, hole: true };
    const { area, bounds } = await stage.region(3, 5, [], [hole]);
    same([Math.round(area), bounds.x, bounds.width], [110_000, 300, 200], "area and bounds");
  },

  async "A Region can be a Zone"(stage) {
    const { behaviors } = await stage.region(3, 5, [{ type: "zone", system: { cost: 2 } }]);
    const [{ system }] = behaviors.contents;
    holds(system instanceof CONFIG.RegionBehavior.dataModels.zone && system.cost === 2, "it has our model");
  },

  async "A Region can be hidden, and give its country"(stage) {
    const encounters = "RollTable.aaaaaaaaaaaaaaaa";
    const region = await stage.region(3, 5, [{ type: "country", system: { inn: true, encounters } }]);
    await region.update({ hidden: true });
    const [{ system }] = region.behaviors.contents;
    same([region.hidden, system.inn, system.encounters], [true, true, encounters], "hidden, inn and table");
    same(
      region.polygons.map(({ points }) => points.length),
      [8],
      "the numbers in each polygon",
    );
  },

  async "The hook before a move gets its whole path, and can refuse it"(stage) {
    const token = await stage.token();
    let end;
    Hooks.once("preMoveToken", (_token, { passed, pending }) => {
      end = [...passed.waypoints, ...pending.waypoints].at(-1);
      return false;
    });
    await token.move([{ ...at(3), checkpoint: true }, at(5)]);
    same([end?.x, token._source.x], [at(5).x, at(1).x], "the path's end, and the token's place");
  },

  async "A batch displaces a token through a wall"(stage) {
    const token = await stage.token();
    await stage.make("Wall", { c: [300, 0, 300, 600] }, stage.scene);
    const movement = { [token.id]: { waypoints: [{ ...at(5), action: "displace" }] } };
    const updates = [{ _id: token.id, ...at(5) }];
    await foundry.documents.modifyBatch([
      { action: "update", documentName: "Token", parent: stage.scene, updates, movement, diff: false },
    ]);
    same(token._source.x, at(5).x, "the token's place");
  },

  async "Only a behavior that makes terrain has terrain effects"(stage) {
    const mud = { type: "modifyMovementCost", system: { difficulties: { walk: 2 } } };
    const [{ behaviors }, token] = [await stage.region(3, 5, [mud, { type: "zone" }]), await stage.token()];
    const [step] = token.getCompleteMovementPath([at(3)]);
    const terrain = behaviors.filter(({ system }) => system._getTerrainEffects(token, step, {}).length > 0);
    same(
      terrain.map(({ type }) => type),
      ["modifyMovementCost"],
      "the behaviors that make terrain",
    );
  },

  async "Sight and fog can be tested at a point, and the level in view is one of the scene's"(stage) {
    const token = await stage.token();
    const point = token.getCenterPoint();
    const answers = [canvas.visibility.testVisibility(point), canvas.fog.isPointExplored(point)];
    same(
      answers.map((answer) => typeof answer),
      ["boolean", "boolean"],
      "the answers",
    );
    same(canvas.level?.id, token.level, "the level in view");
    holds(stage.scene.levels.has(token.level), "the scene has the token's level");
  },

  async "What is dropped gets a mark on a layer that takes clicks"(stage) {
    const actor = await stage.actor({ items: [{ name: "Sack", type: "gear" }] });
    await stage.token({ actorId: actor.id, actorLink: true });
    const [sack] = actor.items.contents;
    const hasLabel = ({ text, children = [] }) => text === "Sack" || children.some(hasLabel);
    // A token that is deleted leaves its piles behind as new actors.
    stage.afterwards(() => sack.delete());
    await sack.moveTo("ground");
    await until(() => hasLabel(canvas.controls), "the mark");
    holds(canvas.controls.interactiveChildren !== false, "the layer's children are interactive");
    holds(canvas.controls.eventMode !== "none", "the layer passes events on");
  },

  async "The token HUD takes our buttons"(stage) {
    const actor = await stage.actor();
    const { token } = await stage.fighter({ actorId: actor.id, actorLink: true });
    const hud = canvas.hud.token;
    stage.afterwards(() => hud.close());
    await hud.bind(token.object);
    for (const button of [".col.left .fa-hand", ".col.right .fa-bolt"])
      await until(() => hud.element?.querySelector(button), button);
  },

  async "The tokens of one update are given the same options"(stage) {
    const tokens = [await stage.token(), await stage.token(at(1, 2))];
    const calls = tokens.map((token) => spy(token, "_preUpdateMovement"));
    const updates = tokens.map(({ id }) => ({ _id: id, x: at(3).x }));
    await stage.scene.updateEmbeddedDocuments("Token", updates, { animate: false });
    const [one, other] = calls.map(([[, options]]) => options.movement ?? options);
    holds(one === other, "both have one object");
  },

  async "A new character's token sees, is friendly and stays upright"(stage) {
    const { sight, disposition, lockRotation } = await (await stage.actor()).getTokenDocument();
    same([sight.enabled, disposition, lockRotation], [true, 1, true], "sight, disposition and lockRotation");
  },

  async "The HUD's bar takes hit points below 0, and the load is a bar that cannot be edited"(stage) {
    const actor = await stage.actor();
    const token = await stage.token({ actorId: actor.id, actorLink: true, bar2: { attribute: "load" } });
    const { type, editable } = token.getBarAttribute("bar2");
    same([type, editable], ["bar", false], "the load's type and editable");
    const hud = canvas.hud.token;
    stage.afterwards(() => hud.close());
    await hud.bind(token.object);
    const input = await until(() => hud.element?.querySelector("input[name=bar1]"), "the first bar's input");
    input.value = "-12";
    input.dispatchEvent(new Event("change", { bubbles: true }));
    await until(() => actor.system.hp.value === -2, "hit points of -2");
  },

  async "A scene's Grid tab takes the choice of scale"(stage) {
    const element = await stage.show(stage.scene.sheet);
    const choice = `.tab[data-tab="grid"] [name="flags.${SYSTEM_ID}.scale"]`;
    await until(() => element.querySelector(choice), choice);
  },

  async "Foundry leaves our keys free"() {
    const keysOf = (namespace) =>
      [...game.keybindings.actions]
        .filter(([id]) => id.startsWith(`${namespace}.`))
        .flatMap(([, { editable = [], uneditable = [] }]) => [...editable, ...uneditable])
        .map(({ key, modifiers = [] }) => [...modifiers, key].join("+"));
    const [ours, taken] = [keysOf(SYSTEM_ID), keysOf("core")];
    holds(ours.length > 0, "the system has keys");
    same(
      ours.filter((key) => taken.includes(key)),
      [],
      "keys bound twice",
    );
  },
};
