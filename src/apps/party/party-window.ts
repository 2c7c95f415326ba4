import { activeRuleset } from "../../data/ruleset-setting.ts";
import { findActor } from "../../documents/find.ts";
import { previewInventory } from "../../documents/inventory/change.ts";
import { moving } from "../../documents/inventory/gestures.ts";
import type { PlannedChange } from "../../documents/inventory/plan.ts";
import { partyMembers, setPartyMembers, worldFigures } from "../../documents/party/members.ts";
import { describeRefusal, t } from "../../i18n.ts";
import { templatePath } from "../../id.ts";
import { report } from "../../notify.ts";
import { deriveFigure } from "../../rules/figure/derive.ts";
import { refuse } from "../../rules/refusal.ts";
import { give, submitOne } from "../inventory/commands.ts";
import { ask } from "../inventory/dialogs.ts";
import { currentDrag, readDrag, watchDrags } from "../inventory/drag.ts";
import { draggedItem, dropItem, previewDrop } from "../inventory/drop.ts";
import { openMenu } from "../menu.ts";
import { loadMeterView } from "../sheet/load-meter.ts";
import { LiveWindow, showWindow } from "./live-window.ts";
import { partyView } from "./party-view.ts";
import { openSharing } from "./share-window.ts";
import { describeCost } from "./words.ts";

function cardOf(target: EventTarget | null): HTMLElement | null {
  return (target as HTMLElement).closest?.<HTMLElement>("[data-member]") ?? null;
}

function memberOf(target: EventTarget | null): Actor.Implementation | null {
  return findActor(cardOf(target)?.dataset.member ?? "");
}

function itemOf(target: EventTarget | null): Item.Implementation | undefined {
  const id = (target as HTMLElement).closest?.<HTMLElement>("[data-item-id]")?.dataset.itemId;
  return memberOf(target)?.items.get(id ?? "");
}

/** What a member would carry after a change, or why it would be refused. */
function describeOutcome(member: Actor.Implementation, planned: PlannedChange): string {
  if (!planned.ok) return describeRefusal(planned);
  const ruleset = activeRuleset();
  const { load } = deriveFigure(planned.plan.drafts.get(member.uuid)?.toFigure() ?? member.figure, ruleset);
  const notices = planned.plan.notices.slice(0, 1).map(({ code, details }) => t(`WhatIf.${code}`, details));
  const result = t("Party.wouldCarry", { amount: loadMeterView(load, ruleset.load).mass, state: load.state });
  return [result, ...notices, describeCost(planned)].join(" ");
}

/** The keyboard's twin of a drag between members. */
function openGiveMenu(anchor: HTMLElement): void {
  const [giver, item] = [memberOf(anchor), itemOf(anchor)];
  if (!giver || !item?.id) return;
  const itemIds = [item.id];
  const entries = partyMembers()
    .filter((member) => member !== giver)
    .map((member) => {
      const operation = moving(giver, itemIds, member);
      const planned = previewInventory([operation]);
      const note = describeOutcome(member, planned);
      return {
        icon: "fa-solid fa-user",
        label: member.name,
        note,
        unavailable: !planned.ok,
        run: () => submitOne(operation),
      };
    });
  const other = {
    icon: "fa-solid fa-ellipsis",
    label: t("Party.givePart"),
    group: "other",
    run: () => give(giver, itemIds),
  };
  openMenu(anchor, t("Party.give", { name: item.name }), [...entries, other]);
}

async function chooseMembers(): Promise<void> {
  const members = partyMembers();
  const options = worldFigures().map((actor) => ({
    value: actor.uuid,
    label: actor.name,
    checked: members.includes(actor),
  }));
  const choice = { label: t("Party.whoBelongs"), many: true, options };
  const answer = await ask({ title: t("Party.members"), choice, buttons: { ok: t("Party.save") } });
  if (answer) report(await setPartyMembers(answer.chosen.flatMap((uuid) => findActor(uuid) ?? [])));
}

async function receiveDrop(event: DragEvent): Promise<void> {
  const [member, data] = [memberOf(event.target), readDrag(event)];
  const newcomer = data.type === "Actor" ? findActor(data.uuid ?? "") : null;
  if (newcomer?.isFigure()) return void report(await setPartyMembers([...partyMembers(), newcomer]));
  const item = await draggedItem(data);
  if (!item) report(refuse("notForParty"));
  else if (member) await dropItem(member, item, data, {}, event);
}

class PartyWindow extends LiveWindow {
  static override DEFAULT_OPTIONS: object = {
    position: { width: 760, height: 560 },
    window: { icon: "fa-solid fa-people-group", title: "PACKPACE.Party.title" },
    actions: {
      share: () => openSharing(),
      members: chooseMembers,
      openSheet: (_event: Event, target: HTMLElement) => memberOf(target)?.sheet?.render(true),
      give: (_event: Event, target: HTMLElement) => openGiveMenu(target),
      expand(this: PartyWindow, _event: Event, target: HTMLElement): void {
        const uuid = memberOf(target)?.uuid ?? "";
        if (!this.#expanded.delete(uuid)) this.#expanded.add(uuid);
        void this.render({ parts: ["body"] });
      },
    },
  };

  static override PARTS = {
    tools: { template: templatePath("party/tools") },
    body: {
      template: templatePath("party/party"),
      templates: ["party/standing", "sheet/load-meter"].map(templatePath),
      scrollable: [""],
    },
  };

  #query: string = "";
  readonly #expanded: Set<string> = new Set();
  /** The card that a drag is over. */
  #aimed: HTMLElement | null = null;

  protected override onSetting(_setting: string, { value }: HTMLInputElement): void {
    this.#query = value;
  }

  protected override view(): object {
    const members = partyMembers();
    this.shown = members;
    return partyView(members, this.#query, this.#expanded);
  }

  protected override async _onFirstRender(): Promise<void> {
    await super._onFirstRender();
    const { element } = this;
    watchDrags(element.ownerDocument);
    element.addEventListener("dragstart", ({ target, dataTransfer }) => {
      const item = itemOf(target);
      if (item) dataTransfer?.setData("text/plain", JSON.stringify(item.toDragData()));
    });
    element.addEventListener("dragover", (event) => {
      event.preventDefault();
      void this.#aim(cardOf(event.target));
    });
    element.addEventListener(
      "dragleave",
      ({ relatedTarget }) => void this.#aim(relatedTarget && cardOf(relatedTarget)),
    );
    element.addEventListener("drop", (event) => {
      event.preventDefault();
      void this.#aim(null);
      void receiveDrop(event);
    });
  }

  /** Marks the card under a drag with what dropping there would do. */
  async #aim(card: HTMLElement | null): Promise<void> {
    if (card === this.#aimed) return;
    delete this.#aimed?.dataset.whatIf;
    this.#aimed = card;
    const [member, data] = [card && memberOf(card), currentDrag()];
    const planned = member && data && (await previewDrop(member, data, {}));
    if (card && planned && card === this.#aimed) card.dataset.whatIf = describeOutcome(member, planned);
  }
}

export function openParty(): Promise<void> {
  return showWindow(PartyWindow, "pp-party");
}

/** Puts a button that opens the party view at the top of the Actors sidebar. */
export function addPartyButton(directory: HTMLElement): void {
  if (directory.querySelector(".pp-open-party")) return;
  const button = Object.assign(document.createElement("button"), {
    type: "button",
    className: "pp-open-party",
  });
  const icon = Object.assign(document.createElement("i"), {
    className: "fa-solid fa-people-group",
    inert: true,
  });
  button.append(icon, ` ${t("Party.title")}`);
  button.addEventListener("click", () => void openParty());
  (directory.querySelector(".header-actions") ?? directory.querySelector("header") ?? directory).append(
    button,
  );
}
