import {
  cartsOf,
  describeStranded,
  isFighting,
  mayLoot,
  proposeSharing,
} from "../../commands/party/share.ts";
import { activeRuleset } from "../../data/ruleset-setting.ts";
import { changesTo } from "../../hooks.ts";
import { describeRefusal, formatNumber, t } from "../../i18n.ts";
import { textKey } from "../../id.ts";
import { findActor } from "../../queries/actors.ts";
import { isBorne } from "../../queries/burdens.ts";
import { isConscious } from "../../queries/defeat.ts";
import { checkOwnReach, checkStashes } from "../../queries/inventory/stash-reach.ts";
import { distanceUnit, kmPerUnit } from "../../queries/journey.ts";
import { paceScale, partyMembers } from "../../queries/party.ts";
import { mountOf } from "../../queries/riders.ts";
import { checkPassable } from "../../rules/journey/terms.ts";
import type { LoadState, Scale } from "../../rules/ruleset/types.ts";
import { actorOption, knownActors } from "../dialogs.ts";
import { describeWayHome, type Outset, wayHome } from "../journey/way-home.ts";
import { showWindow, windowPart } from "../windows.ts";
import { forkView } from "./fork-view.ts";
import { ProposalWindow } from "./proposal-window.ts";
import { nameOf, sharingView } from "./share-view.ts";

type Setting = "hoard" | "heaviest" | "scale" | "distance" | "way";

class ShareWindow extends ProposalWindow {
  static override DEFAULT_OPTIONS: object = {
    position: { width: 720, height: 800 },
    window: { icon: "fa-solid fa-scale-balanced", title: textKey("Share.title") },
  };

  static override PARTS = {
    // A part of its own, so that planning again does not disturb the typing.
    home: windowPart("journey/way-home"),
    body: windowPart("party/share", {
      partials: ["party/fork", "party/standing", "party/apply", "sheet/load-meter"],
      scrollable: [".pp-scroll"],
    }),
  };

  readonly choices: Record<Setting, string> = {
    hoard: "",
    heaviest: "heavilyEncumbered",
    scale: paceScale(),
    distance: "",
    way: "carrying",
  };
  /** The members and carts that are not with the party just now. */
  protected override readonly staleAfter: readonly string[] = changesTo("Token", "Wall");
  readonly #absent: Set<string> = new Set();

  protected override onSetting(setting: string, { value, checked }: HTMLInputElement): void {
    if (setting !== "member") this.choices[setting as Setting] = value;
    else if (checked) this.#absent.delete(value);
    else this.#absent.add(value);
  }

  /** A drop-down, unless there is nothing to choose. */
  #select(
    setting: Exclude<Setting, "distance" | "way">,
    options: { value: string; label: string }[],
  ): object[] {
    if (!options.some(({ value }) => value === this.choices[setting]))
      this.choices[setting] = options.at(setting === "heaviest" ? -1 : 0)?.value ?? "";
    const marked = options.map((option) => ({ ...option, selected: option.value === this.choices[setting] }));
    return options.length > 1 ? [{ setting, label: t(`Share.${setting}`), options: marked }] : [];
  }

  protected override async view(): Promise<object> {
    const { load, scales } = activeRuleset();
    const asked = findActor(this.choices.hoard);
    const hoards = [...new Set([...knownActors(), ...(asked ? [asked] : [])])].filter(
      (actor) => mayLoot(actor) && (actor === asked || !checkOwnReach(actor)),
    );
    const states = [...new Set(load.bands.map(({ state }) => state))];
    const selects = [
      ...this.#select("hoard", [{ value: "", label: t("Share.noHoard") }, ...hoards.map(actorOption)]),
      ...(this.choices.hoard
        ? this.#select(
            "heaviest",
            states.map((value) => ({ value, label: t(`State.${value}`) })),
          )
        : []),
      ...this.#select(
        "scale",
        scales.map((value) => ({ value, label: t(`Share.scales.${value}`) })),
      ),
    ];
    const hoard = findActor(this.choices.hoard);
    const party = partyMembers();
    const scale = this.choices.scale as Scale;
    const heaviest = hoard ? (this.choices.heaviest as LoadState) : undefined;
    const present = party.filter(({ uuid }) => !this.#absent.has(uuid));
    const own = present.filter(({ isOwner }) => isOwner);
    const far = own.flatMap((actor) => (hoard && checkStashes([hoard, actor]) ? actor.name : []));
    // With nobody in reach the GM still gets a plan, whose Apply says why it needs Alt.
    const waive = far.length === own.length;
    const { distance } = this.choices;
    const [home, planned] = [wayHome(distance), wayHome("")];
    const fallen = isFighting(present) ? [] : present.filter((actor) => !isConscious(actor));
    const legs = (home.ok && home.route) || [];
    const isStopped = (cart: Actor.Implementation): boolean =>
      !!cart.figure.system?.wheels && !isBorne(cart) && !!checkPassable(legs, true, activeRuleset().journey);
    const offered =
      hoard || fallen.length > 0 ? cartsOf(present, hoard).filter((cart) => !isStopped(cart)) : [];
    const options = {
      hoard,
      scale,
      heaviest,
      waive,
      carts: offered.filter(({ uuid }) => !this.#absent.has(uuid)),
    };
    const carrying = await proposeSharing(present, options);
    const leaving = fallen.length > 0 && (await proposeSharing(present, { ...options, leave: fallen }));
    const withoutHaul = async (): Promise<Outset> => {
      const plain = await proposeSharing(present, { scale });
      return plain.ok ? plain : { operations: [] };
    };
    const travelers = party.filter((actor) =>
      present.some((each) => each === actor || mountOf(each) === actor),
    );
    const fork =
      carrying.ok &&
      leaving &&
      leaving.ok &&
      forkView({ carrying, leaving }, { travelers, fallen, home, scale }, this.choices.way);
    const proposal = fork ? fork.chosen : carrying;
    return {
      selects,
      distance,
      planned: planned.ok && planned.km ? formatNumber(planned.km / kmPerUnit(), 1) : "",
      unit: t(`Forecast.unit.${distanceUnit()}`),
      hasHoard: !!hoard || !!fork,
      fork,
      applyLabel: fork ? fork.label : t("Share.apply"),
      stranded: !fork && proposal.ok && describeStranded(proposal),
      wayHome:
        !fork && hoard && proposal.ok && (await describeWayHome(travelers, distance, proposal, withoutHaul)),
      party: [...party, ...offered].map((actor) => ({
        uuid: actor.uuid,
        name: nameOf(actor.uuid),
        isOwner: actor.isOwner || !actor.isFigure(),
        checked: !this.#absent.has(actor.uuid),
      })),
      hasBystanders: party.some(({ isOwner }) => !isOwner),
      outOfReach: !waive && far.length > 0 && t("Holder.outOfReach", { names: far.join(", ") }),
      apply: this.offer(proposal.ok ? proposal : null),
      ...(proposal.ok ? { plan: sharingView(proposal, scale) } : { refusal: describeRefusal(proposal) }),
    };
  }
}

export function showSharing(hoard?: Actor.Implementation): Promise<void> {
  return showWindow(ShareWindow, "pp-share", (window) =>
    Object.assign(window.choices, { hoard: hoard?.uuid ?? "", way: "carrying" }),
  );
}
