// oxlint-disable typescript/no-unsafe-declaration-merging -- `addMethods` supplies what the interface declares.
import { resetTurn, setTurnLeft, spend, takeBack, turnStatus } from "../commands/combat/activities.ts";
import { attackUnarmed } from "../commands/combat/attack.ts";
import { rollAbility } from "../commands/combat/checks.ts";
import { applyDamage, heal } from "../commands/combat/damage.ts";
import { getRollData } from "../commands/combat/dice.ts";
import { carry, checkBondChange, putDown, ride, setDown } from "../commands/combat/lifting.ts";
import { abandonTask, continueTask, startTask, suspendTasks } from "../commands/combat/tasks.ts";
import { editHitPointBar } from "../commands/combat/token-bar.ts";
import { levelUp } from "../commands/growth/level-up.ts";
import { actorCopy } from "../commands/holders/copies.ts";
import { addTokenLikeness, updatePlacedLikeness } from "../commands/holders/likeness.ts";
import {
  broughtIntoPlay,
  changesPrototypeLink,
  linkActors,
  linkWithOwnership,
} from "../commands/holders/link-triggers.ts";
import { type Changed, changeInventory, type ChangeOptions } from "../commands/inventory/change.ts";
import { exportGear, type Imported, importGear } from "../commands/inventory/gear-lists.ts";
import {
  adding,
  type AddOptions,
  droppingPack,
  type GiveOptions,
  type MoveOptions,
  moving,
  perform,
  pickingUp,
  takingAll,
  toDestination,
  type Where,
} from "../commands/inventory/gestures.ts";
import { postSteps } from "../commands/movement/post-steps.ts";
import { moveAgain, sprint } from "../commands/movement/purchase.ts";
import { lighten } from "../commands/party/lighten.ts";
import { deleteLoadout, previewLoadout, saveLoadout, switchLoadout } from "../commands/party/loadouts.ts";
import { repairActorUpdate, repairNewActor } from "../commands/plain-writes/repair.ts";
import { noteStartingWorth } from "../commands/setup/creation.ts";
import { previewTrade, trade } from "../commands/trade/trade.ts";
import { canUndo, requestUndo } from "../commands/undo/request.ts";
import { asFigureItems, asFigureSystem } from "../data/adapter.ts";
import { withoutBounds } from "../data/fields.ts";
import { weighContents } from "../data/item/derived.ts";
import { asPlainUpdate, isReplacement, valueAfter } from "../data/operators.ts";
import { isOwnWrite } from "../data/own-write.ts";
import { activeRuleset } from "../data/ruleset-setting.ts";
import { awaitOrSkip, orElse, orRefuse, orSkip, withFallback } from "../fallback.ts";
import { defaultIcon } from "../id.ts";
import { report } from "../notify.ts";
import { actingFor } from "../queries/acting.ts";
import { type FigureActor, isHiddenFrom, uuidOf } from "../queries/actors.ts";
import { blankPacesOf } from "../queries/blank-paces.ts";
import { borneMass, busyHandsOf, notePrepared } from "../queries/burdens.ts";
import { fightsByOldRules } from "../queries/combat/rules.ts";
import { isDown } from "../queries/defeat.ts";
import { type Level, type LevelChoice, previewLevel } from "../queries/growth.ts";
import { preparedItems, whilePreparing } from "../queries/inventory/prepared-items.ts";
import { readableActorData, seesInto } from "../queries/inventory/secrets.ts";
import { affectedBy } from "../queries/inventory/worn-effects.ts";
import { movementBudget } from "../queries/movement/budget.ts";
import { isOpenToPlayers } from "../queries/template-actors.ts";
import { type Condition, isCondition } from "../rules/figure/conditions.ts";
import type { Derived } from "../rules/figure/derive.ts";
import { explainFigure, noSteps } from "../rules/figure/explain.ts";
import type { ActorType, Figure } from "../rules/figure/figure.ts";
import type { Topic, TraceStep } from "../rules/figure/steps.ts";
import { purseTotal } from "../rules/inventory/coins.ts";
import { checkInventories } from "../rules/inventory/faults.ts";
import { Inventory } from "../rules/inventory/inventory.ts";
import type { Switch } from "../rules/party/loadout/plan.ts";
import { type Outcome, refuse } from "../rules/refusal.ts";
import { addMethods, type Methods } from "./methods.ts";

/** The macro API that is just a command, with the actor as its first argument. The class has the rest. */
const COMMANDS = {
  // Gear and burdens
  trade,
  previewTrade,
  lighten,
  saveLoadout,
  switchLoadout,
  deleteLoadout,
  exportGear,
  ride,
  carry,
  putDown,
  // The turn
  turnStatus,
  spend,
  takeBack,
  setTurnLeft,
  resetTurn,
  startTask,
  continueTask,
  suspendTasks,
  abandonTask,
  movementBudget,
  moveAgain,
  sprint,
  // Rolls and cards
  rollAbility,
  attackUnarmed,
  applyDamage,
  heal,
  levelUp,
  postSteps,
};

// oxlint-disable-next-line no-unused-vars -- It must repeat the type parameter of the class.
export interface PackActor<SubType extends Actor.SubType = Actor.SubType> extends Methods<typeof COMMANDS> {}

export class PackActor<SubType extends Actor.SubType = Actor.SubType> extends Actor<SubType> {
  static override getDefaultArtwork(data?: Actor.CreateData): Actor.GetDefaultArtworkReturn {
    const type = String(data?.type);
    // A module can add types of its own, which have no icon here.
    if (!["character", "creature", "stash"].includes(type)) return super.getDefaultArtwork(data);
    const img = defaultIcon(type);
    return { img, texture: { src: img } };
  }

  /** Modules add statuses of their own, but our code asks only for conditions. */
  declare statuses: Set<Condition>;

  /** Nobody has any right to a stash that is hidden from them, so no directory, sheet or macro shows it. */
  override getUserLevel(user: User.Implementation = game.user): ReturnType<Actor["getUserLevel"]> {
    const isHidden = orElse("Actor#getUserLevel", () => isHiddenFrom(user, this), false);
    return isHidden ? CONST.DOCUMENT_OWNERSHIP_LEVELS.NONE : super.getUserLevel(user);
  }

  isFigure(): this is FigureActor {
    return this.type === "character" || this.type === "creature";
  }

  /** The actor as the rules take it: its prepared values, effects included, with nothing copied. */
  get figure(): Figure {
    return {
      type: this.type as ActorType,
      name: this.name,
      system: asFigureSystem(this),
      items: preparedItems(this),
      riderMass: borneMass(this),
      busyHands: busyHandsOf(this),
      conditions: [...(this.statuses ?? [])].filter(isCondition),
      ignoresWounds: fightsByOldRules(this),
      affectedBy: (inUse) => affectedBy(this, inUse),
    };
  }

  /** The worth of the coins carried; 0 for a user who may not look. */
  get purse(): number {
    return seesInto(this) ? purseTotal(new Inventory(this.figure)) : 0;
  }

  protected override async _preCreate(...details: Parameters<Actor["_preCreate"]>): Promise<boolean | void> {
    const fits = (): boolean => report(checkInventories([new Inventory(this.figure)]) ?? { ok: true }).ok;
    if (!orRefuse("Actor#_preCreate", fits) || (await super._preCreate(...details)) === false) return false;
    return orRefuse("Actor#_preCreate", () => {
      repairNewActor(this);
      noteStartingWorth(this);
      if (isOpenToPlayers(this) || !game.user.isGM)
        this.updateSource({ prototypeToken: { actorLink: true } });
      return true;
    });
  }

  protected override async _preUpdate(...details: Parameters<Actor["_preUpdate"]>): Promise<boolean | void> {
    const [changes, options] = details;
    const allows = (): boolean => {
      const replacesItems = options.recursive === false || isReplacement(changes.items);
      return asPlainUpdate(changes, () => {
        repairActorUpdate(this, changes, replacesItems);
        if (!game.user.isGM && changesPrototypeLink(this, changes)) return report(refuse("linkIsGms")).ok;
        if (game.user.isGM) linkWithOwnership(this, changes);
        // Without `recursive`, a part of the prototype token would replace the whole.
        if (options.recursive !== false) addTokenLikeness(this, changes as object);
        return isOwnWrite(options) || report(checkBondChange(this, changes) ?? { ok: true }).ok;
      });
    };
    return orRefuse("Actor#_preUpdate", allows) && super._preUpdate(...details);
  }

  /** Foundry waits for this, so a token that a macro places right after the update is already linked. */
  protected static override async _onUpdateOperation(
    documents: Actor.Implementation[],
    operation: Actor.Database.Update,
    user: User.Implementation,
  ): Promise<void> {
    await super._onUpdateOperation(documents, operation, user);
    if (!user.isSelf || isOwnWrite(operation)) return;
    const changesOf = ({ id }: Actor.Implementation): object =>
      valueAfter(
        {},
        operation.updates.find((update) => update?._id === id),
      );
    const inPlay = (): Actor.Implementation[] =>
      documents.flatMap((actor) => broughtIntoPlay(actor, changesOf(actor)));
    await linkActors(orElse("Actor._onUpdateOperation", inPlay, []));
    for (const actor of documents)
      await awaitOrSkip("Actor._onUpdateOperation", () => updatePlacedLikeness(actor));
  }

  static override createDocuments<Temporary extends boolean | undefined = undefined>(
    data: (Actor.Implementation | Actor.CreateData)[] = [],
    operation?: foundry.abstract.Document.Database.CreateOperation<Actor.Database.Create<Temporary>>,
  ): Promise<Actor.TemporaryIf<Temporary>[]> {
    return super.createDocuments(
      orElse("Actor.createDocuments", () => data.map(actorCopy), data),
      operation,
    );
  }

  /** With no compendium as its target, the data goes into a file. This has no fallback, which would give secrets away. */
  override toCompendium<Options extends ClientDocument.ToCompendiumOptions | undefined = undefined>(
    pack?: Parameters<Actor["toCompendium"]>[0],
    options?: Options,
  ): ClientDocument.ToCompendiumReturnType<"Actor", Options> {
    const data = super.toCompendium(pack, options);
    return pack ? data : readableActorData(this, data);
  }

  override importFromJSON(json: string): Promise<this> {
    // A file that is not JSON is the user's mistake, and no fault of ours.
    const data = JSON.parse(json) as object;
    return super.importFromJSON(JSON.stringify(orElse("Actor#importFromJSON", () => actorCopy(data), data)));
  }

  override prepareData(): void {
    whilePreparing(this, () => super.prepareData());
  }

  /** The published types lack the phase that Foundry passes. */
  override applyActiveEffects(...phase: []): void {
    orSkip("Actor#applyActiveEffects", () => Object.assign(this.system, blankPacesOf(this)));
    withoutBounds(() => super.applyActiveEffects(...phase));
  }

  override prepareDerivedData(): void {
    super.prepareDerivedData();
    orSkip("Actor#prepareDerivedData", () => {
      weighContents(asFigureItems(this.items.contents));
      notePrepared(this);
      if (isDown(this)) this.statuses.add("unconscious");
    });
  }

  /** A user who may not observe the actor gets no steps. */
  explain(): Record<Topic, TraceStep[]> {
    return seesInto(this) ? explainFigure(this.figure, activeRuleset()) : noSteps();
  }

  /** Copies in Item documents, with their contents, or plain item data. */
  async addItems(items: readonly object[], options: AddOptions = {}): Promise<Changed> {
    return perform(await adding(this, items, options), options);
  }

  moveItems(itemIds: readonly string[], destination: Where, options: MoveOptions = {}): Promise<Changed> {
    return this.giveItems(itemIds, this, { ...options, destination: toDestination(destination, this) });
  }

  giveItems(
    itemIds: readonly string[],
    receiver: Actor.Implementation,
    options: GiveOptions = {},
  ): Promise<Changed> {
    return changeInventory([moving(this, itemIds, receiver, options)], options);
  }

  deleteItems(itemIds: readonly string[], contents: "keep" | "delete" = "keep"): Promise<Changed> {
    return changeInventory([{ kind: "delete", holder: this.uuid, itemIds, contents }]);
  }

  dropPack(options: ChangeOptions = {}): Promise<Changed> {
    return perform(droppingPack(this, options), options);
  }

  pickUp(options: ChangeOptions = {}): Promise<Changed> {
    return perform(pickingUp(this, options), options);
  }

  takeAll(stash: Actor.Implementation, options: GiveOptions = {}): Promise<Changed> {
    return perform(takingAll(this, stash, options), options);
  }

  shareCoins(among: readonly Actor.Implementation[]): Promise<Changed> {
    return changeInventory([{ kind: "shareCoins", holder: this.uuid, among: [among].flat().map(uuidOf) }]);
  }

  pay(
    amount: number,
    options: { itemIds?: readonly string[]; to?: Actor.Implementation } = {},
  ): Promise<Changed> {
    const { itemIds, to } = options;
    return changeInventory([{ kind: "pay", holder: this.uuid, amount, itemIds, to: to && uuidOf(to) }]);
  }

  canUndoInventory(): boolean {
    return canUndo(this);
  }

  async undoInventory(): Promise<Outcome> {
    return report(await requestUndo({ uuid: this.uuid }));
  }

  dismount(): Promise<Outcome> {
    return setDown(this);
  }

  previewLoadout(name: string): Outcome<Switch & { derived: Derived }> {
    return previewLoadout(this, name);
  }

  importGear(text: string): Promise<Imported> {
    return importGear(text, this);
  }

  override getRollData(): Record<string, unknown> {
    return withFallback(
      "Actor#getRollData",
      () => getRollData(this),
      () => super.getRollData(),
    );
  }

  previewLevelUp(choice: LevelChoice): Outcome<Level & { derived: Derived }> {
    const acting = actingFor(this);
    return acting.ok ? previewLevel(acting.actor, choice) : acting;
  }

  override async modifyTokenAttribute(
    ...edit: Parameters<Actor["modifyTokenAttribute"]>
  ): Promise<this | undefined> {
    const [attribute, value, isDelta = false, isBar = true] = edit;
    if (attribute !== "hp" || !isBar || !this.isFigure()) return super.modifyTokenAttribute(...edit);
    await editHitPointBar(this, value, isDelta);
    return this;
  }
}

addMethods(PackActor.prototype, COMMANDS);
