import { returnToOwners } from "../../commands/party/reclaim.ts";
import { textKey } from "../../id.ts";
import { partyMembers } from "../../queries/party.ts";
import { showSheet } from "../../show-sheet.ts";
import { currentDrag } from "../inventory/drag.ts";
import { previewDrop } from "../inventory/drop.ts";
import { askCoins } from "../inventory/money-dialogs.ts";
import { LiveWindow } from "../live-window.ts";
import { openAward, openCheck, openJourney, openSharing } from "../on-demand.ts";
import { askCarrier } from "../trade/carrier-dialog.ts";
import { showWindow, windowPart } from "../windows.ts";
import {
  chooseMembers,
  describeOutcome,
  memberAt,
  memberCardAt,
  memberItemAt,
  openGiveMenu,
  receiveDrop,
} from "./party-commands.ts";
import { partyView } from "./party-view.ts";

class PartyWindow extends LiveWindow {
  static override DEFAULT_OPTIONS: object = {
    position: { width: 760, height: 560 },
    window: { icon: "fa-solid fa-people-group", title: textKey("Party.title") },
    actions: {
      journey: () => openJourney(),
      share: () => openSharing(),
      check: () => openCheck(),
      award: () => openAward(),
      members: chooseMembers,
      buyCarrier: askCarrier,
      coins: () => askCoins(),
      giveBack: ({ altKey }: PointerEvent) => returnToOwners(partyMembers(), { waive: altKey }),
      openSheet: (_event: Event, target: HTMLElement) => showSheet(memberAt(target)),
      give: (_event: Event, target: HTMLElement) => openGiveMenu(target),
      expand(this: PartyWindow, _event: Event, target: HTMLElement): void {
        const uuid = memberAt(target)?.uuid ?? "";
        if (!this.#expanded.delete(uuid)) this.#expanded.add(uuid);
        void this.redraw();
      },
    },
  };

  static override PARTS = {
    tools: windowPart("party/tools"),
    body: windowPart("party/party", {
      partials: ["party/standing", "journey/outlook", "journey/supplies", "sheet/load-meter"],
      scrollable: [".pp-scroll"],
    }),
  };

  #query: string = "";
  readonly #expanded: Set<string> = new Set();
  /** The card that a drag is over. */
  #aimed: HTMLElement | null = null;

  protected override onSetting(_setting: string, { value }: HTMLInputElement): void {
    this.#query = value;
  }

  protected override view(): object {
    return partyView(partyMembers(), this.#query, this.#expanded);
  }

  protected override async _onFirstRender(): Promise<void> {
    await super._onFirstRender();
    const { element } = this;
    element.addEventListener("dragstart", ({ target, dataTransfer }) => {
      const item = memberItemAt(target);
      if (item) dataTransfer?.setData("text/plain", JSON.stringify(item.toDragData()));
    });
    element.addEventListener("dragover", (event) => {
      event.preventDefault();
      void this.#aim(memberCardAt(event.target));
    });
    element.addEventListener(
      "dragleave",
      ({ relatedTarget }) => void this.#aim(relatedTarget && memberCardAt(relatedTarget)),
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
    const [member, data] = [card && memberAt(card), currentDrag()];
    const planned = member && data && (await previewDrop(member, data, {}));
    if (card && planned && card === this.#aimed) card.dataset.whatIf = describeOutcome(member, planned);
  }
}

export function openParty(): Promise<void> {
  return showWindow(PartyWindow, "pp-party");
}
