import type { FigureData } from "../data/actor/figure.ts";
import { activeRuleset } from "../data/ruleset-setting.ts";
import { defaultIcon } from "../id.ts";
import { report } from "../notify.ts";
import { explainFigure } from "../rules/figure/explain.ts";
import type { Figure, FigureSystem } from "../rules/figure/figure.ts";
import type { FigureItem } from "../rules/figure/item.ts";
import type { Step, Topic } from "../rules/figure/steps.ts";
import { purseTotal } from "../rules/inventory/coins.ts";
import { Inventory } from "../rules/inventory/inventory.ts";
import type { Outcome } from "../rules/refusal.ts";
import { type Changed, changeInventory, type ChangeOptions } from "./inventory/change.ts";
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
  type Where,
} from "./inventory/gestures.ts";
import { mint } from "./inventory/outside.ts";
import { requestUndo } from "./inventory/undo.ts";
import { notePrepared, ride, riderMassOn } from "./riders.ts";

declare module "fvtt-types/configuration" {
  interface DocumentClassConfig {
    Actor: typeof PackActor<Actor.SubType>;
  }
  interface ConfiguredActor<SubType extends Actor.SubType> {
    document: PackActor<SubType>;
  }
}

export type FigureActor = Actor.Implementation & { system: FigureData };

/** The methods here are the macro API. Each hands over to the module that does the work. */
export class PackActor<SubType extends Actor.SubType = Actor.SubType> extends Actor<SubType> {
  static override getDefaultArtwork({ type }: Actor.CreateData): Actor.GetDefaultArtworkReturn {
    const img = defaultIcon(String(type));
    return { img, texture: { src: img } };
  }

  isFigure(): this is FigureActor {
    return this.type === "character" || this.type === "creature";
  }

  /** The actor as the rules take it: its prepared values, effects included, with nothing copied. */
  get figure(): Figure {
    return {
      type: this.type,
      name: this.name,
      system: this.system as FigureSystem,
      items: this.items.contents as unknown as FigureItem[],
      riderMass: riderMassOn(this),
    };
  }

  /** The worth of the coins carried. */
  get purse(): number {
    return purseTotal(new Inventory(this.figure));
  }

  override prepareDerivedData(): void {
    super.prepareDerivedData();
    if (this.isFigure()) notePrepared(this);
  }

  explain(): Record<Topic, Step[]> {
    return explainFigure(this.figure, activeRuleset());
  }

  /** Copies in Item documents, with their contents, or plain item data. */
  async addItems(items: readonly object[], options?: AddOptions): Promise<Changed> {
    return perform(await adding(this, items, options), options);
  }

  moveItems(itemIds: readonly string[], destination: Where, options?: MoveOptions): Promise<Changed> {
    return changeInventory([moving(this, itemIds, this, { ...options, destination })], options);
  }

  giveItems(
    itemIds: readonly string[],
    receiver: Actor.Implementation,
    options?: GiveOptions,
  ): Promise<Changed> {
    return changeInventory([moving(this, itemIds, receiver, options)], options);
  }

  deleteItems(itemIds: readonly string[], contents: "keep" | "delete" = "keep"): Promise<Changed> {
    return changeInventory([{ kind: "delete", holder: this.uuid, itemIds, contents }]);
  }

  dropPack(options?: ChangeOptions): Promise<Changed> {
    return perform(droppingPack(this), options);
  }

  pickUp(options?: ChangeOptions): Promise<Changed> {
    return perform(pickingUp(this), options);
  }

  takeAll(stash: Actor.Implementation, options?: GiveOptions): Promise<Changed> {
    return perform(takingAll(this, stash, options), options);
  }

  shareCoins(among: readonly Actor.Implementation[]): Promise<Changed> {
    return changeInventory([{ kind: "shareCoins", holder: this.uuid, among: among.map(({ uuid }) => uuid) }]);
  }

  async pay(amount: number): Promise<Changed> {
    return changeInventory([{ kind: "pay", holder: this.uuid, amount, mint: await mint() }]);
  }

  async undoInventory(): Promise<Outcome> {
    return report(await requestUndo({ uuid: this.uuid }));
  }

  ride(mount: Actor.Implementation): Promise<Outcome> {
    return ride(this, mount);
  }

  dismount(): Promise<Outcome> {
    return ride(this, null);
  }
}
