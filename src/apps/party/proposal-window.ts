import { previewWithLifts } from "../../commands/party/lifts.ts";
import { applyProposal, doesAnything, type Proposal } from "../../commands/party/proposal.ts";
import { canUndo } from "../../commands/undo/request.ts";
import { findActor, viewedSceneId } from "../../queries/actors.ts";
import { fingerprintOf } from "../../rules/inventory/fingerprint.ts";
import { describeOutlook } from "../gauges/labels.ts";
import { LiveWindow } from "../live-window.ts";
import { once } from "../windows.ts";

function stateOf(uuid: string): string {
  return JSON.stringify(fingerprintOf(findActor(uuid)?.figure ?? {}));
}

/** A window that shows a plan, applies exactly what it shows, and can take that back. */
export abstract class ProposalWindow extends LiveWindow {
  static override DEFAULT_OPTIONS: object = {
    actions: {
      apply: once((window: ProposalWindow, _target, { altKey }) =>
        window.#alone(() => window.#apply(altKey)),
      ),
      undo: once((window: ProposalWindow) =>
        window.#alone(async () => findActor(window.#applied?.uuid ?? "")?.undoInventory()),
      ),
    },
  };

  #proposal: Proposal | null = null;
  /** An actor that the last plan changed. Once its items change again, an undo would take back something else. */
  #applied: { uuid: string; state: string } | null = null;
  #isWorking: boolean = false;

  /** Makes a plan the one that Apply carries out. Returns the view for `templates/party/apply.hbs`. */
  protected offer(proposal: Proposal | null): object {
    this.#proposal = proposal;
    const { operations = [], lifts = [] } = proposal ?? {};
    const change = { operations, sceneId: viewedSceneId() };
    const planned = proposal && doesAnything(proposal) ? previewWithLifts(change, lifts, game.user) : null;
    const { uuid = "", state } = this.#applied ?? {};
    const changed = stateOf(uuid) === state ? findActor(uuid) : null;
    return {
      canApply: !!planned?.ok,
      undoOf: changed?.uuid,
      canUndo: !!changed && canUndo(changed),
      cost: describeOutlook(planned),
      isRefused: planned?.ok === false,
    };
  }

  protected override refresh(): void {
    if (!this.#isWorking) super.refresh();
  }

  async #apply(waive: boolean): Promise<void> {
    const proposal = this.#proposal;
    const uuid = proposal?.operations[0]?.holder ?? proposal?.lifts?.[0]?.burden ?? proposal?.leaving?.[0];
    const outcome = proposal && (await applyProposal(proposal, { waive }));
    // A long task in combat has been paid toward, and has moved nothing yet.
    if (
      uuid &&
      outcome?.ok &&
      (outcome.itemIds.length > 0 || proposal?.lifts?.length || proposal?.leaving?.length)
    )
      this.#applied = { uuid, state: stateOf(uuid) };
  }

  /** A plan that is half carried out is not worth drawing, so the window waits for the work to end. */
  async #alone(work: () => Promise<unknown>): Promise<void> {
    this.#isWorking = true;
    await work()
      .then(() => this.redraw())
      .finally(() => {
        this.#isWorking = false;
        this.refresh();
      });
  }
}
