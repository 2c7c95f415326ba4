import { SYSTEM_ID } from "../../src/id.ts";
import { inTime, until } from "./check.ts";

export const NAME = "Pack & Pace check";

/** The ids of what the checks make begin with this. Unlike a name, a GM's own document cannot come to have it. */
const MARK = "PackPace";
const isMarked = (id?: string) => !!id?.startsWith(MARK);

/** Cards that the system posted for the checks' figures. */
const ownCards = () => game.messages.filter(({ speaker }) => isMarked(speaker.actor));

/** Deletes what a run left behind when it broke off. A combat goes before the scene and actors that it names. */
async function sweep(): Promise<void> {
  const collections = [...new Set([game.combats, game.scenes, ...game.collections])];
  const marked = collections.flatMap((collection) => collection.filter(({ id }) => isMarked(id)));
  for (const document of new Set([...marked, ...ownCards()])) await document.delete();
}

const SCENE = {
  active: false,
  navigation: false,
  tokenVision: false,
  width: 8000,
  height: 1000,
  padding: 0,
  grid: { type: 1, size: 100, distance: 2, units: "m" },
};

/** The position of a cell in the stage's row of play, or some rows below it. */
export const at = (column: number, below = 0) => ({ x: column * 100, y: (2 + below) * 100 });

/** A token's prepared position lags behind while it is animated. */
export const columnOf = (token) => token._source.x / 100;

export const walk = (token, ...waypoints) => token.move(waypoints, { animate: false });

/** A scene of the checks' own, and a record of all that they make. Nothing that was there is written. */
export class Stage {
  scene;
  #chores = [];
  #isOver = false;

  /** Each check has a stage of its own on the run's scene, so one that wakes after its time disturbs no other. */
  constructor(scene?) {
    this.scene = scene;
    this.afterwards(() => Promise.all(ownCards().map((card) => card.delete())));
  }

  /** Has something done when the check ends, however it ends. The last given is the first done. */
  afterwards(chore: () => unknown): void {
    this.#chores.push(chore);
    if (!this.#isOver) return;
    this.clear().catch(console.warn);
    throw new Error("The check has ended.");
  }

  /** The id is noted before the write, since Foundry may make a document and still reject. */
  async make(documentName: string, data: object, parent?) {
    const _id = MARK + foundry.utils.randomID().slice(MARK.length);
    const find = () =>
      (parent ? parent.getEmbeddedCollection(documentName) : game.collections.get(documentName)).get(_id);
    this.afterwards(() => find()?.delete());
    await CONFIG[documentName].documentClass.create({ name: NAME, ...data, _id }, { keepId: true, parent });
    return until(find, `a new ${documentName}`);
  }

  actor(data = {}) {
    return this.make("Actor", { type: "character", ...data });
  }

  /** With no actor it has no budget, and moves as Foundry alone would move it. */
  async token(data = {}) {
    const token = await this.make("Token", { ...at(1), ...data }, this.scene);
    await until(() => token.object?.ruler, "the token on the canvas");
    return token;
  }

  /** A token whose turn it is. Its combat is never activated, so the table's own stays as it is. */
  async fighter(data = {}) {
    const token = await this.token(data);
    // It is fought in plain turns, whatever the world's ruleset.
    const flags = { [SYSTEM_ID]: { plainRules: true } };
    const combat = await this.make("Combat", { scene: this.scene.id, active: false, flags });
    const combatant = { tokenId: token.id, sceneId: this.scene.id, actorId: token.actorId };
    await combat.createEmbeddedDocuments("Combatant", [combatant]);
    await combat.update({ round: 1, turn: 0 }, { turnEvents: false });
    return { token, combat, combatant: combat.combatants.contents[0] };
  }

  /** The cells from one column up to another, through the row of play. */
  region(from: number, to: number, behaviors = [], more = []) {
    const box = { type: "rectangle", x: from * 100, y: 0, width: (to - from) * 100, height: 600 };
    return this.make("Region", { shapes: [box, ...more], behaviors }, this.scene);
  }

  async show(app) {
    this.afterwards(() => app.close({ animate: false }));
    await app.render({ force: true });
    return app.element;
  }

  async open(): Promise<void> {
    await sweep();
    // A write that timed out may land after its own check was cleared.
    this.afterwards(sweep);
    const viewed = canvas.scene;
    this.scene = await this.make("Scene", SCENE);
    this.afterwards(() => viewed?.view());
    await this.scene.view();
    await until(() => canvas.ready && canvas.scene === this.scene, "the scene on the canvas");
  }

  /** Takes away what was made. A chore that fails keeps no other from being done. */
  async clear(): Promise<void> {
    const errors = [];
    for (const chore of this.#chores.splice(0).reverse()) {
      try {
        await inTime(chore);
      } catch (error) {
        errors.push(error);
      }
    }
    if (errors.length > 0) throw new Error(`Something named "${NAME}" may be left: ${errors.join("; ")}`);
  }

  close(): Promise<void> {
    this.#isOver = true;
    return this.clear();
  }
}
