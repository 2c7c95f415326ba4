import { askToLift } from "../../commands/combat/consent.ts";
import {
  carry,
  chargesOf,
  checkLiftNow,
  liftOf,
  type LiftOrder,
  orderToCarry,
} from "../../commands/combat/lifting.ts";
import { activeRuleset } from "../../data/ruleset-setting.ts";
import { changesTo } from "../../hooks.ts";
import { describeRefusal, formatMass, t } from "../../i18n.ts";
import { report } from "../../notify.ts";
import { findActor, nameFor, observes } from "../../queries/actors.ts";
import { bearersOf, type Lift } from "../../queries/burdens.ts";
import { describeCostOf } from "../../queries/combat/labels.ts";
import { isFoeOf } from "../../queries/combat/sides.ts";
import { askerHere, checkConsent, loadsAfter } from "../../queries/lifting.ts";
import { burdenShare } from "../../rules/figure/burden.ts";
import { standingView } from "../gauges/labels.ts";
import { LiveWindow } from "../live-window.ts";
import { once, showWindow, windowPart } from "../windows.ts";
import { actorsBeside, isWorthOffering, liftVerb } from "./offers.ts";

type AnyActor = Actor.Implementation;

/** Who helps to lift a burden, and what it would make of each bearer's load and speed. */
class LiftWindow extends LiveWindow {
  static override DEFAULT_OPTIONS: object = {
    position: { width: 420 },
    window: { icon: "fa-solid fa-people-carry-box" },
    actions: {
      lift: once((window: LiftWindow, _target, { altKey }) => window.#lift(altKey)),
    },
  };

  static override PARTS = {
    body: windowPart("burdens/lift", {
      partials: ["party/standing", "sheet/load-meter"],
      scrollable: [".pp-bearers"],
    }),
  };

  protected override readonly staleAfter: readonly string[] = changesTo("Token", "Wall");
  declare bearer: AnyActor;
  declare burden: AnyActor;
  readonly #chosen: Set<string> = new Set();

  override get title(): string {
    return t(`Burden.title.${liftVerb(this.bearer, this.burden)}`, { name: nameFor(game.user, this.burden) });
  }

  protected override onSetting(uuid: string, { checked }: HTMLInputElement): void {
    if (checked) this.#chosen.add(uuid);
    else this.#chosen.delete(uuid);
  }

  protected override refresh(): void {
    if ([this.bearer, this.burden].every(({ uuid }) => findActor(uuid))) super.refresh();
    else void this.close();
  }

  /** Those who could lend a hand. */
  #candidates(): AnyActor[] {
    const { bearer, burden } = this;
    const canHelp = (each: AnyActor): boolean =>
      each !== bearer &&
      each.isFigure() &&
      !isFoeOf(bearer, each) &&
      isWorthOffering({ burden, bearers: [each] });
    return bearer.isFigure() ? actorsBeside(burden).filter(canHelp) : [];
  }

  #helpers(): AnyActor[] {
    return this.#candidates().filter(({ uuid }) => this.#chosen.has(uuid));
  }

  #order(): LiftOrder {
    return orderToCarry(this.bearer, this.burden, { with: this.#helpers() });
  }

  #rows(lift: Lift): object[] {
    const [loads, charges] = [loadsAfter(lift), chargesOf(lift, askerHere())];
    const candidates = this.#candidates();
    const fixed = loads.map(([actor]) => actor).filter((actor) => !candidates.includes(actor));
    return [...fixed, ...candidates].map((actor) => {
      const [figure, after] = loads.find(([each]) => each === actor) ?? [];
      const [turn, charge] = charges.find(([each]) => each.actor === actor) ?? [];
      return {
        uuid: actor.uuid,
        name: nameFor(game.user, actor),
        isFixed: !candidates.includes(actor),
        isChosen: !!after,
        cost:
          turn &&
          charge &&
          observes(actor) &&
          t("Party.cost", { cost: describeCostOf([charge], turn.rules) }),
        standing: figure && after && observes(figure) && standingView(after, figure.system.derived),
      };
    });
  }

  protected override view(): object {
    const found = liftOf(this.#order());
    if (!found.ok) return { refusal: describeRefusal(found), label: t("Burden.apply.lift") };
    const { lift } = found;
    const { burden, bearers } = lift;
    const [refusal, consent] = [checkLiftNow(lift, askerHere()), checkConsent(lift, [game.user])];
    // A lift that is refused for its distance must not weigh what the user cannot get at.
    const isWeighed = observes(burden) || isWorthOffering(lift) || bearersOf(burden).includes(this.bearer);
    const mass = (count: number): string => formatMass(burdenShare(burden.figure, count, activeRuleset()));
    return {
      weight:
        isWeighed &&
        t(bearers.length > 1 ? "Burden.weighsEach" : "Burden.weighs", {
          name: nameFor(game.user, burden),
          all: mass(1),
          each: mass(bearers.length),
        }),
      rows: isWeighed && this.#rows(lift),
      refusal: refusal && describeRefusal(refusal),
      consent: !refusal && consent && describeRefusal(consent),
      label: t(`Burden.apply.${consent ? "ask" : liftVerb(this.bearer, burden)}`),
    };
  }

  async #lift(waive: boolean): Promise<void> {
    const found = liftOf(this.#order());
    if (!found.ok) return void report(found);
    const isAsked = !checkLiftNow(found.lift, askerHere()) && checkConsent(found.lift, [game.user]);
    const { ok } = isAsked
      ? await askToLift(this.#order())
      : await carry(this.bearer, this.burden, { with: this.#helpers(), waive });
    if (ok) await this.close();
  }
}

export function showLift(bearer: AnyActor, burden: AnyActor): Promise<void> {
  return showWindow(LiftWindow, `pp-lift-${bearer.uuid}-${burden.uuid}`, (window) =>
    Object.assign(window, { bearer, burden }),
  );
}
