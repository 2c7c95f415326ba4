import { proposeLightening } from "../../commands/party/lighten.ts";
import { activeRuleset } from "../../data/ruleset-setting.ts";
import { describeRefusal, formatNumber, t } from "../../i18n.ts";
import { report } from "../../notify.ts";
import { type FigureActor, findActor, nameFor, observes } from "../../queries/actors.ts";
import { visibleFigure } from "../../queries/inventory/secrets.ts";
import { ownFigure } from "../../queries/party.ts";
import { mountOf } from "../../queries/riders.ts";
import { Inventory } from "../../rules/inventory/inventory.ts";
import { type LightenTarget, meets } from "../../rules/party/lighten.ts";
import { stagesOf } from "../../rules/party/stages.ts";
import { sumOf } from "../../rules/party/sums.ts";
import type { Outcome } from "../../rules/refusal.ts";
import { worthOfStack } from "../../rules/trade/worth.ts";
import { describeMass, describePlace, describeStack, standingView } from "../gauges/labels.ts";
import { once, showWindow, windowPart } from "../windows.ts";
import { ProposalWindow } from "./proposal-window.ts";

/** Each state in which the figure can move, and then each MA that a load band gives it, from the best down. */
function targetsOf(actor: FigureActor): LightenTarget[] {
  const ruleset = activeRuleset();
  const stages = stagesOf(actor.figure, ruleset).slice(0, -1);
  const mas = ruleset.scales.includes("hexes") ? stages.map(({ movement }) => movement.ma) : [];
  return [...new Set([...stages.map(({ state }) => state), ...mas.filter((ma) => ma > 0)])];
}

/** The nearest state that is better than the present one. */
function nextTarget(actor: FigureActor): LightenTarget {
  const { load, movement } = actor.system.derived;
  const unmet = (target: LightenTarget): boolean =>
    typeof target === "string" && !meets({ state: load.state, movement }, target);
  return targetsOf(actor).findLast(unmet) ?? "unencumbered";
}

class LightenWindow extends ProposalWindow {
  static override DEFAULT_OPTIONS: object = {
    position: { width: 480 },
    window: { icon: "fa-solid fa-feather" },
    actions: {
      keep: once(({ actor }: LightenWindow, { dataset }) => {
        void actor.items.get(dataset.itemId ?? "")?.setState({ keep: true });
      }),
    },
  };

  static override PARTS = {
    body: windowPart("party/lighten", {
      partials: ["party/standing", "party/apply", "sheet/load-meter"],
      scrollable: [".pp-lines"],
    }),
  };

  declare actor: FigureActor;
  target: LightenTarget = "unencumbered";

  override get title(): string {
    return t("Lighten.title", { name: this.actor.name });
  }

  protected override onSetting(_setting: string, { value }: HTMLInputElement): void {
    this.target = JSON.parse(value) as LightenTarget;
  }

  /** Foundry closes a document's own windows when it is deleted, and this one is not among them. */
  protected override refresh(): void {
    if (findActor(this.actor.uuid)) super.refresh();
    else void this.close();
  }

  protected override view(): object {
    const { actor } = this;
    const proposal = proposeLightening(actor, this.target);
    const apply = this.offer(proposal.ok ? proposal : null);
    const walker = mountOf(actor) ?? actor;
    if (!actor.isOwner || !observes(walker))
      return { apply, refusal: !proposal.ok && describeRefusal(proposal) };

    const targets = targetsOf(walker).map((target) => ({
      value: JSON.stringify(target),
      label:
        typeof target === "number" ? `${t("TopicShort.ma")} ${formatNumber(target)}` : t(`State.${target}`),
      checked: target === this.target,
    }));
    const present = walker.system.derived;
    const note = walker !== actor && t("Lighten.ofMount", { name: nameFor(game.user, walker) });
    if (!proposal.ok)
      return { apply, targets, note, standing: standingView(present), refusal: describeRefusal(proposal) };

    const { entries } = new Inventory(visibleFigure(actor));
    const drops = proposal.drops.flatMap(({ itemId, quantity }) => {
      const entry = entries.get(itemId);
      if (!entry) return [];
      const name = describeStack(entry, quantity);
      return {
        itemId,
        name: entry.children.size > 0 ? t("Party.withContents", { name }) : name,
        place: describePlace(entry),
        mass: describeMass(entry, quantity),
        worth: worthOfStack(entry, quantity),
      };
    });
    const standing = standingView(proposal.after, present);
    const verdict = t("Lighten.verdict", {
      money: sumOf(drops, ({ worth }) => worth),
    });
    return { apply, targets, note, standing, drops, verdict };
  }
}

export async function showLighten(actor: Actor.Implementation): Promise<Outcome> {
  const own = report(ownFigure(actor));
  if (!own.ok) return own;
  await showWindow(LightenWindow, `pp-lighten-${actor.uuid}`, (window) => {
    window.actor = own.figure;
    window.target = nextTarget(mountOf(actor) ?? own.figure);
  });
  return { ok: true };
}
